"""A tutor for Bayes' theorem. `Model` is the Python API; see docs/python-api.md."""

from tutor.errors import TutorError
from tutor.version import __version__

TYPE_CHECKING = False  # importing `typing` would delay the command line's guard against Ctrl-C
if TYPE_CHECKING:
    from tutor.api import Model

__all__ = ["Model", "TutorError", "__version__"]


def __getattr__(name: str) -> object:
    # The command line imports this package too, and should not pay for the API's imports.
    if name == "Model":
        from tutor.api import Model

        return Model
    raise AttributeError(f"module 'tutor' has no attribute {name!r}")
