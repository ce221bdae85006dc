"""Questions on a whole curve: its name, symmetry, tangents, measures and equilibria."""

from collections.abc import Iterator
from functools import partial
from random import Random

from algebench_widgets.cas import Number
from algebench_widgets.cas.plane.report import CurvePoints, Equilibrium, Measure, ShapeName
from algebench_widgets.formula import symbol_latex
from algebench_widgets.formula.plane import Implicit, Polar
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.plane import slopes
from algebench_widgets.quiz.plane.slopes import numeric_draft
from algebench_widgets.quiz.plane.subject import PlaneSubject
from algebench_widgets.quiz.question import Dot, Reveal
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.constructions import one_of, word_options
from algebench_widgets.quiz.writing.numbers import Mistake, numeric_options
from algebench_widgets.wording.plane.numbers import listed, pair
from algebench_widgets.wording.plane.sections import mirror_name
from algebench_widgets.wording.plane.story import SHAPES

# How each is told from its equation.
_CONICS: dict[ShapeName, str] = {
    "circle": "A circle keeps one distance from its centre: its two squares have equal weights.",
    "ellipse": "An ellipse is a stretched circle: bounded, and wider one way than the other.",
    "parabola": "A parabola’s terms of degree two make a single square.",
    "hyperbola": "A hyperbola’s terms of degree two make a difference of two squares.",
}
_POLAR: dict[ShapeName, str] = {
    "cardioid": r"A cardioid is $r = a + b\cos\theta$, perhaps turned, with $|a| = |b|$.",
    "looped_limacon": r"An inner loop comes from $r = a + b\cos\theta$ with $0 < |a| < |b|$.",
    "rose": r"A rose is $r = a\cos n\theta$, perhaps turned, with $n \ge 2$.",
    "circle": r"A circle comes from a constant $r$, or from $r = a\cos\theta + b\sin\theta$.",
    "lemniscate": r"A lemniscate is $r^2 = a\cos 2\theta$, perhaps turned.",
    "spiral": r"On such a spiral, $r$ changes steadily with $\theta$.",
}
_SWAPS = {
    "x_axis": "${y}$ with $-{y}$",
    "y_axis": "${x}$ with $-{x}$",
    "origin": "${x}$ with $-{x}$ and ${y}$ with $-{y}$",
    "diagonal": "${x}$ and ${y}$ with each other",
}
_STABILITY = {
    "stable": ("Stable", "At a stable one, every solution close by moves towards it."),
    "unstable": ("Unstable", "At an unstable one, every solution close by moves away from it."),
    "semistable": ("Semistable", "At a semistable one, the rate has one sign on both sides."),
}


def _names(subject: PlaneSubject) -> dict[ShapeName, str]:
    return _POLAR if isinstance(subject.curve, Polar) else _CONICS


def _true_shape(_claim: Result | None, subject: PlaneSubject) -> Truth | None:
    name = subject.features.shape and subject.features.shape.name
    return one_of(name, _names(subject)) if name in _names(subject) else None


def _shape_claims(subject: PlaneSubject, _chance: Random) -> Iterator[Result]:
    if _true_shape(None, subject):
        yield subject.claim("shape")


def _write_shape(subject: PlaneSubject, _claim: Result, _chance: Random) -> Draft | None:
    name, tells = subject.features.shape and subject.features.shape.name, _names(subject)
    assert name
    # A circle is an ellipse too, and a parametric curve has no terms of degree two.
    is_fair = {"ellipse": name != "circle"}
    options = {str(n): (SHAPES[n], why) for n, why in tells.items() if is_fair.get(n, True)}
    hint = "Look for a standard form." if tells is _CONICS else "Follow $r$ through one turn."
    return Draft("What is this curve?", *word_options(name, options), hint, tells[name])


def _mirror_claims(subject: PlaneSubject, chance: Random) -> Iterator[Result]:
    found = subject.features.symmetry
    if found and found.status == "resolved":
        mirrors = [*found.holds, *found.fails]
        yield from (subject.claim("mirror", about=m) for m in chance.sample(mirrors, 2))


