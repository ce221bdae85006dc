"""Where a shift or a stretch takes a feature."""

from collections.abc import Callable, Iterator
from random import Random

from algebench_widgets.formula import drawable
from algebench_widgets.quiz.amount import Amount, round_step
from algebench_widgets.quiz.changes import only_amount, transformed_tree, truth_of
from algebench_widgets.quiz.claims import (
    Limit,
    Location,
    Period,
    Quantity,
    Transform,
    Transformed,
    Value,
)
from algebench_widgets.quiz.draft import Draft, Kind
from algebench_widgets.quiz.framing import including
from algebench_widgets.quiz.kinds.numbers import Guess, numeric_options, typed_or_chosen
from algebench_widgets.quiz.kinds.places import easy_places
from algebench_widgets.quiz.kinds.quantities import place_of, quantities
from algebench_widgets.quiz.question import Companion, Dot, Reveal
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.wording import a, applied, approaching, at

_MOST_OF_A_KIND = 10
Moves = Callable[[Subject, bool, Random], list[Transform]]


def _is_horizontal(quantity: Quantity) -> bool:
    return isinstance(quantity, Period) or (
        isinstance(quantity, Location) and quantity.coordinate == "x"
    )


def _shifts(subject: Subject, horizontal: bool, chance: Random) -> list[Transform]:
    def step(size: float) -> str:
        unit = 1 if 3 <= size <= 25 else round_step(size / 12)
        return Amount.exactly(float(unit * chance.choice((-3, -2, -1, 1, 2, 3)))).text

    lo, hi = subject.frame.y_range
    right, up = step(subject.width), step(hi - lo)
    return [Transform(right=right) if horizontal else Transform(up=up), Transform(right, up)]


def _stretches(subject: Subject, horizontal: bool, chance: Random) -> list[Transform]:
    factor, other = chance.choice(("2", "3", "1/2", "-2")), chance.choice(("2", "3"))
    alone = Transform(squeeze=factor) if horizontal else Transform(stretch=factor)
    both = (
        Transform(stretch=other, squeeze=factor.lstrip("-"))
        if horizontal
        else Transform(stretch=factor, squeeze=other)
    )
    return [alone, both]


def _claims_by(moves: Moves) -> Callable[[Subject, Random], Iterator[Transformed]]:
    def claims(subject: Subject, chance: Random) -> Iterator[Transformed]:
        found = [q for q, _ in quantities(subject, chance) if not isinstance(q, Value)]
        if len(found) < 3:  # a featureless curve still has points
            found += [Value(place.text) for place in easy_places(subject, chance)[:3]]
        plans = [(quantity, moves(subject, _is_horizontal(quantity), chance)) for quantity in found]
        every = [
            _aimed(subject, moves[turn], quantity) for turn in (0, 1) for quantity, moves in plans
        ]
        return iter(every[:_MOST_OF_A_KIND])

    return claims


def _aimed(subject: Subject, transform: Transform, quantity: Quantity) -> Transformed:
    """For a point of f, ask for the height at the place to which the transform takes it."""
    if isinstance(quantity, Value):
        image = subject.amount(quantity.at) / subject.amount(transform.squeeze) + subject.amount(
            transform.right
        )
        quantity = Value(image.text)
    return Transformed(transform, quantity)


def _formula(subject: Subject, transform: Transform) -> str:
    def signed(amount: Amount) -> str:
        return (
            f" {'-' if amount.approx < 0 else '+'} {amount.latex.lstrip('-')}"
            if amount.approx
            else ""
        )

    def times(text: str) -> str:
        return "" if text == "1" else r"\tfrac{1}{2}" if text == "1/2" else text

    inner = times(transform.squeeze) + " " + subject.x + signed(-subject.amount(transform.right))
    return f"{subject.y} = {times(transform.stretch)} {subject.f}({inner.strip()}){signed(subject.amount(transform.up))}".replace(
        "  ", " "
    )


def _guesses(
    before: Amount, shift: Amount, factor: Amount, other: Amount, horizontal: bool
) -> list[Guess]:
    """`shift` and `factor` act on this coordinate; `other` is the number that acts on the other."""
    unmoved = Guess(before, "That is the value before the change.")
    inside, outside = "A change inside the brackets", "A change outside the brackets"
    crossed = (
        f"{outside} moves the graph up or down, not sideways."
        if horizontal
        else f"{inside} moves the graph sideways, and leaves its heights alone."
    )
    if shift.approx:
        wrong_way = (
            f"{inside} works backwards: subtracting moves the graph right."
            if horizontal
            else f"{outside} works as it reads: adding moves the graph up."
        )
        return [
            Guess(before - shift, wrong_way),
            Guess(before + other, crossed),
            unmoved,
            Guess(before * shift, "A shift adds to a coordinate. It does not multiply it."),
            Guess(shift, "That is the size of the shift. Add it to where the point began."),
        ]
    scaled = before * factor if horizontal else before / factor
    backwards = (
        f"{inside} works backwards: the coordinate is divided by the factor."
        if horizontal
        else f"{outside} works as it reads: heights are multiplied by the factor."
    )
    return [
        Guess(scaled, backwards),
        unmoved,
        Guess(before * other, crossed),
        Guess(before + factor, "A stretch scales a coordinate. It does not add to it."),
    ]


