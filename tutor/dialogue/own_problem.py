"""A student's own problem: an interview sets up its model, and then they explore it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING

from tutor.bank.template import Template
from tutor.dialogue.chat import Chat, ChatMode, Saved
from tutor.dialogue.commands import Action, Command, Taking
from tutor.dialogue.common_commands import help_command, quit_command
from tutor.dialogue.explore import Explorer
from tutor.dialogue.glossary import Definitions, Glossary
from tutor.dialogue.interview import Interview
from tutor.dialogue.saving import restore_random, saved_random
from tutor.engine.events import once
from tutor.engine.quantities import belief, likelihood
from tutor.english import listed, sentence
from tutor.errors import TutorError
from tutor.messages import Message, Say
from tutor.notation.display import exact

if TYPE_CHECKING:
    from tutor.bank.reading.schema import BankSpec, QuestionSpec

_FILE = re.compile(r"(?!it$|this$)\S+|.*[./\\].*\w[\"']?")  # and not `save it for later`


class OwnProblem(Chat):
    """`write` puts a bank in the named file, or raises `TutorError`."""

    mode: ChatMode = "own"

    def __init__(
        self, random: Random, write: Callable[[str, BankSpec], None], glossary: Glossary = dict
    ) -> None:
        self.random, self.write, self.glossary = random, write, glossary
        self.interview = Interview()
        self.explorer: Explorer | None = None

    def start(self) -> list[Message]:
        return [Say("Let's set up your own problem.", "heading"), self.interview.asking]

    def status(self) -> str:
        return "your own problem · " + (
            "help · save FILE · done" if self.explorer else "restart · quit"
        )

    def names(self) -> list[str]:
        return self.explorer.names() if self.explorer else ["equal", "rest"]

    def commands(self) -> list[Command]:
        if self.explorer:
            return self.explorer.commands()
        return [
            Command("restart", self._restart, "begin again", "back, start again"),
            help_command(self, "You can type:", self.interview.asking),
            quit_command(self.leave),
        ]

    def perform(self, action: Action) -> list[Message]:
        if not (explorer := self.explorer):
            return action()
        reply = explorer.perform(action)
        self.done = explorer.done
        return reply

    def focus(self) -> Chat:
        return self.explorer or self

    def can_read(self, line: str) -> bool:
        is_read = self.interview.after(line.strip())._replace(
            trouble=""
        ) != self.interview._replace(trouble="")
        return not line.strip() or (is_read and not self.wants_name())

    def wants_name(self) -> bool:
        return self.interview.asking.kind == "text"

    def after_talk(self, reply: list[Message]) -> list[Message]:
        return reply if self.pending else [*reply, self.interview._replace(trouble="").asking]

    def reply_to(self, intent: str, line: str) -> list[Message] | None:
        if intent in ("define", "compare", "hypotheses"):
            return self.after_talk(Definitions(self.glossary).reply_to(intent, line))
        return None

    def answer(self, line: str) -> list[Message]:
        if self.explorer:
            return self.explorer.answer(line)
        self.interview = self.interview.after(line.strip())
        if not self.interview.finished:
            return [self.interview.asking]
        return [*self._explore().start(), Say("`save FILE` keeps it as a bank file.", "aside")]

    def leave(self) -> list[Message]:
        self.done = True
        return []

    def saved(self) -> Saved:
        return {
            "interview": self.interview.saved(),
            "explorer": self.explorer and self.explorer.saved(),
            "random": saved_random(self.random),
            "done": self.done,
            "pending": self.pending,
        }

    def restore(self, saved: Saved) -> None:
        self.interview, self.done = Interview.restored(saved["interview"]), saved["done"]
        self.pending = saved["pending"]
        restore_random(self.random, saved["random"])
        if saved["explorer"]:
            self._explore().restore(saved["explorer"])

    def _restart(self) -> list[Message]:
        self.interview = Interview()
        return [self.interview.asking]

    def _explore(self) -> Explorer:
        told = self.interview
        template = Template(_question(told.names, told.priors, told.outcome, told.chances))
        keep = Taking("FILE", lambda file: self._save(explorer, file), _FILE.fullmatch)
        save = Command("save", keep, "keep this problem as a bank file", "save as, save to")
        self.explorer = explorer = Explorer(
            template, template.as_written, self.random, [save], self.glossary
        )
        return explorer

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
            self.write(file, {"title": f"My problem, in {file}", "questions": [spec]})
        except TutorError as error:
            return [Say(f"{sentence(str(error))}.")]
        return [Say(f"Saved. Practise it with `bayes-tutor --bank {file}`.", "good")]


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
