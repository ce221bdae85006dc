"""What a question asks, in a form that the mathematics can decide.

A claim is a sentence with one blank, such as "f has a local maximum at ___". Each option
fills the blank with a formula or a word, and is marked on its own. Numbers inside a claim
are formula text, such as "pi/2" or "v_0/g", so that they stay exact.
"""

from typing import Literal

from algebench_widgets.records import Record

Feature = Literal[
    "zero", "maximum", "minimum", "extremum", "inflection", "hole", "jump", "asymptote"
]
Coordinate = Literal["x", "y"]
Order = Literal[0, 1, 2]


class OpenInterval(Record, frozen=True):
    """An open interval. None is an infinite end."""

    lo: str | None = None
    hi: str | None = None


class Location(Record, frozen=True, tag="location"):
    """Such a feature lies at ___ within the span; for "y", its height is ___."""

    feature: Feature
    coordinate: Coordinate = "x"
    within: OpenInterval = OpenInterval()


class Absolute(Record, frozen=True, tag="absolute"):
    """The least or greatest value on the closed span is taken at ___; for "y", it is ___."""

    feature: Literal["maximum", "minimum"]
    coordinate: Coordinate = "x"
    # Its ends are included. With none, it is the whole domain.
    on: OpenInterval = OpenInterval()


class Count(Record, frozen=True, tag="count"):
    """There are ___ such features within the span."""

    feature: Feature
    within: OpenInterval = OpenInterval()


class Continuity(Record, frozen=True, tag="continuity"):
    """At this place there is a ___: hole, jump, asymptote, oscillation, or continuous."""

    at: str


class Turning(Record, frozen=True, tag="turning"):
    """At this place there is a ___: maximum, minimum, or neither."""

    at: str


class LimitAt(Record, frozen=True, tag="limit"):
    """Toward "inf", "-inf" or a place, the limit is ___: a number, inf, -inf, or none."""

    toward: str
    side: Literal["left", "right", "both"] = "both"


class Slant(Record, frozen=True, tag="slant"):
    """The slant asymptote at this end is y = ___."""

    toward: Literal["inf", "-inf"] = "inf"


class Sign(Record, frozen=True, tag="sign"):
    """Over the span, f or this derivative is ___: positive, negative, or changes.

    A single change may be named as positive-negative or negative-positive.
    """

    order: Order
    within: OpenInterval


class Symmetry(Record, frozen=True, tag="symmetry"):
    """f is ___: even, odd, or neither."""


class Period(Record, frozen=True, tag="period"):
    """The fundamental period is ___: a number, or none."""


class Extent(Record, frozen=True, tag="extent"):
    """The domain or the range is ___, in interval notation."""

    of: Literal["domain", "range"]


class Value(Record, frozen=True, tag="value"):
    """At this place, f or this derivative equals ___."""

    at: str
    order: Order = 0


class AverageRate(Record, frozen=True, tag="average-rate"):
    """Between the two places, the average rate of change is ___."""

    start: str
    end: str


class Tangent(Record, frozen=True, tag="tangent"):
    """At this place, the tangent line is y = ___."""

    at: str


class Expression(Record, frozen=True, tag="curve"):
    """f, or this derivative, is the function ___."""

    order: Order = 0


class ParameterEffect(Record, frozen=True, tag="parameter-effect"):
    """Multiplying a parameter by `factor` multiplies the quantity by ___.

    The blank may also be increases or decreases, which any change that way bears out.
    For a Turning, whose place follows the parameter, it is what lies there afterwards.
    """

    parameter: str
    factor: float
    quantity: Location | Value | LimitAt | Period | Turning


class Transform(Record, frozen=True):
    """The graph of y = stretch * f(squeeze * (x - right)) + up."""

    right: str = "0"
    up: str = "0"
    stretch: str = "1"
    squeeze: str = "1"


class Transformed(Record, frozen=True, tag="transformed"):
    """After the transform, the quantity of f, or the function itself, has become ___."""

    transform: Transform
    quantity: Location | Value | LimitAt | Period | Expression


class Result(Record, frozen=True, tag="result"):
    """With these settings, the named result is ___. The kind that asks it says what is true.

    >>> Result.of("riemann-sum", rule="left", n=4)["n"]
    '4'
    """

    name: str
    settings: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, name: str, /, **settings: object) -> "Result":
        return cls(name, tuple(sorted((key, str(value)) for key, value in settings.items())))

    def __getitem__(self, setting: str) -> str:
        return dict(self.settings)[setting]


Quantity = Location | Value | LimitAt | Period
Claim = (
    Location
    | Absolute
    | Count
    | Continuity
    | Turning
    | LimitAt
    | Slant
    | Sign
    | Symmetry
    | Period
    | Extent
    | Value
    | AverageRate
    | Tangent
    | Expression
    | ParameterEffect
    | Transformed
    | Result
)
