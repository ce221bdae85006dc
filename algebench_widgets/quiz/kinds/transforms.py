"""Where a shift or a stretch takes a feature."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.formula import drawable
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.changes import only_amount, transformed_tree, truth_of
from algebench_widgets.quiz.claims import (
    Expression,
    LimitAt,
    Location,
    Period,
    Quantity,
    Transform,
    Transformed,
    Value,
)
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.framing import including
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.question import Dot, Reveal, SecondCurve
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.writing.numbers import Mistake, numeric_options, typed_or_chosen
from algebench_widgets.quiz.writing.phrases import NOUNS, a, applied, approaching, at, listed
from algebench_widgets.quiz.writing.places import easy_places
from algebench_widgets.quiz.writing.quantities import place_of, quantities
from algebench_widgets.quiz.writing.transforms import (
    HINT,
    INSIDE,
    OUTSIDE,
    a_shift,
    described_moves,
    graph_latex,
)

_MOST_OF_A_KIND = 10

# For a quantity along x (True) or along y: a plain move, and one with a second part to ignore.
Moves = Callable[[Subject, bool, Random], tuple[Transform, Transform]]


@dataclass(frozen=True)
class _Numbers:
    right: Number
    up: Number
    stretch: Number
    squeeze: Number

    @classmethod
    def of(cls, transform: Transform, subject: Subject) -> "_Numbers":
        texts = (transform.right, transform.up, transform.stretch, transform.squeeze)
        return cls(*map(subject.amount, texts))

    def image(self, x: float) -> float:
        return x / self.squeeze.approx + self.right.approx


def _is_horizontal(quantity: Quantity) -> bool:
    is_place = isinstance(quantity, Location) and quantity.coordinate == "x"
    return is_place or isinstance(quantity, Period)


def _shifts(subject: Subject, horizontal: bool, chance: Random) -> tuple[Transform, Transform]:
    lo, hi = subject.frame.y_range
    right, up = a_shift(subject.width, chance), a_shift(hi - lo, chance)
    plain = Transform(right=right) if horizontal else Transform(up=up)
    return plain, Transform(a_shift(subject.width, chance), a_shift(hi - lo, chance))


def _stretches(subject: Subject, horizontal: bool, chance: Random) -> tuple[Transform, Transform]:
    factor, (one, other) = chance.choice(("2", "3", "1/2", "-2")), chance.sample(("2", "3", "4"), 2)
    plain = Transform(squeeze=factor) if horizontal else Transform(stretch=factor)
    return plain, Transform(stretch=one, squeeze=other)


def _claims_by(moves: Moves) -> Callable[[Subject, Random], Iterator[Transformed]]:
    def claims(subject: Subject, chance: Random) -> Iterator[Transformed]:
        found: list[Quantity] = [
            q for q, _ in quantities(subject, chance) if not isinstance(q, Value)
        ]
        if len(found) < 3:  # a featureless curve still has points
            found += [Value(place.spelling) for place in easy_places(subject, chance)[:3]]
        plans = [(turn, quantity) for turn in (0, 1) for quantity in found]
        for turn, quantity in plans[:_MOST_OF_A_KIND]:
            transform = moves(subject, _is_horizontal(quantity), chance)[turn]
            if isinstance(quantity, Value):  # ask at the place to which the point is taken
                by = _Numbers.of(transform, subject)
                quantity = Value((subject.amount(quantity.at) / by.squeeze + by.right).spelling)
            yield Transformed(transform, quantity)

    return claims


def _mistakes(before: Number, by: _Numbers, horizontal: bool) -> Iterator[Mistake]:
    shift, factor = (by.right, by.squeeze) if horizontal else (by.up, by.stretch)
    cross_shift, cross_factor = (by.up, by.stretch) if horizontal else (by.right, by.squeeze)
    if horizontal:
        crossed = f"{OUTSIDE} acts on heights, and moves nothing sideways."
        shifting = f"{INSIDE} works backwards: subtracting moves the graph right, and adding left."
        scaling = f"{INSIDE} works backwards: the coordinate is divided by the factor."
    else:
        crossed = f"{INSIDE} acts sideways, and leaves the heights alone."
        shifting = f"{OUTSIDE} works as it reads: adding moves the graph up, and subtracting down."
        scaling = f"{OUTSIDE} works as it reads: heights are multiplied by the factor."
    if shift.approx:
        yield Mistake(before - shift, shifting)
    else:
        yield Mistake(before * factor if horizontal else before / factor, scaling)
    if cross_shift.approx or cross_factor.approx != 1:
        yield Mistake(before * cross_factor + cross_shift, crossed)
    yield Mistake(before, "That is the value before the change.")
    if shift.approx:
        yield Mistake(shift, "That is the shift alone. Add it to where the point began.")
        yield Mistake(before * shift, "A shift adds to a coordinate. It does not multiply it.")
    else:
        yield Mistake(before + factor, "A stretch scales a coordinate. It does not add to it.")


def _prompt(subject: Subject, claim: Transformed, source: Quantity, before: Number) -> str:
    f, graph = subject.f, f"${graph_latex(subject, claim.transform)}$"
    about = "" if before.form else "about "
    match source, claim.quantity:
        case Location(feature, "x"), _:
            return (
                f"${f}$ has {a(feature)} at {at(subject, before)}. "
                f"At what value of ${subject.x}$ is the matching {NOUNS[feature]} of {graph}?"
            )
        case Location(feature), _:
            return (
                f"${f}$ has {a(feature)} of height {about}${before.shown}$. "
                f"How high is the matching point of {graph}?"
            )
        case LimitAt(toward), _:
            return (
                f"${f}({subject.x})$ tends to {about}${before.shown}$ as "
                f"{approaching(subject, toward)}. What does {graph} tend to?"
            )
        case Value(old), Value(new):
            known = before.equation(applied(subject, subject.amount(old)))
            return (
                f"Given that ${known}$, how high is {graph} at {at(subject, subject.amount(new))}?"
            )
    return f"${f}$ has period {about}${before.shown}$. What is the period of {graph}?"


def _reveal(
    subject: Subject, claim: Transformed, source: Quantity, by: _Numbers, after: Number
) -> Reveal:
    """The feature, and its image on a piece of the new graph."""
    (lo, hi), old, dots = subject.frame.x_range, place_of(subject, source), []
    if old is not None:
        stretch = subject.stretch_around(old)
        start, end = sorted(map(by.image, stretch))
        if abs(y := subject.height(old)) < 1e300 and not subject.break_at(old):
            dots = [
                Dot(old, y, "former"),
                Dot(by.image(old), by.stretch.approx * y + by.up.approx),
            ]
    elif isinstance(source, LimitAt):
        reach = 0.3 * (hi - lo)
        stretch = start, end = (hi - reach, hi) if source.toward == "inf" else (lo, lo + reach)
    else:
        stretch = start, end = lo, hi
    heights = [after.approx] if isinstance(source, LimitAt) else [dot.y for dot in dots]
    curve = drawable(transformed_tree(claim.transform, subject), subject.variable)
    return Reveal(
        (stretch,),
        tuple(dots),
        companion=SecondCurve(curve, graph_latex(subject, claim.transform), (start, end)),
        frame=including(subject.frame, (start, end), heights),
    )


def _write(subject: Subject, claim: Transformed, chance: Random) -> Draft | None:
    source, by = claim.quantity, _Numbers.of(claim.transform, subject)
    if isinstance(source, Expression):
        return None
    if isinstance(source, Value):
        source = Value((by.squeeze * (subject.amount(source.at) - by.right)).spelling)
    before, truth = only_amount(source, subject), truth_of(claim, subject)
    if truth is None or before is None:
        return None
    before, after = subject.in_figures(before), subject.in_figures(truth.amounts[0])
    if not (before.form and after.form):
        before, after = before.rounded(), after.rounded()
    if abs(after.approx - before.approx) <= 0.03 * abs(before.approx):
        return None

    horizontal = _is_horizontal(source)
    is_place = isinstance(source, Location) and horizontal
    # Another feature of the same kind may land on a wrong option, and make it look right.
    others = subject.points(source.feature) if isinstance(source, Location) and horizontal else []
    images = [by.image(point.location.approx) for point in others]
    mistakes = (
        mistake
        for mistake in _mistakes(before, by, horizontal)
        if all(abs(mistake.amount.approx - image) > 1e-3 * subject.width for image in images)
        and (not is_place or subject.makes_sense(mistake.amount.approx))
    )
    key, distractors = numeric_options(after, mistakes, subject.x if is_place else "")
    what = "position" if is_place else "period" if horizontal else "height"
    return Draft(
        _prompt(subject, claim, source, before),
        key,
        distractors,
        HINT,
        f"The graph is {listed(described_moves(subject, claim.transform))}, "
        f"so the {what} ${before.shown}$ becomes ${after.shown}$.",
        typed_or_chosen(after, chance, 0.4),
        _reveal(subject, claim, source, by, after),
        tells=facts.asked_by(source, subject),
    )


_TAUGHT = ("extrema", "zeros", "singularities", "inflections", "limits_at_infinity")
KINDS = (
    Kind("shift", _claims_by(_shifts), _write, _TAUGHT, 1.3, derived=True),
    Kind("stretch", _claims_by(_stretches), _write, _TAUGHT, 1.3, derived=True),
)
