"""The names that the parser knows: letters, accents and functions."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from algebench_widgets.formula.build import ONE, PI, TRUE, TWO, ZERO, apply, number
from algebench_widgets.formula.tree import Node, Numeral, Operation

# fmt: off
GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "ζ": "zeta",
    "η": "eta", "θ": "theta", "ι": "iota", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu",
    "ξ": "xi", "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "υ": "upsilon", "φ": "phi",
    "χ": "chi", "ψ": "psi", "ω": "omega", "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta",
    "Λ": "Lambda", "Ξ": "Xi", "Π": "Pi", "Σ": "Sigma", "Υ": "Upsilon", "Φ": "Phi", "Ψ": "Psi",
    "Ω": "Omega", "ħ": "hbar", "ℓ": "ell",
}
LETTER_NAMES = frozenset(GREEK.values())
LETTER_VARIANTS = {
    "varepsilon": "epsilon", "vartheta": "theta", "varphi": "phi", "varrho": "rho",
    "varsigma": "sigma", "varkappa": "kappa", "hslash": "hbar", "lamda": "lambda",
    "varDelta": "Delta", "varOmega": "Omega", "varPhi": "Phi", "varGamma": "Gamma",
}
ACCENTS = ("dot", "ddot", "hat", "bar", "tilde", "vec")

_UNARY: tuple[Operation, ...] = (
    "sqrt", "cbrt", "abs", "sign", "floor", "ceil", "exp", "ln", "erf", "erfc", "gamma", "not",
    "sin", "cos", "tan", "cot", "sec", "csc", "asin", "acos", "atan", "acot", "asec", "acsc",
    "sinh", "cosh", "tanh", "coth", "sech", "csch", "asinh", "acosh", "atanh", "lambertw_lower",
)
_INVERTIBLE = (
    "sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth", "sech", "csch",
)
INVERSES = {name: "a" + name for name in _INVERTIBLE}
# As Spanish, Portuguese, Italian, French and Russian books spell them.
_FOREIGN = {
    "sen": "sin", "tg": "tan", "ctg": "cot", "cotg": "cot", "cotan": "cot", "cosec": "csc",
    "senh": "sinh", "tgh": "tanh", "ctgh": "coth", "cotgh": "coth", "cotanh": "coth",
    "cosech": "csch",
}
_FOREIGN_INVERSES = {
    prefix + spelling: "a" + name
    for spelling, name in (_FOREIGN | {"sh": "sinh", "ch": "cosh", "th": "tanh"}).items()
    for prefix in (("arc", "ar", "arg") if name.endswith("h") else ("arc",))
}
# These may go without brackets, but only as whole words: "sense" holds no sine. tg may be t·g.
FOREIGN_FUNCTIONS = frozenset({*_FOREIGN, *_FOREIGN_INVERSES} - {"tg", "arch"})
ALIASES = {
    **_FOREIGN, **_FOREIGN_INVERSES,
    **{prefix + name: "a" + name for name in _INVERTIBLE for prefix in ("arc", "ar", "arg")
       if prefix == "arc" or name.endswith("h")},
    "sgn": "sign", "signum": "sign", "ceiling": "ceil", "fabs": "abs", "absolute": "abs",
    "lg": "log10", "power": "pow",
    "maximum": "max", "minimum": "min", "fmax": "max", "fmin": "min", "productlog": "lambertw",
    "nthroot": "root", "surd": "root", "real_root": "root", "cuberoot": "cbrt", "expit": "sigmoid",
    "logistic": "sigmoid", "comb": "binomial", "ncr": "binomial", "binom": "binomial",
    "logical_and": "and", "logical_or": "or", "logical_not": "not", "arctan2": "atan2",
}
# fmt: on


class Function(NamedTuple):
    build: Callable[..., Node]
    fewest: int = 1
    most: int = 1
    note: str | None = None


def factorial(x: Node) -> Node:
    return apply("gamma", apply("add", x, ONE))


def root(x: Node, index: Node) -> Node:
    if index in (TWO, number(3)):
        return apply("sqrt" if index == TWO else "cbrt", x)
    return apply("pow", x, apply("div", ONE, index))


def _binomial(n: Node, k: Node) -> Node:
    return apply("div", factorial(n), apply("mul", factorial(k), factorial(apply("sub", n, k))))


def _heaviside(x: Node, at_zero: Node | None = None) -> Node:
    middle = at_zero or apply("div", ONE, TWO)
    return apply("piecewise", ZERO, apply("lt", x, ZERO), ONE, apply("gt", x, ZERO), middle, TRUE)


def _sinc(x: Node) -> Node:
    return apply("piecewise", apply("div", apply("sin", x), x), apply("ne", x, ZERO), ONE, TRUE)


def _atan2(y: Node, x: Node) -> Node:
    """Split by the sign of y, so that a phase passes x = 0 within one smooth branch."""
    if _is_positive_number(x):
        return apply("atan", _over(y, x))
    quarter_turn, lean = apply("div", PI, TWO), apply("atan", _over(x, y))
    above = apply("sub", quarter_turn, lean)
    if _is_positive_number(y):
        return above
    branches: list[tuple[Node, Node]] = [
        (above, apply("gt", y, ZERO)),
        (apply("sub", apply("neg", quarter_turn), lean), apply("lt", y, ZERO)),
        (ZERO, apply("gt", x, ZERO)),
        (PI, apply("lt", x, ZERO)),
    ]
    return apply("piecewise", *(part for branch in branches for part in branch))


def _is_positive_number(node: Node) -> bool:
    return isinstance(node, Numeral) and node.value > 0


def _over(top: Node, bottom: Node) -> Node:
    return top if bottom == ONE else apply("div", top, bottom)


def _of_reciprocal(operation: Operation) -> Function:
    return Function(lambda x: apply(operation, apply("div", ONE, x)))


def _sigmoid(x: Node) -> Node:
    return apply("div", ONE, apply("add", ONE, apply("exp", apply("neg", x))))


def _hypot(*sides: Node) -> Node:
    return apply("sqrt", apply("add", *(apply("pow", side, TWO) for side in sides)))


def _degrees(x: Node) -> Node:
    return apply("div", apply("mul", number(180), x), apply("pi"))


def radians(x: Node) -> Node:
    return apply("div", apply("mul", x, apply("pi")), number(180))


_BINARY: tuple[Operation, ...] = ("pow", "mod", "polygamma", "lt", "le", "gt", "ge", "eq", "ne")
_VARIADIC: tuple[Operation, ...] = ("min", "max", "and", "or")
FUNCTIONS: dict[str, Function] = {
    **{name: Function(partial(apply, name)) for name in _UNARY},
    **{name: Function(partial(apply, name), 2, 2) for name in _BINARY},
    **{name: Function(partial(apply, name), 2, 1_000) for name in _VARIADIC},
    "log": Function(lambda x, base=None: apply("log", x, base) if base else apply("ln", x), 1, 2),
    "log2": Function(lambda x: apply("log", x, TWO)),
    "log10": Function(lambda x: apply("log", x, number(10))),
    "log1p": Function(lambda x: apply("ln", apply("add", ONE, x))),
    "expm1": Function(lambda x: apply("sub", apply("exp", x), ONE)),
    "exp2": Function(lambda x: apply("pow", TWO, x)),
    "square": Function(lambda x: apply("pow", x, TWO)),
    "root": Function(root, 2, 2),
    "rational": Function(partial(apply, "div"), 2, 2),
    "hypot": Function(_hypot, 2, 3),
    "lambertw": Function(partial(apply, "lambertw")),
    "digamma": Function(partial(apply, "polygamma", ZERO)),
    "factorial": Function(factorial, note="A factorial x! is read as Γ(x + 1)."),
    "binomial": Function(_binomial, 2, 2, "A binomial coefficient is written with Γ(n + 1) = n!."),
    "atan2": Function(_atan2, 2, 2, "atan2(y, x) is read as the angle of the point (x, y)."),
    "acoth": _of_reciprocal("atanh"),
    "asech": _of_reciprocal("acosh"),
    "acsch": _of_reciprocal("asinh"),
    "frac": Function(lambda x: apply("sub", x, apply("floor", x))),
    "round": Function(
        lambda x: apply("floor", apply("add", x, apply("div", ONE, TWO))),
        note="round(x) is read as ⌊x + 1/2⌋, so halves round up.",
    ),
    "sinc": Function(_sinc, note="sinc(x) is read as sin(x)/x, and as 1 at 0."),
    "normalised_sinc": Function(lambda x: _sinc(apply("mul", apply("pi"), x))),
    "heaviside": Function(_heaviside, 1, 2),
    "sigmoid": Function(_sigmoid),
    "relu": Function(partial(apply, "max", ZERO)),
    "clip": Function(lambda x, low, high: apply("min", apply("max", x, low), high), 3, 3),
    "where": Function(lambda test, yes, no: apply("piecewise", yes, test, no, TRUE), 3, 3),
    **dict.fromkeys(["radians", "deg2rad"], Function(radians)),
    **dict.fromkeys(["degrees", "rad2deg"], Function(_degrees)),
}

# The functions that may go without brackets, and be found inside a run of letters: xlnx.
BRACKETLESS = frozenset(
    {*_INVERTIBLE, *(name for name in ALIASES if name.startswith("ar") and name.isalpha())}
    - (_FOREIGN_INVERSES.keys() - {"arctg", "arcctg"})
    | {"ln", "log", "exp", "sqrt", "cbrt", "abs", "sgn", "erf", "erfc", "cosec", "floor", "ceil"}
)

PROSE = "Leave the words out, and type only the formula."
OUT_OF_RANGE = "This number is too large or too small to compute with (beyond about 1e±308)."
_CALCULUS = "Integrals, limits and derivatives are not worked out inside a formula."
_INFINITY = "Infinity is not a number that a formula can hold."
_BOTH_SIGNS = "± makes two functions. Choose + or −."
# fmt: off
REFUSALS = {
    **dict.fromkeys(
        ["int", "iint", "oint", "∫", "∬", "∮", "lim", "limit", "integral", "integrate", "diff",
         "derivative", "nabla", "∇"], _CALCULUS),
    **dict.fromkeys(["pm", "mp", "±", "∓"], _BOTH_SIGNS),
    **dict.fromkeys(
        ["dots", "ldots", "cdots", "…", "⋯", "..."], "The dots leave terms out. Write every term."),
    **dict.fromkeys(
        ["import", "return", "def", "print", "while", "class"], "This is code, not a formula."),
    **dict.fromkeys(
        ["plot", "graph", "solve", "sketch", "find", "squared", "cubed", "the", "of", "from",
         "plus", "minus", "times", "over", "divided", "equals", "with", "let", "what", "on"],
        PROSE),
    "infinity": _INFINITY,
    "nan": "nan is not a number. To leave a gap, restrict the domain: x^2 {x > 0}.",
    "circ": "Composition is not supported. Write one formula inside the other.",
    "propto": "A proportion has no scale. Write = and a constant: y = k x.",
}
# fmt: on


def function_named(word: str) -> str | None:
    """The key in FUNCTIONS for any spelling and capitalisation of a function."""
    name = ALIASES.get(word.lower(), word.lower())
    return name if name in FUNCTIONS or name == "piecewise" else None
