"""One HTML file that holds an app, its Python and its first screen."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator, Mapping
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tutor.export.pages.rendering import render_page
from tutor.web.app import PageApp, PageRequest, start_app
from tutor.web.runtime import RUNTIME_ADDRESS, RUNTIME_HASHES, integrity

_ROOT = Path(__file__).resolve().parents[2]
_ASSETS = Path(__file__).with_name("assets")
_LIBRARIES = ("fsrs", "typing_extensions")
# What only an instructor's machine runs.
_LEFT_OUT = (
    *("api.py", "cli/", "terminal/", "bank/reading/", "export/canvas/", "export/moodle/"),
    *("export/pages/", "classroom/gradebooks/", "classroom/grading/", "classroom/results/"),
)


def web_page(
    title: str,
    app: type[PageApp],
    given: Mapping[str, Any],
    tabs: Mapping[str, str] = {},
    runtime: Mapping[str, bytes] = {},
    database: str = "bayes-tutor",
) -> str:
    """`given` makes the app, and `database` names where the browser keeps what it stores."""
    content = json.dumps({"app": [app.__module__, app.__name__], **given})
    python = _packed_python()
    first = start_app(content).reply(PageRequest(act="start"))
    showing, storing, worker = (
        (_ASSETS / name).read_text(encoding="utf-8")
        for name in ("page.js", app.storing, "worker.js")
    )
    script = showing + storing
    settings = {
        "database": database,
        "build": sha256(python.encode()).hexdigest()[:16],
        "address": RUNTIME_ADDRESS,
        "hashes": RUNTIME_HASHES,
        "worker": worker,
        "first": first["html"],
    }
    policy = {
        "default-src": "'none'",
        "script-src": f"'{integrity(script.encode())}' 'wasm-unsafe-eval' blob:",
        "worker-src": "blob:",
        "connect-src": "'none'" if runtime else RUNTIME_ADDRESS,
        "style-src": "'unsafe-inline'",
        "img-src": "data:",
        "base-uri": "'none'",
        "form-action": "'none'",
    }
    return render_page(
        "app.html",
        title=title,
        tabs=tabs,
        database=database,
        policy="; ".join(map(" ".join, policy.items())),
        style=Markup((_ASSETS / "page.css").read_text(encoding="utf-8")),
        script=Markup(script),
        settings=Markup(json.dumps(settings).replace("<", "\\u003c")),
        first={**first, "html": Markup(first["html"]), "buttons": Markup(first["buttons"])},
        packed={"python": python, "content": _packed(content.encode())}
        | {name: _packed(data) for name, data in runtime.items()},
    )


@cache  # it is the same for every page, and most of the time that one takes
def _packed_python() -> Markup:
    return _packed(json.dumps(dict(_python())).encode())


def _packed(content: bytes) -> Markup:
    return Markup(b64encode(gzip.compress(content, 6, mtime=0)).decode())


def _python() -> Iterator[tuple[str, str]]:
    """Each file that the page runs, by its path; and the licences of the libraries among them."""
    own = [*(_ROOT / "tutor").rglob("*.py"), *(_ROOT / "question_bank" / "talk").glob("*.toml")]
    for file in sorted(own):
        if (
            not (name := file.relative_to(_ROOT).as_posix())
            .removeprefix("tutor/")
            .startswith(_LEFT_OUT)
        ):
            yield name, file.read_text(encoding="utf-8")
    for library in _LIBRARIES:
        for each in sorted(metadata.files(library) or ()):
            if each.suffix == ".py" or each.name.startswith("LICENSE"):
                yield each.as_posix(), each.read_text(encoding="utf-8")
