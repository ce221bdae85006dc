"""Where two curves meet, how often, and whether they are the same function."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

from algebench_widgets.cas import Number, Point
from algebench_widgets.formula import drawable
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.claims import OpenInterval, Result
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.pair import CROSSINGS, Pair
from algebench_widgets.quiz.question import Dot, Reveal, SecondCurve
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.constructions import one_of, word_options
from algebench_widgets.quiz.writing.numbers import (
    Mistake,
    arithmetic_mistakes,
    numeric_options,
    typed_or_chosen,
)
from algebench_widgets.quiz.writing.phrases import at, listed, over

_MOST = 6
_SAMENESS = {
    "same": (
        "Yes: they have the same domain and the same values",
        "Is each of them defined wherever the other is?",
    ),
    "other_domain": (
        "No: they agree where both are defined, but their domains differ",
        "Look for a place where just one of them is defined. There is none.",
    ),
    "other": (
        "No: somewhere both are defined, with different values",
        "Simplify one formula, and you get the other.",
    ),
}


def _claim(name: str, pair: Pair, **more: object) -> Result:
    return Result.of(name, other=pair.second.latex, **more)


def _second(pair: Pair) -> str:
    return f"${pair.g}({pair.x}) = {pair.second.by_name or pair.second.latex}$"


def _equation(pair: Pair) -> str:
    return f"${pair.first.f}({pair.x}) = {pair.g}({pair.x})$"


def _reveal(pair: Pair, points: list[Point]) -> Reveal:
    curve = SecondCurve(drawable(pair.second.tree, pair.variable), pair.g, pair.frame.x_range)
    places = [point.location.approx for point in points]
    return Reveal(
        stretches=tuple(map(pair.first.stretch_around, places)),
        dots=tuple(Dot(x, pair.first.height(x)) for x in places),
        companion=curve,
    )


def _told(pair: Pair, *points: Point) -> facts.Facts:
    places = (f"{point.location.approx:.6g}" for point in points)
    return facts.NOTHING.union(*(facts.fact("crossing", pair.second.latex, x) for x in places))


def _count_claims(pair: Pair, _chance: Random) -> Iterator[Result]:
    if pair.is_listed and len(pair.points) <= _MOST:
        yield _claim("crossing-count", pair)


def _count_truth(_claim: Result, pair: Pair) -> Truth | None:
    return Truth((Number.exactly(len(pair.points)),)) if pair.is_listed else None


def _write_count(pair: Pair, _claim: Result, chance: Random) -> Draft:
    count = len(pair.points)

    def option(n: int) -> Option:
        too_many = "That is too many. A solution counts once, and only where both are defined."
        too_few = "That is too few. Count each place where they cross, and where they only touch."
        feedback = "" if n == count else too_many if n > count else too_few
        return Option(f"${n}$" if n else "None", str(n), feedback)

    first = max(0, count - chance.randrange(4))
    where = listed([at(pair, point.location) for point in pair.points])
    return Draft(
        f"At how many points does the graph of ${pair.first.f}$ meet that of {_second(pair)}?",
        option(count),
        map(option, range(first, first + 4)),
        f"How many different solutions does {_equation(pair)} have?",
        f"{_equation(pair)} holds only at {where}."
        if count
        else f"{_equation(pair)} has no solution.",
        reveal=_reveal(pair, list(pair.points)),
        counts=True,
        tells=_told(pair, *pair.points),
    )


def _place_claims(pair: Pair, chance: Random) -> Iterator[Result]:
    """Each crossing in view, between the widest whole numbers that shut out the others."""
    places = [point.location.approx for point in pair.points]
    bounds = [
        (
            str(math.ceil(places[n - 1])) if n else "",
            str(math.floor(places[n + 1])) if x < places[-1] else "",
        )
        for n, x in enumerate(places)
        if pair.first.in_view(x)
    ]
    chance.shuffle(bounds)
    for lo, hi in bounds:
        claim = _claim("crossing", pair, lo=lo, hi=hi)
        if len(_within(claim, pair)) == 1 and (pair.is_listed or (lo and hi)):
            yield claim


def _span(claim: Result) -> OpenInterval:
    return OpenInterval(claim["lo"] or None, claim["hi"] or None)


def _within(claim: Result, pair: Pair) -> list[Point]:
    lo, hi = pair.first.bounds(_span(claim))
    return [each for each in pair.points if lo < each.location.approx < hi]


def _place_truth(claim: Result, pair: Pair) -> Truth:
    return Truth(tuple(each.location for each in _within(claim, pair)))


def _write_place(pair: Pair, claim: Result, chance: Random) -> Draft | None:
    (point,) = _within(claim, pair)
    place, (lo, hi) = point.location, pair.first.bounds(_span(claim))
    if not place.form:
        return None
    one = Number.exactly(1)
    differ = "Put it into both formulas: the values differ."
    mistakes = [
        *([Mistake(point.value, "That is the height at which they meet.")] if point.value else []),
        *arithmetic_mistakes(place, chance),
        *(Mistake(each, differ) for each in (place + one, place - one)),
    ]
    key, others = numeric_options(place, (m for m in mistakes if lo < m.amount.approx < hi), pair.x)
    distractors = list(others)
    return Draft(
        f"At which ${pair.x}$ does the graph of ${pair.first.f}$ meet that of {_second(pair)}"
        f"{over(pair, _span(claim))}?",
        key,
        distractors,
        f"Solve {_equation(pair)}.",
        f"Solving {_equation(pair)} gives {at(pair, place)}"
        + (f", where {_height(pair, point.value)}." if point.value else "."),
        way=typed_or_chosen(place, chance, typed=0.5 if len(distractors) > 2 else 1),
        reveal=_reveal(pair, [point]),
        asks=_told(pair, point),
        tells=_told(pair, *(each for each in pair.points if each.location.approx in (lo, hi)))
        | (
            facts.asked_by(_claim("crossing-count", pair), pair)
            if len(pair.points) == 1
            else facts.NOTHING
        ),
    )


def _height(pair: Pair, value: Number) -> str:
    return f"${value.tidied.equation(pair.y)}$"


def _same_claims(pair: Pair, _chance: Random) -> Iterator[Result]:
    if pair.found.relation in ("same", "other_domain"):
        yield _claim("same-function", pair)


def _same_truth(_claim: Result, pair: Pair) -> Truth | None:
    return one_of(pair.found.relation, _SAMENESS)


def _write_same(pair: Pair, _claim: Result, _chance: Random) -> Draft:
    key, others = word_options(pair.found.relation, _SAMENESS)
    is_same = pair.found.relation == "same"
    domains = "and their domains are the same" if is_same else "but their domains differ"
    return Draft(
        f"Is {_second(pair)} the same function as ${pair.first.f}$?",
        key,
        others,
        "Compare their values, and then their domains.",
        f"{_equation(pair)} wherever both are defined, {domains}.",
        reveal=_reveal(pair, []),
    )


_kind = partial(Kind, features=(CROSSINGS,), about=Pair)

KINDS = (
    _kind("crossing-location", _place_claims, _write_place, truth=_place_truth),
    _kind("crossing-count", _count_claims, _write_count, truth=_count_truth, wait=0.4),
    _kind("same-function", _same_claims, _write_same, truth=_same_truth),
)
