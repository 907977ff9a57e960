"""Problems in a file, gathered so that an author sees them all at once."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from tutor.effort import TooMuchWork, spend
from tutor.errors import PAST_FLOATS, TutorError, Unanswerable

T = TypeVar("T")
Place = tuple[str | int, ...]  # keys and indices from the top of a document


class Problem(NamedTuple):
    place: Place
    message: str  # what is wrong; how to mend it
    warning: bool = False
    unanswerable: bool = False  # the model is sound, but at these numbers there is no key

    def within(self, outer: Place) -> "Problem":
        return self._replace(place=outer + self.place)


class Finding(NamedTuple):
    """A problem with its position in a file."""

    file: str
    line: int
    column: int
    message: str
    warning: bool = False

    def __str__(self) -> str:
        prefix = "warning: " if self.warning else ""
        return f"{self.file}:{self.line}:{self.column}: {prefix}{self.message}"


class Unsound(TutorError):
    """A question or a model cannot be built."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(problem.message for problem in self.problems))


class BadFile(TutorError):
    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = sorted(set(findings))
        super().__init__("\n".join(map(str, self.findings)))


class Consequence(TutorError):
    """Follows from a problem that is already reported, so it is not reported again."""


class Collector:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.failures = 0  # counts consequences too

    def flag(self, place: Place, message: str, unanswerable: bool = False) -> None:
        self.failures += 1
        spend(100 + len(self.problems) / 10)
        if (problem := Problem(place, message, False, unanswerable)) not in self.problems:
            self.problems.append(problem)

    def attempt(self, place: Place, function: Callable[..., T], *arguments: object) -> T | None:
        try:
            return function(*arguments)
        except Consequence:
            self.failures += 1
        except OverflowError:
            self.flag(place, PAST_FLOATS)
        except TutorError as error:
            self.flag(place, str(error), isinstance(error, Unanswerable))
        except TooMuchWork as error:
            error.place = place
            raise
        return None

    def finish(self) -> None:
        if self.failures:
            raise Unsound(self.problems)
