"""The Python that a page carries: what its app can import, without what is there only for readers.

A page compiles all of it on a first visit, so this saves time as well as bytes.
"""

import ast
import re
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
_LIBRARIES = ("fsrs", "typing_extensions")
_AVAILABLE = {"tutor", *_LIBRARIES, *sys.stdlib_module_names} - {"sqlite3"}
_AT_TOP = re.compile(r"^(?:from|import) (\w+)", re.MULTILINE)
_NAMED = re.compile(r"\b(tutor(?:\.\w+)+)(?: import ([\w, ]+))?")


def python_for(module: str) -> dict[str, str]:
    """Each file's text by its path, with the wordings, the libraries and their licences."""
    files = dict(_reached_from({module, "tutor.web.bytecode"}))
    for file in (_ROOT / "question_bank" / "talk").glob("*.toml"):
        files[file.relative_to(_ROOT).as_posix()] = file.read_text(encoding="utf-8")
    for each in (each for library in _LIBRARIES for each in metadata.files(library) or ()):
        if each.suffix == ".py":
            files[each.as_posix()] = bare_source(each.read_text(encoding="utf-8"))
        elif each.name.startswith("LICENSE"):
            files[each.as_posix()] = each.read_text(encoding="utf-8")
    return dict(sorted(files.items()))


def _reached_from(waiting: set[str]) -> Iterator[tuple[str, str]]:
    """A module that needs a library which the page lacks is an instructor's, and is left out."""
    seen = {""}
    while waiting:
        seen.add(name := waiting.pop())
        stem = name.replace(".", "/")
        for path in (f"{stem}.py", f"{stem}/__init__.py"):
            source = (_ROOT / path).read_text(encoding="utf-8") if (_ROOT / path).is_file() else ""
            if source and _AVAILABLE.issuperset(_AT_TOP.findall(source)):
                yield path, (bare := bare_source(source))
                named = {*_named_in(bare)} - {"tutor.api"}  # which reaches everything
                waiting |= {name.rpartition(".")[0], *named} - seen


def _named_in(source: str) -> Iterator[str]:
    """Whatever may be one of our modules."""
    for module, names in _NAMED.findall(source):
        yield module
        yield from (f"{module}.{name}" for name in re.findall(r"\w+", names))


def bare_source(source: str) -> str:
    """Without comments, docstrings or the annotations of functions. Those of fields are needed."""
    _strip(tree := ast.parse(source))
    return ast.unparse(tree)


def _strip(node: ast.AST) -> None:
    if isinstance(node, ast.FunctionDef):
        node.returns, given = None, node.args
        for each in (*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg):
            if each:
                each.annotation = None
    if body := getattr(node, "body", None):
        body[:] = [statement for statement in body if not _is_for_readers(statement)] or [
            ast.Pass()
        ]
        for statement in body:
            _strip(statement)


def _is_for_readers(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant(str())) | ast.If(ast.Name("TYPE_CHECKING"), orelse=[]):
            return True
    return False
