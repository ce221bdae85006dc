"""Domain and range."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.formula import Apply, exact_value, substitute, symbols_of, to_latex
from algebench_widgets.notation.intervals import Interval, complement, set_ascii, set_latex, union
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claims import Extent, LimitAt
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.question import Reveal
from algebench_widgets.quiz.subject import Subject, same_place
from algebench_widgets.quiz.truth import RealSet, end_toward
from algebench_widgets.quiz.writing.phrases import NOUNS, listed
from algebench_widgets.quiz.writing.reasons import parts_of

_MOST_PIECES = 3
_ZERO = Number.exactly(0)
_ALL_REALS: RealSet = (Interval(),)
_POSITIVE, _NOT_NEGATIVE = (Interval(_ZERO),), (Interval(_ZERO, lo_closed=True),)
_NOT_ZERO = (Interval(None, _ZERO), Interval(_ZERO))


def _latex(pieces: RealSet) -> str:
    return set_latex(pieces, lambda end: end.shown)


def _option(pieces: RealSet, feedback: str = "", tells: facts.Facts = facts.NOTHING) -> Option:
    return Option(
        f"${_latex(pieces)}$", set_ascii(pieces, lambda end: end.spelling), feedback, tells=tells
    )


def _ends(pieces: RealSet) -> list[Number]:
    ends = [end for piece in pieces for end in (piece.lo, piece.hi) if end]
    return list({end.approx: end for end in ends}.values())


def _pieces(subject: Subject, claim: Extent) -> RealSet:
    truth = truth_of(claim, subject)
    pieces = truth.pieces if truth and truth.pieces else ()
    features = subject.features
    listings = [features.singularities, *([features.extrema] if claim.of == "range" else [])]
    if not all(listing.searched or subject.shows_all(listing.points) for listing in listings):
        return ()
    return pieces if len(pieces) <= _MOST_PIECES else ()


def _near_misses(pieces: RealSet, what: str) -> Iterator[Option]:
    toggled = [
        replace(
            p, lo_closed=bool(p.lo) and not p.lo_closed, hi_closed=bool(p.hi) and not p.hi_closed
        )
        for p in pieces
    ]
    if all(piece.bounds[0] < piece.bounds[1] for piece in pieces) and union(toggled) != _ALL_REALS:
        yield _option(
            union(toggled),
            "Look at the ends: a square bracket includes its end, and a round one does not.",
        )
    if len(pieces) > 1:
        yield _option(pieces[-1:], f"That is only a part of the {what}.")
    left_out = complement(pieces)
    if left_out and all(piece.bounds[0] < piece.bounds[1] for piece in left_out):
        yield _option(left_out, f"Those are the very numbers that the {what} leaves out.")
    mirrored = [Interval(p.hi and -p.hi, p.lo and -p.lo, p.hi_closed, p.lo_closed) for p in pieces]
    yield _option(union(mirrored), "The signs have slipped: that is the mirror image.")


def _condition(subject: Subject, part: Apply) -> str | None:
    """What this part of the formula demands of its argument."""
    if not part.arguments:
        return None
    inner, demand = part.arguments[0], None
    if part.operation == "div":
        inner, demand = part.arguments[1], r"{} \ne 0"
    elif part.operation == "pow":
        exponent = exact_value(substitute(part.arguments[1], subject.values))
        if subject.variable in symbols_of(part.arguments[1]):
            demand = "{} > 0"
        elif exponent is not None and exponent.denominator % 2 == 0:
            demand = r"{} \ge 0" if exponent > 0 else "{} > 0"
        elif exponent is not None and exponent < 0:
            demand = r"{} \ne 0"
    else:
        within_one = r"-1 \le {} \le 1"
        demands = {
            "sqrt": r"{} \ge 0",
            "ln": "{} > 0",
            "log": "{} > 0",
            "asin": within_one,
            "acos": within_one,
        }
        demand = demands.get(part.operation)
    return (
        f"${demand.format(to_latex(inner))}$"
        if demand and subject.variable in symbols_of(inner)
        else None
    )


def _told_by_domain(pieces: RealSet) -> facts.Facts:
    return facts.NOTHING.union(*map(facts.gap_at, _ends(pieces)))


def _told_by_range(subject: Subject, heights: list[Number]) -> facts.Facts:
    """The turning points and the ends that have these heights."""

    def is_named(value: Number | None) -> bool:
        return value is not None and any(same_place(value.approx, y.approx) for y in heights)

    turns = [point for point in subject.points("extremum") if is_named(point.value)]
    ends = [t for t in ("inf", "-inf") if (end := end_toward(subject, t)) and is_named(end.value)]
    return facts.NOTHING.union(
        *(facts.value_at(point.location) for point in turns),
        *(facts.asked_by(LimitAt(toward), subject) for toward in ends),
    )


def _write_domain(subject: Subject, claim: Extent, chance: Random) -> Draft | None:
    pieces, parts = _pieces(subject, claim), list(parts_of(subject.tree))
    conditions = list(dict.fromkeys(filter(None, (_condition(subject, part) for part in parts))))
    if any(part.operation == "piecewise" for part in parts):
        conditions = []  # each holds on its own branch only
    # A restriction is in the heading already.
    if not pieces or subject.is_restricted or (pieces == _ALL_REALS and not conditions):
        return None
    zeros = [point.location.tidied for point in subject.points("zero")]
    distractors = [
        _option(_ALL_REALS, "Some inputs make a part of the formula undefined, and so the whole.")
    ]
    distractors += _near_misses(pieces, "domain")
    if len(zeros) == 1 and zeros[0].form:
        excluded = (Interval(None, zeros[0]), Interval(zeros[0]))
        distractors.append(
            _option(
                excluded,
                "That leaves out a zero of the function, where it is perfectly well defined.",
                facts.feature_at(*subject.points("zero")),
            )
        )
    distractors += [
        _option(_NOT_ZERO, f"It is not ${subject.x}$ itself that must avoid zero."),
        _option(_POSITIVE, f"The condition is not simply that ${subject.x}$ be positive."),
        _option(_NOT_NEGATIVE, f"The condition is not simply that ${subject.x}$ not be negative."),
    ]
    needs = f"The formula needs {listed(conditions)}. " if 0 < len(conditions) <= 3 else ""
    result = (
        "for every real number"
        if pieces == _ALL_REALS
        else f"on ${_latex(pieces)}$ and nowhere else"
    )
    return Draft(
        f"What is the domain of ${subject.f}$?",
        _option(pieces),
        distractors,
        "Is there a division, a root or a logarithm in the formula, and what can it not accept?",
        f"{needs}It is defined {result}.",
        reveal=Reveal(edges=tuple(end.approx for end in _ends(pieces))),
        tells=_told_by_domain(pieces),
    )


def _origin_of(subject: Subject, end: Number) -> str:
    features = subject.features
    for point in (*features.extrema.points, *features.end_extrema.points):
        if point.value and same_place(point.value.approx, end.approx):
            where = (
                f"at a {NOUNS[point.kind]}"
                if point in features.extrema.points
                else "at an end of its domain"
            )
            return f"reaches ${end.shown}$ {where}"
    for toward, side in (("inf", "right"), ("-inf", "left")):
        truth = truth_of(LimitAt(toward), subject)
        if truth and any(same_place(level.approx, end.approx) for level in truth.amounts):
            return f"approaches ${end.shown}$ far to the {side}"
    return f"comes as far as ${end.shown}$"


def _write_range(subject: Subject, claim: Extent, chance: Random) -> Draft | None:
    pieces = _pieces(subject, claim)
    if not pieces:
        return None
    ends = _ends(pieces)
    distractors = list(_near_misses(pieces, "range"))
    if domain := _pieces(subject, Extent("domain")):
        distractors.insert(
            1,
            _option(
                domain,
                "That is the domain, the inputs. The range is the outputs.",
                _told_by_domain(domain) | facts.asked_by(Extent("domain"), subject),
            ),
        )
    distractors.append(_option(_ALL_REALS, "There are heights that the curve never reaches."))
    for point in subject.points("extremum")[:2]:
        if point.value and (height := point.value.tidied).form:
            bounded = (
                Interval(None, height, hi_closed=True)
                if point.kind == "maximum"
                else Interval(height, lo_closed=True)
            )
            distractors.append(
                _option(
                    (bounded,),
                    f"A {NOUNS[point.kind]} has that height, "
                    "but it does not by itself settle the range.",
                    facts.value_at(point.location),
                )
            )
    wrong = "Follow the curve from end to end: it does not cover exactly those heights."
    distractors += [_option(other, wrong) for other in (_NOT_NEGATIVE, _POSITIVE, _NOT_ZERO)]
    story = (
        f"The curve {listed([_origin_of(subject, end) for end in ends])}."
        if ends
        else "The curve is unbounded above and below, and misses no height."
    )
    return Draft(
        f"What is the range of ${subject.f}$"
        + ("?" if all(end.form for end in ends) else ", to three figures?"),
        _option(pieces),
        distractors,
        "How high and how low can the curve go, and does it get there or only come close?",
        f"{story} Its heights fill ${_latex(pieces)}$." if ends else story,
        reveal=Reveal(levels=tuple(end.approx for end in ends)),
        tells=_told_by_range(subject, ends),
    )


KINDS = (
    Kind("domain", lambda subject, chance: [Extent("domain")], _write_domain, ("domain",), 0.5),
    Kind("range", lambda subject, chance: [Extent("range")], _write_range, ("range",), 0.9),
)
