"""What the kinds on limits and derivatives share: their places, and how they show an answer."""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.errors import InputError
from algebench_widgets.formula import drawable
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import OpenInterval, Result, Sign
from algebench_widgets.quiz.draft import Option
from algebench_widgets.quiz.question import Dot, Reveal, SecondCurve
from algebench_widgets.quiz.subject import Subject, same_place
from algebench_widgets.quiz.truth import Truth, line_of, read_truth
from algebench_widgets.quiz.writing.constructions import Settings
from algebench_widgets.quiz.writing.numbers import Mistake, arithmetic_mistakes, numeric_options
from algebench_widgets.quiz.writing.places import easy_places, round_places, round_spans
from algebench_widgets.wording.phrase import Phrase
from algebench_widgets.wording.tools.writer import Notation, readable

_FEW = 2


def setting(subject: Subject, claim: Result, name: str) -> Number:
    """Raises InputError for one that a prompt could not state exactly."""
    amount = subject.amount(claim[name])
    if amount.form is None:
        raise InputError(f"{claim[name]} is too long to ask about.")
    return readable(amount)


def bounds(subject: Subject, claim: Result) -> tuple[Number, Number]:
    a, b = setting(subject, claim, "lo"), setting(subject, claim, "hi")
    return (a, b) if a.approx < b.approx else (b, a)


def closed(a: Number, b: Number) -> str:
    return rf"$\left[{a.shown},\ {b.shown}\right]$"


def plain_places(subject: Subject, chance: Random) -> list[Number]:
    """Easy numbers at which the curve is on the axes."""
    places = (x for x in easy_places(subject, chance) if not x.is_symbolic)
    return [x for x in places if subject.is_visible(subject.height(x.approx))]


def odd_places(subject: Subject) -> list[Number]:
    """The breaks in view, and the corners, cusps and upright tangents. Those nearest 0 first."""
    features = subject.features
    places = [point.location for point in features.singularities.points]
    places += [point.location for point in features.critical_points.points if not point.is_level]
    lo, hi = subject.x_range
    named = {x.approx: x for x in places if x.form and lo < x.approx < hi}
    return sorted(named.values(), key=lambda x: abs(x.approx))[:_FEW]


def is_odd(subject: Subject, place: Number) -> bool:
    return any(same_place(place.approx, x.approx) for x in odd_places(subject))


def giveaways(subject: Subject, claim: Result, odd: Number | None) -> facts.Facts:
    """For a claim that turns on an odd place: anything said of that place would answer it."""
    own = facts.asked_by(claim, subject)
    if odd is None:
        return own
    here = (p for p in subject.landmarks if same_place(p.location.approx, odd.approx))
    return own | facts.feature_at(*here) | facts.gap_at(odd)


def intervals(subject: Subject, chance: Random) -> Iterator[Settings]:
    """Round intervals, by turns across an odd place and not."""
    odd = [x.approx for x in odd_places(subject)]
    across: list[Settings] = []
    clear: list[Settings] = []
    for span in round_spans(subject, chance):
        lo, hi = subject.bounds(span)
        if subject.is_visible(subject.height(lo)) and subject.is_visible(subject.height(hi)):
            (across if any(lo < x < hi for x in odd) else clear).append({"on": (span.lo, span.hi)})
    both = chain.from_iterable(zip(across[:_FEW], clear, strict=False))
    return chain(both, across[:_FEW], clear)


def small_step(subject: Subject) -> float:
    """0.1, or its like on axes of another size."""
    places = round_places(subject)
    gap = places[1].approx - places[0].approx if len(places) > 1 else 1
    return 0.1 if 0.3 < gap < 3 else float(f"{gap / 10:.1g}")


def bend_between(subject: Subject, a: Number, b: Number) -> str | None:
    """The word "up" or "down", if the curve is smooth and bends one way between two places."""
    lo, hi = sorted((a, b), key=lambda x: x.approx)
    features = subject.features
    rough = [point.location.approx for point in features.singularities.points]
    rough += [p.location.approx for p in features.critical_points.points if not p.is_level]
    if any(lo.approx <= x <= hi.approx for x in rough):
        return None
    truth = read_truth(Sign(2, OpenInterval(lo.spelling, hi.spelling)), subject)
    ways = {"positive": "up", "negative": "down"}
    return next((ways[word] for word in truth.words if word in ways), None) if truth else None


def figures(subject: Subject, amount: Number) -> Number:
    return readable(subject.in_figures(amount))


def amount_truth(*amounts: Number | None) -> Truth | None:
    known = tuple(each for each in amounts if each)
    return Truth(known) if known else None


def number_options(
    subject: Subject, key: Number, mistakes: Iterable[Mistake], chance: Random
) -> tuple[Option, Iterator[Option]]:
    """The kind's own mistakes, and then those of any arithmetic."""
    key = figures(subject, key)
    own = (Mistake(figures(subject, each.amount), each.feedback) for each in mistakes)
    return numeric_options(key, chain(own, arithmetic_mistakes(key, chance)), alike=False)


def said(subject: Subject, phrase: Phrase) -> str:
    """One of a tool's own phrases, as a sentence."""
    return f"{Notation(subject.report).say(phrase)}."


def line_through(
    subject: Subject, x: Number, y: Number, slope: Number, label: str, until: Number | None = None
) -> SecondCurve:
    line, reach = drawable(line_of(subject, slope, y - slope * x)), subject.width / 3
    stretch = (x.approx, until.approx) if until else (x.approx - reach, x.approx + reach)
    return SecondCurve(line, rf"\text{{{label}}}", stretch)


def showing(subject: Subject, *places: Number, companion: SecondCurve | None = None) -> Reveal:
    """The curve from one place to another, with a dot at each."""
    xs = [x.approx for x in places]
    stretch = subject.stretch_around(min(xs))[0], subject.stretch_around(max(xs))[1]
    heights = ((x, subject.height(x)) for x in xs)
    dots = tuple(Dot(x, y) for x, y in heights if subject.is_visible(y))
    return Reveal((stretch,), dots, companion=companion)
