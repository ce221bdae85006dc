"""Names that the caller declares, and text that holds several formulas."""

import pytest

from algebench_widgets import FunctionAnalysis, analyze
from algebench_widgets.formula import (
    FormulaError,
    check_values,
    parse_expression,
    read_formula,
    split_formulas,
    to_text,
)


@pytest.mark.parametrize(
    ("typed", "declared", "variables"),
    [
        ("1/(e^((E - Ef)/kT) + 1)", ["Ef"], "E Ef T k"),
        ("Pwr t", ["Pwr"], "Pwr t"),
        ("2Pwrt", ["Pwr"], "Pwr t"),
        ("Int_0 e^(-x)", ["Int_0"], "Int_0 x"),
        (r"\frac{Int_{0}}{x}", ["Int_0"], "Int_0 x"),
        ("x2 t", ["x2"], "t x_2"),
        ("x1 + x2 t", ["x1", "x2"], "t x_1 x_2"),
        ("Vmax S/(Km + S)", ["Vmax", "Km"], "Km S Vmax"),
        ("cost x", ["cost"], "cost x"),
        ("co cos x", ["co"], "co x"),
        ("mg h", ["mg", "m", "g"], "g h m"),
        ("sin x + e + pi", ["sin", "e", "pi"], "x"),
        ("a x", ["nothing", "", "a b"], "a x"),
    ],
)
def test_a_declared_name_is_one_symbol(typed, declared, variables):
    formula = read_formula(typed, declared=declared)
    assert formula.variables == tuple(variables.split())
    assert read_formula(formula.source, declared=formula.declared).tree == formula.tree
    assert to_text(parse_expression(formula.latex)) == to_text(formula.tree)


def test_a_key_is_spelt_as_in_the_formula():
    assert check_values(read_formula("x1 + x2 t"), {"x1": 1, "x2": 2}) == {"x_1": 1, "x_2": 2}
    assert read_formula("a Temp^2", "Temp").variable == "Temp"
    assert read_formula("a x2", "x2").variable == "x_2"


def test_a_unit_is_noted_unless_its_letters_were_named():
    assert "m and s are read as sliders" in read_formula("20 m/s * t").notes[0]
    assert not read_formula("20 m/s * t", declared=["m", "s"]).notes


@pytest.mark.parametrize(
    "formulas",
    [
        ["9-(x/2)^2", "6-x"],
        ["y = x^2", "y = 2x", "y = 3"],
        ["x^2, 0 <= x <= 2", "y = max(x, 1) on [0, 3]"],
        ["1/x, x != 0, 1", "x^2"],
        ["y = -x if x < 0, x otherwise", "y = 1 if x > 0"],
        ["0.5x + 28,500", "3x"],
        ["x = cos t", "y = sin t, 0 <= t <= pi"],
        ["f(x) = x^2", "f'(x)", "g(f(x))"],
        [r"\left|x\right|", r"\frac{1}{x}"],
    ],
)
@pytest.mark.parametrize("separator", [", ", "; "])
def test_several_formulas_are_split_and_named(formulas, separator):
    text = separator.join(formulas)
    assert split_formulas(text) == formulas
    with pytest.raises(FormulaError, match=r"These are (two|3) formulas"):
        read_formula(text)


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("y = x^2 and y = x", ["y = x^2", "y = x"]),
        (r"$x^2,\quad 2x$", ["x^2", "2x"]),
        ("x^2, x > 0 and x < 3", ["x^2, x > 0 and x < 3"]),
        ("0,5x", ["0,5x"]),
    ],
)
def test_other_separators(text, formulas):
    assert split_formulas(text) == formulas


def test_an_expression_is_read_in_known_symbols():
    assert to_text(parse_expression("2Ef + x2", ["Ef", "x_2"])) == r"2*\mathit{Ef} + x_2"


def test_declared_names_last_through_a_lesson(tmp_path):
    assert analyze("x - Ef", values={"Ef": 2}).features.zeros.points[0].location.approx == 2
    lesson = FunctionAnalysis("Pwr Tm - x2", "Tm", values={"x2": 3}, glossary={"Pwr": "power"})
    lesson._sweep("Pwr")
    assert lesson.report.variable == "Pwr"
    lesson.expression = "Pwr^2 Tm - x2"
    lesson.save(tmp_path / "lesson.json")
    loaded = FunctionAnalysis.load(tmp_path / "lesson.json")
    loaded._sweep("x_2")
    assert loaded.report.variables == ("Pwr", "Tm", "x_2")


def test_a_long_name_stands_apart_from_its_neighbours():
    assert read_formula("Pwr t", declared=["Pwr"]).latex == r"\mathit{Pwr} \, t"
