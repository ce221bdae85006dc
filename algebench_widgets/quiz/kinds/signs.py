"""Sign, rise and bend over an interval, and what lies at a flat place."""

from collections.abc import Callable, Iterator
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claims import Feature, Order, Sign, Turning
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.question import Dot, Reveal
from algebench_widgets.quiz.subject import Subject, inside, same_place
from algebench_widgets.quiz.truth import interval_of, sign_row, value_at
from algebench_widgets.quiz.writing.phrases import applied, at, over, spelt_for_sign
from algebench_widgets.quiz.writing.places import round_spans
from algebench_widgets.quiz.writing.reasons import why_turning

_PATTERNS = ("positive", "negative", "positive-negative", "negative-positive")
_STATES = (
    {"positive": "positive", "negative": "negative"},
    {"positive": "rising", "negative": "falling"},
    {"positive": "concave up", "negative": "concave down"},
)
# What lies where f, f′ or f″ changes sign.
_CHANGES: tuple[Feature, ...] = ("zero", "extremum", "inflection")
_ASKS = (
    "What is the sign of ${f}({x})${over}?",
    "Is ${f}$ rising or falling{over}?",
    "Which way does the graph of ${f}$ bend{over}?",
)
_HINTS = (
    "Where could the formula change sign, and what does one test value show?",
    "Which derivative tells you whether a curve climbs, and where could it change sign?",
    "Which derivative tells you the way that a curve bends, and where could it change sign?",
)


def _changes(subject: Subject, order: int, lo: float, hi: float) -> list[Number]:
    ends = (interval_of(span.interval).hi for span in sign_row(subject, order).spans)
    return [end for end in ends if end and inside(end.approx, lo, hi)]


def _claims_about(order: Order) -> Callable[[Subject, Random], Iterator[Sign]]:
    def claims(subject: Subject, chance: Random) -> Iterator[Sign]:
        """One interval for each pattern that the curve has: a second would teach nothing new."""
        seen = set()
        for span in round_spans(subject, chance)[:30]:
            lo, hi = subject.bounds(span)
            changes = [end.approx for end in _changes(subject, order, lo, hi)]
            if len(changes) > 1 or any(min(x - lo, hi - x) < 0.15 * (hi - lo) for x in changes):
                continue
            truth = truth_of(claim := Sign(order, span), subject)
            if truth and truth.words not in seen:
                seen.add(truth.words)
                yield claim

    return claims


def _phrase(order: int, pattern: str) -> str:
    states = [_STATES[order][sign] for sign in pattern.split("-")]
    return ", then ".join(states) if len(states) > 1 else f"{states[0]} throughout"


def _wrong_row(subject: Subject, claim: Sign, pattern: str) -> tuple[str, facts.Facts]:
    """Feedback, and what it tells, if the pattern is that of the row above or below."""
    mine = subject.primed(claim.order)
    for order in (0, 1, 2):
        other = (
            truth_of(Sign(order, claim.within), subject) if abs(order - claim.order) == 1 else None
        )
        if other and other.words[0] == pattern:
            return (
                f"That matches the sign of ${subject.primed(order)}$ there. "
                f"This question turns on the sign of ${mine}$.",
                facts.asked_by(Sign(order, claim.within), subject),
            )
    return "", facts.NOTHING


