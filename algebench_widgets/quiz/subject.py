"""The function under question: its report, its values and its axes."""

import math
from collections import deque
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from algebench_widgets import cas
from algebench_widgets.cas import Number
from algebench_widgets.errors import InputError
from algebench_widgets.formula import (
    Node,
    bottom_up,
    derivative,
    split_restriction,
    symbol_latex,
    unrestricted,
)
from algebench_widgets.formula.algebra.structure import is_restricted
from algebench_widgets.quiz.claims import Claim, Feature, OpenInterval
from algebench_widgets.quiz.framing import (
    LARGEST,
    Samples,
    drawable_range,
    grid,
    height_range,
    padded_unevenly,
    probes_for,
    range_around,
)
from algebench_widgets.quiz.question import Frame, Range
from algebench_widgets.quiz.scope import NO_TOOLS, Scope, ToolsInUse

WHOLE_LINE: Range = (-math.inf, math.inf)

_IN_REPORT: dict[Feature, tuple[str, tuple[str, ...]]] = {
    "zero": ("zeros", ("zero",)),
    "maximum": ("extrema", ("maximum",)),
    "minimum": ("extrema", ("minimum",)),
    "extremum": ("extrema", ("maximum", "minimum")),
    "inflection": ("inflections", ("inflection",)),
    "hole": ("singularities", ("removable",)),
    "jump": ("singularities", ("jump",)),
    "asymptote": ("singularities", ("infinite",)),
}
_recent: deque["Subject"] = deque(maxlen=8)


def listing_name(feature: Feature) -> str:
    """The feature of a report that lists such points."""
    return _IN_REPORT[feature][0]


def known_range(feature: cas.Feature) -> Range | None:
    """Where the feature's listing is complete."""
    if feature.status == "resolved":
        return feature.searched or WHOLE_LINE
    return feature.searched if feature.status == "windowed" else None


def is_known(feature: cas.Feature, lo: float, hi: float) -> bool:
    known = known_range(feature)
    return known is not None and known[0] <= lo and hi <= known[1]


def same_place(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-9)


def inside(x: float, lo: float, hi: float) -> bool:
    return lo < x < hi and not same_place(x, lo) and not same_place(x, hi)


