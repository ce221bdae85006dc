import numpy as np
import pytest

from algebench_widgets.cas import ask
from algebench_widgets.cas.queries.factoring import FactoringQuery
from algebench_widgets.formula import evaluate, parse_expression, read_formula, to_text
from algebench_widgets.quiz.subject import Subject
from tests.quiz.support import CASES, report_of


def factored(node, variable):
    return ask(FactoringQuery(node, variable), timeout=300)


@pytest.mark.parametrize(
    ("formula", "product"),
    [
        ("6x^2 - 6x - 12", "6*(x + 1)*(x - 2)"),
        ("e^(-x) - x e^(-x)", "(1 - x)*e^(-x)"),
        ("(2x^3 - 12x^2 + 24x - 16)/(x^2 - x - 2)^3", "2/(x + 1)^3"),
        ("1 - x^-2", "(x + 1)*(x - 1)/x^2"),
        ("9.8x^2 - 9.8x", "9.8*x*(x - 1)"),
    ],
)
def test_products(formula, product):
    assert to_text(factored(parse_expression(formula), "x")) == product


@pytest.mark.parametrize(
    "formula",
    ["(x + a + b + c + d)^16 - 1", "((x + 1)^16 + 1)^16", "sqrt(x) - 1/sqrt(x)", "x/(x - x)", "7"],
)
def test_what_does_not_suit_is_left_alone(formula):
    assert factored(read_formula(formula).tree, "x") is None


def test_factored_derivatives_keep_their_values():
    compared = 0
    for case in CASES:
        subject = Subject(report_of(case["text"], case["variable"], **case["values"]))
        xs = np.linspace(*case["window"], 23)[1:-1] * 1.0137
        for node in filter(None, map(subject.written, (1, 2))):
            if product := factored(node, subject.variable):
                values = {**subject.values, subject.variable: xs}
                want, got = (evaluate(each, values, subject.variable) for each in (node, product))
                both = np.isfinite(want) & np.isfinite(got)
                slack = 1e-9 * np.abs(want[both]).max(initial=0) + 1e-6 * (not subject.values)
                assert got[both] == pytest.approx(want[both], rel=1e-6, abs=slack), case["text"]
                compared += 1
    assert compared > 150
