"""Named curves, in a syntax that SymPy reads too. Areas and equilibria are the classical ones."""

# Each is F, where the curve is F = 0.
IMPLICIT = {
    "circle": "x**2 + y**2 - 25",
    "tilted ellipse": "x**2 + x*y + y**2 - 3",
    "rectangular hyperbola": "x*y - 1",
    "tilted parabola": "x**2 - 2*x*y + y**2 - 4*x",
    "folium of Descartes": "x**3 + y**3 - 6*x*y",
    "lemniscate of Bernoulli": "2*(x**2 + y**2)**2 - 25*(x**2 - y**2)",
    "lemniscate of Gerono": "x**4 - x**2 + y**2",
    "cardioid": "x**2 + y**2 - (2*x**2 + 2*y**2 - x)**2",
    "astroid": "(x**2 + y**2 - 1)**3 + 27*x**2*y**2",
    "devil's curve": "y**2*(y**2 - 4) - x**2*(x**2 - 5)",
    "kampyle of Eudoxus": "y**2 - 5*x**4 + x**2",
    "Tschirnhausen cubic": "y**2 - x**3 - 3*x**2",
    "semicubical parabola": "y**2 - x**3",
    "cissoid of Diocles": "y**2*(2 - x) - x**3",
    "strophoid": "y**2*(1 + x) - x**2*(1 - x)",
    "witch of Agnesi": "y*(x**2 + 4) - 8",
    "serpentine": "y*(x**2 + 1) - 4*x",
    "elliptic curve": "y**2 - x**3 + x",
    "acnodal cubic": "y**2 - x**3 + x**2",
    "small oval": "y**2 - x*(x - 1/100)*(x - 2)",
    "Cassini ovals": "(x**2 + y**2)**2 - 2*(x**2 - y**2) + 1/10",
    "bicorn": "y**2*(1 - x**2) - (x**2 + 2*y - 1)**2",
    "piriform": "y**2 - x**3*(2 - x)",
    "trifolium": "(x**2 + y**2)**2 - x**3 + 3*x*y**2",
    "deltoid": "(x**2 + y**2)**2 + 18*(x**2 + y**2) - 27 - 8*(x**3 - 3*x*y**2)",
    "squircle": "x**4 + y**4 - 16",
    "conchoid of Nicomedes": "x**2*y**2 - (y + 1)**2*(4 - y**2)",
    "egg crate": "sin(x) + cos(y) - 1/2",
    "exponential oval": "exp(x**2) + y**2 + x*y - 4",
    "sine ladder": "sin(x + y) - y**2*cos(x)",
}
# The two coordinates, or r; a range that traces the curve once; and the area, if it closes.
PATHS = {
    "ellipse": (("3*cos(t)", "2*sin(t)"), "2*pi", "6*pi"),
    "cycloid": (("t - sin(t)", "1 - cos(t)"), "2*pi", None),
    "prolate cycloid": (("t - 2*sin(t)", "1 - 2*cos(t)"), "2*pi", None),
    "parametric astroid": (("cos(t)**3", "sin(t)**3"), "2*pi", "3*pi/8"),
    "figure of eight": (("cos(t)", "sin(2*t)"), "2*pi", "8/3"),
    "nephroid": (("3*cos(t) - cos(3*t)", "3*sin(t) - sin(3*t)"), "2*pi", "12*pi"),
    "parametric deltoid": (("2*cos(t) + cos(2*t)", "2*sin(t) - sin(2*t)"), "2*pi", "2*pi"),
    "epicycloid": (("5*cos(t) - cos(5*t)", "5*sin(t) - sin(5*t)"), "2*pi", "30*pi"),
    "fast circle": (("cos(2*t)", "sin(2*t)"), "pi", "pi"),
    "teardrop": (("cos(t)", "sin(t)*sin(t/2)**2"), "2*pi", "pi/2"),
    "retraced parabola": (("cos(t)", "cos(2*t)"), "pi", None),
    "polar circle": ("2*cos(t)", "pi", "pi"),
    "polar cardioid": ("1 + cos(t)", "2*pi", "3*pi/2"),
    "upright cardioid": ("2 - 2*sin(t)", "2*pi", "6*pi"),
    "dimpled limaçon": ("3 + 2*cos(t)", "2*pi", "11*pi"),
    "convex limaçon": ("3 + sin(t)", "2*pi", "19*pi/2"),
    "looped limaçon": ("1 + 2*cos(t)", "2*pi", "2*pi + 3*sqrt(3)/2"),
    "three-petal rose": ("cos(3*t)", "pi", "pi/4"),
    "four-petal rose": ("cos(2*t)", "2*pi", "pi/2"),
    "five-petal rose": ("2*sin(5*t)", "pi", "pi"),
    "eight-petal rose": ("sin(4*t)", "2*pi", "pi/2"),
    "polar ellipse": ("3/(2 + cos(t))", "2*pi", "2*sqrt(3)*pi"),
    "bifolium": ("4*sin(t)*cos(t)**2", "pi", "pi/2"),
}
# The rate, and each equilibrium from the lowest up.
FIELDS = {
    "logistic": ("y*(1 - y)", {0: "unstable", 1: "stable"}),
    "growth": ("y/2", {0: "unstable"}),
    "cooling": ("(20 - y)/10", {20: "stable"}),
    "Allee effect": ("y*(y - 1)*(3 - y)", {0: "stable", 1: "unstable", 3: "stable"}),
    "blow-up": ("y**2", {0: "semistable"}),
    "terminal speed": ("9 - y**2", {-3: "unstable", 3: "stable"}),
    "critical harvest": ("y*(1 - y) - 1/4", {0.5: "semistable"}),
    "tangent": ("1 + y**2", {}),
}


def typed(name: str) -> str:
    """As `CurveAnalysis` takes it. No range is given, so the period has to be found."""
    if name in IMPLICIT:
        return f"{IMPLICIT[name]} = 0"
    if name in FIELDS:
        return f"y' = {FIELDS[name][0]}"
    path = PATHS[name][0]
    return (
        f"r = {path.replace('t)', 'theta)')}" if isinstance(path, str) else f"({', '.join(path)})"
    )


NAMES = (*IMPLICIT, *PATHS, *FIELDS)