def _write_sign(subject: Subject, claim: Sign, chance: Random) -> Draft | None:
    truth, order = truth_of(claim, subject), claim.order
    if truth is None:
        return None
    true, (lo, hi), name = truth.words[0], subject.bounds(claim.within), subject.primed(order)
    changes = _changes(subject, order, lo, hi)

    def distractors() -> Iterator[Option]:
        for pattern in _PATTERNS:
            text = _phrase(order, pattern).capitalize()
            feedback, tells = _wrong_row(subject, claim, pattern)
            if "-" in pattern and not changes:
                plain = f"That needs ${name}$ to change sign inside the interval, and it does not."
            elif changes and "-" not in pattern:
                plain = (
                    f"That holds for only a part of the interval: ${name}$ changes sign inside it."
                )
            else:
                plain = f"That is the wrong way round: check the sign of ${name}$ at a test value."
            yield Option(text, pattern, feedback or plain, tells=tells, discreet=plain)

    first, *rest = true.split("-")
    if changes:
        signs = f"goes from {first} to {rest[0]} at {at(subject, changes[0])}"
    else:  # a derivative may touch zero without changing sign
        opposite = "negative" if first == "positive" else "positive"
        signs = (
            f"is never {opposite} on this interval" if order else f"stays {first} on this interval"
        )
    middle = Number(float(f"{(lo + hi) / 2:.2g}"))
    sample = Number(subject.height(middle.approx, order))
    has_example = not changes and lo < middle.approx < hi and 1e-9 < abs(sample.approx) < 1e300
    example = f" For instance, ${sample.equation(applied(subject, middle, order))}$." * has_example
    tells = facts.formula_of(order) | facts.feature_at(*subject.points(_CHANGES[order], lo, hi))
    meaning = f", so the curve is {_phrase(order, true)}" if order else ""
    return Draft(
        _ASKS[order].format(f=subject.f, x=subject.x, over=over(subject, claim.within)),
        Option(_phrase(order, true).capitalize(), true),
        distractors(),
        _HINTS[order],
        f"{spelt_for_sign(subject, order)} {signs}{meaning}.{example}",
        reveal=Reveal(((lo, hi),)),
        tells=tells | facts.value_at(middle, order) if has_example else tells,
    )


def _flat_places(subject: Subject, chance: Random) -> Iterator[Turning]:
    """One place of each sort with zero slope: a maximum, a minimum and an inflection."""
    points = [*subject.points("inflection"), *subject.points("extremum")]
    points = [p for p in points if subject.in_view(p.location.approx) and p.shape == "smooth"]
    chance.shuffle(points)
    seen = set()
    for point in points[:8]:
        place = point.location.tidied
        if place.form and point.kind not in seen:
            slope = value_at(subject, place, 1) if point.kind == "inflection" else None
            if point.kind != "inflection" or (slope and not slope.approx):
                seen.add(point.kind)
                yield Turning(place.spelling)


def _write_turning(subject: Subject, claim: Turning, chance: Random) -> Draft | None:
    place, truth, slope = subject.amount(claim.at), truth_of(claim, subject), subject.primed(1)
    if truth is None:
        return None
    options = [
        Option(
            "A local maximum",
            "maximum",
            f"At a maximum, ${slope}$ goes from positive to negative. Here it does not.",
        ),
        Option(
            "A local minimum",
            "minimum",
            f"At a minimum, ${slope}$ goes from negative to positive. Here it does not.",
        ),
        Option("Neither", "neither", f"That needs ${slope}$ to have the same sign on both sides."),
    ]
    key = next(
        Option(option.text, option.filler) for option in options if option.filler in truth.words
    )
    turn = next(
        (p for p in subject.points("extremum") if same_place(p.location.approx, place.approx)), None
    )
    pause = (
        f"{spelt_for_sign(subject, 1)} has the same sign on both sides, "
        "so the curve pauses and goes on the same way."
    )
    return Draft(
        f"The slope of ${subject.f}$ is zero at {at(subject, place)}. "
        "What does the curve have there?",
        key,
        options,
        "What is the sign of the slope just before that place, and just after it?",
        why_turning(subject, turn) if turn else pause,
        reveal=Reveal(
            (subject.stretch_around(place.approx),),
            (Dot(place.approx, subject.height(place.approx)),),
        ),
        tells=facts.formula_of(1) | facts.value_at(place, 1),
    )


KINDS = (
    Kind("sign", _claims_about(0), _write_sign, ("zeros", "sign"), 0.8),
    Kind(
        "rise",
        _claims_about(1),
        _write_sign,
        ("extrema", "monotonicity"),
        0.7,
        topics=("derivatives",),
    ),
    Kind(
        "concavity", _claims_about(2), _write_sign, ("inflections", "concavity"), 0.7, derived=True
    ),
    Kind("flat-place", _flat_places, _write_turning, ("extrema",), 0.5, topics=("derivatives",)),
)
