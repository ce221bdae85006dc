"""The named tests by which a typed answer is compared with a key.

js/quiz/answerTests.ts is their twin, and tests/quiz/marking_cases.json holds both to one verdict.
Formulas are compared at sample points, which is evidence and not proof.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algebench_widgets.formula import Apply, Node, Numeral, evaluate, fold, number, symbols_of
from algebench_widgets.formula.algebra.structure import walk
from algebench_widgets.quiz.framing import Samples
from algebench_widgets.quiz.question import CONSTANT_OF_INTEGRATION, AnswerBox, AnswerTest

# "rounded" is right once its numbers are taken to three significant figures.
Match = Literal["exact", "rounded"] | None
Measure = Callable[[Node], Samples]

# A result this much smaller than what went into it is a zero, blurred by floating point.
_NOISE = 1e-12
# Equal formulas may differ by these shares of their value, and of their size elsewhere.
_RELATIVE, _FLOOR = 1e-6, 1e-10
_CANCELLING = ("add", "sub", "sin", "cos", "tan", "cot", "ln")
# Rounding may explain an error up to this share of the key's size, and must explain nearly all.
_LARGEST_ROUNDING, _UNEXPLAINED = 0.02, 0.05
_SWEEPS = 200
# The step over which an antiderivative's rise is measured, as a share of the probes' spread.
_STEP = 1e-4


@dataclass(frozen=True)
class Points:
    """Where formulas are compared: the values of every letter, a column for each probe."""

    box: AnswerBox
    values: Mapping[str, Samples]

    def sample(self, tree: Node, changed: Mapping[str, ArrayLike] | None = None) -> Samples:
        return evaluate(tree, {**self.values, **(changed or {})}, self.box.variable)


def half_unit(value: float) -> float:
    """Half a unit in the third significant figure, and a little for floating point."""
    return 0.501 * 10.0 ** (int(f"{value:.11e}".partition("e")[2]) - 2) if value else 0.0


def agrees_to_three_figures(value: float, key: float) -> bool:
    return abs(value - key) <= half_unit(min(abs(value), abs(key)))


def value_of(tree: Node, values: Mapping[str, float]) -> float:
    """The value of a typed number, in which cos(pi/2) is 0 and 1e-17 is not."""

    def cleaned(node: Node, parts: list[Node]) -> Node:
        if not isinstance(node, Apply):
            return node
        whole = Apply(node.operation, tuple(parts))
        if node.operation not in _CANCELLING:
            return whole
        size = max(abs(float(evaluate(part, values))) for part in parts)
        return number(0) if abs(evaluate(whole, values)) <= _NOISE * size < math.inf else whole

    return float(evaluate(fold(tree, cleaned), values))


def same_samples(given: Samples, true: Samples) -> bool:
    """Agreement wherever the true one is defined."""
    defined = np.isfinite(true)
    if not defined.any():
        return False
    given, true = given[defined], true[defined]
    floor = _FLOOR * _typical(true)
    return bool((np.abs(given - true) <= _RELATIVE * np.abs(true) + floor).all())


@np.errstate(all="ignore")
def compare(answer: Node, key: Node, points: Points, *, key_is_rounded: bool = False) -> Match:
    """By the box's test for formulas. A teacher's unchecked key may be the rounded one."""
    measure_answer, measure_key = _FORMULA_TESTS[points.box.test](key, points)
    given, true = measure_answer(answer), measure_key(key)
    if _differs_by_noise(given, true, (answer, key), points):
        return "exact"
    given = np.where(np.isfinite(true), given, np.nan)
    if _rounds_to(answer, measure_answer, true) or (
        key_is_rounded
        and (np.isfinite(given) == np.isfinite(true)).all()
        and _rounds_to(key, measure_key, given)
    ):
        return "rounded"
    return None


def _differs_by_noise(given: Samples, true: Samples, trees: Iterable[Node], points: Points) -> bool:
    """Noise is small beside the parts at each probe, and beside the key at its largest.

    So 1 - tanh(x)^2 is sech(x)^2 though it has no digits left far out, and x^99 is not x^99 + 1.
    """
    defined = np.isfinite(true)
    excess = (np.abs(given - true) - _RELATIVE * np.abs(true))[defined]
    if (excess <= 0).all():
        return bool(defined.any())
    if not (excess <= _FLOOR * np.abs(true[defined]).max()).all():
        return False
    sizes = (np.abs(points.sample(part)) for tree in trees for part in walk(tree))
    return bool((excess <= _NOISE * reduce(np.fmax, sizes)[defined]).all())


def _formula(key: Node, points: Points) -> tuple[Measure, Measure]:
    return points.sample, points.sample


def _equation(key: Node, points: Points) -> tuple[Measure, Measure]:
    """The equation, which must be linear in the height, is solved for it at each probe."""
    true = points.sample(key)
    step = _typical(true) or 1.0

    def solved(difference: Node) -> Samples:
        below, on, above = (
            points.sample(difference, {points.box.heights[0]: true + n * step}) for n in (-1, 0, 1)
        )
        is_linear = np.abs(above + below - 2 * on) < 1e-6 * np.abs(above - below)
        return np.where(is_linear, true - 2 * step * on / (above - below), np.nan)

    return solved, points.sample


def _antiderivative(key: Node, points: Points) -> tuple[Measure, Measure]:
    """Rises are compared, so each piece of the domain may have a constant of its own."""
    xs = points.values[points.box.variable]
    # C is not 0, which would hide Cx and spoil ln(Cx). At the key's size it costs no digits.
    size, parameter = np.abs(points.sample(key)), points.values[CONSTANT_OF_INTEGRATION]
    here = {CONSTANT_OF_INTEGRATION: np.select([parameter != 0, size > 0], [parameter, size], 1.0)}
    further = here | {points.box.variable: xs + _STEP * np.ptp(xs)}

    def rise(tree: Node) -> Samples:
        return points.sample(tree, further) - points.sample(tree, here)

    return rise, rise


_FORMULA_TESTS: dict[AnswerTest, Callable[[Node, Points], tuple[Measure, Measure]]] = {
    "formula": _formula,
    "equation": _equation,
    "antiderivative": _antiderivative,
}


def _typical(samples: Samples) -> float:
    sizes = np.sort(np.abs(samples[np.isfinite(samples)]))
    return float(sizes[sizes.size // 2]) if sizes.size else 0.0


def _rounds_to(tree: Node, measure: Measure, true: Samples) -> bool:
    """Whether moving each numeral by at most its half unit can make the tree true.

    0.609x can become 0.60944x, but 1000x cannot become 1000x + 1, near as they are. The effect of
    each move is taken as linear, and the best moves are found one at a time, over and over.
    """
    defined = np.isfinite(true)
    weight, given = 1 / (np.abs(true) + _typical(true)), measure(tree)
    error = ((true - given) * weight)[defined]
    if not error.size or not (np.abs(error) <= _LARGEST_ROUNDING).all():
        return False
    effects = [((measure(moved) - given) * weight)[defined] for moved in _each_moved(tree)]
    effects = [effect for effect in effects if 0 < effect @ effect < math.inf]
    moves, left = [0.0] * len(effects), error
    for _ in range(_SWEEPS):
        for n, effect in enumerate(effects):
            move = min(1.0, max(-1.0, moves[n] + float(effect @ left) / float(effect @ effect)))
            left, moves[n] = left - (move - moves[n]) * effect, move
    return bool(left @ left <= _UNEXPLAINED**2 * (error @ error))


def _each_moved(node: Node) -> Iterator[Node]:
    """The tree with one numeral raised by its half unit, for each that is not a fixed exponent."""
    if isinstance(node, Numeral):
        yield number(float(node.text) + half_unit(float(node.text)))
    elif isinstance(node, Apply):
        parts = node.arguments
        for n, part in enumerate(parts):
            if node.operation != "pow" or n == 0 or symbols_of(part):
                for moved in _each_moved(part):
                    yield Apply(node.operation, (*parts[:n], moved, *parts[n + 1 :]))
