"""Random regions with one odd place, and what the tools that integrate should find, by mpmath.

It shares no code with the product. A volume is the integral of the area of a cross-section, and
integrals are cut wherever a grid shows two of the edges changing places.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random
from typing import Any

import mpmath
from mpmath import cos, exp, mpf, pi, sin

RULES = ("left", "right", "midpoint", "lower", "upper", "trapezoid", "simpson")
BESIDE = mpf(10) ** -25

# Text, the function and its slope.
SMOOTH = [
    ("x^3/3 - {k} x", lambda x, k: x**3 / 3 - k * x, lambda x, k: x**2 - k),
    ("{k} - x^2", lambda x, k: k - x**2, lambda x, k: -2 * x),
    ("x/{k} + 1", lambda x, k: x / k + 1, lambda x, k: 1 / mpf(k)),
    ("sin({k} x)", lambda x, k: sin(k * x), lambda x, k: k * cos(k * x)),
    ("x + {k} cos(x)", lambda x, k: x + k * cos(x), lambda x, k: 1 - k * sin(x)),
    ("e^(x/{k}) - 2", lambda x, k: exp(x / k) - 2, lambda x, k: exp(x / k) / k),
    ("{k}/(1 + x^2)", lambda x, k: k / (1 + x**2), lambda x, k: -2 * k * x / (1 + x**2) ** 2),
]
# What is added, in terms of the distance u from the odd place.
ODD = {
    "smooth": ("0", lambda u: 0, lambda u: 0),
    "corner": ("2 abs({u})", lambda u: 2 * abs(u), lambda u: 2 * mpmath.sign(u)),
    "jump": ("sign({u})", mpmath.sign, lambda u: 0),
    "pole": ("1/({u})", lambda u: 1 / u, lambda u: -1 / u**2),
    "cusp": (
        "({u})^(2/3)",
        lambda u: mpmath.cbrt(u * u),
        lambda u: 2 * mpmath.cbrt(u * u) / (3 * u),
    ),
    "double pole": ("1/({u})^2", lambda u: 1 / u**2, lambda u: -2 / u**3),
    "edge": ("sqrt({u})", mpmath.sqrt, lambda u: 1 / (2 * mpmath.sqrt(u))),
}


@dataclass(frozen=True)
class Case:
    text: str
    other: str | None
    f: Callable
    df: Callable
    g: Callable
    sort: str
    odd: mpf
    on: tuple[float, float]
    n: int
    rule: str
    upright: bool
    axis: float

    @property
    def tools(self):
        on, axis = self.on, f"{'yx'[self.upright]}={self.axis}"
        return {
            "riemann": {"on": on, "n": self.n, "rule": self.rule},
            "area": {"on": on},
            "accumulation": {"start": on[0], "at": on[1]},
            "length": {"on": on, "n": self.n},
            "solid": {"on": on, "axis": axis},
        }


def random_case(seed: int) -> Case:
    """Every place is a multiple of 1/8, so it is the same number in binary and as typed."""
    chance = Random(seed)
    sort = list(ODD)[seed % len(ODD)]
    (text, smooth, slope), (more, added, rate) = chance.choice(SMOOTH), ODD[sort]
    k, odd = chance.randint(1, 3), chance.randint(-2, 2) / 2
    other, second, _ = chance.choice(SMOOTH) if chance.random() < 0.4 else (None, None, None)
    places = [n / 4 for n in range(-10, 11)]
    if sort == "edge" and chance.random() < 0.7:
        places = [x for x in places if x >= odd]
    axis = chance.choice([0, 0, -3, 3, chance.randint(-8, 8) / 4])
    return Case(
        f"{text.format(k=k)} + {more.format(u=f'x - ({odd})')}",
        other and other.format(k=4),
        lambda x: smooth(x, k) + added(x - odd),
        lambda x: slope(x, k) + rate(x - odd),
        lambda x: second(x, 4) if other else mpf(0),
        sort,
        mpf(odd),
        tuple(chance.sample(places, 2)),
        chance.choice([2, 4, 8, 16]),
        chance.choice(RULES),
        chance.random() < 0.5,
        # About a pole itself, the volume may be finite.
        axis + 0.125 * (axis == odd and "pole" in sort),
    )


def crossings(h, lo, hi, count=120):
    xs = [lo + (hi - lo) * (n + mpf("0.37")) / count for n in range(count)]
    xs = [lo + BESIDE, *xs, hi - BESIDE]
    found = []
    for (a, ya), (b, yb) in pairwise((x, h(x)) for x in xs):
        if ya * yb < 0 and max(abs(ya), abs(yb)) > 1e-20:
            for _ in range(45):
                a, b = (m, b) if h(m := (a + b) / 2) * ya > 0 else (a, m)
            found.append(a)
    return found


def integrals(integrands, lo, hi, breaks, edges=()):
    """Each one's integral, cut at the breaks and wherever two edges cross."""
    cuts = sorted({lo, hi, *(x for x in breaks if lo < x < hi)})
    for a, b in list(pairwise(cuts)):
        for p, q in combinations(edges, 2):
            cuts += crossings(lambda x, p=p, q=q: p(x) - q(x), a, b)

    def over(h, a, b):
        return mpmath.quad(
            lambda x: h(x) if x - a > BESIDE**1.1 < b - x else 0, [a, b], maxdegree=5
        )

    return [sum(over(h, a, b) for a, b in pairwise(sorted(cuts))) for h in integrands]


