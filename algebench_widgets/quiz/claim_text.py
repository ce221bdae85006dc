"""Claims and options as a teacher or a model writes them, and claims put back into words."""

import re
from collections.abc import Callable
from typing import Any

from algebench_widgets.errors import InputError
from algebench_widgets.formula import known_name, symbol_latex
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.subject import Subject, same_place
from algebench_widgets.quiz.writing.phrases import a, applied, approaching, over, plural

CLAIM_GUIDE = """\
A claim names what the options stand for. A, B are numbers or formulas; P is a parameter.
FEATURE is zero, maximum, minimum, extremum, inflection, hole, jump or asymptote.
FEATURE location [on (A, B)]: each option is a number or formula, or none
FEATURE value [on (A, B)]: its height; a number or formula
absolute maximum|minimum location|value [on [A, B]]: a number or formula
count FEATURE [on (A, B)]: a whole number
value at A, slope at A, average rate on (A, B): a number or formula
limit at A [from the left|right], limit at inf, limit at -inf: a number or formula, inf, -inf, none
continuity at A: hole, jump, asymptote, continuous
turning at A: maximum, minimum, neither
sign on (A, B): positive, negative, changes
trend on (A, B): increasing, decreasing, changes
concavity on (A, B): concave up, concave down, changes
symmetry: even, odd, neither
period: a number or formula, or none
domain, range: interval notation, such as (-inf, 0) U [1, 2]
derivative, second derivative, tangent at A, slant asymptote: a formula
double P: QUANTITY (or halve, flip), where QUANTITY is a location, value, slope, limit or period \
claim: unchanged, doubles, halves, quadruples, changes sign, increases, decreases, or the factor"""

_FEATURES = {
    "zero": "zeros?|roots?",
    "maximum": "(?:local )?(?:maximum|maxima|max|peaks?)",
    "minimum": "(?:local )?(?:minimum|minima|min)",
    "extremum": "extremum|extrema|turning points?",
    "inflection": "inflections?(?: points?)?",
    "hole": "holes?",
    "jump": "jumps?",
    "asymptote": "(?:vertical )?asymptotes?",
}
_FEATURE = f"({'|'.join(_FEATURES.values())})"
_SPAN = r" (?:on|in) [(\[]([^,]+),([^,]+)[)\]]"
_INFINITY = re.compile(
    r"([-−]|negative)?(?:\+|positive)?\s*(?:inf|infinity|oo|∞|\\infty)", re.IGNORECASE
)
_EXTREME = re.compile(
    r"(?P<absolute>absolute |global )?(?P<which>max|min)(?:imum)? (?P<what>location|value|height)"
    r"(?: (?:on|in) \[(?!.*(?:inf|∞|oo))(?P<lo>[^,]+),(?P<hi>[^,]+)\])?",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"(?:^|(?<=: )|(?<=^count )|(?<=^count of ))(?:the|an?|its) ", re.IGNORECASE)
_REVERSED = "An interval runs from its lower end to its upper end."
_FACTORS = {"double": 2.0, "halve": 0.5, "flip": -1.0}

_SYNONYMS = {
    "hole": "hole|removable( discontinuity| singularity)?",
    "jump": "jump( discontinuity)?",
    "asymptote": "(vertical )?asymptote|pole|infinite discontinuity",
    "oscillation": "oscillation",
    "continuous": "continuous|no break",
    "maximum": "(local )?max(imum)?",
    "minimum": "(local )?min(imum)?",
    "neither": "neither( even nor odd)?",
    "even": "even",
    "odd": "odd",
    "none": "none|nowhere|no limit|does not exist|dne|not periodic",
    "inf": "(grows|rises|increases) without bound",
    "-inf": "(falls|decreases) without bound",
}
_SIGNS = (
    {"positive": "positive", "negative": "negative", "changes": "changes( sign)?|both"},
    {
        "positive": "increasing|increases|rising|rises",
        "negative": "decreasing|decreases|falling|falls",
        "changes": "changes|both",
    },
    {
        "positive": "(concave )?up(ward)?|convex",
        "negative": "(concave )?down(ward)?",
        "changes": "changes|both",
    },
)
_EFFECTS = {
    "1": "unchanged|no change|stays the same|does not change|nothing",
    "2": "doubles|doubled",
    "1/2": "halves|halved",
    "4": "quadruples|quadrupled",
    "-1": "changes sign|flips",
    "increases": "increases",
    "decreases": "decreases",
}
# "x =" or "f'(t) ≈", but no words: "the minimum is at x = 2" says more than 2.
_NAMING = re.compile(r"^[\w\\{}()'′]{0,24} ?(?:=|≈|\\approx) ?")
_LEAD_IN = re.compile(
    r"^(?:(?:it|there) )?(?:(?:is|has|are|tends to|approaches|at|about) )*", re.IGNORECASE
)


