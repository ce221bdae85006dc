"""The Taylor polynomial of a chosen degree, and its error at a point."""

import math

from algebench_widgets.cas import Number, Unknown
from algebench_widgets.cas.queries.remainder import Remainder, RemainderQuery
from algebench_widgets.figure.layers import DRAGGED_X, CurveLayer, HandleLayer, LineLayer, Style
from algebench_widgets.figure.programs import put
from algebench_widgets.formula import Program, Symbol, minus, to_latex
from algebench_widgets.formula.algebra.structure import degree as degree_of
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import FIRST, SECOND, handle_on_curve
from algebench_widgets.lesson.tools.quantities import Height, Series, Value, has_none, has_value
from algebench_widgets.lesson.tools.readouts import Readout, Remark, Term
from algebench_widgets.lesson.tools.settings import Amount, Settings, Whole
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.lesson.tools.tool import Card, Outcome, Sketch, Tool
from algebench_widgets.wording.tools.common import Common
from algebench_widgets.wording.tools.taylor import Taylor
from algebench_widgets.wording.tools.writer import equals, in_decimals, shown, sum_of
from algebench_widgets.wording.worked import WordedStep

AT, DEGREE, DX = "taylor.at", "taylor.degree", "taylor.dx"
COEFFICIENTS, NEAR = "taylor.coefficients", "taylor.near"
ESTIMATE, ACTUAL, ERROR = "taylor.estimate", "taylor.actual", "taylor.error"
MOST_DEGREE = 30
_WORKED = 6


def example(target: Target) -> Settings:
    """About 0, or else 1, where the function is smooth there."""
    places = examples.round_places(target)
    smooth = (x for x in (0, 1) if x in places and not math.isnan(examples.tilt(target, x)))
    at = next(smooth, None)
    centre = examples.sloping_place(target) if at is None else at
    step = examples.round_size(examples.width(target) / 5)
    degree = degree_of(target.formula.tree, target.variable)
    return {
        "at": centre,
        "degree": 3 if degree is None else min(max(degree - 1, 1), 3),
        "dx": examples.towards_the_curve(target, centre, step),
    }


def sketch(target: Target) -> Sketch:
    write, polynomial = target.notation, _polynomial(target.variable)
    a, name, is_found = write.letter("a"), write.letter("P"), has_value(ESTIMATE)
    near = rf"{a} + \Delta {write.x}"
    terms = tuple(
        Term(f"{COEFFICIENTS}.{k}", _power(f"({write.x} - {a})", k), ["le", k, DEGREE])
        for k in range(MOST_DEGREE + 1)
    )
    # Below this, the difference is all rounding.
    is_seen = ["gt", ["abs", ERROR], ["mul", 1e-9, ["abs", ACTUAL]]]
    step = {DX: ["sub", DRAGGED_X, AT]}
    return Sketch(
        description=target.say(Taylor.DRAWN),
        quantities=(
            Series(COEFFICIENTS, target.f(), AT, DEGREE),
            Value(NEAR, ["add", AT, DX]),
            Value(ESTIMATE, put(polynomial, {target.variable: NEAR})),
            Height(ACTUAL, target.f(), NEAR),
            Value(ERROR, ["sub", ACTUAL, ESTIMATE]),
        ),
        layers=(
            LineLayer(NEAR, ESTIMATE, to=(NEAR, ACTUAL), id="taylor.gap", style=Style(2, 3)),
            CurveLayer(polynomial, target.variable, id="taylor.curve", style=FIRST, when=is_found),
            HandleLayer(NEAR, ESTIMATE, step, label=Taylor.STEP.value, style=SECOND, when=is_found),
            handle_on_curve(target, AT, Taylor.POINT.value),
        ),
        readouts=(
            Readout(f"{name}({write.x})", terms, is_found),
            Readout.of(f"{name}({near})", ESTIMATE, is_found, unit=target.y_unit),
            Readout.of(f"{write.f}({near})", ACTUAL, is_found, unit=target.y_unit),
            Readout.of(target.say(Common.ERROR), ERROR, is_seen, unit=target.y_unit),
        ),
        remarks=(
            Remark(target.say(Taylor.NONE_FOUND), has_none(ESTIMATE)),
            Remark(target.say(Taylor.TOO_SMALL), ["and", has_value(ERROR), ["not", is_seen]]),
            Remark(target.say(Taylor.MATCHES)),
        ),
    )


