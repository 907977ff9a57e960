"""A density known by the log of its height, up to a constant, and what can be asked of it."""

from bisect import bisect
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate, pairwise
from math import copysign, exp, inf, isfinite, log, nextafter, ulp

from tutor.effort import spend
from tutor.engine.modes import highest_point, turning_points
from tutor.engine.quadrature import Integral, Slope, Unbounded, Unsettled
from tutor.engine.special import crossing
from tutor.engine.survey import Stretch
from tutor.errors import Unanswerable

_UNDERFLOW = 800  # a share of e^-800 is 0 in floats
_FEWEST_FLOATS = 128  # in a range that can be integrated
_INFINITE = "the area under the density is infinite; narrow its range, or mend its formula"


class Curve:
    """An unnormalised density between `low` and `high`, which are never evaluated.

    `breaks` are where it is known to jump, bend or be unbounded. `landmarks` are where mass may
    be: a narrow peak that lifts none of the heights around it can be found in no other way.
    """

    def __init__(
        self,
        log_height: Callable[[float], float],
        low: float,
        high: float,
        breaks: Iterable[float] = (),
        landmarks: Iterable[float] = (),
        digits: int = 10,
    ) -> None:
        self.low, self.high, self.digits = float(low), float(high), digits
        self._log_height = log_height
        self._heights: dict[float, float] = {}
        self._edges = sorted({self.low, self.high, *(float(x) for x in breaks if low < x < high)})
        self._tolerance = 10.0**-digits
        self._integral: Integral | None = None
        self._blurred = False
        self._stretches = [
            Stretch(self._height, a, b)
            for a, b in pairwise(self._edges)
            if low < high and b - a > _FEWEST_FLOATS * ulp(min(abs(a), abs(b), 1e300))
        ]
        self.log_area = -inf
        if self._stretches:
            self._survey([float(x) for x in landmarks])
            self._integrate()
        elif low < (middle := (low + high) / 2) < high:
            # Too few floats to tell one place from another, as in a corner of a double integral.
            self.log_area = self._height(middle) + log(high - low)

    def mean_of(self, amount: Callable[[float], float]) -> float:
        """Right to the digits, relative to the average of the amount's absolute value."""
        if self.log_area > -inf and not self._stretches:
            return amount((self.low + self.high) / 2)
        whole = self._whole()
        products: dict[float, tuple[float, float]] = {}

        def product(x: float) -> tuple[float, float]:
            if x not in products:
                height = self._height(x)
                value = amount(x) if height > self._top - 2 * _UNDERFLOW else 0
                if not isfinite(value):
                    raise OverflowError
                size = height - self._top + log(abs(value)) if value else -inf
                products[x] = size, copysign(1, value)
            return products[x]

        # Far out, where nothing is left of the curve, the amount might overflow.
        peaks = {slope.peak for slope in self._slopes}
        known = [x for x in self._known if x in peaks or self._height(x) > self._top - 300]
        try:
            part = Integral(product, self._slopes, known, self._tolerance, whole.panels)
            return part.area / whole.area * exp(part.unit - whole.unit)
        except (Unbounded, OverflowError):
            raise Unanswerable(
                "this average does not exist, as its integral is infinite; "
                "ask for a median or a probability instead"
            ) from None
        except Unsettled:
            raise Unanswerable(
                f"this average cannot be worked out to {self.digits} digits, and may not exist; "
                "ask for a median or a probability instead"
            ) from None

    def log_density(self, x: float) -> float:
        return self._height(x) - self.log_area

    def tails(self, x: float) -> tuple[float, float]:
        """The shares of the area below and above x, each right to the digits however small."""
        below, above = self._panel_tails(x)
        if not self.low < x < self.high or self._is_sure(x, min(below, above), below < above):
            return below, above
        if below < above:
            below = self._share(self.low, x)
            return below, 1 - below
        above = self._share(x, self.high)
        return 1 - above, above

    def quantile(self, level: float) -> float:
        self._whole()
        if not 0 < level < 1:
            return self._support[0 if level <= 0 else 1]
        x = self._panel_quantile(level)
        if self._is_sure(x, min(level, 1 - level) * 100, level < 0.5):
            return x
        return crossing(lambda x: _excess(self.tails(x), level), self.low, self.high, x)

    def drawn_at(self, level: float) -> float:
        """A quantile to the few digits that a random draw needs, at a tenth of the cost."""
        whole, (order, running) = self._whole(), self._running_areas
        at = bisect(running, wanted := level * running[-1])
        below = (wanted - running[at - 1]) / (running[at] - running[at - 1])
        return whole.panels[order[at - 1]].place(below)

    def mode(self) -> float:
        return highest_point(self._limit, self._outline, self._edges, self._tolerance)

    def shortest(self, level: float) -> tuple[float, float]:
        """The highest-density interval."""
        points, height, spare = self._outline, self._limit, 1 - level
        first, last = self._support
        if spare <= 0:
            return first, last

        def ends(below: float) -> tuple[float, float]:
            return (
                self._panel_quantile(below) if below > 0 else first,
                self._panel_quantile(below + level) if below < spare else last,
            )

        def tilt(below: float) -> float:
            a, b = map(height, ends(below))
            return 0 if a == b else a - b

        grid = [spare * (k / 16) for k in range(17)]
        widths = [b - a for a, b in map(ends, grid)]
        k = widths.index(min(widths))
        least = 1e-13  # a tail this small is nothing: the interval touches the end
        left, right = max(grid[max(k - 1, 0)], least), min(grid[min(k + 1, 16)], spare - least)
        if k == 0 and isfinite(first) and tilt(left) >= 0:
            below = 0.0
        elif k == 16 and isfinite(last) and tilt(right) <= 0:
            below = spare
        else:
            below = crossing(tilt, left, right)
        a, b = (self._snapped(x) for x in ends(below))

        margin, noise = (b - a) * 1000 * self._tolerance, 10 * self._tolerance
        inside = [a + margin, b - margin, *(x for x in points if a + margin < x < b - margin)]
        inside += turning_points(lambda x: -height(x), sorted(inside), noise)
        outside = [a - margin, b + margin, *(x for x in points if not a - margin < x < b + margin)]
        outside += [end for end, tail in ((first, below), (last, spare - below)) if tail > 0]
        if max(map(height, outside)) > min(map(height, inside)) + noise:
            raise Unanswerable(
                "the highest-density region is split into separate intervals; "
                "ask for an interval with equal tails instead"
            )
        for shift in ((a - b) / 1000, (b - a) / 1000):
            moved = [height(x + step) for x in (a, b) for step in (shift, shift / 2)]
            if max(moved) - min(moved) <= noise:
                raise Unanswerable(
                    "the highest-density interval is not unique, as the density has a flat top; "
                    "ask for an interval with equal tails instead"
                )
        return a, b

    def _height(self, x: float) -> float:
        if x not in self._heights:
            spend(3)
            height = self._log_height(x)
            if not height < inf:
                raise Unanswerable(
                    f"the density has no finite value at {x:.10g}; "
                    "mend its formula, or end its range there"
                )
            self._heights[x] = height
        return self._heights[x]

    def _survey(self, landmarks: list[float]) -> None:
        thorough = self.digits > 7
        for stretch in self._stretches:
            stretch.scan(*((12, 6) if thorough else (2, 3)))
            for x in landmarks:
                stretch.look(x)
            if max(stretch.scores.values(), default=-inf) == -inf:
                stretch.scan_ends((1e-2, 1e-4, 1e-8))
        for count, reach in ((16, 16), (64, 8), (512, 16))[: 3 if thorough else 1]:
            if max(self._heights.values(), default=-inf) == -inf:
                for stretch in self._stretches:
                    stretch.scan(count, reach)
        for stretch in self._stretches:
            stretch.explore(*((1.7, 16) if thorough else (1.8, 5)))

    def _integrate(self) -> None:
        peaks = [(s.scores[x], x) for s in self._stretches for x in s.peaks]
        if not peaks:
            return
        score, peak = max(peaks)
        self._top = self._height(peak)
        # Large logs are rounded, and so are the ends of a very short range.
        rounding = 2 * ulp(self._top)
        self._blurred = rounding > 10 * self._tolerance
        if rounding > 1e-3:  # the shape is lost, but the log of the area is as good as its float
            if self._top > 0:
                raise Unbounded(_INFINITE)
            self.log_area = score
            return
        self._tolerance = max(self._tolerance, rounding, ulp(peak) / (self.high - self.low))
        self._slopes: list[Slope] = [
            slope for stretch in self._stretches for slope in stretch.slopes(score - _UNDERFLOW)
        ]
        self._known = list(self._heights)
        try:
            self._integral = whole = Integral(
                lambda x: (self._height(x) - self._top, 1),
                self._slopes,
                self._known,
                self._tolerance,
            )
        except Unbounded:
            raise Unbounded(_INFINITE) from None
        except Unsettled:
            raise Unanswerable(
                f"the area under the density cannot be worked out to {self.digits} digits; "
                "use a smoother formula, or end its range where it is unbounded"
            ) from None
        self.log_area = self._top + whole.unit + log(whole.area)

    def _whole(self) -> Integral:
        if self.log_area == -inf:
            raise Unanswerable("the density is 0 everywhere; mend its formula or its range")
        if self._integral is None or self._blurred:
            raise Unanswerable(
                f"rounding hides the density's shape at {self.digits} digits; "
                "use less extreme data or parameters"
            )
        return self._integral

    def _panel_tails(self, x: float) -> tuple[float, float]:
        whole = self._whole()
        spend(15 + 1.5 * len(whole.panels))
        below, above = zip(*(panel.sides(x) for panel in whole.panels), strict=True)
        lower, upper = max(whole.total(below), 0.0), max(whole.total(above), 0.0)
        return lower / (lower + upper), upper / (lower + upper)

    def _panel_quantile(self, level: float) -> float:
        return crossing(lambda x: _excess(self._panel_tails(x), level), self.low, self.high)

    def _is_sure(self, x: float, share: float, lower: bool) -> bool:
        """Whether the panels alone give the digits of this tail."""
        whole = self._whole()
        doubt = whole.total(panel.doubts(x)[0 if lower else 1] for panel in whole.panels)
        return doubt <= 4 * self._tolerance * share * whole.area

    def _share(self, low: float, high: float) -> float:
        """A small share of the area, integrated by itself."""
        seen = [x for x in (*self._known, low, high) if low <= x <= high]
        if max(map(self._limit, seen)) < self._top - 2 * _UNDERFLOW:
            return 0.0
        part = Curve(self._height, low, high, self._edges, seen, self.digits)
        return exp(part.log_area - self.log_area)

    def _limit(self, x: float) -> float:
        """The log height anywhere: at an end or a break, the greater of its limits."""
        if x not in self._edges:
            return self._height(x) if self.low < x < self.high else -inf
        limits = [-inf]
        for stretch in self._stretches:
            if isfinite(x) and x in (stretch.low, stretch.high):
                other = stretch.high if x == stretch.low else stretch.low
                least = 1e-100 * min(1, abs(other - x))
                gap = copysign(max(abs(nextafter(x, other) - x), least), other - x)
                a, b, c = (self._height(x + k * gap) for k in (1, 4, 16))
                # Unbounded, if it rises as fast over each nearer, shorter step.
                limits.append(inf if a - b > max((b - c) / 2, 10 * self._tolerance) else a)
        return max(limits)

    def _snapped(self, x: float) -> float:
        """An end or a break, if x is one but for the error of integration."""
        edge = min(self._edges, key=lambda edge: abs(edge - x))
        return edge if abs(edge - x) <= self._tolerance * abs(x) < inf else x

    @cached_property
    def _running_areas(self) -> tuple[list[int], list[float]]:
        """The panels that have any area, from left to right, and the area before and after each."""
        panels, weights = self._whole().panels, self._whole().weights

        def position(i: int) -> tuple[float, float]:
            slope, start = panels[i].slope, panels[i].start
            return min(slope.peak, slope.end), start if slope.peak < slope.end else -start

        areas = {i: panel.area * weights[i] for i, panel in enumerate(panels)}
        order = sorted((i for i in areas if areas[i] > 0), key=position)
        return order, [0, *accumulate(map(areas.__getitem__, order))]

    @cached_property
    def _outline(self) -> list[float]:
        """Points that show the curve's shape, in order: its edges and its peaks among them."""
        self._whole()
        points = sorted({*self._heights, *filter(isfinite, self._edges)})
        return sorted({*points, *turning_points(self._limit, points, self._tolerance)})

    @cached_property
    def _support(self) -> tuple[float, float]:
        """The least and the greatest x at which the curve is above 0."""
        return self._start(self._outline, self._edges, 1), self._start(
            self._outline[::-1], self._edges[::-1], -1
        )

    def _start(self, points: list[float], edges: list[float], sign: int) -> float:
        """Where the curve leaves 0, going through the points and edges in the direction `sign`."""
        i, x = next((i, x) for i, x in enumerate(points) if self._limit(x) > -inf)
        if i == 0 or x in edges or self._limit(x) < self._top - 300:  # it may only have underflowed
            return [edge for edge in edges if sign * edge <= sign * x][-1]
        low, high = sorted((points[i - 1], x))
        return self._snapped(
            crossing(lambda x: sign if self._limit(x) > -inf else -sign, low, high)
        )


def _excess(tails: tuple[float, float], level: float) -> float:
    """How far past a quantile the point with these tails is: in logs, by the smaller tail."""
    share, wanted, sign = (tails[0], level, 1) if level <= 0.5 else (tails[1], 1 - level, -1)
    return sign * (log(share / wanted) if share else -inf)
