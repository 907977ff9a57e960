"""Messages as tagged JSON, and back: `{"type": "Say", "text": "Right.", "tone": "good"}`.

An author's rich text is `{"type": "Rich", "runs": [{"type": "Maths", …}, …]}` in place of a string.
"""

from dataclasses import fields, is_dataclass
from typing import Any, get_args

from tutor.messages import Bar, Drawing, Message, Vertex
from tutor.rich import Rich, Run, from_runs

_KINDS = (*get_args(Message), *get_args(Drawing), Bar, Vertex, *get_args(Run))
_BY_TAG = {kind.__name__: kind for kind in _KINDS}


def message_to_json(message: Message) -> dict[str, Any]:
    data: dict[str, Any] = to_tagged(message)
    return data


def message_from_json(data: dict[str, Any]) -> Message:
    message: Message = from_tagged(data)
    return message


def to_tagged(value: Any) -> Any:
    if isinstance(value, Rich):
        named = {"runs": value.runs}
    elif isinstance(value, Run):
        named = value._asdict()
    elif is_dataclass(value):
        named = {field.name: getattr(value, field.name) for field in fields(value)}
    else:
        return [to_tagged(item) for item in value] if isinstance(value, tuple) else value
    return {"type": type(value).__name__} | {name: to_tagged(x) for name, x in named.items()}


def from_tagged(data: Any) -> Any:
    if not isinstance(data, dict):
        return tuple(map(from_tagged, data)) if isinstance(data, list) else data
    # A formula's tree is plain JSON already.
    named = {name: x if name == "tree" else from_tagged(x) for name, x in data.items()}
    tag = named.pop("type")
    return from_runs(named["runs"]) if tag == "Rich" else _BY_TAG[tag](**named)
