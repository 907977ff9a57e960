"""One HTML file that holds an app, its Python and its first screen."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tutor.export.pages.rendering import render_page
from tutor.web.app import PageApp, PageRequest, start_app
from tutor.web.packing import python_for
from tutor.web.runtime import RUNTIME_ADDRESS, RUNTIME_HASHES, integrity

_ASSETS = Path(__file__).with_name("assets")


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
    python = _packed_python(app.__module__)
    first = start_app(content).reply(PageRequest(act="start"))
    showing, storing, worker = (
        (_ASSETS / name).read_text(encoding="utf-8")
        for name in ("page.js", app.storing, "worker.js")
    )
    script = showing + storing
    settings = {
        "app": app.__module__,
        "database": database,
        "build": sha256(f"{RUNTIME_ADDRESS}{python}".encode()).hexdigest()[:16],
        "address": RUNTIME_ADDRESS,
        "hashes": RUNTIME_HASHES,
        "worker": worker,
        "first": first["html"],
    }
    policy = {
        "default-src": "'none'",
        "script-src": f"'{integrity(script.encode())}' 'strict-dynamic' 'wasm-unsafe-eval'",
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


@cache  # it is the same for every page of an app, and most of the time that one takes
def _packed_python(module: str) -> Markup:
    return _packed(json.dumps(python_for(module)).encode())


def _packed(content: bytes) -> Markup:
    return Markup(b64encode(gzip.compress(content, 6, mtime=0)).decode())
