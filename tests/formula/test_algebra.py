"""Tidying keeps the domain; simplifying and expanding keep the values on it."""

import random

import numpy as np
import pytest

from algebench_widgets.formula import (
    evaluate,
    expanded,
    parse_expression,
    restricted,
    simplified,
    split_restriction,
    tidied,
    to_text,
)
from tests.formula.trees import random_tree


@pytest.mark.parametrize(
    ("rewrite", "text", "expected"),
    [
        (tidied, "1x + -3 + 0x^2", "x - 3"),
        (tidied, "2*3x^1 + 2^3 x", "14*x"),
        (tidied, "0.5^2 x", "0.25*x"),
        (tidied, "sin(1x + 0)", "sin(x)"),
        (tidied, "2x^2/(4x)", "x^2/(2*x)"),
        (tidied, "1/x - 1/x", "1/x - 1/x"),
        (tidied, "0 ln(x)", "0*ln(x)"),
        (tidied, "1/(1/x)", "1/(1/x)"),
        (simplified, "2x^2/(4x)", "x/2"),
        (simplified, "1/x - 1/x", "0"),
        (simplified, "sqrt(x^2)", "sqrt(x^2)"),
        (simplified, "x (x + 1)", "x*(x + 1)"),
        (expanded, "(x + 1)^3 - 1", "x^3 + 3*x^2 + 3*x"),
        (expanded, "(x^2 + 1)/x", "x + 1/x"),
        (expanded, "(a + b + x)^60", "(a + b + x)^60"),
    ],
)
def test_rewriting(rewrite, text, expected):
    assert to_text(rewrite(parse_expression(text))) == expected


@pytest.mark.parametrize("rewrite", [tidied, simplified, expanded])
def test_random_trees_keep_their_values(rewrite):
    rng, values = random.Random(4), {"x": np.array([-1.375, 0, 0.625, 1, 2]), "a": 1.75}
    compared = 0
    for _ in range(400):
        tree = random_tree(rng, 4, ["x", "x", "a"], ["sqrt", "cbrt", "abs", "ln", "atan"])
        if any(word in to_text(tree) for word in ("mod", "Piecewise")):
            continue  # rounding decides these at their jumps
        before, after = (evaluate(each, values) + np.zeros(5) for each in (tree, rewrite(tree)))
        kept = np.abs(before) < 1e9
        assert after[kept] == pytest.approx(before[kept], rel=1e-6, abs=1e-5), to_text(tree)
        if rewrite is tidied:
            assert np.isnan(after[np.isnan(before)]).all(), to_text(tree)
        compared += kept.sum()
    assert compared > 1000


def test_a_restriction_parts_from_its_body():
    tree = parse_expression("x^2, 0<=x<=2")
    body, condition = split_restriction(tree)
    assert (to_text(body), to_text(condition)) == ("x^2", "0 <= x and x <= 2")
    assert restricted(body, condition) == tree
    branches = parse_expression("x if x < 1 else 2")
    assert split_restriction(branches) == (branches, None)
