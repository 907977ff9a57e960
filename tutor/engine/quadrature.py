"""Adaptive integration, in Chebyshev panels laid along each slope from a peak to an end."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import cos, exp, expm1, fsum, inf, log, log1p, nextafter, pi, ulp
from operator import add, mul, sub
from typing import NamedTuple

from tutor.effort import spend
from tutor.errors import Unanswerable
from tutor.frozen import frozen

_FARTHEST = 230.0  # e^230 is 1e100: past that, in or out, a curve is taken to follow a power law
_PLACED = 1e-4  # in u; one more step of Newton's squares it
_MOST_STEPS = 1500
_DEGREES = (4, 8, 16, 32)
_NODES = {n: [cos(pi * k / n) for k in range(n + 1)] for n in _DEGREES}
# Each row is even or odd about its middle, so half of it is enough.
_TRANSFORMS = {
    n: [
        [
            cos(pi * j * k / n) * (2 if 0 < k < n / 2 else 1) / (n if j % n else 2 * n)
            for k in range(n // 2 + 1)
        ]
        for j in range(n + 1)
    ]
    for n in _DEGREES
}


class Unbounded(Unanswerable):
    """An integral is infinite."""


class Unsettled(Unanswerable):
    """An integral did not reach its digits."""


@frozen
class Slope:
    """A coordinate u that runs from 0 at a peak to infinity at an end.

    It is linear within `scale` of the peak and logarithmic beyond, and again near a finite end.
    So a heavy tail and an unbounded end both become a smooth exponential decay in u.
    """

    peak: float
    end: float
    scale: float

    def x(self, u: float) -> float:
        length, far = abs(self.end - self.peak), self.scale * expm1(u)
        sign = 1 if self.end > self.peak else -1
        if far < length:
            return self.peak + sign * far / (1 + far / length)
        x = self.end - sign * length / (1 + far / length)
        return nextafter(x, self.peak) if x == self.end else x

    def u(self, x: float) -> float:
        far, length = abs(x - self.peak), abs(self.end - self.peak)
        return log1p(far / self.scale * (length / abs(self.end - x) if length < inf else 1))

    def log_stretch(self, u: float) -> float:
        """The log of dx/du."""
        return log(self.scale) + u - 2 * log1p(self.scale * expm1(u) / abs(self.end - self.peak))

    def holds(self, x: float) -> bool:
        return self.peak <= x < self.end or self.end < x <= self.peak

    def last(self) -> float:
        """The greatest u that is sampled."""
        if abs(self.end) == inf:
            return _FARTHEST
        return min(_FARTHEST, self.u(nextafter(self.end, self.peak)))


class _Sample(NamedTuple):
    u: float
    size: float  # the log of the integrand's absolute value, per unit of u
    sign: float


@dataclass(eq=False)
class _Panel:
    """The integral over part of a slope. Its amounts are in units of exp(`unit`)."""

    slope: Slope
    start: float
    stop: float  # infinite for a slope's last panel, which is an exponential of rate `decay`
    samples: list[_Sample]  # all that is known here, to check this panel and those cut from it
    unit: float
    area: float
    error: float
    gross: float  # the area under the absolute value
    series: list[float]
    decay: float = 0.0

    def sides(self, x: float) -> tuple[float, float]:
        """The areas below and above x."""
        slope = self.slope
        if slope.holds(x):
            u = slope.u(x)
        else:
            u = 0.0 if (x < slope.peak) == (slope.peak < slope.end) else inf
        if u <= self.start or not self.area:
            outer = self.area
        elif u >= self.stop:
            outer = 0.0
        elif self.stop == inf:
            outer = self.area * exp(-self.decay * (u - self.start))
        else:
            outer = self._beyond(u)
        inner = self.area - outer
        return (inner, outer) if slope.peak < slope.end else (outer, inner)

    def place(self, below: float) -> float:
        """The x with this share of the panel's area below it."""
        outer = 1 - below if self.slope.peak < self.slope.end else below
        if self.stop == inf:
            return self.slope.x(min(self.start - log(outer or ulp(0)) / self.decay, _FARTHEST))
        u = self.stop - outer * (self.stop - self.start)
        low, high = self.start, self.stop
        while high - low > _PLACED:  # Newton's method, within a bracket
            excess = self._beyond(u) - outer * self.area
            low, high = (u, high) if excess > 0 else (low, u)
            step = excess / (_chebyshev(self.series, self._t(u)) or ulp(0))
            if abs(step) < _PLACED:
                return self.slope.x(min(max(u + step, low), high))
            u = u + step if low < u + step < high else (low + high) / 2
        return self.slope.x(u)

    def _t(self, u: float) -> float:
        """From -1 to 1 across the panel."""
        return (u - self.start) / ((self.stop - self.start) / 2) - 1

    def _beyond(self, u: float) -> float:
        integral = self._antiderivative
        return (self.stop - self.start) / 2 * (sum(integral) - _chebyshev(integral, self._t(u)))

    @cached_property
    def _antiderivative(self) -> list[float]:
        terms = [2 * self.series[0], *self.series[1:], 0, 0]
        return [0, *((terms[k - 1] - terms[k + 1]) / (2 * k) for k in range(1, len(terms) - 1))]

    def doubts(self, x: float) -> tuple[float, float]:
        """The errors in the areas below and above x."""
        if self.area and self.start >= self.slope.last():  # a power law: the error is relative
            below, above = self.sides(x)
            return self.error * below / self.area, self.error * above / self.area
        slope, error = self.slope, self.error + 1e-15 * self.gross
        ends = slope.x(self.start), slope.x(self.stop) if self.stop < inf else slope.end
        return error if min(ends) < x else 0, error if max(ends) > x else 0


