"""A sum of products of binomial chances, in whole numbers.

Lowest terms are most of the cost of a term, and a sum of two binomials has tens of thousands.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from tutor.caching import kept_for_a_question
from tutor.effort import spend
from tutor.engine.expressions import Constant, Expression, Op, compiled
from tutor.engine.operations import bits, cost_of_reducing
from tutor.engine.weights import EXACT_BITS


def binomial_sum(
    x: str, values: Iterable[Constant], factors: Sequence[Expression]
) -> Fraction | None:
    """None unless each factor is a binomial chance in which only the count depends on x."""
    counts, bottom = [], 1
    for factor in factors:
        match factor:
            case Op("seen", (Op("Binomial", (Fraction() as n, Fraction() as p)), count)):
                is_sound = n % 1 == 0 <= n and 0 <= p <= 1
                if not is_sound or type(p) is not Fraction or n * max(bits(p) - 1, 1) > EXACT_BITS:
                    return None
                counts.append((compiled(count, exactly=True), _row(int(n), p)))
                bottom *= p.denominator ** int(n)
            case _:
                return None
    top, steps = 0, 3 + 5 * len(counts) + (bottom.bit_length() / 2000) ** 2 / 2
    for value in values:
        spend(steps)
        term, at = 1, {x: value}
        for count_at, row in counts:
            k = count_at(at)
            term *= row[k.numerator] if k.denominator == 1 and 0 <= k.numerator < len(row) else 0
        top += term
    spend(cost_of_reducing(bottom.bit_length()))
    return Fraction(top, bottom)


@kept_for_a_question(8)  # one of the two is often the same for every hypothesis
def _row(n: int, p: Fraction) -> list[int]:
    """Each count's chance, over the denominator of p to the power n."""
    spend(n * (1 + n * bits(p) / 3000))
    hit, miss = p.numerator, p.denominator - p.numerator
    if not hit or not miss:
        return [int(k == n * hit) for k in range(n + 1)]
    row = [miss**n]
    for k in range(n):
        row.append(row[-1] * ((n - k) * hit) // ((k + 1) * miss))
    return row
