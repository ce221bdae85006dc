"""Hold every claim of a report against a scan of the function by the oracle."""

import math
from collections import Counter
from contextlib import suppress
from itertools import pairwise

from algebench_widgets.cas import points_between
from algebench_widgets.formula import parse_expression
from tests.cas.oracle import OutOfRange, Undefined, compile_tree, mp

POINT_FEATURES = ("zeros", "extrema", "inflections", "singularities", "end_extrema")
SIGN_ROWS = ("sign", "monotonicity", "concavity")
CORE = (*POINT_FEATURES[:4], "limits_at_infinity", "periodicity", "parity", "domain")


def within(x, interval):
    return (interval.lo is None or interval.lo < x) and (interval.hi is None or x < interval.hi)


def covers(feature, x):
    lo, hi = feature.searched or (-math.inf, math.inf)
    return feature.status != "unresolved" and lo < x < hi


def close(a, b, tolerance=1e-9):
    return abs(a - b) <= tolerance * max(abs(a), abs(b)) + 1e-60


class Audit:
    def __init__(self, report, samples=40):
        self.report, self.features = report, report.features
        self._f = compile_tree(report.formula.tree, report.values, report.variable)
        points = [p for name in POINT_FEATURES for p in getattr(self.features, name).points]
        self.marks = sorted({point.location.approx for point in points})
        lo, hi = report.window or (min([-1, *self.marks]) * 3, max([1, *self.marks]) * 3)
        grid = [lo + (hi - lo) * (k + 0.3183098861) / samples for k in range(samples)]
        middles = [a + (b - a) * 0.4342944819 for a, b in pairwise(self.marks) if not close(a, b)]
        far = [side * 1.2345678 * 10.0**k for k in (-4, -2, 1, 2, 4) for side in (-1, 1)]
        # How many claims of each row of the sign table the scan has compared.
        self.compared = Counter()
        self.xs = sorted(grid + middles[:: 1 + len(middles) // 20] + far)

    @property
    def _is_dotted(self):
        """Whether the domain is isolated points, which no scan can hit."""
        return all(each.lo == each.hi is not None for each in self.features.domain.intervals)

    def f(self, x):
        try:
            return self._f(mp.mpf(x))
        except Undefined:
            return None

    def signs(self, x):
        """Of f, f′ and f″: None where the differences drown in rounding."""
        step = abs(mp.mpf(x)) * mp.mpf("1e-25")
        before, here, after = (self.f(x + k * step) for k in (-1, 0, 1))
        if None in (before, here, after):
            return None
        floor = max(abs(here), mp.mpf("1e-20") if abs(here) < 1e-90 else 0) * mp.mpf("1e-85")
        differences = (here, after - before, after - 2 * here + before)
        noise = self._noise(x, step)
        return [int(mp.sign(d)) if abs(d) > max(floor, noise) else None for d in differences]

    def _noise(self, x, step):
        with mp.workdps(mp.dps - 12):
            coarse = self.f(x + step)
        return abs(coarse - self.f(x + step)) if coarse is not None else mp.inf

    def exact(self, number):
        if number.text is None:
            return mp.mpf(number.approx)
        return compile_tree(parse_expression(number.text), self.report.values, None)(None)

    def faults(self):
        checks = (self._scan, self._points, self._ends, self._symmetry, self._numbers)
        return [fault for check in checks for fault in check()]

    def _scan(self):
        features, seen = self.features, []
        for x in self.xs:
            with suppress(OutOfRange):
                y, signs = self.f(x), self.signs(x)
                listed = any(within(x, each) for each in features.domain.intervals)
                if covers(features.domain, x) and listed != (y is not None):
                    yield f"the domain is wrong at {x}"
                if signs is None:
                    continue
                seen.append((x, signs))
                if covers(features.range, y) and signs[0] and not self._in_range(y):
                    yield f"f({x}) is outside the range"
                for name, sign in zip(SIGN_ROWS, signs, strict=True):
                    row = getattr(features, name)
                    claims = [span.sign for span in row.spans if within(x, span.interval)]
                    self.compared[name] += sign is not None and bool(claims)
                    if sign is not None and claims != [sign] and (claims or covers(row, x)):
                        yield f"{name} at {x} is {sign}, not {claims}"
        yield from self._missed(seen)

    def _in_range(self, y):
        return any(
            within(y, each) or any(e is not None and close(float(y), e) for e in (each.lo, each.hi))
            for each in self.features.range.intervals
        )

    def _missed(self, seen):
        """A sign can change only at a listed point, a break, or across a flat stretch."""
        features = self.features
        for (a, left), (b, right) in pairwise(seen):
            for order, name in enumerate(POINT_FEATURES[:3]):
                feature = getattr(features, name)
                if (left[order] or 0) * (right[order] or 0) >= 0:
                    continue
                is_known = all(
                    covers(each, x) for each in (feature, features.singularities) for x in (a, b)
                )
                spans = getattr(features, SIGN_ROWS[order]).spans
                explained = (
                    points_between(feature, a, b, 1)
                    or points_between(features.singularities, a, b, 1)
                    or any(span.sign == 0 for span in spans)
                    or not any(within(a, i) and within(b, i) for i in features.domain.intervals)
                )
                if is_known and not explained:
                    yield f"one of the {name} is missing between {a} and {b}"

    def _points(self):
        for name in POINT_FEATURES:
            feature = getattr(self.features, name)
            points = list(feature.points[:: 1 + len(feature.points) // 6])
            for family in feature.families:
                for side in (-1, 1):
                    start = family.first.location.approx + side * 30.5 * family.step.approx
                    points += points_between(feature, start, start + family.step.approx, 2)
            for point in points:
                with suppress(OutOfRange):
                    if not self._is_true(point, name):
                        yield f"{point.kind} at {point.location.approx} is false"

    def _is_true(self, point, name):
        x = self.exact(point.location)
        others = [abs(mark - x) for mark in self.marks if not close(mark, float(x), 1e-13)]
        room = min([abs(x) or 1, *others])
        if room < abs(x) * 1e-9 and not point.location.text:
            return True
        step = room * mp.mpf("1e-4")
        if name == "singularities":
            return self._has_limits(point, x, room)
        before, after = self.f(x - step), self.f(x + step)
        sides = [y for y in (before, after) if y is not None]
        if point.kind == "zero":
            here = self.f(x)
            if not point.location.text and self._is_near_a_break(x):
                return True
            if here is not None and point.location.text and abs(here) > 1e-30:
                here = min(abs(self.f(x * (1 + side * mp.mpf("1e-90"))) or 0) for side in (-1, 1))
            is_tiny = here is None or abs(here) <= 1e-4 * max(map(abs, sides), default=0) + 1e-30
            return is_tiny or (len(sides) == 2 and before * after < 0)
        if name == "inflections":
            left, right = self.signs(x - step), self.signs(x + step)
            return not (left and right) or None in (left[2], right[2]) or left[2] == -right[2]
        slopes = [self.signs(x + side * step) for side in (-1, 1)]
        rise = 1 if point.kind == "maximum" else -1
        shaped = all(
            s is None or s[1] in (None, rise * k) for s, k in zip(slopes, (1, -1), strict=True)
        )
        here = self.f(x)
        has_value = (
            not point.value
            or here is None
            or abs(here - point.value.approx)
            <= max(1e-9 * abs(here), *(abs(y - here) for y in sides), 1e-300)
        )
        return shaped and has_value and len(sides) == (2 if name == "extrema" else 1)

    def _is_near_a_break(self, x):
        width = 1e-12 * abs(float(x))
        return bool(points_between(self.features.singularities, x - width, x + width))

    def _has_limits(self, point, x, room):
        if point.left is None:
            return True
        depths = (6, 12, 24) if point.location.text else (3, 5, 7)
        return all(
            self._fits(limit, [x + side * room * mp.mpf("1.37") / 10**k for k in depths])
            for limit, side in ((point.left, -1), (point.right, 1))
        )

    def _fits(self, limit, xs, offset=lambda x: 0):
        """Whether values ever further along an approach are in keeping with a limit."""
        with suppress(OutOfRange):
            ys = [self.f(x) for x in xs]
            if limit.kind == "outside_domain":
                return ys[-1] is None
            if None in ys or limit.kind in ("none", "unresolved"):
                return limit.kind in ("none", "unresolved") or any(ys) or self._is_dotted
            if limit.kind != "finite":
                return ys[-1] > ys[0] if limit.kind == "+inf" else ys[-1] < ys[0]
            value = self.exact(limit.value)
            errors = [abs(y - offset(x) - value) for x, y in zip(xs, ys, strict=True)]
            return errors[-1] <= max(0.8 * max(errors[:-1]), 1e-12 * abs(value), 1e-25)
        return True

    def _ends(self):
        scale = max([1, *map(abs, self.marks)])
        for end in self.features.limits_at_infinity.directions:
            side = 1 if end.direction == "+inf" else -1
            xs = [side * scale * mp.mpf("1.23456789123456789123456789") * 10**k for k in (3, 9, 19)]
            if not self._fits(end, xs):
                yield f"the limit towards {end.direction} is false"
            if end.oblique:
                slope = self.exact(end.oblique.slope)
                level = type(end)(end.direction, "finite", end.oblique.intercept)
                if end.oblique.slope.text and not self._fits(level, xs, slope.__mul__):
                    yield f"the asymptote towards {end.direction} is false"

    def _repeats(self, move, factor=1):
        """False if some sample shows that f(move(x)) is not factor * f(x)."""
        for x in self.xs[::2]:
            with suppress(OutOfRange):
                here, there = self.f(x), self.f(move(mp.mpf(x)))
                if (here is None) != (there is None):
                    return False
                if here is not None and not close(here * factor, there, 1e-8):
                    return False
        return True

    def _symmetry(self):
        parity, period = self.features.parity.parity, self.features.periodicity.period
        if parity in ("even", "odd") and not self._repeats(lambda x: -x, 1 - 2 * (parity == "odd")):
            yield f"it is not {parity}"
        if period and period.text:
            length = self.exact(period)
            if not self._repeats(length.__add__):
                yield "the period is false"
            is_continuous = not self.features.singularities.points and not self._is_dotted
            if is_continuous and any(self._repeats((length / k).__add__) for k in (2, 3)):
                yield "there is a shorter period"

    def _numbers(self):
        for name in POINT_FEATURES:
            for point in getattr(self.features, name).points[:6]:
                for number in filter(None, (point.location, point.value)):
                    with suppress(OutOfRange):
                        if not close(float(self.exact(number)), number.approx):
                            yield f"{number.text} is not {number.approx}"


def unresolved(report, names=CORE):
    return [name for name in names if getattr(report.features, name).status == "unresolved"]
