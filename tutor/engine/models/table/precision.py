"""Whether some data is worked exactly or in rounded weights, and what is too large for either."""

from collections.abc import Mapping, Sequence
from decimal import Context
from fractions import Fraction
from functools import cached_property
from math import ceil, inf
from typing import NamedTuple

from tutor.effort import spend
from tutor.engine.bounded import Bounded, bits_before_point
from tutor.engine.events import MAX_OBSERVATIONS, Data
from tutor.engine.floating import ENOUGH_FOR_KEYS, ENOUGH_TO_RECOVER, denominator_bits
from tutor.engine.model import Test
from tutor.engine.unknown import InTermsOfX
from tutor.errors import Unanswerable

QUICK_BITS = 20_000  # in one exact number, whose gcd then takes a millisecond
MAX_EXACT_BITS = 500_000  # in one number, where it has to be exact
MAX_COLUMN_BITS = 60_000_000
MAX_TERMS = 120_000  # hypotheses times counts, in rounded weights
FEW_TERMS = 100
MAX_ZEROS = 600_000  # after the point, in a likelihood
MAX_URN_FACTORS = 3_000_000

# By outcome and then by row: likelihoods, or the counts in an urn, or likelihoods up to scale.
NamedColumns = Mapping[str, Sequence[Fraction]]


class TableNumbers(NamedTuple):
    """The numbers of a model."""

    size: int
    prior: Sequence[Fraction] | None
    tests: Mapping[str, Test]
    cells: Mapping[str, NamedColumns]  # by test


def is_quick(values: Sequence[Fraction]) -> bool:
    """Whether they are short enough to put over one denominator."""
    return denominator_bits(values, min(QUICK_BITS, MAX_COLUMN_BITS / len(values))) < inf


def urn_contents(urn: NamedColumns) -> list[tuple[int, ...]]:
    """For each hypothesis, how many it holds of each kind."""
    return list(zip(*([x.numerator for x in column] for column in urn.values()), strict=True))


def check_terms(rows: int, counts: int) -> None:
    if rows * counts > MAX_TERMS:
        raise Unanswerable(
            f"this adds up {counts:,} counts for each of {rows:,} hypotheses, which is over "
            f"{MAX_TERMS:,} in all; ask about a narrower range of counts, or use a larger step"
        )


class Gauge:
    """Tells how long a model's exact numbers would be, without working them out."""

    def __init__(self, table: TableNumbers) -> None:
        size, prior, tests, cells = table
        self._size, self._prior, self._tests, self._cells = size, prior or (), tests, cells
        self._prior_bits = denominator_bits(self._prior, min(QUICK_BITS, MAX_COLUMN_BITS / size))
        self._draw_bits = {name: self._bits_in(name) for name in tests}

    def digits_for(self, data: Data, insists: bool) -> Context | None:
        """None for exact numbers, which someone who insists gets even where they are slow."""
        spend(3 + len(data))
        draws, terms = 0, 0
        bits = work = 0.0
        for observation in data:
            draws += (times := observation.draws)
            bits += (size := times * self._draw_bits[observation.test])
            work += size * len(observation.tallies)
            terms += len(observation.tallies)
        if draws > MAX_OBSERVATIONS:
            raise Unanswerable(
                f"more than {MAX_OBSERVATIONS:,} observations, with any that are predicted; "
                "use fewer"
            )
        more = self._prior_bits
        for urn in self._urn_sizes:
            more += self._urn_bits(urn, sum(o.draws for o in data if o.test == urn))
        if self._fit(bits + more, work + more, QUICK_BITS):
            return None
        if (
            self._fit(bits, work, MAX_EXACT_BITS)
            and (insists or self._has_unknown)
            and not self._is_rounded
        ):
            return None
        check_terms(self._size, terms - sum(len(o.tallies) == 1 for o in data))
        self._check_range(data)
        is_few = self._size * max(terms, 1) <= FEW_TERMS and not self._is_rounded
        return ENOUGH_TO_RECOVER if is_few else ENOUGH_FOR_KEYS

    @cached_property
    def _is_rounded(self) -> bool:
        """Whether the model's own numbers are."""
        return any(Bounded in map(type, column) for column in self._columns())

    @cached_property
    def _has_unknown(self) -> bool:
        return any(InTermsOfX in map(type, column) for column in self._columns())

    def _columns(self) -> list[Sequence[Fraction]]:
        return [self._prior, *(c for columns in self._cells.values() for c in columns.values())]

    def _fit(self, bits: float, work: float, most: int) -> bool:
        return bits <= most and work * self._size <= MAX_COLUMN_BITS

    def _bits_in(self, test: str) -> float:
        """How much one draw adds to the length of a likelihood."""
        most, columns = MAX_COLUMN_BITS / self._size, self._cells[test].values()
        bits = max(denominator_bits(column, most) for column in columns)
        if self._tests[test].kind in ("urn", "factor"):  # whose cells may pass 1
            bits += max(ceil(max(map(max, columns))).bit_length() - 1, 0)
        return bits

    @cached_property
    def _urn_sizes(self) -> dict[str, set[int]]:
        return {
            name: set(map(sum, urn_contents(cells)))
            for name, cells in self._cells.items()
            if self._tests[name].kind == "urn"
        }

    def _urn_bits(self, test: str, draws: int) -> float:
        """What urns of unequal sizes add. The lcm of 1 to n has under 1.5 n bits."""
        largest = max(sizes := self._urn_sizes[test])
        return min((len(sizes) - 1) * draws * largest.bit_length(), 3 * largest // 2)

    def _check_range(self, data: Data) -> None:
        bits = sum(o.draws * self._extreme_bits[o.test] for o in data)
        if bits > MAX_ZEROS * 10 / 3:
            raise Unanswerable(
                f"a likelihood of this data could have over {MAX_ZEROS:,} zeros after the point; "
                "use fewer observations, or leave out the hypotheses with the tiniest chances"
            )
        for test, sizes in self._urn_sizes.items():
            draws = sum(o.draws for o in data if o.test == test)
            if min(max(sizes), draws * len(sizes)) > MAX_URN_FACTORS:
                raise Unanswerable(
                    f"with urns of over {MAX_URN_FACTORS:,}, draws times hypotheses must be under "
                    "that number; use a larger step, or `likelihood` as if drawn with replacement"
                )

    @cached_property
    def _extreme_bits(self) -> dict[str, float]:
        """For each test, how many binary places its most extreme cell is from 1."""
        return {
            name: max(
                (abs(bits_before_point(x)) for c in cells.values() for x in c if x), default=0
            )
            for name, cells in self._cells.items()
        }