class Integral:
    """The integral of a function that gives the log of its absolute value, and its sign.

    Panels must agree with the function at the points `known`, so nothing once seen is lost.
    They start as the panels `like`, if given, so that the same points are asked for again.
    """

    def __init__(
        self,
        f: Callable[[float], tuple[float, float]],
        slopes: list[Slope],
        known: list[float],
        tolerance: float,
        like: Iterable[_Panel] = (),
    ) -> None:
        self._f = f
        self._nodes: dict[tuple[Slope, float, float], list[_Sample]] = {}
        spend(len(known) * (3 + len(slopes) / 5))
        seen = {s: [self._at(s, x) for x in known if s.holds(x)] for s in slopes}
        strips = [
            min(a.size, b.size) + log(b.u - a.u)
            for samples in seen.values()
            for a, b in pairwise(sorted(samples))
            if a.u < b.u < inf
        ]
        # The log of the least area that would show in the result.
        self._coarse = max(strips, default=-inf) + log(tolerance / 3)
        self.panels = [
            self._panel(p.slope, p.start, p.stop, seen[p.slope], len(p.series) - 1) for p in like
        ] or [self._panel(s, a, b, seen[s], 8) for s in slopes for a, b in ((0.0, 1.0), (1.0, inf))]
        for _ in range(_MOST_STEPS):
            spend(10 + len(self.panels))
            self.unit = max(panel.unit for panel in self.panels)
            self.weights = [_scaled(panel.unit, self.unit) for panel in self.panels]
            errors = [
                inf if p.error == inf else p.error * weight
                for p, weight in zip(self.panels, self.weights, strict=True)
            ]
            if sum(errors) <= tolerance * self.total(p.gross for p in self.panels):
                self.area = self.total(p.area for p in self.panels)
                return
            worst = errors.index(max(errors))
            self.panels[worst : worst + 1] = self._refined(self.panels[worst])
        raise Unsettled("the integral does not settle")

    def total(self, amounts: Iterable[float]) -> float:
        """The sum of an amount from each panel, in units of exp(`unit`)."""
        return fsum(map(mul, amounts, self.weights))

    def _at(self, slope: Slope, x: float) -> _Sample:
        size, sign = self._f(x)
        u = slope.u(x)
        return _Sample(u, size + slope.log_stretch(min(u, 700)), sign)

    def _sample(self, slope: Slope, u: float) -> _Sample:
        x = slope.x(u)
        size, sign = self._f(x)
        if size + log(ulp(x)) > self._coarse:
            # Rounding x to a float would show in the area, so read between two floats.
            near = self._at(slope, x)
            beside = nextafter(x, slope.end if near.u < u else slope.peak)
            if slope.holds(beside):
                far = self._at(slope, beside)
                if far.sign == sign and far.size > -inf and far.u != near.u:
                    share = (u - near.u) / (far.u - near.u)
                    return _Sample(u, near.size + share * (far.size - near.size), sign)
        return _Sample(u, size + slope.log_stretch(u), sign)

    def _panel(
        self, slope: Slope, start: float, stop: float, known: list[_Sample], degree: int
    ) -> _Panel:
        known = [sample for sample in known if start < sample.u < stop]
        if stop == inf:
            return self._remainder(slope, start, known)
        spend(15 + 3 * degree + len(known) * (0.5 + degree / 15))
        half, nodes = (stop - start) / 2, self._across(slope, start, stop, degree)
        unit = max([sample.size for sample in nodes + known])
        values = [sign * exp(size - unit) if size > -inf else 0.0 for _, size, sign in nodes]
        series = _series(values)
        misses = [
            abs(sign * _scaled(size, unit) - _chebyshev(series, (u - start) / half - 1))
            for u, size, sign in known
        ]
        error = 2 * half * max(*map(abs, series[-3:]), max(misses, default=0) / degree)
        area = half * sum(2 * series[k] / (1 - k * k) for k in range(0, degree + 1, 2))
        steps = pairwise(zip(_NODES[degree], values, strict=True))
        gross = half * sum((s - t) * (abs(a) + abs(b)) / 2 for (s, a), (t, b) in steps)
        return _Panel(slope, start, stop, known, unit, area, error, gross, series)

    def _across(self, slope: Slope, start: float, stop: float, degree: int) -> list[_Sample]:
        """At the Chebyshev points, every other one of which is known from half the degree."""
        half, known = (stop - start) / 2, self._nodes.get((slope, start, stop), [])
        step = degree // (len(known) - 1) if known else 0
        nodes = self._nodes[slope, start, stop] = [
            known[k // step]
            if step and not k % step
            else self._sample(slope, start + half * (1 + t))
            for k, t in enumerate(_NODES[degree])
        ]
        return nodes

    def _remainder(self, slope: Slope, start: float, known: list[_Sample]) -> _Panel:
        """All of a slope past `start`. It is in doubt as a whole until floats run out."""
        if start < slope.last():
            before, edge = self._sample(slope, start / 2 - 0.5), self._sample(slope, start)
            unit = max(sample.size for sample in [edge, *known])
            if edge.size == -inf:
                return _Panel(slope, start, inf, known, unit, 0, 1, 0, [])
            decay = _decay(before, edge) if before.size > -inf else 1
            if decay <= 0:
                return _Panel(slope, start, inf, known, unit, 0, inf, 0, [])
            gross = _scaled(edge.size, unit) / decay
            error = max(1, gross)
            return _Panel(
                slope, start, inf, known, unit, edge.sign * gross, error, gross, [], decay
            )
        first, second, edge = (self._at(slope, slope.x(start - log(k))) for k in (4, 2, 1))
        if min(first.size, second.size, edge.size) == -inf or not first.u < second.u < edge.u:
            return _Panel(slope, start, inf, [], edge.size, 0, 1, 0, [])
        decay = _decay(second, edge)
        if decay < 1e-6:
            raise Unbounded("the integral is infinite")
        error = abs(_decay(first, second) - decay) / decay**2 * min(1 + 1 / decay, 10)
        return _Panel(
            slope, start, inf, [], edge.size, edge.sign / decay, error, 1 / decay, [], decay
        )

    def _refined(self, panel: _Panel) -> list[_Panel]:
        slope, start, stop, known = panel.slope, panel.start, panel.stop, panel.samples
        degree = len(panel.series) - 1
        if stop == inf:
            cut, degree = min(2 * start + 1, slope.last()), 4
        elif degree < 16 or (degree == 16 and _is_falling(panel.series)):
            return [self._panel(slope, start, stop, known, 2 * degree)]
        else:
            cut = (start + stop) / 2
            known, degree = known + self._across(slope, start, stop, degree), 8
            if abs(slope.x(stop) - slope.x(start)) < 4 * ulp(slope.x(cut)):
                cut = start
        if not start < cut < stop:
            raise Unsettled("the integral does not settle")
        return [self._panel(slope, *span, known, degree) for span in ((start, cut), (cut, stop))]


def _series(values: list[float]) -> list[float]:
    """The Chebyshev series through values at the nodes."""
    degree = len(values) - 1
    first, last = values[: degree // 2 + 1], values[::-1]
    folded = [*map(add, first, last)], [*map(sub, first, last)]
    return [sum(map(mul, row, folded[j % 2])) for j, row in enumerate(_TRANSFORMS[degree])]


def _scaled(size: float, unit: float) -> float:
    return exp(size - unit) if size > -inf else 0.0


def _decay(inner: _Sample, outer: _Sample) -> float:
    return (inner.size - outer.size) / (outer.u - inner.u)


def _is_falling(series: list[float]) -> bool:
    """Whether more terms would help, as they do not at a step or a kink."""
    return max(map(abs, series[-3:])) < max(map(abs, series[5:9])) / 8


def _chebyshev(series: list[float], t: float) -> float:
    """The sum of a Chebyshev series, by Clenshaw's recurrence."""
    b = c = 0.0
    for term in reversed(series):
        b, c = term + 2 * t * b - c, b
    return b - t * c
