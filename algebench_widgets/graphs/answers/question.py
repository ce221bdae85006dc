"""Recognise the questions that measurements can answer.

Every word must be accounted for. "The domain of the inverse" holds a word that is not, so it is
not mistaken for "the domain".
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from algebench_widgets.graphs.answers import limits, points, sets
from algebench_widgets.graphs.answers.outline import Outline
from algebench_widgets.graphs.numerals import NUMBER, parse_number

Solver = Callable[[Outline], sets.Solution]


@dataclass(frozen=True)
class Part:
    """One thing that was asked. `label` names it when a question asks for several."""

    label: str
    solve: Solver


_FILLER = frozenset(
    """a all an answer any appear approximate approximately are as at based be below calculate can
    compute coordinates curve determine do does equal equation equations estimate evaluate exist
    exists express find following for from function give given graph graphed graphs has have here
    how identify if in interval intervals is it its list locate location many me notation of on
    open over picture please point points read s see set show shown solve state such tell that the
    there they this to use using value values we what when where whether which write x y you your
    f g h it's what's where's""".split()  # noqa: SIM905 (prose is easier to scan than a list)
)
_JOINERS = frozenset(["and", "or", "also", "then", ",", ";", "?", ".", ":", "!"])
_REWRITES = [
    (r"\\infty|\binfinity\b|\binf\b|\boo\b", "∞"),
    (r"\\to\b|\\rightarrow|-+>|→|\b(?:approaches|tends to|goes to|nears)\b", " → "),
    (r"\\(?=lim|pi)|\\left|\\right|\\[()]|[$_{}]|\^(?=[{+-])", " "),
    (r"[−–⁻]", "-"),
    ("⁺", "+"),
    ("’(?=s)", "'"),
    (r"\(s\)", "s"),
    (r"≥|\\geq?\b|\bgreater than or equal to\b", ">="),
    (r"≤|\\leq?\b|\bless than or equal to\b", "<="),
    (r"\b(?:greater than|above)(?= -?\d)", ">"),
    (r"\b(?:less than|below)(?= -?\d)", "<"),
    (r"\b(?:equals|equal to|equal)(?= -?\d)", "="),
    (r"\b(?:negative|minus) (?=[\d∞])", "-"),
    (r"\b(?:positive|plus) (?=[\d∞])", ""),
    (r"\b([xy]|left|right|hand|non|one)-(?=[a-z])", r"\1 "),
    (r"\b(?:y ?= ?)?[a-z]\( ?[xt] ?\)", "function"),
    (r"^\(?(?:\d{1,2}|[a-e])[.)] ", ""),
]

_N = rf"({NUMBER})(?![\d(a-z/^*])"
_F = r"(?:function|graph|curve|[fghy])(?: is)?"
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
        return Part("Extrema", partial(points.extrema, kinds=kinds))
    is_local = scope in ("local", "relative")
    solver = points.local_extrema if is_local else points.absolute_extrema
    return Part("Local" if is_local else "Absolute", partial(solver, kinds=kinds))


def _asymptotes(*kinds: str) -> Part:
    label = f"{kinds[0].title()} asymptotes" if len(kinds) == 1 else "Asymptotes"
    return Part(label, partial(limits.asymptotes, kinds=kinds))


def _motion(label: str, direction: int) -> Part:
    return Part(label, partial(sets.motion, direction=direction))


_X_INTERCEPTS = Part("x-intercepts", points.x_intercepts)
_Y_INTERCEPT = Part("y-intercept", points.y_intercept)
_BOTH = (1, -1)
_MEETS = r"(?:cross|meet|touch|hit|intersect|cut)(?:e?s)? the"

