import random

import pytest

from algebench_widgets.formula import (
    FormulaError,
    drawable,
    parse_expression,
    read_name,
    subexpressions,
    symbol_latex,
    to_latex,
    to_text,
)
from algebench_widgets.formula.constants import out_of_range
from tests.formula.trees import NAMES, random_tree, same_values


@pytest.mark.parametrize("printer", [to_text, to_latex])
def test_random_trees_read_back(printer):
    rng = random.Random(2)
    misread = []
    for _ in range(1500):
        tree = random_tree(rng, rng.randint(1, 4))
        if out_of_range(tree):
            continue
        try:
            if not same_values(tree, parse_expression(printer(tree))):
                misread.append(printer(tree))
        except FormulaError as error:
            misread.append(f"{printer(tree)}: {error.cause}")
    assert not misread, "\n".join(sorted(misread, key=len)[:12])


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("x^3/(e^x-1)", r"\frac{x^{3}}{e^{x} - 1}"),
        ("v_0 t - (1/2) g t^2", r"v_{0} t - \frac{1}{2} g t^{2}"),
        ("-x/2 + -3", r"-\frac{x}{2} - 3"),
        ("a - (b - c)", "a - (b - c)"),
        ("2*3^x", r"2 \cdot 3^{x}"),
        ("(-2)^x", "(-2)^{x}"),
        ("(x/2)^2", r"\left(\frac{x}{2}\right)^{2}"),
        ("x^(2/3)", "x^{2/3}"),
        ("sin(x)^2", r"\sin^{2}(x)"),
        ("6.6e-34 nu", r"6.6 \times 10^{-34} \nu"),
        ("log(x, 2)", r"\log_{2}(x)"),
        ("x {0 < x <= 1}", r"x, \quad 0 < x \le 1"),
        ("1 if x < 0 else x", r"\begin{cases} 1 & x < 0 \\ x & \text{otherwise} \end{cases}"),
    ],
)
def test_latex_is_a_textbooks(typed, latex):
    assert to_latex(parse_expression(typed)) == latex


@pytest.mark.parametrize("name", sorted(set(NAMES)))
def test_a_typeset_name_reads_back(name):
    assert read_name(symbol_latex(name)) == name


def test_a_name_cannot_carry_latex():
    assert symbol_latex(r"a}\href{b") == r"\mathit{ahrefb}"


def test_parts_are_marked_where_they_stand():
    tree = parse_expression("a^2 x^3/(e^x - 1)")
    parts = subexpressions(tree, "x")
    assert [to_text(part) for part in parts] == ["a^2*x^3", "e^x - 1", "x^3", "e^x"]
    assert r"{\htmlData{part=1}{\htmlData{part=3}{e^{x}} - 1}}" in to_latex(tree, marked=parts)


def test_marks_change_nothing_else():
    rng = random.Random(3)
    for _ in range(300):
        tree = random_tree(rng, 3)
        marked = to_latex(tree, marked=subexpressions(tree))
        assert marked.count("{") == marked.count("}")
        assert "\\htmlData" in marked or marked == to_latex(tree)


def test_drawable():
    shown = drawable(parse_expression("x^n + 2^x"), "x")
    assert shown.program == ["add", ["pow", "x", "n"], ["varpow", 2.0, "x"]]
    assert (shown.text, shown.variables) == ("x^n + 2^x", ("n", "x"))