class Subject(Scope):
    """`x_range` is the part of the curve to ask about. `within` is where the variable makes sense:
    (0, inf) for a time or a length.
    """

    def __init__(
        self, report: cas.Report, x_range: Range | None = None, within: Range = WHOLE_LINE
    ) -> None:
        values = {name: report.values[name] for name in report.formula.parameters}
        super().__init__(report.variable, values)
        if report.dependent and report.dependent not in (self.y, *report.variables):
            self.heights += (report.dependent,)
        self.report = report
        self.features = report.features
        self.formula = report.formula
        self.tree = report.formula.tree
        self.within = within
        self._given_range = x_range
        self._derivatives: list[Node | None] = [self.tree]
        self._written: dict[int, Node | None] = {}
        # What has been worked out so far, which later rounds need not work out again.
        self.truths: dict[Claim, Any] = {}

        self.f = symbol_latex(report.formula.function_name)

    @classmethod
    def of(
        cls,
        report: cas.Report,
        x_range: Range | None = None,
        within: Range = WHOLE_LINE,
        tools: ToolsInUse = NO_TOOLS,
    ) -> "Subject":
        for subject in tuple(_recent):
            given = subject._given_range, subject.within, subject.tools
            if subject.report is report and given == (x_range, within, tools):
                return subject
        subject = cls(report, x_range, within)
        subject.tools = tools
        _recent.append(subject)
        return subject

    @property
    def heading(self) -> str:
        return f"{self.f}({self.x}) = {self.report.formula.latex}"

    @cached_property
    def body(self) -> Node:
        """The formula without its restriction, which is no part of the algebra."""
        body, _ = split_restriction(self.report.formula.as_typed)
        return unrestricted(body) if any(map(is_restricted, bottom_up(body))) else body

    @property
    def is_restricted(self) -> bool:
        return self.body != self.report.formula.as_typed

    def makes_sense(self, *places: float) -> bool:
        return all(self.within[0] <= x <= self.within[1] for x in places)

    @cached_property
    def span(self) -> OpenInterval:
        """`within`, for a claim."""
        ends = (Number.exactly(end).text if math.isfinite(end) else None for end in self.within)
        return OpenInterval(*ends)

    def _kept_within(self, bounds: Range) -> Range:
        lo, hi = max(bounds[0], self.within[0]), min(bounds[1], self.within[1])
        return (lo, hi) if lo < hi else bounds

    def primed(self, order: int) -> str:
        """LaTeX for f, f′ or f″."""
        name = f"({self.f})" if order and ("'" in self.f or "frac" in self.f) else self.f
        return name + "'" * order

    def derivative(self, order: int) -> Node | None:
        """None where it is too large to write out."""
        while len(self._derivatives) <= order:
            last = self._derivatives[-1]
            try:
                self._derivatives.append(last and derivative(last, self.variable))
            except InputError:
                self._derivatives.append(None)
        return self._derivatives[order]

    def written(self, order: int) -> Node | None:
        """f or a derivative as a student would write it, with no note of its domain."""
        if order not in self._written:
            node = None if order and self.converts_units else self.derivative(order)
            self._written[order] = node and (unrestricted(node) if order else self.body)
        return self._written[order]

    def height(self, x: float, order: int = 0) -> float:
        node = self.derivative(order)
        return float(self.sample(node, x)) if node else math.nan

    def bounds(self, span: OpenInterval) -> Range:
        lo, hi = span.lo, span.hi
        return (
            self.amount(lo).approx if lo else -math.inf,
            self.amount(hi).approx if hi else math.inf,
        )

    def listing(self, feature: Feature) -> cas.PointFeature:
        found: cas.PointFeature = getattr(self.features, listing_name(feature))
        return found

    def points(
        self, feature: Feature, lo: float = -math.inf, hi: float = math.inf
    ) -> list[cas.Point]:
        """Those listed strictly between the bounds. An unresolved feature lists none."""
        listing, kinds = self.listing(feature), _IN_REPORT[feature][1]
        if listing.status == "unresolved" or listing.stretches:
            return []
        return [p for p in listing.points if p.kind in kinds and inside(p.location.approx, lo, hi)]

    def break_at(self, x: float) -> cas.Point | None:
        points = self.features.singularities.points
        return next((point for point in points if same_place(point.location.approx, x)), None)

    @cached_property
    def landmarks(self) -> list[cas.Point]:
        features = self.features
        listings = (features.extrema, features.zeros, features.singularities, features.inflections)
        return [point for listing in listings for point in listing.points]

    @cached_property
    def x_range(self) -> Range:
        places = [point.location.approx for point in self.landmarks]
        chosen = self._given_range or self.report.window or range_around(places)
        return drawable_range(self._kept_within(chosen))

    def in_view(self, x: float) -> bool:
        return self.x_range[0] <= x <= self.x_range[1]

    def shows_all(self, points: Iterable[cas.Point]) -> bool:
        """False where a view keeps to the physical part of a curve, which a question should too."""
        return all(self.in_view(point.location.approx) for point in points)

    @cached_property
    def frame(self) -> Frame:
        shown = [point for point in self.landmarks if self.in_view(point.location.approx)]
        limits = [side.value for point in shown for side in (point.left, point.right) if side]
        ends = [end.value for end in self.features.limits_at_infinity.directions]
        core = [y.approx for y in (*(point.value for point in shown), *limits, *ends) if y]
        samples = self.sample(self.tree, grid(self.x_range, 120))
        padded = padded_unevenly(
            self.x_range, height_range(samples, core), self.report.formula.latex
        )
        return Frame(self._kept_within(padded.x_range), padded.y_range)

    @cached_property
    def probes(self) -> Samples:
        """Places in the domain, in view and beyond it, at which to compare two formulas."""
        xs = probes_for(self.x_range)
        makes_sense = (self.within[0] <= xs) & (xs <= self.within[1])
        return xs[makes_sense & np.isfinite(self.sample(self.tree, xs))]

    @property
    def has_questions(self) -> bool:
        """Not where there is no curve, or its numbers would overflow."""
        ends = (*self.frame.x_range, *self.frame.y_range)
        return not self.report.degenerate and max(map(abs, ends)) < LARGEST

    def is_visible(self, y: float) -> bool:
        return self.frame.y_range[0] <= y <= self.frame.y_range[1]

    def stretch_around(self, x: float) -> Range:
        """A piece of the curve that shows this place and stops short of the next landmark."""
        gaps = [abs(point.location.approx - x) for point in self.landmarks]
        nearest = min((gap for gap in gaps if gap > 1e-6 * self.width), default=math.inf)
        reach = min(0.08 * self.width, max(0.45 * nearest, 0.025 * self.width))
        return x - reach, x + reach