# Tried in order, so a longer wording comes before any that it contains.
_WORDINGS: list[tuple[str, Callable[[re.Match[str]], list[Part]]]] = [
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
        lambda m: [Part(f"f(x) = {m[1].strip()}", partial(points.solve, y=_number(m[1])))],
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
    (r"(?:real )?(?:zero(?:e?s)?|roots?)", lambda m: [Part("Zeros", partial(points.solve, y=0.0))]),
    (
        rf"{_SCOPE}(?:{_MAX} (?:and|or) {_MIN}|{_MIN} (?:and|or) {_MAX}|extrem(?:a|um|es?))",
        lambda m: [_extrema(m[1], _BOTH)],
    ),
    (rf"{_SCOPE}{_MAX}(?! x)", lambda m: [_extrema(m[1], (1,))]),
    (rf"{_SCOPE}{_MIN}(?! x)", lambda m: [_extrema(m[1], (-1,))]),
    (r"(?:highest|largest|greatest) (?:point|value)", lambda m: [_extrema("absolute", (1,))]),
    (r"(?:lowest|smallest|least) (?:point|value)", lambda m: [_extrema("absolute", (-1,))]),
    (r"turning points?|vertex", lambda m: [_extrema("local", _BOTH)]),
    (r"increas(?:ing|es?)|ris(?:ing|es?)|go(?:es|ing)? up", lambda m: [_motion("Increasing", 1)]),
    (
        r"decreas(?:ing|es?)|fall(?:ing|s)?|go(?:es|ing)? down",
        lambda m: [_motion("Decreasing", -1)],
    ),
    (r"constant", lambda m: [_motion("Constant", 0)]),
    (
        r"(?:vertical (?:and|or) horizontal|horizontal (?:and|or) vertical) asymptotes?",
        lambda m: [_asymptotes("vertical"), _asymptotes("horizontal")],
    ),
    (r"(vertical|horizontal) asymptotes?", lambda m: [_asymptotes(m[1])]),
    (r"asymptotes?", lambda m: [_asymptotes("vertical", "horizontal")]),
    (r"end behaviou?r", lambda m: [Part("End behaviour", limits.end_behaviour)]),
    (
        r"(?:not |dis)?continu(?:ous|ity|ities)(?: everywhere)?|holes?|jumps?|breaks?",
        lambda m: [Part("Continuity", limits.continuity)],
    ),
]
_ROUNDING = (
    r"round(?:ed)?(?: your answers?)? to "
    r"(?:the nearest (tenth|hundredth)|(\d|one|two) decimals?(?: places?)?)"
)
_PLACES = {"one": 1, "tenth": 1, "two": 2, "hundredth": 2}


@dataclass(frozen=True)
class Question:
    parts: tuple[Part, ...]
    decimals: int | None = None


def recognise(text: str) -> Question | None:
    """What a question asks for, or None unless every word of it is understood."""
    text = " ".join(text.lower().split())
    if len(set(re.findall(r"\b([a-z])\((?!s\))", text))) > 1:
        return None  # two functions, and only one curve
    for pattern, replacement in _REWRITES:
        text = " ".join(re.sub(pattern, replacement, text).split())
    decimals = None
    if rounding := re.search(_ROUNDING, text):
        places = rounding[1] or rounding[2]
        decimals = _PLACES.get(places) or int(places)
        text = text.replace(rounding[0], " ")
    found: list[list[Part]] = []
    for pattern, build in _WORDINGS:

        def keep(match: re.Match[str], build: Callable[..., list[Part]] = build) -> str:
            found.append(build(match))
            return f" #{len(found) - 1} "

        try:
            text = re.sub(rf"(?<![\w'])(?:{pattern})(?![a-z'])", keep, text)
        except ValueError:
            return None
    parts = _in_order(text, found)
    return Question(tuple(parts), decimals) if parts else None


def _in_order(text: str, found: list[list[Part]]) -> list[Part]:
    """The parts as they were asked, if all that lies between them is filler and joining words."""
    parts: list[Part] = []
    is_joined = True
    for word in re.findall(r"#\d+|[a-z]+(?:'s)?|\S", text):
        if word[1:].isdigit() and is_joined and int(word[1:]) < len(found):
            parts += found[int(word[1:])]
            is_joined = False
        elif word in _JOINERS:
            is_joined = True
        elif word not in _FILLER:
            return []
    return parts
