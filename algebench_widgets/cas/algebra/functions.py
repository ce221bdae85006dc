"""The elementary functions of a term, with their textbook values and cancellations."""

from math import factorial, gcd
from typing import Any

from flint import fmpq

from algebench_widgets.cas.algebra.terms import (
    HALF,
    ONE,
    PI,
    ZERO,
    Term,
    add,
    exp,
    make,
    mul,
    num,
    split_number,
    summands,
)

WAVES = ("sin", "cos")
# sin(n asin u) and its kin are multiplied out up to this n.
_MAX_MULTIPLE = 16
_LARGEST_FACTORIAL = 200


def ln(argument: Term) -> Term:
    if argument.op == "exp":
        return argument.args[0]
    if argument.op == "num" and argument.number > 0:
        return _ln_of_rational(argument.number)
    if argument.op == "mul" and argument.number == 1 and len(argument.args) == 1:
        exponent = argument.weights[0]
        if exponent.q != 1 or exponent.p % 2:
            return ln(argument.args[0]) * exponent
    return make("ln", (argument,))


def _ln_of_rational(value: fmpq) -> Term:
    if value <= 1:
        return ZERO if value == 1 else -_ln_of_rational(1 / value)
    times = gcd(*(int(n) for whole in (value.p, value.q) for _, n in whole.factor_smooth(10)))
    return make("ln", (num(fmpq(value.p.root(times), value.q.root(times))),)) * times


def _leads_with_minus(term: Term) -> bool:
    parts = [(not arg.has_x, arg is PI, weight) for arg, weight in summands(term)]
    return bool(parts) and min(parts, key=lambda part: part[:2])[2] < 0


def sin(angle: Term) -> Term:
    return _wave(angle, 0)


def cos(angle: Term) -> Term:
    return _wave(angle, 1)


def _wave(angle: Term, quarter_turns: int) -> Term:
    """sin(angle + quarter_turns * π/2)."""
    if _leads_with_minus(angle):
        return -_wave(-angle, -quarter_turns)
    half_turns = dict(summands(angle)).get(PI, fmpq(0))
    whole = int((2 * half_turns).floor())
    if whole:
        angle -= PI * fmpq(whole, 2)
    quarter_turns = (quarter_turns + whole) % 4
    known = _known_sine_and_cosine(angle)
    value = known[quarter_turns % 2] if known else make(WAVES[quarter_turns % 2], (angle,))
    return -value if quarter_turns >= 2 else value


def _known_sine_and_cosine(angle: Term) -> tuple[Term, Term] | None:
    if angle is ZERO:
        return ZERO, ONE
    if angle.op in ("asin", "acos"):
        near, far = angle.args[0], (1 - angle.args[0] ** 2) ** HALF
        return (near, far) if angle.op == "asin" else (far, near)
    if angle.op == "atan":
        cosine = (1 + angle.args[0] ** 2) ** -HALF
        return angle.args[0] * cosine, cosine
    times, unit = split_number(angle)
    if unit is PI and (quarters := {6: 1, 4: 2, 3: 3}.get(int(times.q))):
        return num(quarters) ** HALF / 2, num(4 - quarters) ** HALF / 2
    if unit.op in ("asin", "acos", "atan") and times.q == 1 and 1 < times <= _MAX_MULTIPLE:
        half = unit * int((times / 2).floor())
        rest = angle - half
        return sin(half) * cos(rest) + cos(half) * sin(rest), cos(half) * cos(rest) - sin(
            half
        ) * sin(rest)
    return None


def _odd(op: str, argument: Term) -> Term:
    if argument is ZERO:
        return ZERO
    return -make(op, (-argument,)) if _leads_with_minus(argument) else make(op, (argument,))


def atan(argument: Term) -> Term:
    if argument.op == "num" and abs(argument.number) == 1:
        return PI * argument / 4
    return _odd("atan", argument)


def asin(argument: Term) -> Term:
    if argument.op == "num" and abs(argument.number) == 1:
        return PI * argument / 2
    return _odd("asin", argument)


def acos(argument: Term) -> Term:
    if argument.op == "num" and argument.number in (-1, 0, 1):
        return PI * (1 - argument) / 2
    return make("acos", (argument,))


def erf(argument: Term) -> Term:
    return _odd("erf", argument)


def gamma(argument: Term) -> Term:
    if argument.op == "num" and argument.number.q == 1 and 0 < argument.number < _LARGEST_FACTORIAL:
        return num(factorial(int(argument.number.p) - 1))
    return make("gamma", (argument,))


def polygamma(argument: Term, order: int) -> Term:
    return make("polygamma", (argument,), data=order)


def lambertw(argument: Term, branch: int) -> Term:
    if argument is ZERO and branch == 0:
        return ZERO
    return make("lambertw", (argument,), data=branch)


_BUILDERS: dict[str, Any] = {
    function.__name__: function for function in (exp, ln, sin, cos, atan, asin, acos, erf, gamma)
}


def rebuild(term: Term, args: list[Term]) -> Term:
    """The same operation on other arguments."""
    if term.op == "add":
        return add([*zip(args, term.weights, strict=True), (ONE, term.number)])
    if term.op == "mul":
        return mul([*zip(args, term.weights, strict=True), (num(term.number), fmpq(1))])
    if term.op == "lambertw":
        return lambertw(args[0], term.data)
    builder = _BUILDERS.get(term.op)
    return builder(args[0]) if builder else make(term.op, tuple(args), data=term.data)
