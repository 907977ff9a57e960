"""What `check` looks for in the numbers as typed: the story and the key must use the same ones."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from tutor.bank.problems import Problem
from tutor.bank.question import NumberPart, Question
from tutor.bank.template import Template
from tutor.errors import TutorError
from tutor.notation.grammar import parse
from tutor.notation.syntax import Search, names_in

_KEYED = ("answer", "choices", "table")
_CHANCES = ("prior", "likelihood", "tests", "joint", "total")


def check_values(template: Template, question: Question) -> list[Problem]:
    return [
        *_unseen_values(template, question),
        *_idle_values(template, question),
        *_percent_slips(template),
        *_zero_priors(template, question),
    ]


def _zero_priors(template: Template, question: Question) -> Iterator[Problem]:
    model = question.model
    if model.has_prior and not model.variable:
        key = "weights" if "weights" in template.spec["model"] else "prior"
        for row in sorted(model.everything.difference(model.distribution(()).possible())):
            name = model.hypotheses[row]
            message = (
                f"the prior of '{name}' is zero, so no data can ever raise it; give it a small "
                "prior, or remove it"
            )
            yield Problem(("model", key, name), message, True)


def _unseen_values(template: Template, question: Question) -> Iterator[Problem]:
    spec = template.spec
    texts = [spec.get("story", "")]
    for part in spec["parts"]:
        texts += [
            part["ask"],
            *(c if isinstance(c, str) else c["text"] for c in part.get("choices", [])),
        ]
    seen = {
        name for text in texts for node in template.reader.shown_by(text) for name in names_in(node)
    }
    answers = (part.answer for part in question.parts if isinstance(part, NumberPart))
    seen |= {answer.unknown for answer in answers if isinstance(answer, Search)}
    gives: dict[str, set[str]] = {}  # an entry under `values`: the names it defines
    needs: dict[str, set[str]] = {}  # and those that its one formula uses
    for name, entry in spec.get("values", {}).items():
        first = entry[0] if isinstance(entry, list) else entry
        gives[name] = set(first) if isinstance(entry, list) and isinstance(first, dict) else {name}
        needs[name] = set()
        if isinstance(entry, str) and not isinstance(question.values.by_name[name], str):
            with suppress(TutorError):
                needs[name] = names_in(parse(entry))
    for _ in gives:  # showing a derived value shows its source, and the reverse
        for name, defined in gives.items():
            if defined & seen or (needs[name] and needs[name] <= seen):
                seen |= defined | needs[name]
    for name, defined in gives.items():
        if not defined & seen:
            message = (
                f"the student never sees '{name}'; show it in the story as {{{min(defined)}}}, or"
                " remove it"
            )
            yield Problem(("values", name), message, True)


def _idle_values(template: Template, question: Question) -> Iterator[Problem]:
    """A number that varies in the story while the model keeps a fixed one gives wrong keys."""
    spec = template.spec
    if "model" not in spec:
        return
    keyed = [{k: v for k, v in part.items() if k in _KEYED} for part in spec["parts"]]
    formulas = [entry for entry in spec.get("values", {}).values() if not isinstance(entry, list)]
    texts = _texts([spec["model"], spec.get("data", {}), keyed, formulas])
    used = {word for text in texts for word in re.findall(r"\w+", text)}
    for name in question.drawn.keys() & spec.get("values", {}).keys():
        if name not in used and isinstance(question.values.by_name[name], Fraction):
            message = f"'{name}' varies, but no key depends on it; use it in the model, or fix it"
            yield Problem(("values", name), message, True)


def _percent_slips(template: Template) -> Iterator[Problem]:
    spec = template.spec
    tables = [table for key, table in spec.get("model", {}).items() if key in _CHANCES]
    cells = {text.replace(" ", "") for text in _texts(tables)}
    for name, style, sign in re.findall(r"\{(\w+)(:%)?\}( ?%)?", spec.get("story", "")):
        if (sign and name in cells) or (style and {f"{name}%", f"{name}/100"} & cells):
            message = (
                f"the story's '{name}' and the model's differ a hundred times; write the value "
                f"as 5% or 0.05, show it as {{{name}:%}}, and use plain {name} in the model"
            )
            yield Problem(("story",), message)


def _texts(item: object) -> Iterator[str]:
    if isinstance(item, dict | list):
        for inner in item.values() if isinstance(item, dict) else item:
            yield from _texts(inner)
    else:
        yield str(item)
