"""Messages as tagged JSON, and back: `{"type": "Say", "text": "Right.", "tone": "good"}`."""

from dataclasses import fields, is_dataclass
from typing import Any, get_args

from tutor.messages import Bar, Drawing, Message

_BY_TAG = {kind.__name__: kind for kind in (*get_args(Message), *get_args(Drawing), Bar)}


def message_to_json(message: Message) -> dict[str, Any]:
    data: dict[str, Any] = _plain(message)
    return data


def message_from_json(data: dict[str, Any]) -> Message:
    message: Message = _typed(data)
    return message


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        named = {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
        return {"type": type(value).__name__, **named}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _typed(data: Any) -> Any:
    if isinstance(data, dict):
        named = {name: _typed(value) for name, value in data.items() if name != "type"}
        return _BY_TAG[data["type"]](**named)
    return tuple(map(_typed, data)) if isinstance(data, list) else data
