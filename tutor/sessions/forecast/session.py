"""Forecasting: a hypothesis is drawn in secret, and the student predicts each next outcome."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from statistics import fmean
from typing import NamedTuple

from tutor.bank.prompt import Prompt
from tutor.dialogue.asking import can_be_read
from tutor.dialogue.chat import Chat, ChatMode, Saved
from tutor.dialogue.commands import Command, misspelt
from tutor.dialogue.common_commands import (
    CALC,
    calculate_in,
    help_command,
    quit_command,
    repeat_command,
)
from tutor.dialogue.glossary import Definitions, Glossary, terms
from tutor.engine.events import Event
from tutor.engine.simulate import draw_hypothesis
from tutor.english import how_often, plural
from tutor.messages import Ask, Bar, Bars, Message, Picture, Say, TextTable
from tutor.notation.display import decimal
from tutor.notation.typed import EXAMPLES, Unreadable, read_number
from tutor.progress.history import History
from tutor.progress.records import Forecast, stamp
from tutor.progress.tallies import brier
from tutor.sessions.forecast.game import Game

MOST_BARS = 10
RULE = (
    "Each forecast costs a Brier penalty: its distance from what happens (1 or 0), squared. "
    "Lower is better, and saying what you really believe does best. "
    "Bayes, who updates exactly, plays beside you."
)


class Round(NamedTuple):
    said: float
    bayes: float
    outcome: str
    happened: bool


class Forecasting(Chat):
    mode: ChatMode = "forecast"

    def __init__(
        self, game: Game, history: History, count: int, random: Random, glossary: Glossary = dict
    ) -> None:
        self.definitions = Definitions(glossary)
        self.game, self.history, self.count = game, history, count
        self.truth = draw_hypothesis(game.model, random)
        self.outcomes = game.model.sampler(game.test, self.truth, random)(count)
        self.rounds: list[Round] = []

    @property
    def seen(self) -> Counter[str]:
        return Counter(round.outcome for round in self.rounds)

    def start(self) -> list[Message]:
        heading = Say(f"Forecasting: {self.game.template.id}", "heading")
        return [*self.history.save(), heading, *self.game.set_up(), Say(RULE), *self._ask()]

    def status(self) -> str:
        scores = " · you {:.3f} · Bayes {:.3f}".format(*self._scores()) if self.rounds else ""
        return f"forecast {min(len(self.rounds) + 1, self.count)}/{self.count}{scores}"

    def commands(self) -> list[Command]:
        return [
            Command("hint", self._hint, "how likely each hypothesis is now"),
            repeat_command(
                lambda: [*self.game.set_up(), *self._ask()], "the set-up, and the results so far"
            ),
            CALC,
            self.definitions.command,
            Command("glossary", lambda: terms(self.definitions.glossary())),
            help_command(self, f"Type {EXAMPLES['probability']}. Or:"),
            quit_command(self.leave),
        ]

    def can_read(self, line: str) -> bool:
        return not line.strip() or can_be_read(line, Prompt("", form="probability"))

    def onward(self) -> str:
        return f"When you are ready, type {EXAMPLES['probability']}."

    def reply_to(self, intent: str, line: str) -> list[Message] | None:
        match intent:
            case "calc":
                return calculate_in(line)
            case "define" | "compare":
                return self.definitions.reply_to(intent, line)
            case "length":
                return [Say(f"This is forecast {len(self.rounds) + 1} of {self.count}.")]
            case "progress" | "on-track" if self.rounds:
                yours, best = self._scores()
                return [Say(f"You have {yours:.3f} and Bayes has {best:.3f}. Lower is better.")]
        return None

    def answer(self, line: str) -> list[Message]:
        try:
            said = read_number(line, "probability").value
        except Unreadable as error:
            return [Say(misspelt(line, self.commands()) or str(error))]
        reply = self._play(said)
        if len(self.rounds) == self.count:
            return reply + self.leave()
        return reply + self._ask() + self.history.save()

    def leave(self) -> list[Message]:
        self.done = True
        ending = self._reveal() if self.rounds else [Say("No forecasts this time. See you soon.")]
        return ending + self.history.finish()

    def saved(self) -> Saved:
        return {
            "game": self.game.saved(),
            "truth": self.truth,
            "outcomes": list(self.outcomes),
            "rounds": [list(round) for round in self.rounds],
            "done": self.done,
            "pending": self.pending,
        }

    def restore(self, saved: Saved) -> None:
        """Make this one with `restored_game`, since a game is drawn at random."""
        self.truth, self.outcomes, self.done = saved["truth"], saved["outcomes"], saved["done"]
        self.pending = saved["pending"]
        self.count, self.rounds = len(self.outcomes), [Round(*row) for row in saved["rounds"]]

    def _hint(self) -> list[Message]:
        how = "Multiply across each row, and add up: that is Bayes's forecast."
        return [self.game.table(self.seen), Say(how, "hint")]

    def _ask(self) -> list[Message]:
        counts = ", ".join(f'"{self.game.name(o)}" {how_often(n)}' for o, n in self.seen.items())
        so_far = f"So far: {counts}." if counts else "Nothing has been seen yet."
        number = f"Forecast {len(self.rounds) + 1} of {self.count}."
        return [Ask(f"{number} {so_far} {self.game.question_text()}")]

    def _play(self, forecast: Fraction) -> list[Message]:
        outcome, exact = self.outcomes[len(self.rounds)], self.game.predict(self.seen)
        said, bayes = float(forecast), float(exact)
        happened = outcome == self.game.target
        self.rounds.append(Round(said, bayes, outcome, happened))
        started = stamp(self.history.clock(), self.game.template)
        self.history.add(Forecast(*started, said, bayes, int(happened)))
        return [
            Say(f"Result: {self.game.name(outcome)}."),
            Say(
                f"You said {decimal(forecast, 3)}, for a penalty of {brier(said, happened):.3f}. "
                f"Bayes said {decimal(exact, 3)}, for {brier(bayes, happened):.3f}."
            ),
        ]

    def _score(self, forecasts: Sequence[float]) -> float:
        return fmean(map(brier, forecasts, (round.happened for round in self.rounds)))

    def _scores(self) -> tuple[float, float]:
        said, bayes, _, _ = zip(*self.rounds, strict=True)
        return self._score(said), self._score(bayes)

    def _reveal(self) -> list[Message]:
        game, rounds = self.game, self.rounds
        chance, belief = game.chance(self.truth), game.beliefs(self.seen).at(self.truth)
        truth = game.names.clause(Event(game.model.rows[self.truth]))
        yours, best = self._scores()
        scores = {
            "You": yours,
            "Bayes": best,
            "Always saying 0.5": self._score([0.5] * len(rounds)),
            "Knowing the truth": self._score([float(chance)] * len(rounds)),
        }
        return [
            Say(f"The reveal: {truth}.", "heading"),
            Say(
                f"So the true chance was {decimal(chance, 3)} every time. After "
                f"{plural(len(rounds), 'result')}, Bayes gave that hypothesis a probability of "
                f"{decimal(belief, 3)}."
            ),
            _chart(rounds, float(chance)),
            TextTable(
                ("forecaster", "Brier score"), tuple((k, f"{x:.3f}") for k, x in scores.items())
            ),
            Say(_comment(fmean(abs(round.said - round.bayes) for round in rounds), yours < best)),
        ]


def _chart(rounds: Sequence[Round], chance: float) -> Picture:
    """Both runs on one scale. Of a long game, forecasts evenly spaced from first to last."""
    shown = sorted({i * (len(rounds) - 1) // (MOST_BARS - 1) for i in range(MOST_BARS)})
    groups = {
        "Your forecasts": {f"forecast {i + 1}": rounds[i].said for i in shown},
        "Bayes's forecasts": {f"forecast {i + 1}": rounds[i].bayes for i in shown},
        "For scale": {"true chance": chance, "certainty": 1.0},
    }
    bars = [
        (title, tuple(Bar(label, x, f"{x:.2f}") for label, x in group.items()))
        for title, group in groups.items()
    ]
    sentences = " ".join(
        f"{title}: {', '.join(bar.text for bar in group)}." for title, group in bars[:2]
    )
    which = "Each forecast" if len(shown) == len(rounds) else f"{len(shown)} of the forecasts"
    return Picture(f"{which}, first to last", Bars(tuple(bars)), sentences)


def _comment(gap: float, won: bool) -> str:
    """A short game's score is mostly luck; the distance from Bayes is not."""
    distance = f"On average you were {gap:.2f} away from Bayes."
    if gap < 0.05:
        return f"{distance} That is about as well as it can be done."
    if won:
        return f"{distance} Luck was with you this time: over many games, nobody beats Bayes."
    return f"{distance} In a game, `hint` shows how far each result should move you."
