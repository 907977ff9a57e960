"""Variables and conditions in the story's own words, or in neutral ones without labels."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from tutor.bank.phrases import MOST_LISTED, Names, spaced
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import TRUE, Constant, Expression, Op, Word, head, made
from tutor.engine.measures import NEXT, Condition, Conditions, Sample, all_of, setting_of, taking
from tutor.english import listed, plural
from tutor.notation.display import decimal, exact
from tutor.notation.formula_text import formula_text

_IS = {"=": "", "is": "", "!=": "not ", "<": "below ", ">": "above "}
_IS |= {"<=": "at most ", ">=": "at least "}


def value_text(value: Constant) -> str:
    if isinstance(value, Word):
        return spaced(value)
    return text if len(text := exact(value)) <= 12 else decimal(value)


class ConditionNames:
    def __init__(self, names: Names) -> None:
        assert isinstance(names.model, EventModel)
        self._label, self._model = names.label, names.model

    def variable(self, name: str) -> str:
        """What can follow "the mean of"."""
        plain = name.removeprefix(NEXT)
        if label := self._label(plain).name:
            return f"the next {label.removeprefix('the ')}" if name != plain else label
        if name == plain and self._model.is_event(name) and self._label(name).clause:
            return f"whether {self._event(name, True)}"
        return f'the next "{spaced(plain)}"' if name != plain else f'"{spaced(name)}"'

    def formula(self, target: Expression) -> str:
        return self.variable(target) if isinstance(target, str) else formula_text(target)

    def name(self, conditions: Conditions, joiner: str = ", ") -> str:
        """Short, for tables and notation."""
        if name := self._label(conditions).name:
            return name
        groups = self._grouped(conditions)
        return joiner.join(self._name(group, outer=len(groups) > 1) for group in groups)

    def row(self, over: Sequence[str], values: Sequence[Constant]) -> str:
        """Of a table whose corner names the variables."""
        return ", ".join(
            self.name(taking(name, x))
            if self._model.is_event(name)
            else self._label(taking(name, x)).name or value_text(x)
            for name, x in zip(over, values, strict=True)
        )

    def clause(self, conditions: Conditions) -> str:
        """What can follow "the probability that"."""
        if clause := self._label(conditions).clause:
            return clause
        each = list(map(self._clause, self._grouped(conditions)))
        return ", and ".join(each) if "or" in map(head, conditions) else listed(each)

    def _grouped(self, conditions: Conditions) -> list[list[Condition]]:
        """With the two ends of a range together."""
        groups: list[list[Condition]] = []
        for condition in self._model.ordered(conditions):
            if groups and _between([*groups[-1], condition]):
                groups[-1].append(condition)
            else:
                groups.append([condition])
        return groups

    def _truth(self, condition: Condition) -> tuple[str, bool] | None:
        """The event that it says holds or fails."""
        found = setting_of(condition)
        is_plain = found and found[1] in (0, 1) and self._model.is_event(found[0])
        return (found[0], bool(found[1])) if found and is_plain else None

    def _name(self, group: Sequence[Condition], outer: bool = False) -> str:
        if name := self._label(all_of(*group)).name:
            return name
        if between := _between(group):
            subject, (low_sign, low), (high_sign, high) = between
            signs = ["≤" if "=" in sign else "<" for sign in (low_sign, high_sign)]
            middle = formula_text(subject)
            return f"{value_text(low)} {signs[0]} {middle} {signs[1]} {value_text(high)}"
        (condition,) = group
        if isinstance(condition, Sample):
            is_short = 0 < len(condition.values) == 1
            seen = value_text(condition.values[0]) if is_short else ""
            return f"{condition.variable} = {seen}" if is_short else condition.name
        if truth := self._truth(condition):
            return spaced(truth[0]) if truth[1] else f"not {spaced(truth[0])}"
        match condition:
            case Op("and" | "or" as joiner, operands):
                text = f" {joiner} ".join(self._name([each], outer=True) for each in operands)
                return f"({text})" if outer else text
            case Op("not", (inner,)):
                return f"not {self._name([inner], outer=True)}"
        return formula_text(condition)

    def _clause(self, group: Sequence[Condition]) -> str:
        if clause := self._label(all_of(*group)).clause:
            return clause
        if between := _between(group):
            subject, (_, low), (_, high) = between
            return self._is(subject, f"between {value_text(low)} and {value_text(high)}")
        (condition,) = group
        if isinstance(condition, Sample):
            return self._sample(condition)
        if truth := self._truth(condition):
            return self._event(*truth)
        if pair := self._just_one_of(condition):
            return f"exactly one of {listed([self.variable(name) for name in pair])} happens"
        match condition:
            case Op("and" | "or" as joiner, operands):
                each = listed([self._clause([operand]) for operand in operands], joiner)
                return (
                    f"{'either' if joiner == 'or' else 'both'} {each}"
                    if len(operands) == 2
                    else each
                )
            case Op("not", (inner,)):
                return f"it is not the case that {self._clause([inner])}"
            case Op(sign, (left, right)) if sign in _IS:
                other = value_text(right) if isinstance(right, Constant) else self.formula(right)
                return self._is(left, _IS[sign] + other)
        return "something impossible happens"

    def _just_one_of(self, condition: Condition) -> list[str]:
        """The two events, if it says that one holds and the other fails, either way round."""
        match condition:
            case Op("or", (Op("and", (a, b)), Op("and", (c, d)))):
                truths = [self._truth(each) for each in (a, b, c, d)]
                names = sorted({truth[0] for truth in truths if truth})
                if all(truths) and len(names) == 2 and len(set(truths)) == 4:
                    is_mixed = {truth[1] for truth in truths[:2] if truth} == {True, False}
                    is_plain = not any(self._label(name).clause for name in names)
                    return names if is_mixed and is_plain else []
        return []

    def _is(self, subject: Expression, what: str) -> str:
        pattern = self._label(subject).clause if isinstance(subject, str) else ""
        if f"{{{subject}}}" in pattern:
            return pattern.replace(f"{{{subject}}}", what)
        return f"{self.formula(subject)} is {what}"

    def _event(self, name: str, holds: bool) -> str:
        plain = name.removeprefix(NEXT)
        again = " next time" if name != plain else ""
        own = self._label(all_of(made("=", plain, Fraction(holds)))).clause
        if own or (holds and self._label(plain).clause):
            return (own or self._label(plain).clause) + again
        if said := self._label(plain).clause or self._label(all_of(made("=", plain, TRUE))).clause:
            return f"it is not the case that {said}{again}"
        return f'"{spaced(plain)}" {"happens" if holds else "does not happen"}{again}'

    def _sample(self, sample: Sample) -> str:
        what = self.variable(sample.variable)
        if sample.size == len(sample.values) == 1:
            return f"{what} comes out as {value_text(sample.values[0])}"
        if 0 < len(sample.values) <= 2 * MOST_LISTED:
            return f"{what} comes out as {listed(list(map(value_text, sample.values)))}"
        if sample.values and isinstance(sample.values[0], Word):
            if len(counts := Counter(dict(sample.counts))) <= MOST_LISTED:
                each = [f"{value_text(x)} {plural(n, 'time')}" for x, n in counts.items()]
                return f"{what} comes out as {listed(each)}"
            return f"{what} takes those {sample.size:,} values"
        if sample.is_continuous:
            return (
                f"{sample.size:,} values of {what} average {value_text(sample.total / sample.size)}"
            )
        return f"{sample.size:,} values of {what} add up to {value_text(sample.total)}"


_End = tuple[str, Fraction]


def _between(group: Sequence[Condition]) -> tuple[Expression, _End, _End] | None:
    match group:
        case [
            Op(">" | ">=" as a, (left, Fraction() as low)),
            Op("<" | "<=" as b, (right, Fraction() as high)),
        ]:
            return (left, (a, low), (b, high)) if left == right else None
    return None
