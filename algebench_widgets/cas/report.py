"""What an analysis found. Unknown is never written as none."""

from functools import cached_property
from typing import Any, Literal

from msgspec import field

from algebench_widgets import notation
from algebench_widgets.cas.number import Number as Number
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula.tree import Formula
from algebench_widgets.records import Record

# resolved: complete on the whole line. windowed: complete inside `searched`.
# unresolved: whatever is listed is true, but there may be more.
Status = Literal["resolved", "windowed", "unresolved"]

# exact: a checked closed form. certified: proved by ball arithmetic to lie at `approx`.
# numeric: seen at high precision, but not proved.
Certainty = Literal["exact", "certified", "numeric"]

PointKind = Literal[
    "zero", "maximum", "minimum", "inflection", "removable", "jump", "infinite", "oscillating"
]
LimitKind = Literal["finite", "+inf", "-inf", "none", "outside_domain", "unresolved"]
Shape = Literal["smooth", "corner", "cusp", "vertical_tangent"]
Degeneracy = Literal["constant", "nowhere_real"]

# The parameter values that a finding rests on; empty where it holds for every value.
Assumed = dict[str, float]


class OneSidedLimit(Record, frozen=True):
    """A one-sided limit. `value` is set when it is finite."""

    kind: LimitKind
    value: Number | None = None


class Point(Record, frozen=True):
    """A zero, extremum, inflection or singularity."""

    location: Number
    kind: PointKind
    certainty: Certainty
    # f(location): None where f is undefined. The height of a hole is in `left` and `right`.
    value: Number | None = None
    shape: Shape = "smooth"
    vertical_asymptote: bool = False
    # The one-sided limits, at a singularity.
    left: OneSidedLimit | None = None
    right: OneSidedLimit | None = None
    # The index in `PointFeature.families` of the family that this point belongs to.
    family: int | None = None
    assumed: Assumed = field(default_factory=dict)


class Family(Record, frozen=True):
    """The points `first.location + n * step` for every integer n, less any ruled out below."""

    latex: str  # such as "\frac{\pi}{2} + n \pi" or "n \pi,\ n \ne 0"
    index: str  # the letter used for n, which is never one of the formula's own
    first: Point
    step: Number
    # Whether every member has the value and the one-sided limits of `first`.
    same_value: bool = True
    # The leftmost and rightmost members, where the family runs one way only.
    lowest: float | None = None
    highest: float | None = None
    # Places in the pattern that are not members, such as 0 for the zeros of sin(x)/x.
    excluded: tuple[float, ...] = ()
    text: str = ""  # `latex` for a terminal


class Interval(Record, frozen=True):
    """An interval. None is an infinite end, and a single point has lo == hi."""

    lo: float | None
    hi: float | None
    lo_closed: bool = False
    hi_closed: bool = False
    # The same ends with their closed forms; None at infinity and where the search stopped.
    lo_number: Number | None = None
    hi_number: Number | None = None

    @property
    def ends(self) -> notation.Interval[Number]:
        """The same interval, for the algebra of sets."""
        lo, hi = (
            None if approx is None else exact or Number(approx)
            for approx, exact in ((self.lo, self.lo_number), (self.hi, self.hi_number))
        )
        return notation.Interval(lo, hi, self.lo_closed, self.hi_closed)


class Feature(Record, frozen=True, kw_only=True):
    """How far a feature is known."""

    status: Status = "unresolved"
    # Why it is not resolved, and the same as a sentence, which `analyze` adds.
    unknown: Unknown | None = None
    reason: str | None = None
    # Where the listing is complete. None with `resolved` means that it is listed in full;
    # a range with `resolved` means that what is listed there repeats for ever.
    searched: tuple[float, float] | None = None
    assumed: Assumed = field(default_factory=dict)


class PointFeature(Feature, frozen=True, kw_only=True):
    """Points of one sort, from left to right, with families written out over `searched`."""

    points: tuple[Point, ...] = ()
    families: tuple[Family, ...] = ()
    # For zeros only: the intervals on which f is zero throughout.
    stretches: tuple[Interval, ...] = ()


class Line(Record, frozen=True):
    slope: Number
    intercept: Number


class End(Record, frozen=True):
    """What f does towards one infinity."""

    direction: Literal["-inf", "+inf"]
    kind: LimitKind
    value: Number | None = None
    oblique: Line | None = None
    assumed: Assumed = field(default_factory=dict)


class Ends(Feature, frozen=True, kw_only=True):
    directions: tuple[End, ...] = ()


class Periodicity(Feature, frozen=True, kw_only=True):
    period: Number | None = None


class Parity(Feature, frozen=True, kw_only=True):
    parity: Literal["even", "odd", "neither"] | None = None


class Intercept(Feature, frozen=True, kw_only=True):
    """f(0). Resolved with no value means that 0 is outside the domain."""

    value: Number | None = None


class RealSet(Feature, frozen=True, kw_only=True):
    """The domain or the range."""

    latex: str | None = None
    intervals: tuple[Interval, ...] = ()


class Span(Record, frozen=True):
    """An open interval on which f has one sign, or rises, falls or bends one way throughout."""

    interval: Interval
    sign: Literal[-1, 0, 1]


class Signs(Feature, frozen=True, kw_only=True):
    """One row of the sign table, from left to right. Gaps are outside the domain, or unknown."""

    spans: tuple[Span, ...] = ()


class CriticalPoint(Record, frozen=True):
    """A point inside the domain at which f′ is 0, if it `is_level`, or else does not exist."""

    location: Number
    is_level: bool
    # None where it does not exist.
    second_derivative: Number | None = None
    # The signs of f′ just before and after, if known. None where f is not continuous.
    slopes: tuple[Literal[-1, 0, 1] | None, Literal[-1, 0, 1] | None] | None = None


class CriticalPoints(Feature, frozen=True, kw_only=True):
    """From left to right. Those along a level stretch are not listed."""

    points: tuple[CriticalPoint, ...] = ()


class Features(Record, frozen=True):
    zeros: PointFeature = PointFeature()
    extrema: PointFeature = PointFeature()
    inflections: PointFeature = PointFeature()
    singularities: PointFeature = PointFeature()
    limits_at_infinity: Ends = Ends()
    periodicity: Periodicity = Periodicity()
    parity: Parity = Parity()
    domain: RealSet = RealSet()
    y_intercept: Intercept = Intercept()
    end_extrema: PointFeature = PointFeature()
    range: RealSet = RealSet()
    sign: Signs = Signs()
    monotonicity: Signs = Signs()
    concavity: Signs = Signs()
    critical_points: CriticalPoints = CriticalPoints()


class Report(Record, frozen=True, dict=True):
    """The analysis of one formula at one set of parameter values.

    >>> report = analyze("x^3 - 3x")  # doctest: +SKIP
    >>> [point.location.latex for point in report.features.extrema.points]  # doctest: +SKIP
    ['-1', '1']
    """

    formula: Formula
    variable: str
    variables: tuple[str, ...]
    dependent: str | None
    # A value for every parameter: 1 for one that the caller left out.
    values: dict[str, float]
    # The window that the caller asked for.
    window: tuple[float, float] | None
    features: Features
    # Set where there is no curve to speak of.
    degenerate: Degeneracy | None = None
    # The time budget in seconds, and whether a longer one might find more.
    timeout: float = 3.0
    timed_out: bool = False

    @cached_property
    def expr(self) -> Any:
        """The formula as a SymPy expression."""
        from algebench_widgets import formula

        return formula.to_sympy(self.formula.tree)
