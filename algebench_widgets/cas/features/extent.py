"""The value at zero, and whether f has any other values, or any at all."""

from algebench_widgets.cas.algebra.calculus import at, derivative, numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import between, compare, sign, underflows
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.features.coverage import COMPLETE, assumed_by_branches
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import bound
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.report import Degeneracy, Intercept
from algebench_widgets.cas.unknown import TOO_SMALL


def y_intercept(writer: Writer) -> Intercept:
    value = writer.function.value_at(ZERO)
    number = writer.constant(value) if value else None
    if value and underflows(numeric(value)):
        raise Undecided(TOO_SMALL)
    return Intercept(**COMPLETE, value=number, assumed=assumed_by_branches(writer))


def value_set(f: Function) -> list[Term]:
    """One value from each cell and each break."""
    cells = f.searched_cells
    inner = [
        at(numeric(cell.term), between(bound(lo), bound(hi)))
        for lo, cell, hi in cells.spans()
        if cell.term
    ]
    return inner + [value for _, cut, _ in cells.joints() if (value := f.value_on(cut))]


def is_constant(f: Function) -> bool:
    """Whether f takes just one value, wherever it was found to have one."""
    for lo, cell, hi in f.searched_cells.spans():
        if cell.term and sign(derivative(numeric(cell.term)), between(bound(lo), bound(hi))):
            return False
    values = value_set(f)
    return all(compare(value, values[0]) == 0 for value in values)


def degeneracy(f: Function) -> Degeneracy | None:
    cells = f.cells
    if not f.is_charted:
        return None
    parts = [*cells.segments, *(cut.here for _, cut, _ in cells.joints())]
    if not any(part.term for part in parts):
        return None if any(cut.here.doubt for cut in cells.cuts) else "nowhere_real"
    return "constant" if all(p.term or p.doubt for p in parts) and is_constant(f) else None
