"""A paper's rich text. Each text is stored as its plain reading, with its runs beside it.

Images are stored once for the whole paper, by name.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from tutor.message_json import from_tagged, to_tagged
from tutor.rich import (
    IMAGE_TYPES,
    Alignment,
    AuthorsTable,
    Image,
    Maths,
    Phrase,
    Rich,
    Run,
    Style,
    from_runs,
    runs_of,
)

_DEEPEST = 100  # well beyond what a bank allows a formula


def store_markup(data: dict[str, Any]) -> None:
    """Adds `rich` to each variant that needs it, and `images` to the paper."""

    def by_name(image: Image) -> Image:
        if image.name:
            data.setdefault("images", {})[image.name] = image.content
        return image._replace(content="", file="")

    for variant in (variant for variants in data["questions"] for variant in variants):
        for place, holder, key in _texts(variant):
            if isinstance(holder[key], Rich):
                variant.setdefault("rich", {})[place] = to_tagged(_with(by_name, holder[key]))


def restore_markup(data: Any, image_folder: Path | None = None) -> bool:
    """Puts the rich texts in place of their plain readings. False if they are damaged."""
    images: Mapping[str, str] = data.get("images", {})

    def whole(image: Image) -> Image:
        if not image.name:
            return Image(image.text, image.description)
        file = str(image_folder / image.name) if image_folder else ""
        return image._replace(content=images[image.name], file=file)

    try:
        for variant in (variant for variants in data["questions"] for variant in variants):
            for place, holder, key in _texts(variant) if "rich" in variant else ():
                text = from_tagged(variant["rich"].get(place, holder[key]))
                if text != holder[key] or not all(map(_is_sound, runs_of(text))):
                    return False
                holder[key] = _with(whole, text)
    except (KeyError, TypeError, AttributeError, RecursionError):
        return False
    return all(_is_stored_image(name, content) for name, content in images.items())


def _texts(variant: Any) -> Iterator[tuple[str, Any, str | int]]:
    """The name of each text, and where it is kept."""
    yield "story", variant, "story"
    for n, part in enumerate(variant["parts"], 1):
        yield f"{n}", part, "ask"
        for i in range(len(part.get("choices", []))):
            yield f"{n}.{i + 1}", part["choices"], i


def _with(change: Callable[[Image], Image], text: str) -> str:
    def changed(run: Run) -> Run:
        if isinstance(run, AuthorsTable):
            return run._replace(rows=tuple(tuple(_with(change, c) for c in r) for r in run.rows))
        return change(run) if isinstance(run, Image) else run

    return from_runs(map(changed, runs_of(text)))


def _is_stored_image(name: str, content: str) -> bool:
    digest, suffix = name[:16], name[16:]
    return bool(
        re.fullmatch("[0-9a-f]+", digest)
        and suffix in IMAGE_TYPES
        and len(content) % 4 == 0
        and re.fullmatch("[A-Za-z0-9+/]*={0,2}", content)
    )


def _is_sound(run: object) -> bool:
    match run:
        case Phrase(str(), tuple(styles), str()):
            return set(styles) <= set(get_args(Style))
        case Maths(str(), str(), tree, bool()):
            return _is_tree(tree, _DEEPEST)
        case Image(str(), str(), str()):
            return True
        case AuthorsTable(str(), tuple(rows), tuple(sides)) if rows and sides:
            return (
                set(sides) <= set(get_args(Alignment))
                and all(len(row) == len(sides) for row in rows)
                and all(_is_sound(run) for row in rows for cell in row for run in runs_of(cell))
            )
    return False


def _is_tree(tree: object, depth: int) -> bool:
    match tree:
        case [str(), dict(attributes), *content] if depth:
            return all(isinstance(value, str) for value in attributes.values()) and all(
                isinstance(child, str) or _is_tree(child, depth - 1) for child in content
            )
    return False
