"""Recognise the questions that measurements can answer.

Every word must be accounted for. "The domain of the inverse" holds a word that is not, so it is
not mistaken for "the domain".
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from algebench_widgets.graphs.answers.counts import counted
from algebench_widgets.graphs.answers.wordings import WORDINGS, Part
from algebench_widgets.graphs.numerals import NUMBER

# Words that change no question. One that may, such as "below" or "x", is dropped only as part of a
# phrase in `_REWRITES`.
_FILLER = frozenset(
    """a all an answer answers any appear approximate approximately are as at based be both
    calculate can compute coordinates curve describe determine do does each equal equation equations
    estimate evaluate exist exists express figure find following for from function give given graph
    graphed graphs has have here identify if in indicate interval intervals is it its list locate
    location me name notation of on over picture pictured please point points provide read s see set
    show shown solve state such tell that the there they this to use using value values we what when
    where whether which write y you your f g h whats wheres explain justify why reasoning work
    strictly""".split()  # noqa: SIM905 (prose is easier to scan than a list)
)
_COUNT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_BEFORE_A_NUMBER = r"\b(?:than|to|equals?|is|at|above|below|negative|minus|[fgh] of) |[→=<>(] ?"
_HOW_MANY = r"\b(?:how many|number of)(?: (?:times|solutions?|real|places))?\b"
_MOST_PARTS = 12
_JOINERS = frozenset(["and", "or", "also", "then", ",", ";", "?", ".", ":", "!"])
_SUBJECT = r"(?:[fgh]\(x\)|[fghy]|it|the function)"
_X_VALUES = r"(?:all |the )?(?:x values?|value(?:s)? of x|x|inputs?)\b"
_WHERE = "where|when|(?:for|on|over|at) which|such that|if"
_REWRITES = [
    (r"\\infty|\binfinity\b|\binf\b|\boo\b", "∞"),
    (r"\\to\b|\\rightarrow|-+>|→|\b(?:approaches|tends to|goes to|nears)\b", " → "),
    (r"\\(?=lim|pi)|\\left|\\right|\\[()]|[$_{}]|\^(?=[{+-])", " "),
    (r"[−–⁻]", "-"),
    ("⁺", "+"),
    (r"(?<=[a-z)])['’]s\b", ""),
    (r"(?:^|(?<=[ :;,.]))\(?(?:[a-e]|i{1,3}|iv)\)|(?:^|(?<= ))[a-e]\. |^\(?\d\d?[.)] ", " ; "),
    (r"\(s\)", "s"),
    (r"\(([a-z ]{6,})\)", r" \1 "),
    (r"&|(?<=domain)/(?=range)", " and "),
    (r"\b(?:enter|write|type) (?:dne|none) if (?:it does not exist|there (?:is|are) none)", ""),
    *(
        (rf"({_BEFORE_A_NUMBER}){word}\b(?![ -](?:of|sided))", rf"\g<1>{number}")
        for number, word in enumerate(_COUNT_WORDS)
    ),
    (r"\b([fgh]) of (?:negative|minus) ", r"\1 of -"),
    (rf"\b([fgh]) of ({NUMBER}|x\b)", r"\1(\2)"),
    (
        rf"\bwhat (?:happens(?: to {_SUBJECT})?|does {_SUBJECT} approach) as\b",
        "limit as",
    ),
    (r"\blimit exists?\b", "limit"),
    (r"\bone[- ]sided limits\b", "limit"),
    (r"^(?:; )?(?:if|when) x ?= ?(\S+), (?:what is|find) (?:y|f\(x\))", r"f(\1)"),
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
    (r"\b(graph|graphed|shown|given|figure|picture|function) (?:below|above)(?! the [xy])", r"\1"),
    (r"\bopen (?=interval)|\bhow (?=do(?:es)? )", ""),
    (rf"\b(?:(?:range|set|intervals?) of )?{_X_VALUES}(?= (?:{_WHERE})\b)", " "),
    (rf"\b(?:range|set|domain) of {_X_VALUES}", "domain"),
    (r"\b(range|set) of (?:y values|values of y|outputs?)", "range"),
    (rf"\b(?:what|which) {_X_VALUES}(?! ?int)|\bsolve for x\b|\bfor x(?=[.?]?$)", " "),
    (r"\bx (?:coordinates?|values?) of\b", " "),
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


class NotUnderstoodError(Exception):
    """The message names the word, or the fault, that kept a question from being understood."""


def recognise(text: str) -> Question:
    """What a question asks for, if every word of it is understood."""
    text = " ".join(text.lower().split())
    if "#" in text:  # which marks the parts below
        raise _unknown("#")
    if len(set(re.findall(r"\b[a-z](?=\((?!s\)))|\b[fgh]\b", text))) > 1:
        raise NotUnderstoodError("The question names two functions, but only one curve is read.")
    for pattern, replacement in _REWRITES:
        text = " ".join(re.sub(pattern, replacement, text).split())
    decimals = None
    if rounding := re.search(_ROUNDING, text):
        places = rounding[1] or rounding[2]
        decimals = _PLACES.get(places) or int(places)
        text = text.replace(rounding[0], " ")
    text = re.sub(_HOW_MANY, " #count ", text)
    found: list[tuple[str, list[Part]]] = []
    for pattern, build in WORDINGS:

        def keep(match: re.Match[str], build: Callable[..., list[Part]] = build) -> str:
            found.append((match[0], build(match)))
            return f" #{len(found) - 1} "

        try:
            text = re.sub(rf"(?<![\w'])(?:{pattern})(?![a-z'])", keep, text)
        except ValueError as error:
            raise _unknown(str(error)) from None
    parts = _in_order(text, found)
    if not parts:
        raise NotUnderstoodError("The question names nothing that is measured.")
    if len(parts) > _MOST_PARTS:
        raise NotUnderstoodError(f"The question has more than {_MOST_PARTS} parts.")
    return Question(tuple(parts), decimals)


def _in_order(text: str, found: list[tuple[str, list[Part]]]) -> list[Part]:
    """The parts as they were asked, if all that lies between them is filler and joining words."""
    words = re.findall(r"#\d+|#count|[a-z]+|[\d.]*\d|\S", text)
    if strangers := [w for w in words if w[0] != "#" and w not in _FILLER | _JOINERS]:
        raise _unknown(max(strangers, key=lambda word: word.isalpha() and len(word) > 1))
    if [word for word in words if word[0] == "#"][-1:] == ["#count"]:
        raise _unknown("how many")
    parts: list[Part] = []
    is_joined, is_counting = True, False
    for word in words:
        if word == "#count":
            is_counting = True
        elif word[0] == "#":
            wording, asked = found[int(word[1:])]
            if not is_joined:
                raise _unknown(wording)
            parts += [_as_count(part) if is_counting else part for part in asked]
            is_joined = False
        elif word in _JOINERS:
            is_joined, is_counting = True, is_counting and word in ("and", "or", ",")
    return parts


def _as_count(part: Part) -> Part:
    if part.count is None:
        raise _unknown("how many")
    return Part(part.label, partial(counted, solve=part.solve, count=part.count))


def _unknown(words: str) -> NotUnderstoodError:
    return NotUnderstoodError(f"“{words.strip()[:40]}” was not understood here.")
