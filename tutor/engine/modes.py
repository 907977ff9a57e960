"""The highest point of a curve, to more digits than comparing heights can give."""

from collections.abc import Callable
from itertools import groupby, pairwise
from math import inf, isfinite, ulp

from tutor.engine.special import crossing
from tutor.errors import Unanswerable

_GOLDEN = 0.3819660112501051
_TIE = "the mode is a tie: {}; ask for the mean or the median instead"


def turning_points(
    height: Callable[[float], float], points: list[float], noise: float
) -> list[float]:
    """The top of each rise and fall that `points`, which are in order, show."""
    runs = [list(run) for _, run in groupby(points, height)]
    return [
        _golden_section(height, before[-1], run[0], after[0])
        for before, run, after in zip(runs, runs[1:], runs[2:], strict=False)
        if height(run[0]) > max(height(before[0]), height(after[0]))
        and height(run[0]) > min(height(before[0]), height(after[0])) + noise
    ]


def highest_point(
    height: Callable[[float], float], points: list[float], edges: list[float], noise: float
) -> float:
    """`points` are in order and hold every turning point and each finite one of `edges`."""
    best = max(points, key=height)
    top = height(best)
    if sum(level for level, _ in groupby(points, lambda x: height(x) >= top - noise)) > 1:
        raise Unanswerable(_TIE.format("the density has two equally high peaks"))
    if top == inf:
        return best

    def width(drop: float) -> float:
        fallen = [x for x in points if height(x) < top - drop]
        left = max((x for x in fallen if x < best), default=points[0])
        right = min((x for x in fallen if x > best), default=points[-1])
        start = crossing(lambda x: height(x) - top + drop, left, best)
        return crossing(lambda x: top - drop - height(x), best, right) - start

    # A rounded top, even that of −x⁸, widens quickly on the way down; a flat one does not.
    if width(noise) > max(0.7 * width(1000 * noise), 16 * ulp(best)):
        raise Unanswerable(_TIE.format("the density has a flat top"))
    rounding = max(4 * ulp(top), 1e-14)
    for edge in edges:
        if isfinite(edge) and height(edge) >= top - rounding:
            return edge
    spread = width(0.5)
    blur = 1e-7 * max(abs(best), spread)
    room = min(spread, *(abs(best - edge) for edge in edges))
    level, doubt = _level_point(height, best, room)
    if doubt < blur and height(level) >= top - noise:
        best = level
    elif max(height(best - blur), height(best + blur)) >= top:
        raise Unanswerable(_TIE.format("the density's top is too flat to place it"))
    return 0.0 if abs(best) < 1e-12 * room else best


def _golden_section(height: Callable[[float], float], a: float, x: float, b: float) -> float:
    for _ in range(80):
        guess = x + _GOLDEN * (b - x if b - x > x - a else a - x)
        if guess == x:
            break
        if height(guess) > height(x):
            x, guess = guess, x
        a, b = (guess, b) if guess < x else (a, guess)
    return x


def _level_point(height: Callable[[float], float], near: float, room: float) -> tuple[float, float]:
    """Where a sixth-order difference is 0, at the step that agrees best with the next; and how
    far the two differ."""

    def root(step: float) -> float:
        def fall(x: float) -> float:
            terms = ((1, 45), (2, -9), (3, 1))
            return sum(w * (height(x - k * step) - height(x + k * step)) for k, w in terms)

        return crossing(fall, near - step, near + step)

    roots = [root(room / 5 / 3**k) for k in range(5)]
    return min(((b, abs(a - b)) for a, b in pairwise(roots)), key=lambda found: found[1])
