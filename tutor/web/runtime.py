"""Python's browser runtime, Pyodide: one version, and the hash of each of its files."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from tutor.errors import TutorError

RUNTIME_VERSION = "314.0.8"  # as in package.json
RUNTIME_ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{RUNTIME_VERSION}/"
RUNTIME_HASHES = {
    "pyodide.mjs": "sha256-G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA=",
    "pyodide.asm.mjs": "sha256-IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI=",
    "pyodide.asm.wasm": "sha256-4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk=",
    "python_stdlib.zip": "sha256-K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg=",
    "pyodide-lock.json": "sha256-XcL8EZEIvBSMdFfchudnW1yH4cr9QgucNMHq73s2wBA=",
}


def integrity(content: bytes) -> str:
    """As a browser checks it."""
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def runtime_in(folder: Path | None) -> dict[str, bytes]:
    """Its files, from the folder of the npm package. With none, a page links to them."""
    if folder is None:
        return {}
    mend = f"run `npm install pyodide@{RUNTIME_VERSION}`, and give its node_modules/pyodide"
    files = {}
    for name, expected in RUNTIME_HASHES.items():
        if not (folder / name).is_file():
            raise TutorError(f"{folder} has no {name}, so it is not the runtime; {mend}")
        files[name] = (folder / name).read_bytes()
        if integrity(files[name]) != expected:
            raise TutorError(f"{folder / name} is not that of Pyodide {RUNTIME_VERSION}; {mend}")
    return files
