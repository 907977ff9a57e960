"""A question as a quiz's key holds it: a bank's entry, with its variants and any regrades."""

from collections.abc import Iterable, Mapping
from typing import Any, Self, cast

from tutor.bank.building.questions import build
from tutor.bank.question import Question
from tutor.bank.reading.schema import QuestionSpec
from tutor.bank.texts.reader import TextReader

_ORDER = "order of choices"  # no value can have this name


def variant_entry(question: Question) -> dict[str, str]:
    return {**question.drawn, **({_ORDER: question.order} if question.order else {})}


class _Regradable:
    def __init__(self, spec: Mapping[str, Any]) -> None:
        self._spec = spec
        self.regrade: str = spec.get("regrade", "")

    def dropped(self) -> Self:
        return self._with(regrade="drop")

    def _with(self, **changes: object) -> Self:
        return type(self)({**self._spec, **changes})


class PartEntry(_Regradable):
    def __init__(self, spec: Mapping[str, Any]) -> None:
        super().__init__(spec)
        self.ask: str = spec["ask"]
        self.points: str = spec.get("points", "1")


class QuestionEntry(_Regradable):
    def __init__(self, spec: Mapping[str, Any]) -> None:
        super().__init__(spec)
        self.id: str = spec["id"]
        self.values: Mapping[str, object] = spec.get("values", {})  # only to compare and swap
        self.parts = [PartEntry(part) for part in spec["parts"]]

    def drawn(self, variant: int) -> Mapping[str, str]:
        """The numbers of a variant, counting from 1."""
        return {name: text for name, text in self._variant(variant).items() if name != _ORDER}

    def order(self, variant: int) -> str:
        return self._variant(variant).get(_ORDER, "")

    def _variant(self, number: int) -> dict[str, str]:
        return dict(self._spec.get("variants", {}).get(str(number), {}))

    def with_values(self, values: Mapping[str, object]) -> Self:
        return self._with(values=values)

    def with_parts(self, parts: Iterable[PartEntry]) -> Self:
        return self._with(parts=[part._spec for part in parts])

    def without_require(self) -> Self:
        return self._with(require=[])

    def build(
        self, drawn: Mapping[str, str], version: int, reader: TextReader | None = None
    ) -> Question:
        """In a version 1 key, a bar always starts a new observation."""
        return build(cast(QuestionSpec, self._spec), drawn, version == 1, reader)