def read_claims(text: str, subject: Subject) -> list[claims.Claim]:
    """The readings of a phrase. A bare "minimum" is a local one, or else the absolute one.

    Raises InputError for a phrase that is not in CLAIM_GUIDE.
    """
    match = _EXTREME.fullmatch(_phrase(text))
    if match is None:
        return [_read_local(text, subject)]
    ends = [end and subject.amount(end.strip()).spelling for end in (match["lo"], match["hi"])]
    absolute = claims.Absolute(
        "maximum" if match["which"].lower() == "max" else "minimum",
        "x" if match["what"].lower() == "location" else "y",
        claims.OpenInterval(*ends),
    )
    if not float.__lt__(*subject.bounds(absolute.on)):
        raise InputError(_REVERSED)
    try:
        return [absolute] if match["absolute"] else [_read_local(text, subject), absolute]
    except InputError:  # a local one lies on a closed end
        return [absolute]


def _phrase(text: str) -> str:
    words = " ".join(text.replace("$", "").split()).rstrip(".?")
    return _ARTICLE.sub("", words)


def _read_local(text: str, subject: Subject) -> claims.Claim:
    phrase = _phrase(text)

    def place(spelt: str) -> str:
        spelt = re.sub(r"^[^=]*=", "", spelt).strip()
        infinity = _INFINITY.fullmatch(spelt)
        return ("-inf" if infinity[1] else "inf") if infinity else subject.amount(spelt).spelling

    def span(lo: str | None, hi: str | None) -> claims.OpenInterval:
        ends = [place(end) if end else None for end in (lo, hi)]
        if ends[0] == "inf" or ends[1] == "-inf":
            raise InputError(_REVERSED)
        found = claims.OpenInterval(*(None if end in ("inf", "-inf") else end for end in ends))
        if not float.__lt__(*subject.bounds(found)):
            raise InputError(_REVERSED)
        return found

    def feature(spelt: str) -> Any:
        return next(name for name, words in _FEATURES.items() if re.fullmatch(words, spelt.lower()))

    def effect(act: str, name: str, rest: str) -> claims.Claim:
        quantity = _read_local(rest, subject)
        if not isinstance(quantity, claims.Quantity):
            raise InputError("A parameter can act on a location, value, slope, limit or period.")
        parameter = known_name(name.strip(), tuple(subject.values), "parameter")
        return claims.ParameterEffect(parameter, _FACTORS[act.lower()], quantity)

    forms: dict[str, Callable[..., claims.Claim]] = {
        r"(double|halve|flip) ([^:]+): ?([^:]+)": effect,
        rf"{_FEATURE} location(?:{_SPAN})?": lambda f, *s: claims.Location(
            feature(f), "x", span(*s)
        ),
        rf"{_FEATURE} (?:value|height)(?:{_SPAN})?": lambda f, *s: claims.Location(
            feature(f), "y", span(*s)
        ),
        rf"count (?:of )?{_FEATURE}(?:{_SPAN})?": lambda f, *s: claims.Count(feature(f), span(*s)),
        r"value at (.+)": lambda x: claims.Value(place(x)),
        r"slope at (.+)": lambda x: claims.Value(place(x), 1),
        rf"average rate{_SPAN}": lambda lo, hi: claims.AverageRate(place(lo), place(hi)),
        r"limit at (.+) from (?:the )?left": lambda x: claims.LimitAt(place(x), "left"),
        r"limit at (.+) from (?:the )?right": lambda x: claims.LimitAt(place(x), "right"),
        r"limit at (.+)": lambda x: claims.LimitAt(place(x)),
        r"continuity at (.+)": lambda x: claims.Continuity(place(x)),
        r"turning at (.+)": lambda x: claims.Turning(place(x)),
        rf"sign{_SPAN}": lambda *s: claims.Sign(0, span(*s)),
        rf"(?:trend|monotonicity){_SPAN}": lambda *s: claims.Sign(1, span(*s)),
        rf"concavity{_SPAN}": lambda *s: claims.Sign(2, span(*s)),
        r"symmetry|parity": claims.Symmetry,
        r"period(?:icity)?": claims.Period,
        r"domain": lambda: claims.Extent("domain"),
        r"range": lambda: claims.Extent("range"),
        r"derivative": lambda: claims.Expression(1),
        r"second derivative": lambda: claims.Expression(2),
        r"tangent at (.+)": lambda x: claims.Tangent(place(x)),
        r"slant asymptote(?: at \+?inf)?": claims.Slant,
        r"slant asymptote at -inf": lambda: claims.Slant("-inf"),
    }
    for pattern, make in forms.items():
        if match := re.fullmatch(pattern, phrase, re.IGNORECASE):
            claim = make(*match.groups())
            _check_closed_ends(claim, phrase, subject)
            return claim
    raise InputError(f"It is not one of the known forms.\n{CLAIM_GUIDE}")


