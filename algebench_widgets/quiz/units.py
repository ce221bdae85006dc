"""Units and the teacher's nouns in questions: which unit an answer has, and typed quantities."""

import re
from collections.abc import Iterator

from algebench_widgets.errors import InputError
from algebench_widgets.formula import symbol_latex
from algebench_widgets.formula.units.reading import read_unit
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.scope import Scope

# Where a unit may begin: after a space, a digit or a bracket. js/math/units.ts has the same.
_START = r"(?<=[\s\d)}.⁰¹²³⁴-⁹π])(?=[^\W\d_⁰¹²³⁴-⁹]|[°%/])"
# Pint takes these for units.
_NUMBERS = r"\b(pi|π|e)\b"
_DETERMINER = r"(?i)\b(what|which|each|every|any|some|all|no|an?|the|this|that|large|small) $"
_UPRIGHT = r"\\(?:mathrm|text)\{([^{}]*)\}"
# The tools' results that are numbers, as powers of the units of y and of x.
_POWERS = {
    "linear-approximation": (1, 0),
    "area-average": (1, 0),
    "accumulation-slope": (1, 0),
    "largest-delta": (0, 1),
    "mean-value-point": (0, 1),
    "newton-step": (0, 1),
    "inverse-slope": (-1, 1),
    "riemann-sum": (1, 1),
    "area-total": (1, 1),
}


def unit_of_answer(claim: claims.Claim | None, scope: Scope) -> Unit:
    """The unit of the number that fills a claim."""
    formula = scope.formula
    if formula is None:
        return PURE
    match claim:
        case claims.Location(coordinate="x") | claims.Absolute(coordinate="x") | claims.Period():
            return formula.x_unit
        case claims.Location() | claims.Absolute() | claims.LimitAt():
            return formula.y_unit
        case claims.Value(order=order):
            return formula.unit(y=1, x=-order)
        case claims.AverageRate():
            return formula.unit(y=1, x=-1)
        case claims.Result("taylor-coefficient"):
            return formula.unit(y=1, x=-int(claim["degree"]))
        case claims.Result(name) if name in _POWERS:
            return formula.unit(y=_POWERS[name][0], x=_POWERS[name][1])
    return PURE


def unit_endings(text: str) -> Iterator[tuple[str, Unit]]:
    """Each way to read the text as something and then a unit, the longest unit first."""
    text = re.sub(_UPRIGHT, r" \1", text).replace(r"\,", " ")
    for start in re.finditer(_START, text):
        amount, ending = text[: start.start()], text[start.start() :].strip()
        amount = re.sub(r"\s1\s*$", "", amount) if ending.startswith("/") else amount
        try:
            if amount.strip() and not re.search(_NUMBERS, ending):
                yield amount.strip(), read_unit(ending)
        except InputError:
            continue


def with_nouns(prompt: str, scope: Scope) -> str:
    """Each symbol is introduced where it first stands alone: "$h$" becomes "the height $h$"."""
    for name, noun in scope.formula.nouns if scope.formula else ():
        symbol = f"${symbol_latex(name)}$"
        if found := re.search(rf"(^|[.?] )?(?<![^ ]){re.escape(symbol)}(?!-)", prompt):
            before, after = prompt[: found.start()], prompt[found.end() :]
            article = "the " if found[1] is None else f"{found[1]}The "
            article = "" if re.search(_DETERMINER, before) else article
            prompt = f"{before}{article}{noun} {symbol}{after}"
    return prompt
