"""Mark one filler of a claim: true, false, or None where the mathematics cannot say."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal

import numpy as np

from algebench_widgets.formula import Node, evaluate, number, simplified, symbols_of
from algebench_widgets.notation.intervals import read_set
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.amount import Amount, parsed
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.framing import Samples, probes_for
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import RealSet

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


def decide(claim: claims.Claim, filler: str, subject: Subject) -> bool | None:
    """Raises InputError if the filler cannot be read."""
    truth = truth_of(claim, subject)
    if truth is None:
        return None
    if truth.pieces is not None:
        return _same_set(read_set(filler, lambda text: _read(text, subject)), truth.pieces, subject)
    if filler in WORDS:
        if filler == "none" and isinstance(claim, claims.Location) and not truth.amounts:
            return True if math.isinf(truth.known[1] - truth.known[0]) else None
        return filler in truth.words
    if truth.curve is not None:
        return _fits_curve(parsed(filler), truth.curve, subject)
    given = _read(filler, subject)
    verdicts = [_agrees(given, amount, subject) for amount in truth.amounts]
    if any(verdicts):
        return True
    is_known = truth.known[0] <= given.approx <= truth.known[1]
    return False if is_known and None not in verdicts else None


def are_equivalent(claim: claims.Claim, first: str, second: str, subject: Subject) -> bool:
    """Whether two fillers say the same thing at the question's values."""
    truth = truth_of(claim, subject)
    if first in WORDS or second in WORDS or truth is None:
        return first == second
    if truth.pieces is not None:
        a, b = (read_set(filler, lambda text: _read(text, subject)) for filler in (first, second))
        return bool(_same_set(a, b, subject))
    if truth.curve is not None:
        return _fits_curve(parsed(first), parsed(second), subject) is not False
    return math.isclose(_read(first, subject).approx, _read(second, subject).approx, rel_tol=1e-9)


def nudged(values: Mapping[str, float]) -> dict[str, float]:
    """Nearby values with no relation among them, to tell an identity from a coincidence."""
    return {
        name: (value or 0.01) * (1 + _LARGEST_NUDGE * math.modf((index + 1) * _GOLDEN)[0])
        for index, (name, value) in enumerate(sorted(values.items()))
    }


def same_samples(given: Samples, true: Samples) -> bool:
    """Agreement wherever the true one is defined."""
    defined = np.isfinite(true)
    if not defined.any():
        return False
    given, true = given[defined], true[defined]
    floor = float(np.median(1e-10 * np.abs(true)))
    return bool((np.abs(given - true) <= 1e-6 * np.abs(true) + floor).all())


def _read(text: str, subject: Subject) -> Amount:
    amount = subject.amount(text)
    if amount.tree and 0 < abs(amount.approx) < 1e-12 and simplified(amount.tree) == number(0):
        return Amount.exactly(0)
    return amount


def _agrees(given: Amount, true: Amount, subject: Subject) -> bool | None:
    if not math.isclose(given.approx, true.approx, rel_tol=1e-8):
        return _rounds_to(true.approx, given)
    if given.tree is None or true.tree is None or not symbols_of(given.tree):
        return True
    # g/v_0 is not v_0/g, even where both are 1.
    values = nudged(subject.values)
    a, b = (float(evaluate(tree, values, subject.variable)) for tree in (given.tree, true.tree))
    return True if math.isclose(a, b, rel_tol=1e-7) else None


def _rounds_to(true: float, given: Amount) -> bool:
    """2.82 is right for 2.8214. A whole number or a single figure has to be exact."""
    text = given.text if abs(given.approx - true) < 0.06 * abs(true) else ""
    if not _DECIMAL.fullmatch(text):
        return False
    _, digits, last_place = Decimal(text).as_tuple()
    return len(digits) > 1 and abs(given.approx - true) <= 0.5001 * 10.0 ** int(last_place)


def _same_set(given: RealSet, true: RealSet, subject: Subject) -> bool | None:
    if len(given) != len(true):
        return False
    verdicts: list[bool | None] = []
    for a, b in zip(given, true, strict=True):
        verdicts.append((a.lo_closed, a.hi_closed) == (b.lo_closed, b.hi_closed))
        for end, true_end in ((a.lo, b.lo), (a.hi, b.hi)):
            verdicts.append(
                _agrees(end, true_end, subject) if end and true_end else end is true_end
            )
    return False if False in verdicts else None if None in verdicts else True


def _fits_curve(given: Node, true: Node, subject: Subject) -> bool | None:
    # A derivative's formula may be defined where f is not, so f's own domain comes first.
    xs = subject.probes
    if not np.isfinite(subject.sample(true, xs)).any():
        xs = probes_for(subject.x_range)
    if not same_samples(subject.sample(given, xs), subject.sample(true, xs)):
        return False
    if set(symbols_of(given)) <= {subject.variable}:
        return True
    values = nudged(subject.values)
    return same_samples(subject.sample(given, xs, values), subject.sample(true, xs, values)) or None
