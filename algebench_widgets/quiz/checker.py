"""Mark one filler of a claim: true, false, or None where the mathematics cannot say."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal

import numpy as np

from algebench_widgets.cas.number import Number
from algebench_widgets.formula import Node, derivative, evaluate, number, simplified, symbols_of
from algebench_widgets.notation.intervals import read_set
from algebench_widgets.quiz.answer_tests import same_samples
from algebench_widgets.quiz.framing import probes_for
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.subject import WHOLE_LINE
from algebench_widgets.quiz.truth import RealSet, Truth

# fmt: off
WORDS = frozenset({
    "hole", "jump", "asymptote", "oscillation", "continuous", "maximum", "minimum", "neither",
    "inf", "-inf", "none", "positive", "negative", "changes", "positive-negative",
    "negative-positive", "even", "odd", "increases", "decreases",
})
# fmt: on
# Multiples of the golden ratio spread evenly modulo 1, so no two nudges are alike.
_GOLDEN = 0.6180339887
_LARGEST_NUDGE = 0.02
_DECIMAL = re.compile(r"-?(\d*\.\d+(e[-+]?\d+)?)")


def decide(truth: Truth, filler: str, scope: Scope) -> bool | None:
    """Raises InputError if the filler cannot be read."""
    if truth.pieces is not None:
        return _same_set(read_set(filler, lambda text: _read(text, scope)), truth.pieces, scope)
    if _is_word(filler, truth):
        if filler == "none" and filler in truth.words and truth.known != WHOLE_LINE:
            return None  # there may be one beyond the part that was searched
        return filler in truth.words
    if truth.curve is not None:
        return _fits(scope.parse(filler), truth.curve, truth, scope)
    given = _read(filler, scope)
    verdicts = [_agrees(given, amount, scope) for amount in truth.amounts]
    if any(verdicts):
        return True
    is_known = truth.known[0] <= given.approx <= truth.known[1]
    return False if is_known and None not in verdicts else None


def are_equivalent(truth: Truth, first: str, second: str, scope: Scope) -> bool:
    """Whether two fillers say the same thing at the question's values."""
    if _is_word(first, truth) or _is_word(second, truth):
        return first == second
    if truth.pieces is not None:
        a, b = (read_set(filler, lambda text: _read(text, scope)) for filler in (first, second))
        return bool(_same_set(a, b, scope))
    if truth.curve is not None:
        return _fits(scope.parse(first), scope.parse(second), truth, scope) is not False
    return math.isclose(_read(first, scope).approx, _read(second, scope).approx, rel_tol=1e-9)


def nudge(value: float, turn: int) -> float:
    """A nearby value, which bears no simple relation to that of any other turn."""
    return (value or 0.01) * (1 + _LARGEST_NUDGE * (turn * _GOLDEN % 1))


def nudged(values: Mapping[str, float]) -> dict[str, float]:
    """Values at which an identity still holds, and a coincidence does not."""
    return {name: nudge(values[name], turn) for turn, name in enumerate(sorted(values), 1)}


def _is_word(filler: str, truth: Truth) -> bool:
    return filler in WORDS or filler in truth.words or filler in truth.false_words


def _read(text: str, scope: Scope) -> Number:
    amount = scope.amount(text)
    if amount.tree and 0 < abs(amount.approx) < 1e-12 and simplified(amount.tree) == number(0):
        return Number.exactly(0)
    return amount


def _agrees(given: Number, true: Number, scope: Scope) -> bool | None:
    if not math.isclose(given.approx, true.approx, rel_tol=1e-8):
        return _rounds_to(true.approx, given)
    if given.tree is None or true.tree is None or not symbols_of(given.tree):
        return True
    # g/v_0 is not v_0/g, even where both are 1.
    values = nudged(scope.values)
    a, b = (float(evaluate(tree, values, scope.variable)) for tree in (given.tree, true.tree))
    return True if math.isclose(a, b, rel_tol=1e-7) else None


def _rounds_to(true: float, given: Number) -> bool:
    """2.82 is right for 2.8214. A whole number or a single figure has to be exact."""
    text = given.spelling if abs(given.approx - true) < 0.06 * abs(true) else ""
    if not _DECIMAL.fullmatch(text):
        return False
    _, digits, last_place = Decimal(text).as_tuple()
    return len(digits) > 1 and abs(given.approx - true) <= 0.5001 * 10.0 ** int(last_place)


def _same_set(given: RealSet, true: RealSet, scope: Scope) -> bool | None:
    if len(given) != len(true):
        return False
    verdicts: list[bool | None] = []
    for a, b in zip(given, true, strict=True):
        verdicts.append((a.lo_closed, a.hi_closed) == (b.lo_closed, b.hi_closed))
        for end, true_end in ((a.lo, b.lo), (a.hi, b.hi)):
            verdicts.append(_agrees(end, true_end, scope) if end and true_end else end is true_end)
    return False if False in verdicts else None if None in verdicts else True


def _fits(given: Node, true: Node, truth: Truth, scope: Scope) -> bool | None:
    if truth.up_to_constant:
        given, true = derivative(given, scope.variable), derivative(true, scope.variable)
    return _fits_curve(given, true, scope)


def _fits_curve(given: Node, true: Node, scope: Scope) -> bool | None:
    # A derivative's formula may be defined where f is not, so f's own domain comes first.
    xs = scope.probes
    if not np.isfinite(scope.sample(true, xs)).any():
        xs = probes_for(scope.x_range)
    if not same_samples(scope.sample(given, xs), scope.sample(true, xs)):
        return False
    if set(symbols_of(given)) <= {scope.variable}:
        return True
    values = nudged(scope.values)
    return same_samples(scope.sample(given, xs, values), scope.sample(true, xs, values)) or None
