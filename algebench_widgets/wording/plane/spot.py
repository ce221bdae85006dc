"""What is said of the point that is dragged along a curve."""

from collections.abc import Iterator

from algebench_widgets.cas.number import Number
from algebench_widgets.cas.plane.report import Spot
from algebench_widgets.formula import Symbol, plus, symbol_latex, times, to_latex
from algebench_widgets.formula.plane import Curve, Polar
from algebench_widgets.formula.plane.curve import rate_latex
from algebench_widgets.wording.plane.numbers import is_exact, pair, stated

UPRIGHT = "The tangent is vertical, so it has no slope."
SINGULAR = "The rules give no one tangent here."
NO_POINT = "There is no point of the curve here."
_NO_RATE = "Here ${rate}$ must be $0$, so it does not fix the other rate."
_NEGATIVE = "$r$ is negative, so the point lies opposite the ray."


def time_of(curve: Curve) -> str:
    """The letter of time in a related rate."""
    return "s" if "t" in (*curve.axes, *curve.parameters) else "t"


def spot_lines(curve: Curve, spot: Spot) -> Iterator[str]:
    (x, y), t = curve.axes, curve.variables[0]
    is_taken = "P" in (*curve.axes, *curve.parameters)
    yield f"{'The point' if is_taken else '$P$'} is ${pair(spot)}$"
    if isinstance(curve, Polar) and spot.r:
        yield f"${stated('r', spot.r)}$"
    elif spot.motion:
        names = rate_latex(x, t), rate_latex(y, t), r"\text{speed}"
        yield from (
            f"${stated(name, size)}$" for name, size in zip(names, spot.motion, strict=True)
        )
    if spot.slope:
        yield f"${stated(rate_latex(y, x), spot.slope)}$"
        if spot.t is None and (line := _tangent_line(x, spot, spot.slope)):
            yield f"Tangent: ${symbol_latex(y)} = {line}$"


def _tangent_line(x: str, spot: Spot, slope: Number) -> str | None:
    """None unless both of its numbers are short and exact."""
    height = spot.y - slope * spot.x
    if not (slope.tree and height.tree and is_exact(slope) and is_exact(height)):
        return None
    return to_latex(plus(times(slope.tree, Symbol(x)), height.tree))


def spot_remark(spot: Spot) -> str:
    remark = {"upright": UPRIGHT, "singular": SINGULAR}.get(spot.tangent, "")
    return f"{remark} {_NEGATIVE if spot.r and spot.r.approx < 0 else ''}".strip()


def rate_line(curve: Curve, spot: Spot, rate: Number) -> str:
    (x, y), t = curve.axes, time_of(curve)
    if spot.slope:
        return f"${stated(rate_latex(y, t), spot.slope * rate)}$"
    return _NO_RATE.format(rate=rate_latex(x, t)) if spot.tangent == "upright" else SINGULAR
