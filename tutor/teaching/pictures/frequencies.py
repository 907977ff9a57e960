"""Pictures in counts of people: natural frequencies."""

from collections.abc import Sequence, Set
from fractions import Fraction
from math import lcm

from tutor.bank.phrases import Names
from tutor.engine.events import Event, Hypotheses
from tutor.engine.model import opposite
from tutor.engine.quantities import Probability, belief, numerator, total
from tutor.errors import Unanswerable
from tutor.messages import HIDDEN, Picture, TextTable, Tree, spoken
from tutor.notation.display import magnitude
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.subject import Subject, branches, two_sides
from tutor.teaching.wording import observed


class _Population:
    """The model as counts, in a population large enough to keep them whole if it can be."""

    def __init__(self, writer: Writer, subject: Subject, groups: list[Hypotheses]) -> None:
        self.writer, self.subject = writer, subject
        shares = [
            writer.working.value(q) for rows in groups for q in (self.group(rows), self.hits(rows))
        ]
        self.size = writer.model.population or _size(shares, writer.withheld.printed)
        self.exact = all((share * self.size).denominator == 1 for share in shares)
        if self.size > 10**9:
            raise Unanswerable("too rare to count")
        self.noun = writer.names.label("all").who or "cases"
        if not writer.names.label("all").who and any(
            "people" in writer.names.label(Event(g)).who for g in groups
        ):
            self.noun = "people"

    def group(self, rows: Hypotheses) -> Probability:
        return belief(rows, self.subject.earlier)

    def hits(self, rows: Hypotheses) -> Probability:
        return numerator(rows, self.subject.data, self.subject.earlier)

    def scaled(self, share: Fraction) -> str:
        count = round(share * self.size)
        return (
            HIDDEN
            if count > 1 and self.writer.withheld.hides_number(Fraction(count))
            else f"{count:,}"
        )

    def count(self, quantity: Probability) -> str:
        hidden = self.writer.withheld.means(quantity) and not self.writer.model.population
        return HIDDEN if hidden else self.scaled(self.writer.working.value(quantity))

    def misses(self, whole: Probability | None, hits: Probability) -> str:
        share = Fraction(1) if whole is None else self.writer.working.value(whole)
        rest = share - self.writer.working.value(hits)
        return HIDDEN if self.count(hits) == HIDDEN else self.scaled(rest)

    def title(self, what: str) -> str:
        earlier = self.subject.earlier
        where = f", knowing that {observed(self.writer.names, earlier)}" if earlier else ""
        return f"{what} {self.size:,} {self.noun}{where}" + ("" if self.exact else " (rounded)")


def _size(shares: Sequence[Fraction], printed: Set[Fraction]) -> int:
    """The story's own population, if it has one; else a round number, whole if it can be.

    `shares` has each group's share of it, and then the share of those in it who fit the data.
    """
    smallest = min(share for share in shares if share)
    of_groups = lcm(*(share.denominator for share in shares[::2]))
    if of_groups in printed and of_groups >= 100 and smallest * of_groups >= 1:
        return of_groups
    least = lcm(*(share.denominator for share in shares))
    tens = [10**power for power in range(2, 7)]
    neat = [least * n for n in (1, 10, 100) if len(str(min(least, 10**7 + 1)).rstrip("0")) <= 2]
    digits = max(3, min(2 - magnitude(smallest), 6), 1 - magnitude(smallest))
    return next(
        (n for n in tens + neat if n % least == 0 and 100 <= n <= 2_000_000), int(10**digits)
    )


def _who(names: Names, rows: Hypotheses) -> str:
    """What can follow a number: "500 sick people"."""
    label = names.label(Event(rows))
    if label.who.startswith(("the ", "this ", "these ", "her ", "his ", "their ", "your ", "our ")):
        return f"of {label.who}"
    if label.who:
        return label.who
    return f"that {label.does}" if label.does else f"where {names.clause(Event(rows))}"


def people(writer: Writer, subject: Subject) -> Picture:
    names, groups = writer.names, branches(writer.model, subject)
    population, other = (
        _Population(writer, subject, groups),
        opposite(writer.model, Event(None, subject.data)),
    )
    does = names.does(subject.data)
    does_not = (other and names.label(other).does) or "others"
    limbs, said = [], []
    for rows in groups:
        who = _who(names, rows)
        size, hits = (
            population.count(population.group(rows)),
            population.count(population.hits(rows)),
        )
        misses = population.misses(population.group(rows), population.hits(rows))
        leaves = Tree(does, marked=True, count=hits), Tree(does_not, count=misses)
        limbs.append(Tree(who, leaves, count=size))
        which = does if does.startswith("where ") else f"that {does}"
        said.append(f"{size} {who}, including {hits} {which}.")
    drawing = Tree(population.noun, tuple(limbs), count=f"{population.size:,}")
    return Picture(population.title("Picture"), drawing, spoken([f"There are {s}" for s in said]))


def two_by_two(writer: Writer, subject: Subject) -> Picture:
    names, groups, data = writer.names, two_sides(writer.model, subject), subject.data
    population, other = (
        _Population(writer, subject, groups),
        opposite(writer.model, Event(None, data)),
    )
    header = ("", names.data(data), names.name(other) if other else "otherwise", "total")
    rows = [
        (
            names.hypotheses(group),
            population.count(population.hits(group)),
            population.misses(population.group(group), population.hits(group)),
            population.count(population.group(group)),
        )
        for group in groups
    ]
    everyone = total(data, subject.earlier)
    footer = (
        "total",
        population.count(everyone),
        population.misses(None, everyone),
        f"{population.size:,}",
    )
    subjects = [*(f'For "{row[0]}"' for row in rows), "In all"]
    said = [
        f'{subject}: {hits} with "{header[1]}" and {misses} without, making {size}.'
        for subject, (_, hits, misses, size) in zip(subjects, (*rows, footer), strict=True)
    ]
    return Picture(
        population.title("Counts among"), TextTable(header, tuple(rows), footer), spoken(said)
    )
