"""What is said of a solution besides its steps: its last line, and the remarks under it."""

from collections.abc import Iterator
from itertools import groupby

from algebench_widgets.cas.report import Interval
from algebench_widgets.cas.steps.solution import Cause, Result
from algebench_widgets.formula import symbol_latex, to_latex
from algebench_widgets.formula.problems import Derivative
from algebench_widgets.notation.decimals import decimal_latex
from algebench_widgets.notation.intervals import set_latex
from algebench_widgets.wording.unknowns import why_unknown

_DIGITS = 10
_NO_VALUE = {"none": r"\text{ does not exist}", "diverges": r"\text{ diverges}"}
_SPECIAL: dict[Cause, str] = {
    "corner": "There is no derivative at ${places}$, where the slopes on the two sides differ.",
    "steep": "There is no derivative at ${places}$, where the slope is infinite.",
    "jump": "There is no derivative at ${places}$, where the function is not continuous.",
    "oscillation": "There is no derivative at ${places}$, where the secants' slopes have no limit.",
    "exists": "At ${places}$ the formula does not apply, and the derivative is ${value}$.",
    "breaks": "The formula breaks off at ${places}$, so it holds on each interval between.",
}
_NO_HIGHER = "There is no derivative of this order at ${places}$."


def conclusion(result: Result) -> str:
    """LaTeX for what follows the problem: `= 2`, `≈ 1.46`, or that there is no value."""
    answer = result.answer
    if answer is None:
        return r"\text{ is not known}"
    if answer.kind in _NO_VALUE:
        return _NO_VALUE[answer.kind]
    if answer.latex is None and answer.approx is not None:
        return rf"\approx {decimal_latex(answer.approx, _DIGITS)}"
    return f"= {answer.latex}"


def remarks(result: Result) -> Iterator[str]:
    """Sentences with $...$ maths: why there is no answer, what it assumes, and where it fails."""
    if result.unknown:
        yield why_unknown(result.unknown)
    if result.conditions:
        assumed = " and ".join(f"${to_latex(each)}$" for each in result.conditions)
        yield f"This assumes {assumed}."
    x = symbol_latex(result.problem.variable)
    is_higher = isinstance(result.problem, Derivative) and result.problem.order > 1
    for (cause, value), run in groupby(result.special_points, lambda p: (p.cause, p.value)):
        places = r",\ ".join(point.location.shown for point in run)
        places = rf"\ldots,\ {places},\ \ldots" if result.has_more_points else places
        template = _NO_HIGHER if is_higher and value is None else _SPECIAL[cause]
        yield template.format(places=f"{x} = {places}", value=value and value.shown)
    if result.answer and result.answer.domain and not result.special_points:
        yield f"This holds on ${_set(result.answer.domain)}$."


def _set(intervals: tuple[Interval, ...]) -> str:
    return set_latex((each.ends for each in intervals), lambda end: end.shown)
