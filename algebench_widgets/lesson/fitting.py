"""The values that bring a formula nearest to the data, by least squares. Needs the `fit` extra."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec

import numpy as np

from algebench_widgets.errors import InputError, MissingExtraError
from algebench_widgets.figure.programs import Floats
from algebench_widgets.formula import Formula, evaluate, split_restriction
from algebench_widgets.lesson.data import Data
from algebench_widgets.notation.decimals import decimal, with_uncertainty
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.records import Record
from algebench_widgets.wording.fit import Failure, Verdict

# The search for a better start than the sliders' stops after this many seconds.
SEARCH_SECONDS = 5.0
_GUESSES, _FOLLOWED, _SEARCH_POINTS = 600, 12, 400
# Another minimum has to be this much lower to displace the one nearest to the sliders.
_CLEARLY_LOWER = 0.999
# Parameters whose effects cancel to within this share cannot be told apart.
_DEPENDENT = 1e-7
_UNLIKELY = 1e-3
_HUGE, _ROUNDING = 1e100, 1e-15


class FitError(InputError):
    """No fit was found, and the sliders have not moved. The message says why."""

    def __init__(self, failure: Failure, **slots: object) -> None:
        super().__init__(Failure.FAILED.value.format(why=failure.value.format(**slots)))


class Fit(Record, frozen=True):
    """`values` has every parameter, and `uncertainties` the standard errors of the fitted ones.

    `residuals` are data minus model, in the order of the data; None for a point outside the domain.
    `chi_square` is None for data with no error bars, whose scatter then sets the uncertainties.
    """

    values: dict[str, float]
    uncertainties: dict[str, float]
    residuals: tuple[float | None, ...]
    degrees_of_freedom: int
    rms: float
    chi_square: float | None
    # Error bars of this size would hardly ever leave residuals so large.
    is_poor: bool
    units: dict[str, Unit]
    height_unit: Unit

    def estimate(self, name: str) -> str:
        """Such as "18.2 ± 0.4 s"."""
        written = with_uncertainty(self.values[name], self.uncertainties[name])
        return self.units[name].after(written)

    @property
    def verdict(self) -> str:
        """How well it fits, in a sentence or two."""
        freedom, outside = self.degrees_of_freedom, self.residuals.count(None)
        if self.chi_square is None:
            said = [Verdict.SCATTER(rms=self.height_unit.after(decimal(self.rms, 3)))]
        else:
            said = [Verdict.CHI_SQUARE(chi_square=decimal(self.chi_square, 3), freedom=freedom)]
        said += [Verdict.POOR()] * self.is_poor + [Verdict.OUTSIDE(count=outside)] * (outside > 0)
        return " ".join(each.template.value.format(**each.slots) for each in said)

    def __repr__(self) -> str:
        estimates = (f"{name} = {self.estimate(name)}" for name in self.uncertainties)
        return "\n".join([*estimates, self.verdict])


@dataclass(frozen=True)
class _Problem:
    formula: Formula
    values: Mapping[str, float]
    free: Sequence[str]
    xs: Floats
    ys: Floats
    errors: Floats

    def residuals(self, free_values: Floats) -> Floats:
        x, body = self.formula.variable, split_restriction(self.formula.tree)[0]
        values = {**self.values, **dict(zip(self.free, free_values, strict=True)), x: self.xs}
        return self.ys - evaluate(body, values, x)

    def misfits(self, free_values: Floats) -> Floats:
        """In error bars. Where the formula has no value, one that no search would accept."""
        shares = self.residuals(free_values) / self.errors
        return np.clip(np.nan_to_num(shares, nan=_HUGE), -_HUGE, _HUGE)

    def cost(self, free_values: Floats) -> float:
        return float(np.sum(self.misfits(free_values) ** 2))

    def thinned(self) -> "_Problem":
        kept = np.random.default_rng(0).permutation(self.xs.size)[:_SEARCH_POINTS]
        return replace(self, xs=self.xs[kept], ys=self.ys[kept], errors=self.errors[kept])

    def descend(self, start: Floats) -> tuple[Floats, bool]:
        """To the nearest minimum, and whether it got there. Sizes of 1e-34 are as good as 1."""
        from scipy.optimize import least_squares

        sizes = np.where(start == 0, 1.0, np.abs(start))
        found = least_squares(
            lambda shares: self.misfits(shares * sizes),
            start / sizes,
            method="lm",
            x_scale="jac",
            ftol=1e-14,
            xtol=1e-14,
            gtol=1e-14,
            max_nfev=150 * (start.size + 1),
        )
        return found.x * sizes, found.success

    def slopes(self, free_values: Floats) -> Floats:
        """How each misfit changes with each parameter, by steps that are felt but still small."""
        columns, size = [], float(np.linalg.norm(self.ys / self.errors))
        for direction, value in zip(np.eye(free_values.size), free_values, strict=True):
            for step in (abs(value) or 1.0) * 10.0 ** np.arange(-6, 13, 2):
                after, before = (self.misfits(free_values + s * direction) for s in (step, -step))
                if np.linalg.norm(after - before) > 1e-7 * size:
                    break
            columns.append((after - before) / (2 * step))
        return np.array(columns).T


@np.errstate(all="ignore")
def fit_to(data: Data, formula: Formula, values: Mapping[str, float], free: Sequence[str]) -> Fit:
    """Fit the `free` parameters, starting from `values`. Raises FitError."""
    if not find_spec("scipy"):
        raise MissingExtraError.needed_for("Fitting", "fit")
    if not free:
        raise FitError(Failure.NOTHING_FREE)
    xs, ys = np.array(data.xs), np.array(data.ys)
    errors = np.array(data.errors) if data.errors else np.full(ys.size, np.abs(ys).max() or 1.0)
    inside = _in_domain(formula, values, xs)
    problem = _Problem(formula, values, free, xs[inside], ys[inside], errors[inside])
    freedom = problem.xs.size - len(free)
    if freedom < 1:
        raise FitError(Failure.TOO_FEW, needed=len(free) + 1, count=problem.xs.size)

    best, settled = problem.descend(_best_start(problem))
    residuals = problem.residuals(best)
    if (undefined := ~np.isfinite(residuals)).any():
        raise FitError(Failure.NO_VALUE, x=formula.variable, at=decimal(problem.xs[undefined][0]))
    spreads, cost = _spreads(problem, best), problem.cost(best)
    if not settled:
        raise FitError(Failure.UNSETTLED)
    spreads *= 1.0 if data.errors else max(np.sqrt(cost / freedom), _ROUNDING)
    each = iter(residuals.tolist())
    return Fit(
        values={**values, **dict(zip(free, best.tolist(), strict=True))},
        uncertainties=dict(zip(free, spreads.tolist(), strict=True)),
        residuals=tuple(next(each) if is_inside else None for is_inside in inside),
        degrees_of_freedom=freedom,
        rms=float(np.hypot.reduce(residuals) / np.sqrt(residuals.size)),
        chi_square=cost if data.errors else None,
        is_poor=bool(data.errors) and _chance_of(cost, freedom) < _UNLIKELY,
        units={name: formula.unit_of(name) or PURE for name in free},
        height_unit=formula.y_unit,
    )


def _chance_of(chi_square: float, freedom: int) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(freedom, chi_square))


def _in_domain(formula: Formula, values: Mapping[str, float], xs: Floats) -> np.ndarray:
    condition = split_restriction(formula.tree)[1]
    if condition is None:
        return np.full(xs.size, True)
    holds = evaluate(condition, {**values, formula.variable: xs}, formula.variable)
    return np.broadcast_to(holds > 0, xs.shape)


def _best_start(whole: _Problem) -> Floats:
    """A sum of squares has many minima. Guesses near and far are tried besides the sliders."""
    problem, deadline = whole.thinned(), time.monotonic() + SEARCH_SECONDS
    start = np.array([whole.values[name] for name in whole.free], dtype=float)
    chance = np.random.default_rng(0)
    reach = chance.choice([0.3, 1.0, 3.0, 8.0], (_GUESSES, 1))
    guesses = np.where(start == 0, 1.0, start) * np.exp(
        reach * chance.normal(size=(_GUESSES, start.size))
    )
    guesses[::3] *= chance.choice([-1, 1], guesses[::3].shape)
    best = problem.descend(start)[0]
    # A fit that is exact but for rounding cannot be bettered.
    noise = 1e-24 * float(np.sum((problem.ys / problem.errors) ** 2))
    for guess in sorted(guesses, key=problem.cost)[:_FOLLOWED]:
        if time.monotonic() > deadline:
            break
        found = problem.descend(guess)[0]
        if problem.cost(found) + noise < _CLEARLY_LOWER * problem.cost(best):
            best = found
    # A width that is only ever squared keeps the sign that it started with.
    for flip in 1 - 2 * np.eye(start.size)[best * start < 0]:
        if problem.cost(best * flip) <= problem.cost(best):
            best = best * flip
    return best


def _spreads(problem: _Problem, best: Floats) -> Floats:
    """The roots of the covariance's diagonal. Raises FitError if the data leave a choice."""
    slopes, names = problem.slopes(best), np.array(problem.free)
    lengths = np.linalg.norm(slopes, axis=0)
    if (idle := ~((lengths > 0) & (lengths * np.abs(best) < _HUGE))).any():
        raise FitError(Failure.IDLE, names=", ".join(names[idle]))
    _, strengths, directions = np.linalg.svd(slopes / lengths, full_matrices=False)
    if strengths[-1] < _DEPENDENT * strengths[0]:
        tied = names[np.abs(directions[-1]) > 1e-3]
        raise FitError(Failure.DEPENDENT, names=" and ".join(tied))
    spreads: Floats = np.linalg.norm(directions.T / strengths, axis=1) / lengths
    return spreads
