"""Single steps in a model of variables, and a conjugate update's parameters."""

from collections.abc import Iterator, Sequence

from tutor.bank.condition_phrases import ConditionNames
from tutor.engine.measures import NOTHING, Feature, Measure, Parameter
from tutor.engine.quantities import Quantity
from tutor.engine.rules import Rule
from tutor.engine.steps import Step
from tutor.english import sentence
from tutor.messages import Equation, Message, Say, TextTable
from tutor.teaching.explaining.passages import Hint, Passage, StepPassage, hint
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.measure_wording import measure_in_words
from tutor.teaching.wording import notation


def measure_reason(writer: Writer, step: Step) -> str:
    """On the way to a goal, what the goal is given goes without saying."""
    assert isinstance(step.quantity, Measure)
    if step.rule is Rule.NO_BEARING and (said := _what_is_left_out(writer, step.quantity)):
        return said
    understood = getattr(next(iter(writer.working.goals), None), "given", NOTHING)
    if not writer.events.definitions:  # event algebra goes to and fro between P(A) and P(A | B)
        understood = NOTHING
    return f"To find {measure_in_words(writer.names, step.quantity, understood)}, {step.rule.how}."


def _what_is_left_out(writer: Writer, quantity: Measure) -> str:
    words, (plainer, *_) = ConditionNames(writer.names), writer.working.inputs(quantity)
    kept = getattr(plainer, "given", NOTHING)
    if not kept or not (idle := getattr(quantity, "given", NOTHING) - kept):
        return ""
    return f"Once we know that {words.clause(kept)}, it adds nothing that {words.clause(idle)}."


class MeasureStep(StepPassage):
    def hints(self) -> Iterator[Hint]:
        if self.step.is_given:
            yield from super().hints()
        else:
            equation = self.writer.equation(self.quantity)
            yield hint(measure_reason(self.writer, self.step), equation, why=self.step.rule.why)

    def solution(self) -> list[Message]:
        said = super().solution()
        return [Say(measure_reason(self.writer, self.step)), said[-1]] if said[1:] else said


class OtherRow(MeasureStep):
    """Of two posteriors, the one that is left when an earlier part has found the other."""

    def __init__(self, writer: Writer, step: Step, other: Quantity) -> None:
        super().__init__(writer, step)
        self.other = other

    def hints(self) -> Iterator[Hint]:
        said, equation = self.solution()
        assert isinstance(said, Say)
        yield hint(said.text, equation, why=Rule.COMPLEMENT.why)

    def solution(self) -> list[Message]:
        usual = self.writer.equation(self.quantity)
        number = [] if self.writer.hides(self.other) else [self.writer.cell(self.other)]
        ways = (f"1 − {each}" for each in (notation(self.writer.names, self.other), *number))
        said = "The two posteriors add up to 1, and an earlier part found the other."
        return [Say(said), Equation((usual.sides[0], *ways), usual.result)]


class PointOfAFormula(MeasureStep):
    """A quantile of a formula in unknowns, which has no named distribution."""

    def hints(self) -> Iterator[Hint]:
        yield hint(self._how(), self.writer.equation(self.quantity), why=self.step.rule.why)

    def solution(self) -> list[Message]:
        return [Say(self._how()), self.writer.equation(self.quantity)]

    def _how(self) -> str:
        from statistics import NormalDist  # here, since it would add 2 ms to every launch

        point = self.quantity
        assert isinstance(point, Feature) and point.level is not None
        z = NormalDist().inv_cdf(float(point.level))
        return (
            f"{measure_reason(self.writer, self.step)} No table has this distribution. Software "
            "draws each unknown many times, works out the formula for each draw, and sorts the "
            f"results. As a rough check, a bell curve would put it at mean {'−' if z < 0 else '+'} "
            f"{abs(z):.2f} × sd."
        )


class ParametersPassage:
    """Each parameter of a beta or gamma posterior: the prior's, plus what the data adds."""

    def __init__(self, writer: Writer, parameters: Sequence[Parameter]) -> None:
        self.writer, self.parameters = writer, parameters
        self.rule = writer.working.step(parameters[0]).rule
        self.family = "beta" if self.rule is Rule.BETA_UPDATE else "gamma"

    def hints(self) -> Iterator[Hint]:
        why = self.rule.why
        yield hint(self._opening(), self._table(1), why=why)
        yield hint("Take what is added from the data.", *self._sums(), self._table(2), why=why)
        if not any(map(self.writer.hides, self.parameters)):
            yield hint("Add across.", self._table(3), why=why)

    def solution(self) -> list[Message]:
        return [Say(self._opening()), *self._sums(), self._table(3)]

    def quantities(self) -> list[Quantity]:
        return [q for each in self.parameters for q in (*self.writer.working.inputs(each), each)]

    def _opening(self) -> str:
        return f"That is the shape of a {self.family} density again. {sentence(self.rule.how)}."

    def _sums(self) -> list[Message]:
        """What the story does not simply state."""
        writer = self.writer
        inputs = [q for each in self.parameters for q in writer.working.inputs(each)]
        fresh = (q for q in inputs if not writer.working.inputs(q))
        return [writer.equation(q) for q in fresh if writer.sum(q)]

    def _table(self, filled: int) -> TextTable:
        writer, rows = self.writer, []
        for parameter in self.parameters:
            prior, gain = writer.working.inputs(parameter)
            cells = [writer.cell(q) for q in (prior, gain, parameter)[:filled]]
            rows.append((parameter.name, *cells, *[""] * (3 - filled)))
        return TextTable((self.family, "prior", "data adds", "posterior"), tuple(rows))


class Whole:
    """A passage that takes one hint."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage

    def hints(self) -> Iterator[Hint]:
        opening, *rest = self.solution()
        assert isinstance(opening, Say)
        yield hint(opening.text, *rest, why=next(self.passage.hints()).why)

    def solution(self) -> list[Message]:
        return self.passage.solution()

    def quantities(self) -> list[Quantity]:
        return self.passage.quantities()
