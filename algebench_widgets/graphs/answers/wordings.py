"""The wordings that are understood, each with the solver that answers it."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from algebench_widgets.graphs.answers import counts, limits, points, sets
from algebench_widgets.graphs.answers.outline import Outline
from algebench_widgets.graphs.numerals import NUMBER, parse_number

Solver = Callable[[Outline], sets.Solution]


@dataclass(frozen=True)
class Part:
    """One thing that was asked. `label` names it when a question asks for several."""

    label: str
    solve: Solver
    count: counts.Counter | None = None  # for "how many", if that makes sense


_N = rf"({NUMBER})(?![\d(a-z/^*])"
_F = r"(?:function|graph|curve|[fghy]|it)(?: is)?"
_MAX, _MIN = r"max(?:im(?:um|a)s?)?", r"min(?:im(?:um|a)s?)?"
_SCOPE = r"(?:(local|relative|absolute|global) )?"


def _number(text: str) -> float:
    value = math.inf * (-1 if "-" in text else 1) if "∞" in text else parse_number(text)
    if value is None:
        raise ValueError(text)
    return value


def _limit(match: re.Match[str]) -> Part:
    sides = " ".join(side for side in (match[1], match[3], match[4]) if side)
    is_left, is_right = (
        bool(re.search(words, sides)) for words in ("left|below|-", r"right|above|\+")
    )
    if is_left and is_right:
        raise ValueError(sides)
    side, x = is_right - is_left, match[2].strip()
    label = f"Limit at {x}{ {-1: '⁻', 0: '', 1: '⁺'}[side] }"
    return Part(label, partial(limits.limit, x=_number(x), side=side))


def _comparison(level: float, side: int, allows_equal: bool, label: str) -> Part:
    return Part(label, partial(sets.comparison, level=level, side=side, allows_equal=allows_equal))


def _extrema(scope: str | None, kinds: tuple[int, ...]) -> Part:
    if scope is None:
        return Part("", partial(points.extrema, kinds=kinds))
    if scope in ("absolute", "global"):
        return Part("", partial(points.absolute_extrema, kinds=kinds))
    return Part("", partial(points.local_extrema, kinds=kinds), partial(counts.turns, kinds=kinds))


def _solutions(label: str, y: float) -> Part:
    return Part(label, partial(points.solve, y=y), partial(counts.solutions, y=y))


def _asymptotes(*kinds: str) -> Part:
    label = f"{kinds[0].title()} asymptotes" if len(kinds) == 1 else "Asymptotes"
    return Part(
        label, partial(limits.asymptotes, kinds=kinds), partial(counts.asymptotes, kinds=kinds)
    )


def _motion(label: str, direction: int) -> Part:
    return Part(label, partial(sets.motion, direction=direction))


_X_INTERCEPTS = Part("x-intercepts", points.x_intercepts, partial(counts.solutions, y=0.0))
_Y_INTERCEPT = Part("y-intercept", points.y_intercept, counts.y_intercepts)
_BOTH = (1, -1)
_MEETS = r"(?:cross|meet|touch|hit|intersect|cut)(?:e?s)? the"

# Tried in order, so a longer wording comes before any that it contains.
WORDINGS: list[tuple[str, Callable[[re.Match[str]], list[Part]]]] = [
    (
        r"(?:(left|right) (?:hand |sided? )?)?lim(?:it)? ?(?:of )?(?:the )?"
        rf"(?:{_F} ?)?(?:as |when )?(?:\(?[xt] ?→|at(?: x ?=)?) ?([-+]? ?∞|{NUMBER})"
        r"(?: ?([-+])(?! ?[\d.]))?\)?"
        r"(?: (?:of )?function)?(?: from (?:the )?(left|right|above|below))?",
        lambda m: [_limit(m)],
    ),
    (
        rf"(?:dis)?continu(?:ous|ity) at (?:x ?= ?)?{_N}",
        lambda m: [Part("Continuity", partial(limits.continuity_at, x=_number(m[1])))],
    ),
    (
        rf"([a-z])\( ?{_N} ?\)(?: ?= ?(?=\?|$)| (?:un)?defined)?",
        lambda m: [Part("", partial(points.value, name=m[1], x=_number(m[2])))],
    ),
    (
        rf"(?:{_F}|value) (?:at|when|if|for) (?:x ?(?:=|is) ?)?{_N}",
        lambda m: [Part("", partial(points.value, name="f", x=_number(m[1])))],
    ),
    (
        rf"{_F} ?= ?{_N}",
        lambda m: [_solutions(f"f(x) = {m[1].strip()}", _number(m[1]))],
    ),
    (
        rf"{_F} ?([<>])(=?) ?{_N}",
        lambda m: [
            _comparison(
                _number(m[3]), 1 if m[1] == ">" else -1, bool(m[2]), f"f(x) {m[1]}{m[2]} {m[3]}"
            )
        ],
    ),
    (r"non ?negative", lambda m: [_comparison(0, 1, True, "Non-negative")]),
    (r"positive|above the x axis", lambda m: [_comparison(0, 1, False, "Positive")]),
    (r"negative|below the x axis", lambda m: [_comparison(0, -1, False, "Negative")]),
    (r"domain", lambda m: [Part("Domain", sets.domain)]),
    (r"range", lambda m: [Part("Range", sets.range_)]),
    (r"x ?-? and (?:the )?y intercepts?", lambda m: [_X_INTERCEPTS, _Y_INTERCEPT]),
    (rf"(?:x|horizontal) ?intercepts?|{_MEETS} x axis", lambda m: [_X_INTERCEPTS]),
    (rf"(?:y|vertical) ?intercepts?|{_MEETS} y axis", lambda m: [_Y_INTERCEPT]),
    (r"intercepts?", lambda m: [_X_INTERCEPTS, _Y_INTERCEPT]),
    (r"(?:real )?(?:zero(?:e?s)?|roots?)", lambda m: [_solutions("Zeros", 0.0)]),
    (
        rf"{_SCOPE}(?:{_MAX} (?:and|or) {_MIN}|{_MIN} (?:and|or) {_MAX}|extrem(?:a|um|es?))",
        lambda m: [_extrema(m[1], _BOTH)],
    ),
    (rf"{_SCOPE}{_MAX}", lambda m: [_extrema(m[1], (1,))]),
    (rf"{_SCOPE}{_MIN}", lambda m: [_extrema(m[1], (-1,))]),
    (r"(?:highest|largest|greatest) (?:point|value)", lambda m: [_extrema("absolute", (1,))]),
    (r"(?:lowest|smallest|least) (?:point|value)", lambda m: [_extrema("absolute", (-1,))]),
    (r"turning points?|vertex", lambda m: [_extrema("local", _BOTH)]),
    (r"increas(?:ing|es?)|ris(?:ing|es?)|go(?:es|ing)? up", lambda m: [_motion("Increasing", 1)]),
    (
        r"decreas(?:ing|es?)|fall(?:ing|s)?|go(?:es|ing)? down",
        lambda m: [_motion("Decreasing", -1)],
    ),
    (r"constant|flat", lambda m: [_motion("Constant", 0)]),
    (
        r"(?:vertical (?:and|or) horizontal|horizontal (?:and|or) vertical) asymptotes?",
        lambda m: [_asymptotes("vertical"), _asymptotes("horizontal")],
    ),
    (r"(vertical|horizontal) asymptotes?", lambda m: [_asymptotes(m[1])]),
    (r"asymptotes?", lambda m: [_asymptotes("vertical", "horizontal")]),
    (r"end behaviou?r", lambda m: [Part("End behaviour", limits.end_behaviour)]),
    (
        r"(?:not |dis)?continu(?:ous|ity|ities)(?: everywhere)?|(hole|jump)s?|breaks?",
        lambda m: [Part("Continuity", limits.continuity, partial(counts.breaks, kind=m[1] or ""))],
    ),
]
