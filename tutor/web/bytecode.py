"""Bytecode for a page to keep: half of the runtime's start is spent compiling its own library.

Only the page can make it, since an instructor's Python is of another version.
"""

import marshal
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from shutil import copyfile
from zipfile import ZipFile

_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # a header, by PEP 552


def compiled_copy(copy: str) -> Iterator[bool]:
    """Of the library's zip, with each module in use compiled, one a step. None if all are."""
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    used = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    inside = sorted(f.removeprefix(f"{library}/") for f in used if f.startswith(f"{library}/"))
    if not (sources := [name for name in inside if name.endswith(".py")]):
        return
    with ZipFile(copyfile(library, copy), "a") as archive:
        for name in sources:
            code = compile(archive.read(name), f"{library}/{name}", "exec", dont_inherit=True)
            archive.writestr(f"{name}c", _UNCHECKED + marshal.dumps(code))
            yield True
