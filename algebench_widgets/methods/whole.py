"""What holds of the whole function: its domain, range, intercept, period and symmetry."""

import math
from collections.abc import Iterator

from algebench_widgets.cas import OneSidedLimit
from algebench_widgets.formula import (
    Apply,
    Node,
    Operation,
    Symbol,
    apply,
    exact_value,
    number,
    substitute,
    to_latex,
)
from algebench_widgets.formula.algebra.structure import mentions, walk
from algebench_widgets.formula.build import is_a
from algebench_widgets.formula.problems.problem import place_latex
from algebench_widgets.methods.limits import limit_line
from algebench_widgets.methods.solving import stacked
from algebench_widgets.methods.workings import Steps, Workings, equation, written
from algebench_widgets.notation.decimals import decimal_latex
from algebench_widgets.wording.methods import Move

_DIVISORS: dict[str, Operation] = {"tan": "cos", "sec": "cos", "cot": "sin", "csc": "sin"}
_BOUNDS = {
    "asin": r"-1 \le {} \le 1",
    "acos": r"-1 \le {} \le 1",
    "atanh": "-1 < {} < 1",
    "acosh": r"{} \ge 1",
    "asec": r"\left|{}\right| \ge 1",
    "acsc": r"\left|{}\right| \ge 1",
    "coth": r"{} \ne 0",
    "csch": r"{} \ne 0",
    "gamma": r"{} \ne 0, -1, -2, \ldots",
    "lambertw": r"{} \ge -1/e",
    "lambertw_lower": r"-1/e \le {} < 0",
}
_PAIRS = (1, 2, 3, 0.5, 5, 10, 0.1)
_MOST_HEIGHTS = 6


def domain(work: Workings) -> Steps:
    needs = dict.fromkeys(
        need
        for part in walk(work.body)
        if isinstance(part, Apply)
        for need in _needs(part, work.variable)
    )
    if has_cases := any(move is Move.CASES for move, _, _ in needs):
        yield work.step(Move.CASES)
    else:
        yield from (work.step(move, line or None, part=part) for move, line, part in needs)
    if work.restriction:
        yield work.step(Move.GIVEN, to_latex(work.restriction))
    found = work.report.features.domain
    if found.assumed:
        work.note_values()
    is_free = not (needs or has_cases or work.restriction)
    is_everywhere = [(each.lo, each.hi) for each in found.intervals] == [(None, None)]
    yield work.step(Move.ANYWHERE if is_free and is_everywhere else Move.DOMAIN, found.latex)


def _needs(part: Apply, variable: str) -> Iterator[tuple[Move, str, str]]:
    """What one part asks of its arguments, and that part, as LaTeX."""
    name, arguments = part.operation, part.arguments
    if name == "piecewise":
        yield Move.CASES, "", ""
    if name in ("div", "mod") and mentions(arguments[1], variable):
        yield Move.DENOMINATOR, rf"{to_latex(arguments[1])} \ne 0", ""
    if name == "log" and mentions(arguments[1], variable):
        base = to_latex(arguments[1])
        yield Move.LIMITED, rf"{base} > 0,\quad {base} \ne 1", to_latex(part)
    if not arguments or not mentions(arguments[0], variable):
        return
    inner = to_latex(arguments[0])
    if name == "sqrt":
        yield Move.ROOT, rf"{inner} \ge 0", ""
    elif name in ("ln", "log"):
        yield Move.LOGARITHM, f"{inner} > 0", ""
    elif name in _DIVISORS:
        yield Move.DENOMINATOR, rf"{to_latex(Apply(_DIVISORS[name], arguments))} \ne 0", ""
    elif name in _BOUNDS:
        yield Move.LIMITED, _BOUNDS[name].replace("{}", inner), to_latex(part)
    elif name == "pow" and mentions(arguments[1], variable):
        yield Move.POWER, f"{inner} > 0", ""
    elif name == "pow" and (power := exact_value(arguments[1])) is not None:
        if power.denominator % 2 == 0:
            yield Move.ROOT, rf"{inner} \ge 0", ""
        if power < 0:
            yield Move.DENOMINATOR, rf"{inner} \ne 0", ""
    elif name == "pow":
        yield Move.ANY_POWER, "", to_latex(part)


