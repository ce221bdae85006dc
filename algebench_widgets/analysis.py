"""`analyze`: check the arguments, ask the CAS, and give its report the words to print itself."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Never

from msgspec.structs import asdict, replace

from algebench_widgets.cas import Features, Report, report_on, warm_up
from algebench_widgets.cas.in_symbols import in_symbols
from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import (
    Apply,
    Formula,
    check_values,
    keys_of,
    read_formula,
    split_restriction,
)
from algebench_widgets.formula.curves import alone
from algebench_widgets.wording import why_unknown
from algebench_widgets.wording.display import as_markdown, as_text

_LONGEST_TIMEOUT = 86_400.0
# A window's width must still be a float.
_WIDEST = 1e300
_KEYWORDS = ("expression", "variable", "values", "window", "timeout")


class WordedReport(Report, frozen=True):
    """A report that prints, displays in a notebook, and gives each `reason` as a sentence."""

    @classmethod
    def of(cls, report: Report) -> "WordedReport":
        if isinstance(report, cls):
            return report
        features = {
            name: replace(each, reason=why_unknown(each.unknown)) if each.unknown else each
            for name, each in asdict(report.features).items()
        }
        return cls(**asdict(replace(report, features=Features(**features))))

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_markdown_(self) -> str:
        return as_markdown(self)


def analyze(
    expression: Any,
    variable: str | None = None,
    *,
    values: Mapping[Any, float] | None = None,
    window: tuple[float, float] | None = None,
    timeout: float | None = None,
    **unknown: Never,
) -> WordedReport:
    """Find a function's zeros, extrema, inflections, singularities, limits, symmetry and domain.

    >>> report = analyze("v_0 t - g t^2/2", values={"v_0": 20, "g": 9.8})
    >>> peak = report.features.extrema.points[0]
    >>> peak.location.text, round(peak.location.approx, 2)
    ('v_0/g', 2.04)

    `expression` is text, LaTeX or a SymPy expression, and `variable` the symbol to sweep.
    `values` gives the parameters their numbers; one left out is 1. Closed forms stay symbolic.
    With `window=(lo, hi)`, every point in that interval is listed, even from an endless family.
    `timeout` is the budget in seconds, 3 by default. A feature that it cuts short is
    "unresolved", which never means "none".

    The report prints as text, displays in a notebook, and gives JSON data with `to_dict()`.
    """
    for name in unknown:
        raise UnknownNameError.among("keyword", name, _KEYWORDS)
    warm_up()
    if isinstance(expression, Formula) and variable in (None, expression.variable):
        formula = expression
    else:
        declared = [*getattr(expression, "declared", ()), *keys_of(values)]
        source = getattr(expression, "source", expression)
        formula = read_formula(source, variable, declared=declared)
    numbers, window = check_values(formula, values), check_window(window)
    # A lesson's formula also lists the sliders of its other curves, which cannot matter to it.
    own, numbers = alone(formula), dict.fromkeys(formula.parameters, 1.0) | numbers
    values = {name: numbers[name] for name in own.parameters}
    report = report_on(own, values, window, timeout=check_timeout(timeout))
    report = in_symbols(_with_period_of_whole(report))
    return WordedReport.of(
        replace(report, formula=formula, variables=formula.variables, values=numbers)
    )


def _with_period_of_whole(report: Report) -> Report:
    """A wave that starts at t = 0 still has a period, though it does not repeat to the left."""
    formula, domain = report.formula, report.formula.domain
    if not domain or domain.hi or report.features.periodicity.period:
        return report
    body, condition = split_restriction(formula.tree)
    runs_on = any(end.kind == "none" for end in report.features.limits_at_infinity.directions)
    if not runs_on or (isinstance(condition, Apply) and condition.operation == "and"):
        return report
    whole = replace(formula, tree=body)
    found = report_on(whole, report.values, timeout=report.timeout, wanted=["periodicity"])
    features = replace(report.features, periodicity=found.features.periodicity)
    return replace(report, features=features)


def _real(value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(value, str | bytes | bool):
            return float(value)
    return math.nan


def check_window(window: object) -> tuple[float, float] | None:
    if window is None:
        return None
    is_pair = isinstance(window, Iterable) and not isinstance(window, str | bytes | Mapping | set)
    ends = []
    with suppress(TypeError):
        ends = [_real(end) for end, _ in zip(window, range(3), strict=False)] if is_pair else []  # type: ignore[call-overload]
    if len(ends) != 2 or not all(abs(end) <= _WIDEST for end in ends):
        raise InputError(f"window must be two finite numbers, such as (-5, 5), not {window!r:.60}.")
    if not ends[0] < ends[1]:
        raise InputError(f"window must run from low to high, not from {ends[0]:g} to {ends[1]:g}.")
    return ends[0], ends[1]


def check_timeout(timeout: object) -> float | None:
    if timeout is None:
        return None
    seconds = _real(timeout)
    if not seconds > 0:
        raise InputError(f"timeout must be a positive number of seconds, not {timeout!r:.60}.")
    return min(seconds, _LONGEST_TIMEOUT)
