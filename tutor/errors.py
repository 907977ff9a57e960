"""The error that users see, and the help that goes with a misspelt name or a failed file."""

import errno
from collections.abc import Iterable

PAST_FLOATS = "this comes to a number past 1e300, which is too large to work with; use smaller ones"


class TutorError(ValueError):
    """Bad input. The message is for the user: what is wrong, then how to mend it."""


class Unanswerable(TutorError):
    """The model gives this quantity no value."""


def mend_for(error: Exception) -> str:
    """For a file that cannot be read or written."""
    if isinstance(error, PermissionError):  # on Windows, that is also a file in use
        return "close it if it is open in another program, or check its permissions"
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "make room on the disk"
    return "check the path"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    # Whatever this module imports comes before the command line's guard against Ctrl-C.
    from difflib import get_close_matches

    from tutor.effort import spend

    folded = {name.casefold(): name for name in known}
    spend(20 * len(folded))
    matches = get_close_matches(word.casefold()[:80], folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str], otherwise: str = "check the spelling") -> str:
    """The mend for an unknown name: the nearest known one, or a few to choose from."""
    names = list(known)
    if match := nearest(word, names):
        return f"did you mean '{match}'?"
    if not names:
        return otherwise
    return "use one of " + ", ".join(names[:12]) + (", ..." if len(names) > 12 else "")
