"""Keeping a result for as long as the object, or the question, that it is about."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from weakref import WeakKeyDictionary

Owner = TypeVar("Owner")
Rest = ParamSpec("Rest")
Kept = TypeVar("Kept")
_Function = TypeVar("_Function", bound=Callable[..., Any])
_forgetting: list[Callable[[], None]] = []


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


def kept_for_a_question(size: int) -> Callable[[_Function], _Function]:
    """A cache that `start_afresh` empties."""

    def keeping(function: _Function) -> _Function:
        cached = lru_cache(size, typed=True)(function)
        _forgetting.append(cached.cache_clear)
        return cast(_Function, cached)

    return keeping


def start_afresh() -> None:
    """So that the work that a question counts does not turn on those built before it."""
    for forget in _forgetting:
        forget()