def value_range(work: Workings) -> Steps:
    features = work.report.features
    listings = (features.extrema, features.end_extrema, features.singularities)
    points = [p for each in listings for p in each.points if p.family is None]
    points += [family.first for each in listings for family in each.families]
    reached = [work.height_at(p.location, p.value) for p in points if p.value]
    limits = [
        (f"{{{written(p.location)}}}^{mark}", limit)
        for p in points
        for mark, limit in (("-", p.left), ("+", p.right))
        if limit
    ]
    limits += [
        (place_latex(far.direction), OneSidedLimit(far.kind, far.value))
        for far in features.limits_at_infinity.directions
    ]
    approached = [
        limit_line(rf"\lim_{{{work.x} \to {place}}} {work.name()}", limit)
        for place, limit in limits
        if limit.kind in ("finite", "+inf", "-inf")
    ]
    for move, lines in ((Move.HEIGHTS, reached), (Move.APPROACHES, approached)):
        if lines:
            more = [r"\vdots"] * (len(lines) > _MOST_HEIGHTS)
            yield work.step(move, stacked(lines[:_MOST_HEIGHTS] + more))
    if features.range.assumed:
        work.note_values()
    yield work.step(Move.RANGE, features.range.latex)


def intercept(work: Workings) -> Steps:
    if value := work.report.features.y_intercept.value:
        line, put = work.name(0, "0"), _with(work, number(0))
        if put != written(value) and not any(is_a(part, "piecewise") for part in walk(work.body)):
            line += f" = {put}"
        yield work.step(Move.INTERCEPT, equation(line, value))


def period(work: Workings) -> Steps:
    if length := work.report.features.periodicity.period:
        shifted = apply("add", Symbol(work.variable), length.tree or number(length.approx))
        line = f"{work.name(0, to_latex(shifted))} = {_with(work, shifted)}"
        yield work.step(Move.SHIFT, line, shifted=to_latex(shifted))
        yield work.step(Move.PERIOD, f"= {work.name()}")


def parity(work: Workings) -> Steps:
    found, opposite = work.report.features.parity, apply("neg", Symbol(work.variable))
    if found.assumed:
        work.note_values()
    if found.parity == "neither" and (pair := next(_telling_pairs(work), None)):
        work.note_values()
        yield pair
        return
    yield work.step(Move.MIRROR, f"{work.name(0, to_latex(opposite))} = {_with(work, opposite)}")
    if found.parity == "neither":
        yield work.step(Move.NEITHER_OVERALL)
    elif found.parity == "even":
        yield work.step(Move.EVEN, f"= {work.name()}")
    else:
        yield work.step(Move.ODD, f"= -{work.name()}")


def _telling_pairs(work: Workings) -> Steps:
    tree = work.report.formula.tree
    for x in _PAIRS:
        heights = [work.height(tree, at) for at in (x, -x)]
        defined = [at for at, y in zip((x, -x), heights, strict=True) if math.isfinite(y)]
        lines = [
            equation(work.name(0, decimal_latex(at)), work.value(work.body, at)) for at in defined
        ]
        if len(defined) == 1 and any(map(math.isnan, heights)):
            missing = rf"{work.name(0, decimal_latex(-defined[0]))} \text{{ is undefined}}"
            yield work.step(Move.LOPSIDED, stacked([*lines, missing]))
        elif len(defined) == 2 and not math.isclose(*map(abs, heights), rel_tol=1e-3, abs_tol=1e-9):
            yield work.step(Move.NEITHER, stacked(lines))


def _with(work: Workings, argument: Node) -> str:
    return to_latex(substitute(work.body, {work.variable: argument}))
