"""Which quantities a name may mean: `P(+|D)`, "the top", "the prior for healthy"."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from tutor.bank.question import Question
from tutor.engine import quantities as q
from tutor.engine.events import CERTAIN, Data, Event, Hypotheses, results
from tutor.engine.formulas import Formula
from tutor.engine.model import opposite
from tutor.engine.quantities import Probability, Quantity
from tutor.engine.update import MOST_ROWS
from tutor.errors import TutorError
from tutor.notation.arithmetic import Context, number
from tutor.notation.grammar import parse
from tutor.notation.numerals import plain_signs
from tutor.notation.syntax import Query
from tutor.notation.typed import folded
from tutor.talk_data import any_wording, talk_data
from tutor.teaching.claims.mentions import FILLER, Mentions, words_in
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.subject import Subject

MOST_STAGES = 4
MOST_READINGS = 60
MOST_IN_A_FORMULA = 7
_KINDS = {
    kind: re.compile(rf"\b{any_wording(names)}(?!\w)")
    for kind, names in talk_data("quantities").items()
}
# For each rate: whether it is under the hypothesis in question, and of a positive result.
_RATES = {
    "true positives": (True, True),
    "false positives": (False, True),
    "hits": (True, True),
    "misses": (True, False),
    "false alarms": (False, True),
    "all clears": (False, False),
}
NOTATION = r"(?i)\b(p|pr|prob|o|odds|bf|lr|mean|var|sd|loss) ?[(\[]((?:[^()]|\([^()]*\))*)[)\]]"
FUNCTION_NAMES = {"p": "P", "pr": "P", "prob": "P", "o": "O", "odds": "O", "bf": "BF", "lr": "BF"}
_GIVEN = r"(?i)\||\b(?:given|if|when|among|assuming|after)\b"
_BOTH = r"(?i)\band\b|[,&∩∧]|(?<=\S) n (?=\S)"
_VERBS = ("is ", "are ", "was ", "came ", "comes ")
_OTHER = frozenset(["other", "second", "alternative", "complement", "opposite"])


class Meant(NamedTuple):
    likely: Sequence[Quantity] = ()  # the likeliest first
    possible: Sequence[Quantity] = ()  # not to be taken for granted
    is_everyday: bool = False  # "the chance is …", as people give an answer
    is_off_the_way: bool = False  # a real quantity, but not one that is checked


def kind_named(name: str) -> tuple[str, str, str]:
    """The kind of quantity, with the words before and after that say so; no kind if none does."""
    if found := re.search(NOTATION, name):
        return "notation", name[: found.start()], name[found.end() :]
    text = folded(name)
    # "The prior of the evidence" and "the sum of the numerators" are named by their first words.
    text = re.sub(r"^(the )?evidence\b", r"\1total", text)
    for kind, pattern in _KINDS.items():
        found = pattern.search(text)
        if found and not (kind == "numerator" and re.search(r"of (the )?$", text[: found.start()])):
            return kind, text[: found.start()], text[found.end() :]
    return "", text, ""


def is_a_formula(name: str) -> bool:
    return len(re.findall(NOTATION, name)) > 1 or bool(re.match(r"1 ?- ?[Pp]r? ?\(", name))


class Namer:
    def __init__(self, question: Question, writer: Writer, subject: Subject | None) -> None:
        self.scope, self.working, self.model = question.scope, writer.working, writer.model
        self.subject, self.mentions = subject, Mentions(question, subject)

    def meant(self, name: str, place: int | None = None) -> Meant:
        """`place` is the row's, where the name stands for a whole column."""
        kind, before, after = kind_named(name)
        if is_a_formula(name):
            values = self.values_of(name.rstrip("= "))
            steps = (step.quantity for way in self.working.by_every_route() for step in way.steps())
            meant = Meant([each for each in steps if self.working.value(each) in values][:1])
        elif found := re.search(NOTATION, name):
            function = found[1].lower()
            meant = self._notation(FUNCTION_NAMES.get(function, function), found[2])
        elif kind == "count":
            events = self._events(after) if self.model.population else []
            meant = Meant([q.Count(event) for event in events if len(event.data) < 2])
        elif kind == "probability":
            meant = self._in_words(after)
        else:
            meant = self._by_kind(kind, before, after, place)
        likely = self._with_values(meant.likely)
        possible = [each for each in self._with_values(meant.possible) if each not in likely]
        return Meant(likely, possible, kind in ("probability", "odds"))

    def is_a_name(self, text: str) -> bool:
        """Whether it has a term such as "prior", and not only everyday words."""
        return kind_named(text)[0] not in ("", "probability", "count", "mean")

    def values_of(self, formula: str) -> set[Fraction]:
        """What a formula in notation comes to, by each reading of its names."""
        terms = [found[0] for found in re.finditer(NOTATION, formula)]
        places = iter(range(len(terms)))
        text = plain_signs(re.sub(NOTATION, lambda _: f"(v{next(places)})", formula))
        found: set[Fraction] = set()
        # Any other number would let a guess pass for a formula.
        if len(terms) > MOST_IN_A_FORMULA or re.search(r"\d", re.sub(r"v\d|\b1 ?-", "", text)):
            return found
        readings = {term: self.meant(term).likely[:2] for term in terms}
        for chosen in product(*readings.values()):
            value = dict(zip(readings, map(self.working.value, chosen), strict=True))
            with suppress(TutorError):
                names = {f"v{place}": value[term] for place, term in enumerate(terms)}
                found.add(number(parse(text.replace("x", "*")), Context(names)))
        return found

    def _with_values(self, quantities: Sequence[Quantity]) -> list[Quantity]:
        found = []
        for quantity in list(dict.fromkeys(quantities))[:MOST_READINGS]:
            with suppress(TutorError):
                self.model.value(quantity)  # which refuses a draw that cannot be made twice
                self.working.value(quantity)
                found.append(quantity)
        return found

    def _notation(self, function: str, inside: str) -> Meant:
        if not re.fullmatch(r"\W*[A-Z]\W*(?:[A-Z]\W*)?", inside):  # letters may be a student's own
            with suppress(TutorError):
                return Meant([self.scope.quantity(Query(function, inside))])
        if function == "BF":
            return self._by_kind("factor", "", inside.partition("|")[0], None)
        if function not in ("P", "O"):
            return Meant((), self.working.goals)
        meant = self._chances(inside)
        if function == "P":
            return meant
        return Meant([*map(self._as_odds, meant.likely)], [*map(self._as_odds, meant.possible)])

    def _as_odds(self, chance: Quantity) -> Quantity:
        assert isinstance(chance, Probability)
        return q.Odds(chance.of, opposite(self.model, chance.of), chance.given)

    def _in_words(self, words: str) -> Meant:
        """People leave out what is given, so "the chance of rain" may also be what was asked."""
        is_plain = not re.search(_GIVEN, words) and not re.search(_BOTH, words)
        if is_plain and len(halves := self.mentions.halves(words)) == 2:
            return self._two_things(*halves)
        meant = self._chances(words)
        events = [each.of for each in meant.likely if isinstance(each, Probability)]
        if re.search(_GIVEN, words) or not self.subject:
            return meant
        later = [
            *(g for g in self.working.goals if isinstance(g, Probability) and g.of in events),
            *(q.belief(e.hypotheses, self.subject.seen) for e in events if e.hypotheses),
        ]
        if not all(map(self._is_known, words_in(words))):
            return Meant((), [*later, *meant.likely, *meant.possible])
        return meant._replace(likely=[*later, *meant.likely])

    def _two_things(self, first: str, second: str) -> Meant:
        """Which is given: "a sick person tests positive", but "positive for the sick"."""
        if re.match(r"(?:\w+ )?(?:for|in|with|under|from) ", second) and not second.startswith(
            _VERBS
        ):
            first, second = second, first
        others = self._chances(f"{first} | {second}"), self._chances(f"{first} and {second}")
        likely = self._chances(f"{second} | {first}").likely
        return Meant(likely, [each for other in others for each in other.likely])

    def _is_known(self, word: str) -> bool:
        return (
            word in FILLER
            or word in _OTHER
            or self.mentions.knows(word)
            or bool(kind_named(word)[0])
        )

    def _chances(self, inside: str) -> Meant:
        left, *right = re.split(_GIVEN, inside, maxsplit=1)
        sides = [self._events(side) for side in (left, *right)]
        pairs = list(product(*(side or self._anything() for side in sides), [CERTAIN]))
        # A hypothesis is never given itself, and a lone letter twice is not the same data twice.
        unlike = [p for p in pairs if (p[0].hypotheses is None) != (p[1].hypotheses is None)]
        chances = [self._chance(*pair[:2]) for pair in (unlike if right and unlike else pairs)]
        if not all(sides):
            return Meant((), chances)
        if re.fullmatch(r"(?i) ?a ?\| ?b ?| ?b ?\| ?a ?", inside):  # books differ on which is which
            return Meant(chances, [self._chance(given, of) for of, given, _ in unlike])
        return Meant(chances)

    def _chance(self, of: Event, given: Event) -> Probability:
        if of.hypotheses is None and given.hypotheses is not None:
            return q.likelihood(self.model, of.data, given.hypotheses, given.data)
        return Probability(of, given)

    def _events(self, phrase: str) -> list[Event]:
        found = [CERTAIN]
        for piece in re.split(_BOTH, phrase):
            pairs = list(product(found, self.mentions.events(piece)))[:MOST_READINGS]
            unlike = [(a, b) for a, b in pairs if (a.hypotheses is None) != (b.hypotheses is None)]
            found = [a.also(b) for a, b in (pairs if found == [CERTAIN] else unlike or pairs)]
        return [event for event in found if event.hypotheses != frozenset()]

    def _anything(self) -> list[Event]:
        if not self.subject:
            return []
        return [*map(Event, self._all_rows()), Event(None, self.subject.data)]

    def _all_rows(self) -> list[Hypotheses]:
        """The one in question first."""
        model, rows = self.model, self.subject.rows if self.subject else self.model.rows[0]
        each = model.rows if len(model.rows) <= MOST_ROWS else ()
        return [h for h in dict.fromkeys((rows, model.everything - rows, *each)) if h]

    def _by_kind(self, kind: str, before: str, after: str, place: int | None) -> Meant:
        if not kind:
            meant = self._in_words(before)
            is_a_share = re.search(r"^of | who ", before)  # "99% of sick people test positive"
            return meant if is_a_share else Meant((), [*meant.likely, *meant.possible])
        words = [word for word in words_in(f"{before} {after}") if not kind_named(word)[0]]
        pieces = re.split(rf"{_GIVEN}|{_BOTH[4:]}|\b(?:for|under|vs|against)\b", after)
        halves = (half for piece in (before, *pieces) for half in self.mentions.halves(piece))
        events = [event for half in halves for event in self._mentioned(half)]
        named = [event.hypotheses for event in events if event.hypotheses]
        stages = self._stages([event.data for event in events if event.data])
        every = self._all_rows()
        if place is not None:
            rows, every = list(self.model.rows[place : place + 1]), list(self.model.rows)
        elif named:
            rows = every = named
        elif _OTHER.intersection(words):
            rows = every[1:]
        else:
            rows = every[:1] if self._has_one_subject() else every
        if kind in _RATES:
            rows = every = self._all_rows()[:1]
        likely, possible = (
            [each for h in some for stage in stages for each in self._cells(kind, h, *stage)]
            for some in (rows, every[:MOST_ROWS])
        )
        likely = [*(() if named or place is not None else self._in_the_working(kind)), *likely]
        if not all(map(self._is_known, words_in(after))):
            return Meant((), [*likely, *possible])
        return Meant(likely, possible)

    def _mentioned(self, piece: str) -> list[Event]:
        names = self.scope.vocabulary.names
        words = [w for w in piece.split() if w in names or w.strip("=:") not in FILLER | {""}]
        kept = " ".join(word for word in words if not kind_named(word)[0])
        return self.mentions.events(kept) if kept else []

    def _has_one_subject(self) -> bool:
        goals = self.working.goals
        sides = (g.of for g in goals if isinstance(g, Probability | q.Odds | q.Factor))
        rows = {side.hypotheses if isinstance(side, Event) else side for side in sides}
        return len(rows) == 1 and None not in rows

    def _stages(self, named: Sequence[Data]) -> list[tuple[Data, Data]]:
        """Each update that someone might make: its data, and what was known before it."""
        if not self.subject:
            return [(data, ()) for data in named or [()]]
        _, data, earlier = self.subject
        stages = [(data, earlier), *([(earlier, ())] if earlier else [])]
        if len(whole := earlier + data) <= MOST_STAGES:
            stages += [(whole[i : i + 1], whole[:i]) for i in range(len(whole))]
        if named:
            return [*(stage for stage in stages if stage[0] in named), *((d, ()) for d in named)]
        return list(dict.fromkeys(stages))

    def _cells(self, kind: str, rows: Hypotheses, data: Data, earlier: Data) -> Iterator[Quantity]:
        model, others = self.model, self.model.everything - rows
        if kind == "prior":
            yield q.belief(rows, earlier)
        if kind in ("prior odds", "odds") and others:
            yield q.odds(rows, others, earlier)
        if not data:
            return
        singles = [(result,) for result in results(data)][:MOST_STAGES]
        match kind:
            case "likelihood":
                yield q.likelihood(model, data, rows, earlier)
                yield from (q.likelihood(model, single, rows) for single in singles)
            case "numerator":
                yield q.numerator(rows, data, earlier)
            case "total":
                yield q.total(data, earlier)
            case "posterior":
                yield q.belief(rows, earlier + data)
            case "posterior odds" | "odds" if others:
                yield q.odds(rows, others, earlier + data)
            case "factor" if others:
                yield from (q.factor(model, rows, others, d, earlier) for d in (data, *singles))
            case _ if kind in _RATES and others:
                yield from self._rate(kind)

    def _rate(self, kind: str) -> Iterator[Quantity]:
        """Only where it is plain what a positive is, and that the first hypothesis is sought."""
        is_sought, is_positive = _RATES[kind]
        if len(self.model.rows) == 2:
            sought, other = self.model.rows
            for event in self.mentions.events("positive" if is_positive else "not positive"):
                row = sought if is_sought else other
                yield q.likelihood(self.model, event.data, row)
                if kind.endswith("positives"):  # as a share of everyone, too
                    yield q.numerator(row, event.data)

    def _in_the_working(self, kind: str) -> Iterator[Quantity]:
        """The goal's own top or bottom, and the steps that go by this name."""
        working = self.working
        for goal in working.goals[:1] if kind in ("numerator", "total") else ():
            formula = working.step(goal).formula
            if isinstance(formula, Formula) and formula.operator == "÷":
                term = formula.terms[0 if kind == "numerator" else 1]
                yield from [term] if isinstance(term, Quantity) else []
        # Once something is given, the count of everything is just the wrong bottom.
        is_given = any(isinstance(g, q.Probability) and g.given != CERTAIN for g in working.goals)
        if kind == "total" and self.model.population and not is_given:
            yield q.Count(CERTAIN)
        if kind not in ("prior", "likelihood", "numerator", "total", "posterior"):
            steps = (step.quantity for step in reversed(working.steps()))
            yield from (step for step in steps if q.noun(step).endswith(kind))