def _check_closed_ends(claim: claims.Claim, phrase: str, subject: Subject) -> None:
    """A span is open, so a square bracket can stand only where it makes no difference."""
    if not isinstance(claim, claims.Location | claims.Count):
        return
    closed = (re.search(r" (?:on|in) \[", phrase, re.IGNORECASE), phrase.endswith("]"))
    places = [point.location.approx for point in subject.points(claim.feature)]
    for is_closed, end in zip(closed, subject.bounds(claim.within), strict=True):
        if is_closed and any(same_place(end, place) for place in places):
            raise InputError(
                f"Intervals are open, and {a(claim.feature)} lies on a closed end of this one. "
                "Move that end a little further out."
            )


def read_filler(text: str, claim: claims.Claim) -> str:
    """The word or formula that an option stands for. The whole text must say just that."""
    plain = _LEAD_IN.sub("", " ".join(re.sub(r"\$|\\\(|\\\)", "", text).split()).rstrip("."))
    plain = _NAMING.sub("", plain)
    if isinstance(claim, claims.Sign):
        synonyms, plain = _SIGNS[claim.order], re.sub("^always | throughout$", "", plain.lower())
    elif isinstance(claim, claims.Count):
        synonyms = {
            "0": "none|zero",
            "1": "one",
            "2": "two",
            "3": "three",
            "4": "four",
            "5": "five",
        }
    else:
        synonyms = _EFFECTS if isinstance(claim, claims.ParameterEffect) else _SYNONYMS
    for word, pattern in synonyms.items():
        # Only before a word is "a" an article. In "a x" it is a parameter.
        if re.fullmatch(f"(?:an? )?(?:{pattern})", plain, re.IGNORECASE):
            return word
    infinity = _INFINITY.fullmatch(plain)
    return ("-inf" if infinity[1] else "inf") if infinity else plain


def in_words(claim: claims.Claim, subject: Subject) -> str:
    """What was checked, so that a reader can see whether the prompt asks the same."""
    f = subject.f
    match claim:
        case claims.Location(feature, coordinate, within):
            what = "position" if coordinate == "x" else "height"
            return f"the {what} of {a(feature)}{over(subject, within)}"
        case claims.Absolute(feature, coordinate, on):
            what = "position" if coordinate == "x" else "value"
            ends = [subject.amount(end).shown for end in (on.lo, on.hi) if end]
            return f"the {what} of the absolute {feature}" + f" on $[{', '.join(ends)}]$" * bool(
                ends
            )
        case claims.Count(feature, within):
            return f"the number of {plural(feature)}{over(subject, within)}"
        case claims.Continuity(at) | claims.Turning(at):
            return f"what the graph has at ${subject.x} = {subject.amount(at).shown}$"
        case claims.LimitAt(toward, side):
            return f"the limit of ${f}$ as {approaching(subject, toward, side)}"
        case claims.Sign(order, within):
            return f"the sign of ${subject.primed(order)}${over(subject, within)}"
        case claims.Value(at, order):
            return f"${applied(subject, subject.amount(at), order)}$"
        case claims.AverageRate(start, end):
            return f"the average rate of change{over(subject, claims.OpenInterval(start, end))}"
        case claims.Tangent(at):
            return f"the tangent at ${subject.x} = {subject.amount(at).shown}$"
        case claims.Slant(toward):
            return f"the slant asymptote as {approaching(subject, toward)}"
        case claims.Expression(order):
            return f"the formula of ${subject.primed(order)}$"
        case claims.ParameterEffect(parameter, factor, quantity):
            return (
                f"what multiplying ${symbol_latex(parameter)}$ by ${factor:g}$ does to "
                f"{in_words(quantity, subject)}"
            )
        case claims.Transformed(quantity=quantity):
            return f"{in_words(quantity, subject)}, after the change"
        case claims.Result(name):
            return name
        case claims.Extent(of):
            return f"the {of} of ${f}$"
    return f"the {'period' if isinstance(claim, claims.Period) else 'symmetry'} of ${f}$"
