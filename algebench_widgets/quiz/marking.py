"""Mark typed answers that the page cannot read for itself."""

import math
import re

import numpy as np
from numpy.typing import ArrayLike

from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import Drawable, Node, evaluate, parse_expression, symbols_of
from algebench_widgets.quiz.checker import nudged, same_samples
from algebench_widgets.quiz.framing import probes_for
from algebench_widgets.quiz.question import Question, Verdict
from algebench_widgets.records import Record


class Marked(Record, frozen=True):
    verdict: Verdict
    feedback: str = ""


def mark_typed(question: Question, text: str, curve: Drawable, variable: str) -> Marked:
    """Mark by equivalence. An answer that cannot be read raises InputError, and is not marked."""
    key = question.answer
    if not isinstance(key, Number):
        raise InputError("This question is answered by choosing an option.")
    given = parse_expression(re.sub(r"^[^=≈<>]*[=≈](?!=)", "", text).strip(), curve.variables)
    true = parsed(key.spelling)
    allowed = {*question.values, *symbols_of(true), *([variable] * (question.way == "formula"))}
    for name in set(symbols_of(given)) - allowed:
        if not allowed:
            raise InputError("The answer is a number, such as 1.25, 5/4 or sqrt(2)/3.")
        raise UnknownNameError.among("symbol", name, allowed)

    if question.way != "formula":
        value = float(evaluate(given, question.values, variable))
        if not math.isfinite(value):
            raise InputError("That is not a real number.")
        if abs(value - key.approx) <= (question.tolerance if key.approx else 1e-15):
            return Marked("correct")
        slips = (s for s in question.slips if math.isclose(value, s.key.approx, rel_tol=0.006))
        return Marked("incorrect", next((slip.feedback for slip in slips), ""))

    xs = probes_for(question.frame.x_range if question.frame else (-4, 4))
    in_domain = np.isfinite(
        evaluate(parsed(curve.text), {**question.values, variable: xs}, variable)
    )
    xs = xs[in_domain] if in_domain.any() else xs

    def matches(other: Node, values: dict[str, float]) -> bool:
        scope: dict[str, ArrayLike] = {**dict.fromkeys(allowed, 1.0), **values, variable: xs}
        return same_samples(evaluate(given, scope, variable), evaluate(other, scope, variable))

    general = nudged({name: question.values.get(name, 1.0) for name in allowed - {variable}})
    # A key with the stated values put in is right only at those values, and so is its equal.
    is_in_figures = question.given and not general.keys() & set(symbols_of(true))
    if matches(true, question.values if is_in_figures else general):
        return Marked("correct")
    if not general.keys() & set(symbols_of(given)) and (
        matches(true, question.values) or _is_rounded(given, key)
    ):
        names = " and ".join(name for name in symbols_of(true) if name != variable)
        raise InputError(
            f"Give the answer in terms of {names}." if names else "Give the exact form."
        )
    slips = (slip for slip in question.slips if matches(parsed(slip.key.spelling), general))
    return Marked("incorrect", next((slip.feedback for slip in slips), ""))


def _is_rounded(given: Node, key: Number) -> bool:
    return not symbols_of(given) and math.isclose(evaluate(given, {}), key.approx, rel_tol=0.006)
