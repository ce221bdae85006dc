"""What was found about a plane curve. Unknown is never written as none."""

from typing import Literal

from algebench_widgets.cas.report import Certainty, Feature, Interval, Number
from algebench_widgets.formula.plane import Curve
from algebench_widgets.records import Record

Range = tuple[float, float]
Window = tuple[Range, Range]
# At a "turn" a path stops and goes back the way it came. "singular" is any sort not told apart.
Singularity = Literal["crossing", "cusp", "corner", "isolated", "end", "turn", "singular"]
Mirror = Literal["x_axis", "y_axis", "origin", "diagonal"]
Stability = Literal["stable", "unstable", "semistable"]
# fmt: off
ShapeName = Literal[
    "empty", "point", "line", "parallel_lines", "crossing_lines",
    "circle", "ellipse", "parabola", "hyperbola",
    "cardioid", "limacon", "looped_limacon", "rose", "lemniscate", "spiral",
]
# fmt: on


class CurvePoint(Record, frozen=True):
    """`t` is where a parametric or polar curve first gets there."""

    x: Number
    y: Number
    certainty: Certainty = "exact"
    kind: Singularity | None = None
    t: Number | None = None


class CurvePoints(Feature, frozen=True, kw_only=True):
    points: tuple[CurvePoint, ...] = ()
    # A straight part of the curve qualifies all along: its height, or for an upright one its x.
    lines: tuple[Number, ...] = ()
    # For intercepts: the parts of the axis that lie in the curve, if not all of it does.
    stretches: tuple[Interval, ...] = ()


class Symmetries(Feature, frozen=True, kw_only=True):
    """A mirror in neither list is unknown."""

    holds: tuple[Mirror, ...] = ()
    fails: tuple[Mirror, ...] = ()


class Shape(Feature, frozen=True, kw_only=True):
    """What the curve is called. With no `name`, it is none of those that are looked for."""

    name: ShapeName | None = None
    # A centre, or a parabola's vertex.
    centre: CurvePoint | None = None
    # A radius, or the semi-axes: the major or the transverse one first.
    sizes: tuple[Number, ...] = ()
    petals: int = 0
    # A point of the curve, where it has no other that would frame it.
    witness: CurvePoint | None = None


class Course(Feature, frozen=True, kw_only=True):
    """The range of t that is followed, and how the path goes over it."""

    over: tuple[Number, Number] | None = None
    # "shown" is only a part to draw, of a path with no range and no period.
    origin: Literal["given", "period", "shown"] = "shown"
    is_closed: bool = False
    retraces: bool = False


class Measure(Feature, frozen=True, kw_only=True):
    """A length or an area. Resolved with no value, there is none, and `lacks` says why."""

    value: Number | None = None
    certainty: Certainty | None = None
    lacks: Literal["range", "closure", "bound"] | None = None


class Equilibrium(Record, frozen=True):
    value: Number
    stability: Stability


class Equilibria(Feature, frozen=True, kw_only=True):
    levels: tuple[Equilibrium, ...] = ()
    # The rate is zero over a whole interval of heights.
    has_band: bool = False


class CurveFeatures(Record, frozen=True):
    """A feature that does not apply to the kind of curve is None."""

    course: Course | None = None
    shape: Shape | None = None
    x_intercepts: CurvePoints | None = None
    y_intercepts: CurvePoints | None = None
    horizontal_tangents: CurvePoints | None = None
    vertical_tangents: CurvePoints | None = None
    singular_points: CurvePoints | None = None
    symmetry: Symmetries | None = None
    length: Measure | None = None
    area: Measure | None = None
    # ½∫r² dθ, which counts twice what is swept twice; for a parametric arc, ∫y dx.
    area_integral: Measure | None = None
    equilibria: Equilibria | None = None


class CurveReport(Record, frozen=True):
    """The analysis of one curve at one set of values. "windowed" findings hold in `window`."""

    curve: Curve
    values: dict[str, float]
    window: Window
    features: CurveFeatures
    timed_out: bool = False


class Spot(Record, frozen=True):
    """A point of a curve. At a "singular" one, the rules give no one tangent."""

    x: Number
    y: Number
    tangent: Literal["sloped", "upright", "singular"]
    slope: Number | None = None
    # On a parametric or a polar curve. `motion` is dx/dt, dy/dt and the speed, if they exist.
    t: Number | None = None
    r: Number | None = None
    motion: tuple[Number, ...] = ()
