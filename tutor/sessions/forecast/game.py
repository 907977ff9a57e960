"""What is forecast: one outcome of a model's repeatable test, and Bayes's own forecast of it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from tutor.authoring.variants import draw_variant
from tutor.bank.phrases import Names
from tutor.bank.question import Question
from tutor.bank.template import Template
from tutor.dialogue.chat import Saved
from tutor.dialogue.saving import restored_question, saved_question
from tutor.engine.distribution import Distribution
from tutor.engine.events import UNNAMED, Data, Event, once, seen
from tutor.engine.model import Model
from tutor.engine.quantities import likelihood, total
from tutor.engine.update import MOST_ROWS
from tutor.messages import GAP, Message, Say, TextTable
from tutor.notation.display import decimal

Seen = Mapping[str, int]  # how often each outcome has come up
COINS = Template(
    {
        "id": "hidden-coin",
        "story": "Three coins look alike. I take one at random, and keep tossing it.",
        "values": {"low": ["0.2", "0.1", "0.25", "0.3"], "high": ["0.8", "0.9", "0.75", "0.7"]},
        "model": {
            "prior": ["A", "B", "C"],
            "likelihood": {"heads": {"A": "low", "B": "0.5", "C": "high"}, "tails": "rest"},
        },
        "labels": {
            "A": {"name": "coin A", "is": "it was coin A"},
            "B": {"name": "coin B", "is": "it was coin B"},
            "C": {"name": "coin C", "is": "it was coin C"},
        },
        "parts": [{"ask": "How likely is heads?", "answer": "P(heads)"}],
    },
    "bayes-tutor",
)


class Game(NamedTuple):
    template: Template
    question: Question
    test: str
    target: str  # the outcome to forecast

    @property
    def model(self) -> Model:
        return self.question.model

    @property
    def names(self) -> Names:
        return self.question.names

    def saved(self) -> Saved:
        return {"question": saved_question(self.question), "test": self.test, "target": self.target}

    def data(self, counts: Seen) -> Data:
        return tuple(seen(self.test, frozenset([outcome]), n) for outcome, n in counts.items())

    def name(self, outcome: str) -> str:
        return self.names.name(Event(None, self.data({outcome: 1})))

    def chance(self, row: int) -> Fraction:
        return self.model.value(
            likelihood(self.model, self.data({self.target: 1}), self.model.rows[row])
        )

    def beliefs(self, counts: Seen) -> Distribution:
        return self.model.distribution(self.data(counts))

    def predict(self, counts: Seen) -> Fraction:
        return self.model.value(total(self.data({self.target: 1}), self.data(counts)))

    def question_text(self) -> str:
        return f'How likely is "{self.name(self.target)}" next?'

    def set_up(self) -> list[Message]:
        secret = (
            "Set aside any results in the story: we start from the prior. I have drawn one of "
            "these hypotheses in secret, and it gives every result, independently."
        )
        story = [Say(self.question.story)] if self.question.story else []
        return [*story, self.table({}), *([] if self.template is COINS else [Say(secret)])]

    def table(self, counts: Seen) -> TextTable:
        beliefs, every = self.beliefs(counts), range(len(self.model.hypotheses))
        likeliest = beliefs.ranked()[:MOST_ROWS]
        ends = [*every[: MOST_ROWS // 2], *every[-MOST_ROWS // 2 :]]
        rows: list[tuple[str, ...]] = []
        after = 0
        for row in sorted(set(likeliest if counts else ends)):
            if row > after:
                rows.append((GAP, GAP, GAP))
            rows.append((self.names.row(row), decimal(beliefs.at(row)), decimal(self.chance(row))))
            after = row + 1
        if after < len(every):
            rows.append((GAP, GAP, GAP))
        first = self.names.variable() if self.model.variable else "hypothesis"
        header = (first, "posterior" if counts else "prior", f"chance of {self.name(self.target)}")
        return TextTable(header, tuple(rows))


def restored_game(templates: Sequence[Template], saved: Saved) -> Game:
    """The game of a saved `Forecasting`. Raises `TutorError` if its question has been edited."""
    game, by_id = saved["game"], {template.id: template for template in templates}
    return Game(*restored_question(by_id, game["question"]), game["test"], game["target"])


def find_game(templates: Sequence[Template], count: int, random: Random) -> Game | None:
    """A model with a prior, and a test that can be repeated and tells its hypotheses apart."""
    for template in random.sample(templates, len(templates)):
        if template.has_model and _targets(template.as_written):
            question = draw_variant(template, random.getrandbits(48))
            question = question if _targets(question) else template.as_written
            games = [Game(template, question, *target) for target in _targets(question)]
            # Of a die's many faces, the one that is hardest to call.
            game = games[0]
            if len(question.model.tests[game.test].outcomes) > 2:
                game = min(games, key=lambda game: abs(2 * game.predict({}) - 1))
            game.model.allows(
                Event(None, game.data({game.target: count}))
            )  # too large fails at once
            return game
    return None


def _targets(question: Question) -> list[tuple[str, str]]:
    model = question.model
    possible = (
        [model.rows[row] for row in model.distribution(()).possible()] if model.has_prior else []
    )

    def tells_apart(data: Data) -> bool:
        chances = (model.value(likelihood(model, data, row)) for row in possible)
        first = next(chances, None)
        return any(chance != first for chance in chances)

    return [
        (name, outcome)
        for name, test in model.tests.items()
        for outcome in test.outcomes
        if test.kind == "repeatable" and outcome != UNNAMED and tells_apart(once(name, outcome))
    ]