def _true_mirror(claim: Result, subject: PlaneSubject) -> Truth | None:
    found = subject.features.symmetry
    return one_of("yes" if found and claim["about"] in found.holds else "no", ("yes", "no"))


def _write_mirror(subject: PlaneSubject, claim: Result, _chance: Random) -> Draft | None:
    found = subject.features.symmetry
    assert found
    mirror = next(each for each in (*found.holds, *found.fails) if each == claim["about"])
    swap = _SWAPS[mirror].format(x=subject.x, y=subject.y)
    holds, hint = mirror in found.holds, f"Replace {swap}, and compare the two equations."
    return Draft(
        f"Is the curve symmetric about {mirror_name(mirror, subject.curve.axes)}?",
        *word_options("yes" if holds else "no", {"yes": ("Yes", hint), "no": ("No", hint)}),
        hint,
        f"Replacing {swap} gives {'the same' if holds else 'another'} curve.",
        fewest_distractors=1,
        order=("yes", "no"),
    )


def _tangents(claim: Result, subject: PlaneSubject) -> CurvePoints | None:
    """Where there is a cusp or a crossing, books differ on what to count."""
    found, singular = getattr(subject.features, claim.name), subject.features.singular_points
    is_plain = singular and singular.status == "resolved" and not singular.points
    is_few = found and found.status == "resolved" and not found.lines and len(found.points) <= 6
    return found if is_plain and is_few else None


def _count_claims(subject: PlaneSubject, chance: Random) -> Iterator[Result]:
    for way in chance.sample(("horizontal", "vertical"), 2):
        if _tangents(claim := subject.claim(f"{way}_tangents"), subject):
            yield claim


def _true_count(claim: Result, subject: PlaneSubject) -> Truth | None:
    found = _tangents(claim, subject)
    return Truth((Number.exactly(len(found.points)),)) if found else None


def _write_count(subject: PlaneSubject, claim: Result, _chance: Random) -> Draft | None:
    found, way = _tangents(claim, subject), claim.name.partition("_")[0]
    assert found
    count, part = len(found.points), "numerator" if way == "horizontal" else "denominator"
    wrong = [
        Mistake(Number.exactly(n), f"There are {'more' if n < count else 'fewer'} than that.")
        for n in (count - 1, count + 1, count + 2, count - 2, count + 3)
        if n >= 0
    ]
    places = listed([f"${pair(point)}$" for point in found.points])
    return Draft(
        f"At how many points is the tangent {way}?",
        *numeric_options(Number.exactly(count), wrong),
        f"Write the slope as a fraction, and find where on the curve only its {part} is $0$.",
        f"It is {way} at {places}." if count else f"It is {way} nowhere.",
        reveal=Reveal(dots=tuple(Dot(p.x.approx, p.y.approx) for p in found.points)),
        counts=True,
    )


def _intercept_claims(subject: PlaneSubject, chance: Random) -> Iterator[Result]:
    for axis in chance.sample("xy", 2) if isinstance(subject.curve, Implicit) else ():
        found: CurvePoints = getattr(subject.features, f"{axis}_intercepts")
        if found.status == "resolved" and not found.lines and len(found.points) > 1:
            yield subject.claim("intercept", axis=axis)


def _last_intercept(claim: Result, subject: PlaneSubject) -> Number:
    points = getattr(subject.features, f"{claim['axis']}_intercepts").points
    return max((getattr(point, claim["axis"]) for point in points), key=lambda at: at.approx)  # type: ignore[no-any-return]


def _write_intercept(subject: PlaneSubject, claim: Result, chance: Random) -> Draft | None:
    key, is_x = _last_intercept(claim, subject), claim["axis"] == "x"
    own, other = (subject.x, subject.y)[:: 1 if is_x else -1]
    return numeric_draft(
        f"What is the largest ${own}$ at which the curve meets the ${own}$-axis?",
        key,
        [Mistake(key * key, "That is its square.")],
        f"On that axis, ${other} = 0$.",
        f"With ${other} = 0$, the largest solution is ${own} = {key.shown}$.",
        chance,
        (Dot(key.approx, 0) if is_x else Dot(0, key.approx),),
    )


