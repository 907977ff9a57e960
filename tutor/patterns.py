"""Regular expressions that wait to be compiled. Those that read typing took 15 ms of a launch."""

import re
from typing import cast


class _Waiting:
    def __init__(self, text: str, flags: int) -> None:
        self._source = text, flags

    def __getattr__(self, name: str) -> object:
        setattr(self, name, found := getattr(re.compile(*self._source), name))
        return found


def lazy_pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    """Use it by its methods, and do not pass it to the functions of `re`."""
    return cast(re.Pattern[str], _Waiting(text, flags))
