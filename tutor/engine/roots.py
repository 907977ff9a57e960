"""Where a function is 0, when all that we can do is to try it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import ceil, floor

from tutor.engine.approximate import Approximate

Trial = Callable[[Fraction], Fraction | None]  # None where it has no value
REACH = 1000  # times the size of the first guess, either side of 0
_NEAR, _EXACTLY_NEAR = Fraction(1, 10**12), Fraction(1, 10**30)
_AT_AN_EDGE = Fraction(1, 10**7)
_NOISE = Fraction(1, 10**6)  # what is left at a root, as a share of the values round it
_MOST_ROOTS = 3


def roots_of(function: Trial, guess: Fraction) -> list[Fraction]:
    """Up to three. Exact where the function is, and the root is rational; else `Approximate`."""
    f = cache(function)  # each try builds a model
    points = _scan(guess)
    edges = (_edge(f, a, b) for a, b in pairwise(points) if (f(a) is None) != (f(b) is None))
    points = sorted({*points, *edges})
    threes = zip(points, points[1:], points[2:], strict=False)
    points = sorted({*points, *(_dip(f, *three) for three in threes)})
    found: list[Fraction] = []
    for a, b in pairwise([*points, points[-1]]):
        here, there = f(a), f(b)
        if here == 0:
            found.append(Approximate(a) if isinstance(here, Approximate) else a)
        elif here and there and (here < 0) != (there < 0):
            found += _crossing(f, a, b)
        if len(found) >= _MOST_ROOTS:
            break
    return found


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """With the smallest denominator, ends included."""
    if ceil(low) <= high:
        return Fraction(min(max(0, ceil(low)), floor(high)))
    whole = floor(low)
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))


def _scan(guess: Fraction) -> list[Fraction]:
    """Closely over the probabilities and round the guess, and ever more widely beyond."""
    size = max(abs(guess), Fraction(1))
    tails = [Fraction(1, 10**k) for k in (2, 3, 5, 9)]
    chances = [*(Fraction(i, 10) for i in range(11)), *tails, *(1 - x for x in tails[:2])]
    near = [guess * Fraction(i, 4) for i in (1, 2, 3, 4, 5, 6, 8)]
    far = [size * times for times in (1, 2, 3, 5, 10, 30, 100, REACH)]
    whole = map(floor, near) if guess % 1 == 0 else ()  # it may have to be a count
    return sorted({*chances, *near, *far, *map(Fraction, whole), *(-x for x in (*far, tails[0]))})


def _middle(a: Fraction, b: Fraction) -> Fraction:
    """A plain number, which is quick to work with, and is whole if that can be."""
    low, high = sorted((a, b))
    return simplest_between(low + (high - low) / 3, high - (high - low) / 3)


def _are_near(a: Fraction, b: Fraction, share: Fraction) -> bool:
    return abs(a - b) <= share * max(abs(a), abs(b), _NEAR)


def _edge(f: Trial, a: Fraction, b: Fraction) -> Fraction:
    """The last point that has a value, between one that does and one that does not."""
    inside, outside = (b, a) if f(a) is None else (a, b)
    step = (outside - inside) * _AT_AN_EDGE
    if inside % 1 == 0 and f(inside + step) is None:  # a probability's end, or a count
        while abs(outside - inside) > 1:
            x = Fraction((inside + outside) // 2)
            inside, outside = (inside, x) if f(x) is None else (x, outside)
        return inside
    if f(outside - step) is not None:
        return outside - step
    while abs(outside - inside) > abs(step):
        x, before = _middle(inside, outside), f(inside)
        if (y := f(x)) is not None and before and y / before > 1 - _NOISE:
            return x  # it is not heading for 0, and a model is slowest where it breaks down
        inside, outside = (inside, x) if y is None else (x, outside)
    plain = simplest_between(*sorted((inside, outside)))
    return inside if f(plain) is None else plain


def _dip(f: Trial, a: Fraction, b: Fraction, c: Fraction) -> Fraction:
    """Where it comes nearest to 0 or passes it, if it turns back between these."""
    left, least, right = f(a), f(b), f(c)
    if not left or not least or not right or min(left / least, right / least) <= 1 + _NOISE:
        return b
    sign = 1 if least > 0 else -1
    while least * sign > 0 and not _are_near(a, c, _AT_AN_EDGE):
        x = _middle(a, b) if b - a > c - b else _middle(b, c)
        if (y := f(x)) is None:
            return b
        if y * sign < least * sign:
            (a, c), b, least = (a, b) if x < b else (b, c), x, y
        else:
            a, c = (x, c) if x < b else (a, x)
    plain = simplest_between(a, c)
    return plain if f(plain) == 0 else b


def _crossing(f: Trial, a: Fraction, b: Fraction) -> Iterator[Fraction]:
    """Nothing, if it jumps over 0 and is never there."""
    start = a, b
    scale = max(abs(Fraction(f(end) or 0)) for end in start)
    is_exact = not isinstance(f(a), Approximate)
    last: list[Fraction] = [a, b]
    while not _are_near(a, b, _EXACTLY_NEAR if is_exact else _NEAR):
        for x in _next_tries(f, a, b, last, is_exact):
            if not a < x < b or (y := f(x)) is None:
                continue
            is_exact = is_exact and not isinstance(y, Approximate)
            if y == 0:
                yield x if is_exact else Approximate(x)
                return
            a, b = (x, b) if (y < 0) == ((f(a) or 0) < 0) else (a, x)
            last = [*last[-2:], x]
        if (a, b) == start:  # it has no value between them, as between two counts
            return
        start = a, b
    x = simplest_between(a, b)
    if (y := f(x)) is not None and abs(y) <= _NOISE * scale:
        yield x if is_exact and y == 0 else Approximate(x)


def _next_tries(
    f: Trial, a: Fraction, b: Fraction, last: list[Fraction], is_exact: bool
) -> Iterator[Fraction]:
    """Either side of the best estimate, and then the middle, which is slow but sure."""
    if len(last) == 3 and (x := _estimate(f, last)) is not None and a < x < b:
        if is_exact and x.denominator < 1 / _NEAR:
            yield x
        gap = min(x - a, b - x)
        margin = max(min(gap / 8, gap**2 / (abs(x) or gap)), abs(x) * _EXACTLY_NEAR / 8)
        margin = margin if is_exact else max(margin, abs(x) * _NEAR / 8)
        yield from (_middle(x - 2 * margin, x), _middle(x, x + 2 * margin))
    yield _middle(a, b)


def _estimate(f: Trial, tried: list[Fraction]) -> Fraction | None:
    """The root of the ratio of two lines through three points, as Bayes' theorem is."""
    (a, p), (b, q), (c, r) = ((x, Fraction(f(x) or 0)) for x in tried)
    weights = q * r * (b - c), r * p * (c - a), p * q * (a - b)
    total = sum(weights, Fraction(0))
    return (a * weights[0] + b * weights[1] + c * weights[2]) / total if total else None
