"""Frozen dataclasses that are quick to define, to make and to hash.

`dataclass(frozen=True)` compiles six methods for each class, which came to 30 ms of every launch.
These compile `__init__` alone, and leave it to the type checker to see that nothing is assigned.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

Made = TypeVar("Made")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[Made]) -> type[Made]:
    """An instance is equal only to itself."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` inspects it to write one
    return dataclass(eq=False, repr=False)(cls)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def by_value(cls: type[Made]) -> type[Made]:
    """Instances of one class are equal if their fields are."""
    made: Any = frozen(cls)
    compared = attrgetter(*(each.name for each in fields(made) if each.compare))

    def equals(self: Any, other: Any) -> bool:
        return type(other) is type(self) and compared(self) == compared(other)

    def hashed(self: Any) -> int:
        if self._hash is None:  # quantities are looked up far more often than they are made
            self._hash = hash(compared(self))
        kept: int = self._hash
        return kept

    made._hash, made.__eq__, made.__hash__, made.__repr__ = None, equals, hashed, _written
    return cls


def _written(self: Any) -> str:
    values = ", ".join(repr(getattr(self, each.name)) for each in fields(self))
    return f"{type(self).__name__}({values})"