def _measure_claims(name: str, subject: PlaneSubject, _chance: Random) -> Iterator[Result]:
    found: Measure | None = getattr(subject.features, name)
    course, swept = subject.features.course, subject.features.area_integral
    if found and found.value and found.value.approx and course and not course.retraces:
        # The usual integral must give it, with no loop counted twice or cancelled.
        is_usual = (
            swept and swept.value and abs(abs(swept.value.approx / found.value.approx) - 1) < 1e-9
        )
        if name == "length" or (is_usual and course.is_closed):
            yield subject.claim(name)


def _write_measure(subject: PlaneSubject, claim: Result, chance: Random) -> Draft | None:
    key, course = getattr(subject.features, claim.name).value, subject.features.course
    if course is None or course.over is None:
        return None
    t, is_polar = symbol_latex(subject.variable), isinstance(subject.curve, Polar)
    integral = rf"\int_{{{course.over[0].shown}}}^{{{course.over[1].shown}}}"
    if claim.name == "length":
        squares = "r^2 + (r')^2" if is_polar else "(x')^2 + (y')^2"
        formula, hint = rf"{integral} \sqrt{{{squares}}}\,d{t}", "Integrate the speed."
        lo, hi = (end.shown for end in course.over)
        prompt = f"How long is the curve from ${t} = {lo}$ to ${hi}$?"
    else:
        formula = rf"\frac{{1}}{{2}}{integral} r^2\,d{t}"
        formula = formula if is_polar else rf"\left|{integral} y\,x'\,d{t}\right|"
        prompt, hint = "What area does the curve enclose?", "Go round the curve exactly once."
    return numeric_draft(prompt, key, [], hint, f"It is ${formula} = {key.shown}$.", chance)


def _levels(subject: PlaneSubject) -> dict[str, Equilibrium]:
    found = subject.features.equilibria
    return (
        {level.value.spelling: level for level in found.levels if level.value.form} if found else {}
    )


def _stability_claims(subject: PlaneSubject, chance: Random) -> Iterator[Result]:
    levels = list(_levels(subject))
    for level in chance.sample(levels, min(3, len(levels))):
        yield subject.claim("stability", of=level)


def _write_stability(subject: PlaneSubject, claim: Result, _chance: Random) -> Draft | None:
    level = _levels(subject)[claim["of"]]
    return Draft(
        f"What sort of equilibrium is ${subject.y} = {level.value.shown}$?",
        *word_options(level.stability, _STABILITY),
        "Find the sign of the rate just below it, and just above it.",
        f"It is {level.stability}. {_STABILITY[level.stability][1]}",
        order=tuple(_STABILITY),
    )


_kind = partial(Kind, about=PlaneSubject)
KINDS = (
    *slopes.KINDS,
    _kind("curve-shape", _shape_claims, _write_shape, wait=-2, truth=_true_shape),
    _kind("curve-symmetry", _mirror_claims, _write_mirror, wait=0.5, truth=_true_mirror),
    _kind("curve-tangents", _count_claims, _write_count, wait=0.4, truth=_true_count),
    _kind(
        "curve-intercept",
        _intercept_claims,
        _write_intercept,
        truth=lambda claim, subject: Truth((_last_intercept(claim, subject),)),
    ),
    *(
        _kind(
            f"curve-{name}",
            partial(_measure_claims, name),
            _write_measure,
            wait=1,
            truth=lambda claim, subject: Truth((getattr(subject.features, claim.name).value,)),
        )
        for name in ("area", "length")
    ),
    _kind(
        "stability",
        _stability_claims,
        _write_stability,
        truth=lambda claim, subject: one_of(_levels(subject)[claim["of"]].stability, _STABILITY),
    ),
)
