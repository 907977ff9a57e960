"""Answers to "what is a likelihood?", with the current question's own example."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tutor.dialogue.commands import Command, Taking
from tutor.dialogue.common_commands import calculate, is_arithmetic
from tutor.engine.formulas import Formula
from tutor.engine.quantities import Quantity, belief, factor, likelihood, numerator, odds, total
from tutor.engine.rules import Rule
from tutor.english import listed
from tutor.errors import TutorError, nearest
from tutor.messages import HIDDEN, Message, Say
from tutor.notation.typed import MAX_TYPED, folded
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.subject import Subject
from tutor.teaching.wording import describe, observed

Glossary = Callable[[], Mapping[str, str]]
_LONGEST_TERM = 4  # words
_EVERYDAY = {"mean", "probability", "chance", "given", "table", "data", "positive", "negative"}
_EVERYDAY |= {"p", "o", "line", "bar", "tree", "top", "choose", "weight", "event", "opposite"}
_VERB_MEAN = r"\bmean(?:s|ing|t)\b|(?<!the )(?<!\ba )(?<!^)\bmean\b(?<!posterior mean)"
_SHARES = (Rule.SHARE_OF_ALL, Rule.SHARE_OF_GIVEN, Rule.CONDITIONING)
_UNKNOWN = "I'm not sure which term you mean: it isn't in my glossary. `glossary` lists what is."


class Definitions(NamedTuple):
    """`here` gives the question that examples come from, if there is one."""

    glossary: Glossary
    here: Callable[[], tuple[Writer, Subject | None]] | None = None

    @property
    def command(self) -> Command:
        taking = Taking("TERM", self._what_is, self._is_plain_request)
        about = "a term explained" + (", with this question's example" if self.here else "")
        return Command(
            "what is",
            taking,
            about,
            "whats, what's, what are, define, meaning of, what do you mean by",
        )

    def reply_to(self, intent: str, line: str) -> list[Message]:
        return self.found(intent, line) or [Say(_UNKNOWN)]

    def found(self, intent: str, line: str, is_sure: bool = True) -> list[Message]:
        """For the terms that a line mentions, however it is worded; everyday ones if `is_sure`."""
        line = re.sub(r"(\bdo(?:es)? .*) mean\b", r"\1", folded(line[:MAX_TYPED]))
        line = re.sub(_VERB_MEAN, "", line)
        line = line.replace("∩", " intersection ").replace("∪", " union ")
        keys = self._mentioned("hypotheses" if intent == "hypotheses" else line)
        plain = [key for name, key in keys.items() if name not in _EVERYDAY]
        rest = [key for name, key in keys.items() if name != "mean" or len(keys) == 1]
        rest = rest if is_sure else []
        wanted = [*plain, *rest] if intent == "compare" else plain or rest[:1]
        return [m for key in list(dict.fromkeys(wanted))[:2] for m in self._entry(key)]

    def _names(self) -> dict[str, str]:
        return {_plain(name): key for key in self.glossary() for name in key.split(",")}

    def _is_plain_request(self, term: str) -> bool:
        return (is_arithmetic(term) and not re.search(r"[a-z]{3}", term)) or _plain(
            term
        ) in self._names()

    def _what_is(self, term: str) -> list[Message]:
        if not term:
            return terms(self.glossary())
        key = self._names().get(_plain(term))
        return self._entry(key) if key else calculate(term.rstrip("?"))

    def _mentioned(self, line: str) -> dict[str, str]:
        """Each name with its entry, in order, taking the longest that fits."""
        names, found, at = self._names(), {}, 0
        words = _plain(re.sub(r"[()]", " ", line).replace("|", " | ")).split()
        while at < len(words):
            for size in range(min(_LONGEST_TERM, len(words) - at), 0, -1):
                said = " ".join(words[at : at + size])
                alike = [n for n in names if n[:1] == said[:1] and n.count(" ") == size - 1]
                alike = [name for name in alike if abs(len(name) - len(said)) < 3]
                near = 0.8 if size == 1 else 0.9
                if name := said if said in names else len(said) > 4 and nearest(said, alike, near):
                    found[name] = names[name]
                    break
            at += size
        return found

    def _entry(self, key: str) -> list[Message]:
        meaning = Say(self.glossary()[key])
        if self.here is None:
            return [meaning]
        writer, subject = self.here()
        names = list(map(_plain, key.split(",")))
        if side := _side_of_a_share(names, writer):
            return [Say(side)]
        for name in names:
            with suppress(TutorError):
                if subject and (example := _example(name, writer, subject)):
                    return [meaning, Say(example)]
        return [meaning]


def _side_of_a_share(names: list[str], writer: Writer) -> str:
    """Where the part is a plain share, its total and numerator owe nothing to an update table."""
    for step in map(writer.working.step, writer.working.goals[:1]):
        formula = step.formula
        if step.rule in _SHARES and isinstance(formula, Formula) and formula.operator == "÷":
            top, bottom = formula.terms
            if "total" in names and isinstance(bottom, Quantity):
                what = describe(writer.names, bottom)
                return f"The total is what you divide by. In this part, it is {what}."
            if "numerator" in names and isinstance(top, Quantity):
                what = describe(writer.names, top)
                return f"The numerator is the top of the fraction. In this part, it is {what}."
    return ""


def terms(glossary: Mapping[str, str]) -> list[Message]:
    names = sorted(dict.fromkeys(key.split(",")[0] for key in glossary), key=str.lower)
    return [Say(f"Ask `what is` about any of these: {', '.join(names)}.")]


@lru_cache(maxsize=1024)  # each line of talk looks through every name in the glossary
def _plain(term: str) -> str:
    term = re.sub(r"[?.,!'\"]|\b(?:an?|the|here|again)\b", "", folded(term))
    return " ".join(term.replace("-", " ").split())


def _example(term: str, writer: Writer, subject: Subject) -> str:
    model, names, (rows, data, earlier) = writer.model, writer.names, subject
    others = model.everything - rows
    if term == "hypothesis" and len(model.hypotheses) <= 6:
        every = listed([f'"{names.hypotheses(row)}"' for row in model.rows])
        return f"Here the hypotheses are {every}."
    if term == "hypothesis":
        first, last = (names.hypotheses(model.rows[i]) for i in (0, -1))
        return f'Here there are {len(model.hypotheses):,}, from "{first}" to "{last}".'
    if term == "data":
        return f"Here the data is that {observed(names, subject.seen)}."
    examples: dict[str, Quantity] = {
        "prior": belief(rows),
        "likelihood": likelihood(model, subject.seen, rows),
        "numerator": numerator(rows, subject.seen),
        "joint probability": numerator(rows, subject.seen),
        "total probability": total(subject.seen),
        "prior predictive": total(data),
        "posterior": belief(rows, subject.seen),
        "conditional probability": belief(rows, subject.seen),
        "odds": odds(rows, others),
        "prior odds": odds(rows, others),
        "posterior odds": odds(rows, others, subject.seen),
        "bayes factor": factor(model, rows, others, subject.seen),
    }
    if earlier:
        examples["posterior predictive"] = total(data, earlier)
    if (quantity := examples.get(term)) is None:
        return ""
    writer.working.value(quantity)  # a model with no prior has no example of one
    cell = writer.cell(quantity)
    in_story = writer.working.step(quantity).is_given and cell != HIDDEN
    stated = f": {cell}" if in_story else ""
    return f"In this question, an example is {describe(names, quantity)}{stated}."