def _write(subject: Subject, claim: Transformed, chance: Random) -> Draft | None:
    quantity, transform, truth = claim.quantity, claim.transform, truth_of(claim, subject)
    right, up, stretch, squeeze = map(
        subject.amount, (transform.right, transform.up, transform.stretch, transform.squeeze)
    )
    source = (
        Value((squeeze * (subject.amount(quantity.at) - right)).text)
        if isinstance(quantity, Value)
        else quantity
    )
    before, horizontal = only_amount(source, subject), _is_horizontal(quantity)
    if (
        truth is None
        or before is None
        or (isinstance(quantity, Period) and right.approx and not up.approx)
    ):
        return None
    after = truth.amounts[0]
    if before.is_symbolic or not before.form:
        before, after = subject.in_figures(before), subject.in_figures(after)
    if not (before.form and after.form):
        before, after = before.rounded(), after.rounded()
    if after.approx == before.approx:
        return None
    f, x, graph = subject.f, subject.x, _formula(subject, transform)
    match source:
        case Location(feature, "x"):
            prompt = f"${f}$ has {a(feature)} at {at(subject, before)}. Where does it lie on the graph of ${graph}$?"
        case Location(feature):
            prompt = f"${f}$ has {a(feature)} of height ${before.latex}$. What is the height of the matching point of ${graph}$?"
        case Limit(toward):
            prompt = f"${f}({x})$ tends to ${before.latex}$ as {approaching(subject, toward)}. What does ${graph}$ tend to?"
        case Value(place) if isinstance(quantity, Value):
            prompt = f"Given that ${before.equation(applied(subject, subject.amount(place)))}$, what is the height of ${graph}$ at {at(subject, subject.amount(quantity.at))}?"
        case _:
            prompt = f"${f}$ has period ${before.latex}$. What is the period of ${graph}$?"

    shift, factor = (right, squeeze) if horizontal else (up, stretch)
    other = (up if horizontal else right) if shift.approx else (stretch if horizontal else squeeze)
    guesses = _guesses(before, shift, factor, other, horizontal)
    if (
        isinstance(quantity, Location) and horizontal
    ):  # another point of the same kind may land there
        images = [
            p.location.approx / squeeze.approx + right.approx
            for p in subject.points(quantity.feature)
        ]
        guesses = [
            g
            for g in guesses
            if all(abs(g.amount.approx - image) > 1e-3 * subject.width for image in images)
        ]
    key, slips = numeric_options(
        after, guesses, x if horizontal and not isinstance(quantity, Period) else ""
    )
    if shift.approx:
        ways = ("left", "right") if horizontal else ("down", "up")
        act = f"moves {ways[shift.approx > 0]} by ${shift.latex.lstrip('-')}$"
    else:
        act = (
            f"has its ${x}$-coordinates divided by ${factor.latex}$"
            if horizontal
            else f"has its heights multiplied by ${factor.latex}$"
        )

    old = place_of(subject, source)
    lo, hi = subject.frame.x_range
    stretch_shown = (lo, hi) if old is None else subject.stretch_around(old)
    if isinstance(source, Limit):
        stretch_shown = (
            (hi - 0.3 * (hi - lo), hi) if source.toward == "inf" else (lo, lo + 0.3 * (hi - lo))
        )
    image = (
        sorted(end / squeeze.approx + right.approx for end in stretch_shown)
        if old is not None
        else stretch_shown
    )
    dots = []
    if old is not None and abs(y := subject.height(old)) < 1e300 and not subject.break_at(old):
        dots = [
            Dot(old, y, hollow=True),
            Dot(old / squeeze.approx + right.approx, stretch.approx * y + up.approx),
        ]
    companion = Companion(
        drawable(transformed_tree(transform, subject), subject.variable),
        graph,
        (image[0], image[1]),
    )
    return Draft(
        prompt,
        key,
        slips,
        "Is the change inside the brackets or outside them, and which coordinate does that affect?",
        f"The graph {act}, so ${before.latex}$ becomes ${after.latex}$.",
        typed_or_chosen(after, chance, 0.4),
        Reveal((stretch_shown,), tuple(dots), companion=companion),
        later_frame=including(
            subject.frame, image, [dot.y for dot in dots] or [after.approx] * (not horizontal)
        ),
    )


KINDS = (
    Kind("shift", _claims_by(_shifts), _write, (), 1.3),
    Kind("stretch", _claims_by(_stretches), _write, (), 1.3),
)
