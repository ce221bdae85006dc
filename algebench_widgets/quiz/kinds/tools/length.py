"""Is a polyline longer or shorter than its arc, and which integral gives the arc's length?"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from algebench_widgets.cas.queries.length import Length, LengthQuery
from algebench_widgets.figure.layers import INDEX, CurveLayer, LineLayer, Style
from algebench_widgets.figure.programs import program, put
from algebench_widgets.formula import Node, apply
from algebench_widgets.formula.build import ONE, TWO
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.kind import ANSWERED
from algebench_widgets.quiz.question import Question
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.writing.constructions import (
    Settings,
    found,
    one_of,
    tool_kind,
    word_options,
)
from algebench_widgets.quiz.writing.regions import (
    Bounds,
    integral_option,
    number_in,
    unbroken_spans,
    value_of,
)

_SIDES = {
    "shorter": ("Shorter, whichever way the curve bends", "Every arc here is straight."),
    "longer": ("Longer, as it has corners", "Each chord cuts across a bend of the curve."),
    "depends": ("Shorter only where the curve is concave down", "Turn the page upside down."),
    "equal": ("Exactly as long", "That needs every arc to be straight."),
}
# A smaller shortfall may be rounding.
_CERTAIN = 1e-9


def _settings(subject: Subject, chance: Random) -> Iterator[Settings]:
    return ({"on": on, "n": chance.randint(2, 4)} for on in unbroken_spans(subject, chance))


def _length(subject: Subject, claim: Result) -> Length | None:
    bounds, count = Bounds(subject, claim), int(dict(claim.settings).get("n", 1))
    answer = found(LengthQuery(*bounds.given, count)) if bounds.are_fair else None
    return answer if answer and answer.length.value and not answer.jump else None


def _side(answer: Length | None) -> str | None:
    if not (answer and answer.length.value and answer.polyline.value):
        return None
    is_short = answer.polyline.value.approx < answer.length.value.approx * (1 - _CERTAIN)
    return "shorter" if is_short else None


def _write_estimate(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer, bounds = _length(subject, claim), Bounds(subject, claim)
    if (side := _side(answer)) is None:
        return None
    return Draft(
        f"The graph of ${subject.f}$ on {bounds.interval} is replaced by a polyline through "
        f"{int(claim['n']) + 1} of its points, ends included. How does its length compare?",
        *word_options(side, _SIDES),
        "Compare one chord with the arc that it cuts off.",
        "A chord is the shortest way between its ends, so the polyline closes in from below.",
        reveal=bounds.reveal(),
    )


def _write_integral(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    bounds, slope = Bounds(subject, claim), subject.written(1)
    if slope is None or _length(subject, claim) is None:
        return None

    def root(part: Node) -> Node:
        return apply("sqrt", apply("add", ONE, part))

    square = apply("pow", slope, TWO)
    if (key := integral_option(bounds, root(square))) is None:
        return None
    wrong = (
        (root(apply("pow", subject.body, TWO)), "That has the height where the slope should be."),
        (apply("add", ONE, square), "Pythagoras needs a square root."),
        (root(slope), "The slope has to be squared."),
        (subject.body, "That is the signed area under the curve."),
    )
    x = subject.x
    return Draft(
        f"Which integral gives the length of the graph of ${subject.f}$ on {bounds.interval}?",
        key,
        filter(None, (integral_option(bounds, *each) for each in wrong)),
        "Over a short run, the curve is nearly the hypotenuse of a right triangle.",
        rf"A run of $d{x}$ has a rise of ${subject.primed(1)}({x}) \, d{x}$, so its hypotenuse is "
        rf"$\sqrt{{1 + {subject.primed(1)}({x})^2}} \, d{x}$.",
        reveal=bounds.reveal(),
        tells=facts.formula_of(1),
    )


def _chords(question: Question, curve: CurveLayer) -> Iterator[LineLayer]:
    a, b, n = (number_in(question, name) for name in ("lo", "hi", "n"))
    xs = [program("a + (b - a) (i + k)/n", a=a, b=b, n=n, i=INDEX, k=k) for k in (0, 1)]
    left, right = ((x, put(curve.y, {curve.variable: x})) for x in xs)
    yield LineLayer(*left, to=right, style=Style(1), repeat=n, when=ANSWERED)


KINDS = (
    tool_kind(
        "length-estimate",
        "length",
        lambda subject, chance: islice(_settings(subject, chance), 1),
        lambda claim, subject: one_of(_side(_length(subject, claim)), _SIDES),
        _write_estimate,
        reads=("on", "n"),
        layers=_chords,
    ),
    tool_kind(
        "length-integral",
        "length",
        _settings,
        value_of(_length, "length"),
        _write_integral,
        reads=("on",),
        wait=0.4,
    ),
)
