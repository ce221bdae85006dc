"""What a curve's report should say, by SymPy's derivatives, dense sampling and Newton's method.

It shares no code with the package. Each check returns the faults that it finds.
"""

from random import Random

import numpy as np
import sympy

from tests.planes.named_curves import FIELDS, IMPLICIT, PATHS

x, y, t = sympy.symbols("x y t")
TANGENTS = ("horizontal_tangents", "vertical_tangents")


def faults_in(name: str, report: dict) -> list[str]:
    if name in IMPLICIT:
        return implicit_faults(IMPLICIT[name], report)
    if name in PATHS:
        return _path_faults(*PATHS[name], report)
    found = {each["value"]["approx"]: each["stability"] for each in report.get("equilibria", [{}])}
    return [] if found == FIELDS[name][1] else [f"equilibria: {found}"]


def _run(expression, *symbols):
    function = sympy.lambdify(symbols, expression)
    return lambda *values: function(*values) + 0.0 * values[0]


def _compared(name: str, report: dict, expected, within: float, is_seen=lambda _: True):
    if report[name]["status"] == "unresolved":
        return [f"{name}: unresolved"]
    listed = [complex(a["approx"], b["approx"]) for a, b in report[name]["points"]]
    faults = [f"{name}: missed {p:.5g}" for p in expected if not _among(p, listed, within)]
    extra = [p for p in listed if is_seen(p) and not _among(p, expected, within)]
    return [*faults[:2], *(f"{name}: false {p:.5g}" for p in extra)]


def _among(point, points, within) -> bool:
    return bool(len(points)) and np.abs(np.asarray(points) - point).min() < within


def _solutions(first, second, window):
    """From 3,600 starts. A multiple root is neared only slowly, so there are many steps."""
    parts = [_run(each, x, y) for f in (first, second) for each in (f, f.diff(x), f.diff(y))]
    u, v = (np.random.default_rng(n).uniform(*span, 3600) for n, span in enumerate(window))
    with np.errstate(all="ignore"):
        for _ in range(120):
            f, a, b, g, c, d = (part(u, v) for part in parts)
            du, dv = (
                np.nan_to_num(top / (a * d - b * c)) for top in (f * d - g * b, a * g - c * f)
            )
            u, v = u - du, v - dv
        is_root = np.abs(parts[0](u, v)) + np.abs(parts[3](u, v)) < 1e-10
    return u[is_root], v[is_root]


def implicit_faults(text: str, report: dict) -> list[str]:
    f, window = sympy.sympify(text, rational=True), report["window"]

    def is_seen(p):
        return (window[0][0] < p.real < window[0][1]) and (window[1][0] < p.imag < window[1][1])

    faults, singular = [], []
    for name, along, across in zip(TANGENTS, (x, y), (y, x), strict=True):
        u, v = _solutions(f, f.diff(along), window)
        steepness = np.abs(_run(f.diff(across), x, y)(u, v))
        singular += [p for p in (u + 1j * v)[steepness < 1e-7] if is_seen(p)]
        regular = [p for p in (u + 1j * v)[steepness > 1e-3] if is_seen(p)]
        faults += _compared(name, report, regular, 1e-3, is_seen)
    return faults + _compared("singular_points", report, singular, 2e-3, is_seen)


def _path_faults(path, end: str, area: str | None, report: dict) -> list[str]:
    if isinstance(path, str):
        path = f"({path})*cos(t)", f"({path})*sin(t)"
    parts, stop = [sympy.sympify(each) for each in path], float(sympy.sympify(end))

    def trace(ts, order=0):
        return _run(parts[0].diff(t, order), t)(ts) + 1j * _run(parts[1].diff(t, order), t)(ts)

    faults, ts = [], np.linspace(-1e-3, stop + 1e-3, 400_002)
    velocity = trace(ts, 1)
    for name, rate in zip(TANGENTS, (velocity.imag, velocity.real), strict=True):
        is_turn = (rate[1:] * rate[:-1] <= 0) & (np.abs(velocity[1:]) > 1e-2)
        faults += _compared(name, report, trace(ts[1:][is_turn]), 1e-3)
    length = np.abs(np.diff(trace(np.linspace(0, stop, 400_001)))).sum()
    for name, size in (("length", length), ("area", area and float(sympy.sympify(area)))):
        found = report.get(name, {"approx": np.nan})
        if (found is None) != (size is None) or (
            found and not abs(found["approx"] / size - 1) < 1e-7
        ):
            faults.append(f"{name}: {found and found['approx']}, not {size}")
    return faults


def random_conic(chance: Random) -> tuple[str, str]:
    """F and its name: a standard form in two independent linear forms, multiplied out."""
    a, b, c, d = 0, 0, 0, 0
    while a * d == b * c:
        a, b, c, d = (chance.randint(-3, 3) for _ in range(4))
    u, v = a * x + b * y + chance.randint(-4, 4), c * x + d * y + chance.randint(-4, 4)
    size, is_round = chance.randint(1, 9), a * a + c * c == b * b + d * d and a * b + c * d == 0
    forms = {
        "circle" if is_round else "ellipse": u**2 + v**2 - size,
        "hyperbola": u**2 - v**2 - size,
        "parabola": u**2 - size * v,
        "crossing_lines": u**2 - 2 * v**2,
        "point": u**2 + size * v**2,
        "empty": u**2 + v**2 + size,
    }
    (name,) = chance.choices(list(forms), (3, 3, 3, 1, 1, 1))
    return str(sympy.expand(forms[name])), name