def riemann_sum(case):
    f, n, (a, b) = case.f, case.n, map(mpf, case.on)
    width = (b - a) / n
    xs = [a + i * width for i in range(n + 1)]

    def heights(p, q):
        p, q = sorted((p, q))
        near = (case.odd - BESIDE, case.odd, case.odd + BESIDE)
        return map(f, (p, q, *crossings(case.df, p, q, 30), *(x for x in near if p <= x <= q)))

    height = {
        "left": lambda p, q: f(p),
        "right": lambda p, q: f(q),
        "midpoint": lambda p, q: f((p + q) / 2),
        "lower": lambda p, q: min(heights(p, q)),
        "upper": lambda p, q: max(heights(p, q)),
        "trapezoid": lambda p, q: (f(p) + f(q)) / 2,
        "simpson": lambda p, q: (f(p) + 4 * f((p + q) / 2) + f(q)) / 3,
    }[case.rule]
    return width * sum(height(*strip) for strip in pairwise(xs[:: 1 + (case.rule == "simpson")]))


def covered(spans):
    """The length of the union of some intervals."""
    total, reached = 0, -mpmath.inf
    for lo, hi in sorted(map(sorted, spans)):
        total += max(0, hi - max(lo, reached))
        reached = max(reached, hi)
    return total


def volume(case, lo, hi):
    f, g, k = case.f, case.g, mpf(case.axis)
    if not case.upright:

        def section(x):
            p, q = f(x) - k, g(x) - k
            return pi * (max(p * p, q * q) if p * q < 0 else abs(p * p - q * q))

        edges = (f, g, lambda x: k, lambda x: 2 * k - g(x))
        return integrals([section], lo, hi, [case.odd], edges)[0]

    def edge(curve, side):
        return lambda r: curve(k + side * r) if lo <= k + side * r <= hi else 0

    edges = [edge(curve, side) for side in (1, -1) for curve in (f, g)]

    def shell(r):
        heights = [each(r) for each in edges]
        return 2 * pi * r * covered([heights[:2], heights[2:]])

    radii = [abs(x - k) for x in (lo, hi, case.odd)]
    return integrals([shell], mpf(0), max(radii[:2]), radii, edges)[0]


def surface(case, lo, hi):
    f, k = case.f, mpf(case.axis)

    def band(x):
        twin = 2 * k - x
        is_twice = case.upright and lo <= twin <= hi and abs(f(twin) - f(x)) < 1e-24
        radius = abs((x if case.upright else f(x)) - k)
        return 2 * pi * radius * mpmath.hypot(1, case.df(x)) / (1 + is_twice)

    breaks = [case.odd, k, *(2 * k - x for x in (lo, hi, case.odd))]
    return integrals([band], lo, hi, breaks, (f, lambda x: k))[0]


@mpmath.workdps(30)
def expected(case):
    """Each result by "tool.name", with None for one that does not exist."""
    f, g, (a, b) = case.f, case.g, map(mpf, case.on)
    lo, hi = sorted((a, b))
    names = "riemann.sum riemann.integral accumulation.value area.integral area.area area.average"
    names += " area.centroid length.length length.polyline solid.volume solid.surface"
    if ("pole" in case.sort and lo <= case.odd <= hi) or (case.sort == "edge" and lo < case.odd):
        return dict.fromkeys(names.split())

    def gap(x):
        return abs(f(x) - g(x))

    parts = [f, g, gap, lambda x: x * gap(x), lambda x: (f(x) + g(x)) / 2 * gap(x)]
    parts.append(lambda x: mpmath.hypot(1, case.df(x)))
    under, base, area, across, up, length = integrals(parts, lo, hi, [case.odd], (f, g))
    side = mpmath.sign(b - a)
    xs = [a + (b - a) * i / case.n for i in range(case.n + 1)]
    values = (
        riemann_sum(case),
        side * under,
        side * under,
        side * (under - base),
        area,
        (under - base) / (hi - lo),
        [across / area, up / area],
        length,
        sum(mpmath.hypot(q - p, f(q) - f(p)) for p, q in pairwise(xs)),
        volume(case, lo, hi),
        surface(case, lo, hi),
    )
    return dict(zip(names.split(), values, strict=True))


def verdicts(case: Case, solved: Mapping[str, Any]) -> dict[str, str]:
    """For each result: "right", "unknown", or what is wrong with it."""

    def decimals(result):
        each = result if isinstance(result, list) else [result]
        return [x["approx"] if isinstance(x, dict) else x and float(x) for x in each]

    found = {}
    for key, true in expected(case).items():
        tool, name = key.split(".")
        if name not in solved[tool].results:
            found[key] = "unknown"
            continue
        given, wanted = decimals(solved[tool].results[name]), decimals(true)
        is_right = given == wanted or (
            None not in (*given, *wanted)
            and all(abs(x - y) <= 1e-7 * (1 + abs(y)) for x, y in zip(given, wanted, strict=True))
        )
        found[key] = "right" if is_right else f"{given}, not {wanted}"
    return found
