"""Finding where a curve's mass lies, before it is integrated."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable
from itertools import pairwise
from math import exp, inf, isfinite, log, sinh, sqrt, ulp

from tutor.effort import spend
from tutor.engine.quadrature import Slope
from tutor.engine.special import halfway

_NEAR = 1.5  # a peak is found once the points on both sides are within this of it, in logs
_MOST_PEAKS = 200


class Stretch:
    """The range between two breaks, and the points at which it has been looked at.

    A point's score is its log height plus the log of its distance from each finite end. If the
    area is finite the score peaks inside, even where the height is greatest at an end.
    """

    def __init__(self, log_height: Callable[[float], float], low: float, high: float) -> None:
        self.low, self.high = low, high
        self.points: list[float] = []
        self.scores: dict[float, float] = {}
        self.peaks: list[float] = []
        self._log_height = log_height
        self._ends = [end for end in (low, high) if isfinite(end)]

    def look(self, x: float) -> bool:
        """Score x, if it is new and clear of the ends."""
        if x in self.scores or not self.low < x < self.high or abs(x) > 1e100:
            return False
        gaps = [abs(x - end) for end in self._ends]
        if min(gaps, default=inf) < max(16 * ulp(x), 1e-100 * min(1, self.high - self.low)):
            return False
        spend(4)
        self.scores[x] = self._log_height(x) + sum(map(log, gaps))
        insort(self.points, x)
        return True

    def scan(self, count: int, reach: float) -> None:
        """Look at 2 × count + 1 points; with an infinite end, over e^±reach."""
        for k in range(-count, count + 1):
            if len(self._ends) == 2:
                share = (k + count + 1) / (2 * count + 2)
                self.look(self.low * (1 - share) + self.high * share)
            elif self._ends:
                end = self._ends[0]
                gap = max(1, abs(end) * 1e-6) * exp(reach * k / count)
                self.look(end + gap if end == self.low else end - gap)
            else:
                self.look(sinh(reach * k / count))

    def scan_ends(self, gaps: Iterable[float]) -> None:
        length = self.high - self.low if len(self._ends) == 2 else 1
        for gap in gaps:
            self.look(self.low + gap * length)
            self.look(self.high - gap * length)

    def explore(self, ratio: float, count: int) -> None:
        """Climb each peak, and look for others at `count` distances that grow by `ratio`."""
        while len(self.peaks) < _MOST_PEAKS:
            fresh = [x for x in self.summits() if not any(self._joined(x, p) for p in self.peaks)]
            if not fresh:
                return
            peak = self.climb(max(fresh, key=self.scores.__getitem__))
            self.peaks.append(peak)
            for end in (self.low, self.high):
                slope = self._slope(peak, end)
                for k in range(1, count + 1):
                    if (distance := slope.scale * ratio**k) < abs(end - peak):
                        self.look(peak + distance if end > peak else peak - distance)

    def summits(self) -> list[float]:
        scores = [-inf, *(self.scores[x] for x in self.points), -inf]
        return [x for i, x in enumerate(self.points) if scores[i] < scores[i + 1] >= scores[i + 2]]

    def climb(self, x: float) -> float:
        for step in range(120):
            i = bisect_left(self.points, x)
            left = self.points[i - 1] if i else self.low
            right = self.points[i + 1] if i + 1 < len(self.points) else self.high
            for guess in self._guesses(left, x, right, careful=step % 3 == 2):
                if left < guess < right and self.look(guess):
                    x = max(x, guess, key=self.scores.__getitem__)
                    break
            else:
                break
        return x

    def slopes(self, floor: float) -> list[Slope]:
        """Down both sides of each peak that scores above `floor`, to a valley or an end."""
        peaks = sorted({peak for peak in self.peaks if self.scores[peak] > floor})
        valleys = [self._valley(a, b) for a, b in pairwise(peaks)]
        edges = [self.low, *valleys, self.high]
        return [self._slope(peak, end) for i, peak in enumerate(peaks) for end in edges[i : i + 2]]

    def _between(self, a: float, b: float) -> list[float]:
        """The points from a to b, both included."""
        spend(2 + len(self.points) / 6)
        points = self.points[bisect_left(self.points, min(a, b)) :]
        points = [x for x in points if x <= max(a, b)]
        return points if a < b else points[::-1]

    def _joined(self, a: float, b: float) -> bool:
        """Whether a is part of the peak at b: not much higher, and with no real dip between."""
        lowest = min(self.scores[x] for x in self._between(a, b))
        return self.scores[a] - 1 - 8 * ulp(self.scores[a]) < lowest

    def _valley(self, a: float, b: float) -> float:
        return min(self._between(a, b)[1:-1], key=self.scores.__getitem__, default=(a + b) / 2)

    def _slope(self, peak: float, end: float) -> Slope:
        """Its scale is about 4.5 standard deviations, were the peak normal."""
        scale, flat = inf, 0.0
        for x in self._between(peak, end)[1:]:
            drop, distance = self.scores[peak] - self.scores[x], abs(x - peak)
            if drop > 0.3:
                scale = max(flat, distance * sqrt(10 / min(drop, 1000)))
                break
            flat = distance
        # Beside an unbounded end the height changes quickly, though the score does not.
        scale = min(scale, 8 * (peak - self.low), 8 * (self.high - peak))
        scale = min(max(scale, 64 * ulp(peak)), abs(end - peak))
        return Slope(peak, end, scale if scale < inf else flat or max(1, abs(peak)))

    def _guesses(self, left: float, x: float, right: float, careful: bool) -> list[float]:
        """Where to look next for the peak near x, best first; nowhere once it is found."""
        drops = {side: self.scores[x] - self.scores.get(side, -inf) for side in (left, right)}
        steep = sorted((s for s in drops if drops[s] > _NEAR), key=lambda s: -abs(s - x))
        halves = [self._middle(min(x, side), max(x, side)) for side in steep]
        if not steep or careful or inf in drops.values():
            return halves
        rise, fall = drops[left] / (x - left), drops[right] / (right - x)
        bend = 2 * (rise + fall) / (right - left)
        if not 0 < bend < inf:
            return halves
        top, sd = (left + x) / 2 + rise / bend, 1 / sqrt(bend)
        beside = x + sd if steep[0] > x else x - sd
        return [top if abs(top - x) > sd / 2 else beside, *halves]

    def _middle(self, a: float, b: float) -> float:
        """Halfway, by orders of magnitude of the distance from the nearer end."""
        if not self._ends:
            return halfway(a, b)
        if a - self.low <= self.high - b and isfinite(self.low):
            return self.low + halfway(a - self.low, b - self.low)
        return self.high - halfway(self.high - b, self.high - a)
