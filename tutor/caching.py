"""Keeping a result for as long as the object that it is about."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Owner = TypeVar("Owner")
Rest = ParamSpec("Rest")
Kept = TypeVar("Kept")


def once_for_each(
    function: Callable[Concatenate[Owner, Rest], Kept],
) -> Callable[Concatenate[Owner, Rest], Kept]:
    """Call it once for each first argument, which must settle the result and not be part of it."""
    kept: WeakKeyDictionary[Owner, Kept] = WeakKeyDictionary()

    @wraps(function)
    def remembering(owner: Owner, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Kept:
        if owner not in kept:
            kept[owner] = function(owner, *args, **kwargs)
        return kept[owner]

    return remembering
