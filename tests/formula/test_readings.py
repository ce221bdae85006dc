"""Formulas as people type and paste them, against their meaning in plain Python."""

import math
from pathlib import Path

import pytest

from algebench_widgets.formula import (
    FormulaError,
    evaluate,
    parse_expression,
    read_formula,
    to_sympy,
    to_text,
)

MATH = {name: value for name, value in vars(math).items() if name not in ("gamma", "tau")}
MATH |= {"fact": lambda x: math.gamma(x + 1), "abs": abs, "min": min, "max": max}


def rows(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    fields = [[part.strip() for part in line.split("⟹")] for line in lines if "⟹" in line]
    return [pytest.param(row, id=row[0]) for row in fields if not row[0].startswith("#")]


@pytest.mark.parametrize("row", rows("readings.txt"))
def test_is_read_as_meant(row):
    typed, meaning, *note = row
    formula = read_formula(typed)
    code = compile(meaning, "<meaning>", "eval")
    names = sorted(set(code.co_names) - MATH.keys())
    assert list(formula.variables) == [name.rstrip("_") for name in names]
    if note:
        assert note[0] in " ".join(formula.notes)
    else:
        assert not formula.notes

    trees = [formula.tree, parse_expression(formula.latex), parse_expression(to_text(formula.tree))]
    expression = to_sympy(formula.tree)
    for x in (0.37, 1.43, 2.61):
        at = {name: x if name == "x" else 0.6 + 0.13 * i + x / 50 for i, name in enumerate(names)}
        expected = pytest.approx(eval(code, MATH | at), rel=1e-9, nan_ok=True)
        values = {name.rstrip("_"): value for name, value in at.items()}
        assert [float(evaluate(tree, values)) for tree in trees] == [expected] * 3
    assert float(expression.subs({s: values[s.name] for s in expression.free_symbols})) == expected


@pytest.mark.parametrize("row", rows("refusals.txt"))
def test_is_refused_at_the_place(row):
    typed, cause, place = row
    with pytest.raises(FormulaError) as caught:
        read_formula(typed)
    error = caught.value
    assert cause in error.cause
    assert error.source[error.start : error.end] == place
