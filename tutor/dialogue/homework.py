"""A student's own problem: ask for its hypotheses, priors and likelihoods, then explore it."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING

from tutor.bank.template import Template
from tutor.dialogue import commands as c
from tutor.dialogue.commands import Command, recognise
from tutor.dialogue.explore import Explorer
from tutor.engine.events import once
from tutor.engine.quantities import belief, likelihood
from tutor.english import listed, sentence
from tutor.errors import TutorError
from tutor.messages import Message, Say
from tutor.notation.display import exact
from tutor.notation.typed import Unreadable, folded, read_number

if TYPE_CHECKING:
    from tutor.bank.reading.schema import BankSpec, QuestionSpec

MAX_HYPOTHESES = 12
SAVE = Command("save", "keep this problem as a bank file", "save as, save to", "FILE")
Interview = Generator[str, str, "QuestionSpec"]


class Homework:
    """`save` writes a bank to the named file, or raises `TutorError`."""

    def __init__(self, random: Random, save: Callable[[str, BankSpec], None]) -> None:
        self.random, self.save = random, save
        self.explorer: Explorer | None = None
        self.interview = _interview()
        self.asking = next(self.interview)
        self.left = False

    @property
    def done(self) -> bool:
        return self.explorer.done if self.explorer else self.left

    def start(self) -> list[Message]:
        return [Say("Let's set up your own problem.", "heading"), Say(self.asking, "ask")]

    def status(self) -> str:
        return "your own problem · " + (
            "help · save FILE · done" if self.explorer else "restart · quit"
        )

    def words(self) -> Sequence[str]:
        return self.explorer.words() if self.explorer else ["equal", "rest", "restart", "quit"]

    def leave(self) -> list[Message]:
        return []

    def hear(self, line: str) -> list[Message]:
        if self.explorer:
            request = recognise(line, [SAVE])
            return (
                self._save(self.explorer, request.argument) if request else self.explorer.hear(line)
            )
        match recognise(line, [c.QUIT, c.HELP, Command("restart", "", "back, start again")]):
            case ("quit", _):
                self.left = True
                return []
            case ("restart", _):
                self.interview = _interview()
                self.asking = next(self.interview)
            case ("help", _):
                return [Say("`restart` begins again, and `quit` leaves."), Say(self.asking, "ask")]
            case _:
                try:
                    self.asking = self.interview.send(line.strip())
                except StopIteration as finished:
                    template = Template(finished.value)
                    self.explorer = Explorer(template, template.as_written, self.random, [SAVE])
                    return [
                        *self.explorer.start(),
                        Say("`save FILE` keeps it as a bank file.", "aside"),
                    ]
        return [Say(self.asking, "ask")]

    def _save(self, explorer: Explorer, file: str) -> list[Message]:
        model = explorer.scope.model
        outcome = model.tests["likelihood"].outcomes[0]
        priors = [model.value(belief(row)) for row in model.rows]
        chances = [
            model.value(likelihood(model, once("likelihood", outcome), h)) for h in model.rows
        ]
        spec = _question(model.hypotheses, priors, outcome, chances)
        file = file.strip("\"'") or "my-problem.yaml"
        try:
            Template(spec).as_written  # noqa: B018  a change may have made the data impossible
            self.save(file, {"title": f"My problem, in {file}", "questions": [spec]})
        except TutorError as error:
            return [Say(f"{sentence(str(error))}.")]
        return [Say(f"Saved. Practise it with `bayes-tutor --bank {file}`.", "good")]


def _interview() -> Interview:
    names = yield from _names()
    priors = yield from _priors(names)
    asking = "What did you observe? Give it a short name, such as `positive`."
    while fault := _fault([outcome := (yield asking)], names):
        asking = f"{fault} What did you observe?"
    warning = ""
    while True:
        chances = []
        for name in names:
            asking = f'{warning}If "{name}" is true, how likely is "{outcome}"?'
            chances.append(_probability((yield from _valid(asking))))
            warning = ""
        if any(p * x for p, x in zip(priors, chances, strict=True)):
            return _question(names, priors, outcome, chances)
        warning = f'Then "{outcome}" could never happen. Let\'s take the likelihoods again. '


def _names() -> Generator[str, str, list[str]]:
    asking = "What are the hypotheses? Put commas between them, as in `sick, healthy`."
    while True:
        line = yield asking
        pieces = line.split(",") if "," in line else re.split(r" or | and | vs ", line)
        names = [name for piece in pieces if (name := re.sub("^(?:and|or) ", "", piece.strip()))]
        if not 2 <= len(names) <= MAX_HYPOTHESES:
            asking = f"I need from 2 to {MAX_HYPOTHESES} hypotheses, with commas between them."
        elif not (asking := _fault(names, [])):
            return names


def _fault(new: Sequence[str], taken: Sequence[str]) -> str:
    if not all(re.fullmatch(r"[\w'’+\-. ]{1,40}", name) and " given " not in name for name in new):
        return "Use a short name of letters, digits and spaces."
    if len({*new, *taken}) < len(new) + len(taken):
        return "Each name must be different."
    return ""


def _priors(names: Sequence[str]) -> Generator[str, str, list[Fraction]]:
    warning = ""
    while True:
        priors: list[Fraction] = []
        for name in names:
            word = "equal" if not priors else "rest" if len(priors) + 1 == len(names) else ""
            aside = {"equal": " (`equal` if all are alike.)", "rest": " (`rest` for what is left.)"}
            asking = f'{warning}What is the prior probability of "{name}"?{aside.get(word, "")}'
            line, warning = (yield from _valid(asking, word)), ""
            if line == "equal":
                return [Fraction(1, len(names))] * len(names)
            priors.append(
                max(1 - sum(priors, Fraction(0)), Fraction(0))
                if line == "rest"
                else _probability(line)
            )
        if (total := sum(priors, Fraction(0))) == 1:
            return priors
        warning = f"Those add up to {exact(total)}, not 1. Fractions such as 1/3 are fine. "


def _valid(asking: str, word: str = "") -> Generator[str, str, str]:
    """Ask until the reply is a probability, or the one word that may stand for it."""
    while True:
        line = yield asking
        if word and folded(line) == word:
            return word
        try:
            _probability(line)
        except Unreadable as error:
            asking = str(error)
        else:
            return line


def _probability(line: str) -> Fraction:
    return read_number(line, "probability").value


def _question(
    names: Sequence[str], priors: Sequence[Fraction], outcome: str, chances: Sequence[Fraction]
) -> QuestionSpec:
    prior, chance = (
        {n: exact(x) for n, x in zip(names, xs, strict=True)} for xs in (priors, chances)
    )
    story = (
        f"The priors are {listed([f'{x} for {name}' for name, x in prior.items()])}. "
        f"The chance of {outcome} is {listed([f'{x} under {name}' for name, x in chance.items()])}."
    )
    return {
        "id": "my-problem",
        "story": story,
        "model": {"prior": prior, "likelihood": {outcome: chance}},
        "parts": [
            {
                "ask": f"Given {outcome}, how likely is {names[0]}?",
                "answer": f"P({names[0]} | {outcome})",
            },
        ],
    }
