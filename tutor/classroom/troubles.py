"""What `grade` and `class` list for the instructor."""

from typing import NamedTuple

# These leave somebody's mark or practice absent or in doubt. The others are for the record.
SERIOUS = (
    "not graded",
    "another paper",
    "wrong variants",
    "different attempts",
    "shared attempt",
    "out of step",
    "nothing to mark",
    "unclear entry",
    "unknown student",
    "ambiguous ID",
    "unknown maximum",
    "skipped column",
    "cell kept",
    "earlier score",
    "not counted",
    "shared history",
)


class Trouble(NamedTuple):
    student: str
    file: str
    problem: str
    detail: str  # what is wrong; how to mend it

    @property
    def is_serious(self) -> bool:
        return self.problem in SERIOUS

    @property
    def order(self) -> tuple[bool, str, str, str]:
        return not self.is_serious, self.problem, self.student, self.file
