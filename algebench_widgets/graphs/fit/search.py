"""Find the simplest family that follows a trace, with the plainest numbers that still do."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import numpy as np
from scipy.optimize import least_squares

from algebench_widgets.graphs.fit.families import FAMILIES, Family, Numbers, write_sum
from algebench_widgets.graphs.fit.samples import Samples
from algebench_widgets.graphs.geometry import Array

# In units of the trace's precision.
_TYPICAL_ERROR = 0.55
_LARGEST_ERROR = 1.8
_SLACK_FOR_SIMPLE_NUMBERS = 0.7  # wide, since textbooks nearly always use them
_SLACK = 0.22

_LEVELS = 12  # of plainness, from whole numbers to eight significant figures
_SIMPLE_LEVELS = 4  # whole numbers and common fractions
_HUGE = 1e100  # an exponential may overflow while its base is sought
_FAR = 1e3  # the residual of a sample at which a curve is undefined


@dataclass(frozen=True)
class Match:
    """One member of a family. `values` holds its shape parameters, then its coefficients."""

    family: Family
    values: tuple[float, ...]
    shape_count: int
    error: float  # root mean square, in units of the precision
    text: str = ""

    def __call__(self, x: Array) -> Array:
        columns = self.family.columns(x, self.values[: self.shape_count])
        with np.errstate(all="ignore"):
            heights: Array = columns @ np.array(self.values[self.shape_count :])
        return heights


def simplest_match(samples: Samples) -> Match | None:
    for row in FAMILIES:
        fitted = (_best_member(family, samples) for family in row)
        matches = [match for match in fitted if match and _follows(match, samples)]
        good_enough = math.hypot(min((match.error for match in matches), default=0), _SLACK / 2)
        for is_close in (True, False):
            tried = (match for match in matches if (match.error <= good_enough) == is_close)
            if plain := list(filter(None, (_plainest(match, samples) for match in tried))):
                return min(plain, key=lambda match: len(match.text))
    return None


def _follows(match: Match, samples: Samples, slack: float = 0) -> bool:
    edges = match.family.edges(match.values[: match.shape_count])
    if match.error > 5 * _TYPICAL_ERROR or any(map(samples.is_well_inside, edges)):
        return False
    distances = samples.distances(match) / samples.precision
    typical, largest = np.sqrt(np.mean(distances**2)), np.percentile(distances, 98)
    return bool(typical <= math.hypot(_TYPICAL_ERROR, slack) and largest <= _LARGEST_ERROR + slack)


def _solve(
    family: Family, shape: Numbers, samples: Samples, fixed: Mapping[int, float]
) -> tuple[Array, Array]:
    """The best coefficients for a shape, and the residuals. `fixed` pins values by position."""
    columns = family.columns(samples.x, shape)
    coefficients = np.array([fixed.get(len(shape) + i, np.nan) for i in range(columns.shape[1])])
    is_free = np.isnan(coefficients)
    is_defined = np.abs(columns).max(axis=1, initial=0) < _HUGE
    weights = samples.weights * is_defined
    columns = np.where(is_defined[:, None], columns, 0) * weights[:, None]
    target = samples.y * weights
    free = columns[:, is_free]
    sizes = np.maximum(np.linalg.norm(free, axis=0), 1 / _HUGE)
    rest = target - columns[:, ~is_free] @ coefficients[~is_free]
    coefficients[is_free] = np.linalg.lstsq(free / sizes, rest)[0] / sizes
    return coefficients, np.where(is_defined, columns @ coefficients - target, _FAR)


def _refine(family: Family, start: Numbers, samples: Samples, fixed: Mapping[int, float]) -> Match:
    shape = np.array([fixed.get(index, value) for index, value in enumerate(start)])
    free = [index for index in range(len(shape)) if index not in fixed]

    def residuals(values: Array) -> Array:
        shape[free] = values
        return _solve(family, shape.tolist(), samples, fixed)[1]

    if free:
        shape[free] = least_squares(residuals, shape[free], x_scale="jac", max_nfev=25).x
    coefficients, errors = _solve(family, shape.tolist(), samples, fixed)
    values = (*shape.tolist(), *coefficients.tolist())
    return Match(family, values, len(shape), float(np.sqrt(np.mean(errors**2))))


def _best_member(family: Family, samples: Samples) -> Match | None:
    guesses = family.guesses(samples.x)
    if not guesses:
        return None
    start = min(guesses, key=lambda shape: np.sum(_solve(family, shape, samples, {})[1] ** 2))
    return _refine(family, start, samples, {})


def _plainest(match: Match, samples: Samples) -> Match | None:
    """Simple numbers throughout if they nearly fit, and otherwise as few digits as will do.

    None if the formula, as it is then written, misses an anchor.
    """
    for levels, slack in (
        (_SIMPLE_LEVELS, _SLACK),
        (_SIMPLE_LEVELS, _SLACK_FOR_SIMPLE_NUMBERS),
        (_LEVELS, _SLACK),
    ):
        rounded, texts = _rounded(match, samples, levels, slack)
        edges = match.family.edges(rounded.values[: match.shape_count])
        if len(texts) == len(match.values) and samples.agrees_with(rounded, edges):
            written = [texts[index] for index in range(len(texts))]
            terms = match.family.terms(*written[: match.shape_count])
            return replace(rounded, text=write_sum(written[match.shape_count :], terms))
    return None


def _rounded(
    match: Match, samples: Samples, levels: int, slack: float
) -> tuple[Match, dict[int, str]]:
    """Pins each value to a plain number, the plainest first, and fits the others again."""
    allowed = math.hypot(match.error, slack)
    fixed: dict[int, float] = {}
    texts: dict[int, str] = {}
    for level, index in product(range(levels), range(len(match.values))):
        shape_of = match.family.name if index < match.shape_count else ""
        for value, text in () if index in fixed else _plain(match.values[index], level, shape_of):
            shape = match.values[: match.shape_count]
            trial = _refine(match.family, shape, samples, {**fixed, index: value})
            if trial.error <= allowed and _follows(trial, samples, slack):
                match, fixed[index], texts[index] = trial, value, text
                break
    return match, texts


def _plain(value: float, level: int, shape_of: str) -> Iterator[tuple[float, str]]:
    """Numbers near a value, with their text. The higher the level, the less plain they are."""
    if level == 0:
        yield float(round(value)), f"{round(value):.12g}"
    elif level == 1:
        yield from _multiples(value, 1, "", (2,))
    elif level == 2:
        if shape_of == "sinusoid":
            yield from _multiples(value, math.pi, "pi", (1, 2, 4, 3, 6, 5, 8, 10, 12))
        if shape_of == "exponential" and math.isclose(value, math.e, rel_tol=0.05):
            yield math.e, "e"
        yield from _multiples(value, 1, "", (4, 3) if abs(value) < 20 else ())
    elif level == 3:
        yield from _multiples(value, 1, "", (5, 10, 8, 6, 9, 12, 16) if abs(value) < 1 else ())
    else:
        rounded = float(f"{value:.{level - 3}g}")
        yield rounded, f"{rounded:.12g}"
        ratio = Fraction(value).limit_denominator(1000)
        if level == _SIMPLE_LEVELS + 3 and math.isclose(ratio, value, rel_tol=1e-7):
            yield float(ratio), str(ratio)  # a join has left no choice


def _multiples(
    value: float, unit: float, symbol: str, denominators: tuple[int, ...]
) -> Iterator[tuple[float, str]]:
    for denominator in denominators:
        ratio = Fraction(round(value / unit * denominator), denominator)
        is_simple = not symbol or abs(ratio.numerator) <= 3
        if is_simple and ratio and math.isclose(ratio * unit, value, rel_tol=0.03):
            top = str(ratio.numerator)
            if not symbol and (denominator in (5, 10) or (abs(ratio) > 1 and denominator != 3)):
                yield float(ratio), f"{float(ratio):.12g}"
                continue
            if symbol:
                top = {"1": symbol, "-1": f"-{symbol}"}.get(top, f"{top}*{symbol}")
            yield (
                float(ratio) * unit,
                top if ratio.denominator == 1 else f"{top}/{ratio.denominator}",
            )
