"""Check a document against its spec, and put pydantic's complaints in an author's words."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from tutor.bank.problems import Place, Problem
from tutor.errors import nearest, suggestion

_WANTED = {
    "string_type": "text",
    "list_type": "a list, with each entry after `- `",
    "dict_type": "`key: value` lines, indented under it",
}


@cache
def adapter(spec: Any) -> TypeAdapter[Any]:
    return TypeAdapter(spec)


@cache
def json_schema(spec: Any) -> dict[str, Any]:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **adapter(spec).json_schema()}


def check_shape(spec: Any, data: Any) -> tuple[list[Problem], list[Place]]:
    """Every problem, and the places that still cannot be used.

    Misspelt keys are mended in `data`, so that they do not hide the problems behind them.
    """
    errors, problems = _errors(spec, data), []
    for error in errors:
        if error["type"] == "extra_forbidden":
            problems.append(_unknown_key(spec, data, _place(error)))
    if problems:
        errors = _errors(spec, data)
    problems += [Problem(_place(error), _complaint(spec, error)) for error in errors]
    return problems, [_place(error) for error in errors]


def _errors(spec: Any, data: Any) -> list[ErrorDetails]:
    try:
        adapter(spec).validate_python(data)
    except ValidationError as error:
        return error.errors(include_url=False)
    return []


def _place(error: ErrorDetails) -> Place:
    return tuple(step for step in error["loc"] if step not in ("<text>", "<list>", "<mapping>"))


def _unknown_key(spec: Any, data: Any, place: Place) -> Problem:
    *outer, key = place
    for step in outer:
        data = data.get(step, {}) if isinstance(data, dict) else data[step]
    known = [name for name in _keys(json_schema(spec), tuple(outer)) if name not in data]
    item = data.pop(key, None)
    if match := nearest(str(key), known, cutoff=0.7):
        data[match] = item
    elif "choices" in outer[-2:] and not data:
        data["text"] = str(key)
        return Problem(place, _not_text({str(key): item}))
    mend = suggestion(str(key), known, "remove it")
    return Problem(
        place, f"unknown key '{key}'; {mend if match else f'check its indentation, or {mend}'}"
    )


def _keys(schema: dict[str, Any], place: Place) -> list[str]:
    """The keys that the schema allows at a place."""

    def forms(node: Any) -> list[dict[str, Any]]:
        if not isinstance(node, dict):
            return []
        if "$ref" in node:
            return forms(schema["$defs"][node["$ref"].rpartition("/")[2]])
        others = node.get("oneOf", node.get("anyOf"))
        return [form for other in others for form in forms(other)] if others else [node]

    nodes = forms(schema)
    for step in place:
        nodes = [
            form
            for node in nodes
            for form in forms(
                node.get("items")
                if isinstance(step, int)
                else node.get("properties", {}).get(step, node.get("additionalProperties"))
            )
        ]
    return [key for node in nodes for key in node.get("properties", {})]


def _complaint(spec: Any, error: ErrorDetails) -> str:
    place, kind, found = _place(error), error["type"], error["input"]
    names = [step for step in place if isinstance(step, str)]
    name = f"`{names[-1]}`" if names else "the file"
    if place and isinstance(place[-1], int):
        name = f"this entry of {name}"
    context = error.get("ctx", {})
    if kind == "missing":
        return f"{name} is missing here; add it"
    if found in ("", [], {}) or kind == "string_pattern_mismatch":
        return f"{name} is empty; fill it in" + (" or remove it" if place else "")
    if kind == "literal_error":
        allowed = [word.strip("'") for word in context["expected"].replace(" or", ",").split(", ")]
        return f"{name} cannot be '{str(found)[:40]}'; {suggestion(str(found), allowed)}"
    if kind == "too_long":
        return f"{name} has too many entries; keep {context['max_length']}"
    shapes = context.get("expected_tags", "")
    if kind == "dict_type" and (keys := _keys(json_schema(spec), place)):
        return f"{name} has the wrong shape; write `key: value` with keys from {', '.join(keys)}"
    if isinstance(found, dict) and "model" in place and list(found.values()) == [""]:
        return f"in a model a value needs no braces; write {next(iter(found))}"
    if isinstance(found, dict) and (kind == "string_type" or "<text>" in shapes):
        return _not_text(found)
    if kind == "string_type":
        return f"YAML reads {name} as a list; give one value, in quotes if it starts with ["
    wanted = _WANTED.get(kind) or shapes.replace("'<", "a ").replace(">'", "").replace(",", " or")
    return f"{name} has the wrong shape; write {wanted or error['msg']}"


def _not_text(found: dict[str, Any]) -> str:
    key, item = next(iter(found.items()))
    if item == "" or key.endswith(":%"):
        return (
            "YAML reads a { at the start (or a : at the end) as a mapping; put the text in quotes"
        )
    return f"YAML reads '{key[:30]}: ' as a key, where text is needed; put the text in quotes"
