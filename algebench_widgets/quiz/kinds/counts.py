"""How many of a feature there are."""

from collections.abc import Callable, Iterator
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import Count, Feature, OpenInterval
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.fairness import is_fair, is_fair_point
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds.locations import reveal_of
from algebench_widgets.quiz.question import Reveal
from algebench_widgets.quiz.subject import Subject, inside, is_known
from algebench_widgets.quiz.truth import sign_row
from algebench_widgets.quiz.writing.phrases import (
    NOUNS,
    at,
    inequality,
    listed,
    over,
    plural,
    spelt_for_sign,
    spelt_out,
)
from algebench_widgets.quiz.writing.places import round_spans

_MOST = 6
# The derivative whose changes of sign are counted.
_ORDERS = {"extremum": 1, "inflection": 2}
_HINTS = {
    "zero": "Where is the formula positive, where negative, and does it ever just touch zero?",
    "extremum": "How many times does the slope change sign?",
    "inflection": "How many times does the second derivative change sign?",
    "asymptote": "Where is the formula undefined, and what do its values do close by?",
}
_TOO_MANY = {
    "zero": (
        "A repeated solution counts once, and one that is not real or not in the domain does "
        "not count."
    ),
    "extremum": "A place counts only if the slope changes sign there and the curve is unbroken.",
    "inflection": "A place counts only if the bend changes there and the curve is unbroken.",
    "asymptote": "A place counts only if the values grow without bound beside it.",
}
_TOO_FEW = {
    "zero": "Count each place where the curve meets the axis, whether it crosses or only touches.",
    "extremum": "Count the maxima and the minima, sharp ones too.",
    "inflection": "Count each change of bend, in either direction.",
    "asymptote": "Look at each place where the formula is undefined, from both sides.",
}


def _is_debatable(subject: Subject, feature: Feature) -> bool:
    """Textbooks differ on extrema and inflections at jumps and along straight stretches."""
    order = _ORDERS.get(feature)
    is_straight = order and any(span.sign == 0 for span in sign_row(subject, order).spans)
    return bool(order and (is_straight or subject.points("jump")))


def _claims_about(feature: Feature) -> Callable[[Subject, Random], Iterator[Count]]:
    def claims(subject: Subject, chance: Random) -> Iterator[Count]:
        if feature == "asymptote" and not subject.features.singularities.points:
            return
        if _is_debatable(subject, feature):
            return
        for span in (OpenInterval(), OpenInterval(lo="0")):
            claim, bounds = Count(feature, span), subject.bounds(span)
            if (
                is_known(subject.listing(feature), *bounds)
                and subject.shows_all(subject.points(feature, *bounds))
                and is_fair(claim, subject)
            ):
                yield claim
                return
        for span in round_spans(subject, chance)[:12]:
            lo, hi = subject.bounds(span)
            margin = 0.02 * subject.width  # a point on the very edge would be a trap
            points = subject.points(feature, lo - margin, hi + margin)
            if len(points) > 1 and points == subject.points(feature, lo + margin, hi - margin):
                yield Count(feature, span)
                return

    return claims


def _explanation(
    subject: Subject, feature: Feature, places: list[Number], span: OpenInterval
) -> str:
    where = listed([at(subject, place) for place in places])
    is_bounded = span != OpenInterval()
    scope = f"For {inequality(subject, span)}, " if is_bounded else ""
    if not places and is_bounded:
        return f"There is none{over(subject, span)}."
    if subject.is_restricted and not is_bounded:
        is_bounded, scope = True, "In its domain, "
    if feature == "asymptote":
        return (
            f"{scope or 'Over the whole line, '}the values grow without bound only at {where}."
            if places
            else ("The values stay bounded wherever the formula breaks down, so there is none.")
        )
    if feature == "zero":
        equation = spelt_out(subject, 0)
        return (
            f"{scope}{equation} is zero only at {where}."
            if places
            else f"{equation} is zero nowhere in its domain."
        )
    derivative = spelt_for_sign(subject, _ORDERS[feature])
    lead = f"{scope}along" if is_bounded else "Along"
    changes = f"changes sign only at {where}" if places else "never changes sign"
    features = subject.features
    in_pieces = features.singularities.points or len(features.domain.intervals) > 1
    unbroken = f"{lead} an unbroken piece of the curve, " if in_pieces else scope
    return f"{unbroken}{derivative} {changes}."


def _write(subject: Subject, claim: Count, chance: Random) -> Draft | None:
    feature, bounds = claim.feature, subject.bounds(claim.within)
    points = subject.points(feature, *bounds)
    count = len(points)
    if count > _MOST:
        return None
    lookalikes = {
        "zero": "removable",
        "asymptote": "removable",
        "inflection": "infinite",
        "extremum": "infinite",
    }
    decoys = [
        p
        for p in subject.features.singularities.points
        if p.kind == lookalikes[feature]
        and inside(p.location.approx, *bounds)
        and is_fair_point(p, subject)
    ]

    def option(n: int) -> Option:
        text = f"${n}$" if n else "None"
        if decoys and n == count + len(decoys):
            decoy = f"the {NOUNS[decoys[0].kind]} at {at(subject, decoys[0].location.tidied)}"
            return Option(
                text,
                str(n),
                f"You may have counted {decoy}. {_TOO_MANY[feature]}",
                tells=facts.feature_at(decoys[0]),
                discreet=_TOO_MANY[feature],
            )
        feedback = (
            f"That is too many. {_TOO_MANY[feature]}"
            if n > count
            else f"That is too few. {_TOO_FEW[feature]}"
        )
        return Option(text, str(n), feedback if n != count else "")

    first = max(0, count - chance.randrange(4))
    reveals = [reveal_of(subject, point) for point in points]
    noun = "different real zeros" if feature == "zero" else plural(feature)
    gloss = " (local maxima and minima)" if feature == "extremum" else ""
    return Draft(
        f"How many {noun}{gloss} does ${subject.f}$ have{over(subject, claim.within)}?",
        option(count),
        map(option, range(first, first + 4)),
        _HINTS[feature],
        _explanation(subject, feature, [p.location.tidied for p in points], claim.within),
        reveal=Reveal(
            tuple(stretch for reveal in reveals for stretch in reveal.stretches),
            tuple(dot for reveal in reveals for dot in reveal.dots),
            tuple(wall for reveal in reveals for wall in reveal.walls),
        ),
        counts=True,
        tells=facts.feature_at(*points) | facts.formula_of(_ORDERS.get(feature, 0)),
    )


KINDS = (
    Kind("zero-count", _claims_about("zero"), _write, ("zeros",), 0.4),
    Kind("extremum-count", _claims_about("extremum"), _write, ("extrema",), 0.6),
    Kind("inflection-count", _claims_about("inflection"), _write, ("inflections",), 0.6),
    Kind(
        "asymptote-count",
        _claims_about("asymptote"),
        _write,
        ("singularities",),
        0.8,
        topics=("asymptotes",),
    ),
)
