"""Finding and reading a bank's files."""

from pathlib import Path

from tutor.bank.problems import BadFile, Finding
from tutor.errors import TutorError, mend_for

MAX_BYTES = 10_000_000
BUILT_IN = Path(__file__).resolve().parents[2] / "question_bank"


def read_bytes(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise TutorError(f"{file}: cannot be read ({error.strerror}); {mend_for(error)}") from None
    if len(content) > MAX_BYTES:
        message = f"the file is over {MAX_BYTES // 10**6} MB; split it into a folder of files"
        raise BadFile([Finding(str(file), 1, 1, message)])
    return content


def folders_of(file: Path, bank: Path) -> tuple[Path, Path]:
    """Where a file's images are named from, and where they must stay."""
    return file.parent, file.parent if file == bank else bank


def bank_files(path: Path) -> dict[Path, bytes]:
    """A file, or the YAML files below a folder in order of name. Hidden ones are left out."""
    if not path.is_dir():
        return {path: read_bytes(path)}
    files = sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in (".yaml", ".yml")
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
    )
    if not files:
        raise TutorError(f"{path}: the folder has no .yaml or .yml files; check the path")
    return {file: read_bytes(file) for file in files}
