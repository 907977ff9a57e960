"""Work that may take a while says so here. Whether anyone is told is up to the interface."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(eq=False)
class LongJob:
    label: str
    total: int = 0  # of its steps, if they are known
    done: int = 0


# It is entered for as long as a job lasts, and may read the job meanwhile.
ONLOOKER = ContextVar[Callable[[LongJob], AbstractContextManager[object]]](
    "onlooker", default=nullcontext
)


def long_job(label: str) -> AbstractContextManager[object]:
    """Nothing may be printed or asked inside it."""
    return ONLOOKER.get()(LongJob(label))


def counted(items: Iterable[T], label: str, total: int = 0) -> Iterator[T]:
    """A long job with a step for each item. `total` is for items that have no length."""
    with ONLOOKER.get()(
        job := LongJob(label, len(items) if isinstance(items, Collection) else total)
    ):
        for item in items:
            yield item
            job.done += 1
