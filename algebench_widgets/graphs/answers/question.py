"""Recognise the questions that measurements can answer.

Every word must be accounted for. "The domain of the inverse" holds a word that is not, so it is
not mistaken for "the domain".
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from algebench_widgets.graphs.answers.wordings import WORDINGS, Part

_FILLER = frozenset(
    """a all an answer any appear approximate approximately are as at based be below calculate can
    compute coordinates curve determine do does equal equation equations estimate evaluate exist
    exists express find following for from function give given graph graphed graphs has have here
    how identify if in interval intervals is it its list locate location many me notation of on
    open over picture please point points read s see set show shown solve state such tell that the
    there they this to use using value values we what when where whether which write x y you your
    f g h it's what's whats where's wheres explain justify why
    reasoning work strictly""".split()  # noqa: SIM905 (prose is easier to scan than a list)
)
_JOINERS = frozenset(["and", "or", "also", "then", ",", ";", "?", ".", ":", "!"])
_SUBJECT = r"(?:[fgh]\(x\)|[fghy]|it|the function)"
_REWRITES = [
    (r"\\infty|\binfinity\b|\binf\b|\boo\b", "∞"),
    (r"\\to\b|\\rightarrow|-+>|→|\b(?:approaches|tends to|goes to|nears)\b", " → "),
    (r"\\(?=lim|pi)|\\left|\\right|\\[()]|[$_{}]|\^(?=[{+-])", " "),
    (r"[−–⁻]", "-"),
    ("⁺", "+"),
    ("’(?=s)", "'"),
    (r"\(s\)", "s"),
    (r"\(([a-z ]{6,})\)", r" \1 "),
    (r"&|(?<=domain)/(?=range)", " and "),
    (r"\b(?:enter|write|type) (?:dne|none) if (?:it does not exist|there (?:is|are) none)", ""),
    (r"\b(than|to|equals?|is|at|approaches) zero\b(?! of)", r"\1 0"),
    (
        rf"\bwhat (?:happens(?: to {_SUBJECT})?|does {_SUBJECT} approach) as\b",
        "limit as",
    ),
    (r"\blimit exists?\b", "limit"),
    (r"\bone[- ]sided limits\b", "limit"),
    (r"^(?:if|when) x ?= ?(\S+), (?:what is|find) (?:y|f\(x\))", r"f(\1)"),
    (r"\by is (?=-?\d)", "y = "),
    (r"\b([xy])[- ]ints?\b", r"\1 intercept"),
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
    for pattern, build in WORDINGS:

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
