"""Commands: read options, call down, set the exit status."""

import sys


def _quiet_on_interrupt(kind: type[BaseException], error: BaseException, trace: object) -> None:
    """Python wraps an interruption in another error when it comes as a class is being made."""
    if not any(isinstance(cause, KeyboardInterrupt) for cause in (error, error.__cause__)):
        _report(kind, error, error.__traceback__)


# This runs before the command line's imports, which take long enough for Ctrl-C to land in them.
_report, sys.excepthook = sys.excepthook, _quiet_on_interrupt