def _polynomial(variable: str) -> Program:
    """In Horner's form, cut off at the degree."""
    rest: Program = 0
    for k in reversed(range(MOST_DEGREE + 1)):
        tail = ["add", f"{COEFFICIENTS}.{k}", ["mul", ["sub", variable, AT], rest]]
        rest = ["piecewise", tail, ["le", k, DEGREE], 0, ["true"]]
    return rest


def _power(base: str, k: int) -> str:
    return "" if k == 0 else base if k == 1 else f"{base}^{{{k}}}"


def solve(target: Target, at: Number, degree: int, dx: Number) -> Outcome:
    near, write = at + dx, target.notation
    query = RemainderQuery(target.formula, target.values, tree_of(at), degree, tree_of(near))
    found = target.ask(query)
    if isinstance(found, Unknown):
        return Outcome.unknown(found)
    coefficients = found.expansion.coefficients
    name = f"{write.letter('P')}_{{{degree}}}"
    exact = {ESTIMATE: found.estimate, ACTUAL: found.actual, ERROR: found.error}
    if found.estimate is None:
        missing = _derivative(target, at, len(coefficients))
        why = Taylor.TOO_ROUGH if coefficients else Taylor.UNDEFINED
        sentence = target.say(why(at=at, label=missing, most=str(len(coefficients) - 1)))
        card = Card(sentence, (equals(f"{name}({write.x})", None),))
        return Outcome(card, {"coefficients": None, "error": None}, {COEFFICIENTS: coefficients})
    base = to_latex(minus(Symbol(target.variable), in_decimals(tree_of(at))))
    base = base if base == write.x else rf"\left({base}\right)"
    terms = [(each, _power(base, k)) for k, each in enumerate(coefficients)]
    polynomial = sum_of(f"{name}({write.x})", terms)
    lines = (
        polynomial,
        equals(rf"{name}\left({shown(near)}\right)", found.estimate, unit=target.y_unit),
        equals(write.of(near), found.actual, Common.UNDEFINED, unit=target.y_unit),
        *[equals(target.say(Common.ERROR), found.error, unit=target.y_unit)] * bool(found.error),
    )
    sentences = [_verdict(found)(degree=str(degree), at=at, near=near)]
    sentences += [Taylor.ONE_SIDED()] * found.expansion.one_sided
    method = (
        *(_step(target, at, k, each) for k, each in enumerate(coefficients[:_WORKED])),
        WordedStep(Taylor.ADD.value, polynomial),
    )
    return Outcome(
        Card(" ".join(map(target.say, sentences)), lines, method=method),
        results={"coefficients": coefficients, "error": found.error},
        quantities=exact | {COEFFICIENTS: coefficients},
    )


def _verdict(found: Remainder) -> Taylor:
    if found.error is None:
        return Taylor.NO_VALUE
    error = found.error.approx
    return Taylor.UNDER if error > 0 else Taylor.OVER if error < 0 else Taylor.EXACT


def _derivative(target: Target, at: Number, order: int) -> str:
    return target.notation.of(at, "'" * order if order <= 3 else f"^{{({order})}}")


def _step(target: Target, at: Number, k: int, coefficient: Number) -> WordedStep:
    label = _derivative(target, at, k)
    value = equals(label, coefficient * Number.exactly(math.factorial(k)))
    share = equals(rf"{label}/{k}!", coefficient)
    text = Taylor.SHARE.value.format(value=value, share=share) if k > 1 else f"{value}."
    return WordedStep(Taylor.TERM.value.format(degree=k), text)


TOOL = Tool(
    "taylor",
    Taylor.TITLE.value,
    Taylor.SUMMARY.value,
    order=55,
    settings=(
        Amount("at", "{a}", Taylor.POINT.value, is_place=True),
        Amount("dx", r"\Delta {x}", Taylor.STEP.value),
        Whole("degree", "{n}", Taylor.DEGREE.value, 0, MOST_DEGREE),
    ),
    example=example,
    sketch=sketch,
    solve=solve,
)
