"""The browser's evaluator against Python's, and KaTeX against our LaTeX, both under Node."""

import math
import random
from itertools import product
from typing import get_args

import pytest

from algebench_widgets.formula import (
    Operation,
    Symbol,
    apply,
    evaluate,
    subexpressions,
    to_latex,
    to_program,
)
from algebench_widgets.formula.validate import takes
from tests.formula.trees import random_tree
from tests.node import node_script

ENTRY = """
import { readFileSync } from "node:fs";
import katex from "katex";
import { compile } from "./js/math/program";

const { runs = [], formulas = [] } = JSON.parse(readFileSync(0, "utf8"));
const strict = (code) => (code === "htmlExtension" ? "ignore" : "error");
const trust = ({ command }) => command === "\\\\htmlData";
console.log(JSON.stringify([
  ...runs.map(([program, scope]) => String(compile(program)(scope))),
  ...formulas.map((latex) => katex.renderToString(latex, { strict, trust }).includes("data-part")),
]));
"""
# fmt: off
POINTS = [
    -170.5, -30.25, -8, -3, -2.5, -1.2, -1, -2 / 3, -1 / math.e, -0.36, -0.2, -1e-9, 0, 1e-300,
    1e-9, 0.2, 1 / 3, 0.5, 1, 1.49, 1.51, 2, 3, 5.5, 20, 26.5, 171.5, 800, 1e300,
]
# fmt: on


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    return node_script(ENTRY, tmp_path_factory.mktemp("program"))


def trees_for(operation):
    """Each argument is undefined at 3, to show that both sides treat a gap alike."""
    a, b = (
        apply("piecewise", Symbol(name), apply("ne", Symbol(name), Symbol("gap"))) for name in "ab"
    )
    less, same = apply("lt", a, b), apply("eq", a, b)
    if operation in ("and", "or"):
        return [apply(operation, less, same), apply(operation, less, apply("true"), less)]
    if operation == "not":
        return [apply("not", less)]
    if operation == "piecewise":
        return [apply("piecewise", a, less, b, same)]
    counts = [count for count in range(4) if takes(operation, count)]
    return [apply(operation, *(a, b, a)[:count]) for count in counts]


def test_every_operation_agrees(node):
    runs, expected = [], []
    for operation in get_args(Operation):
        for tree in trees_for(operation):
            two = len(tree.arguments) > 1 or operation == "not"
            pairs = list(product(POINTS, POINTS if two else [0]))
            for variable in "ab" if operation == "pow" else "a":
                program = to_program(tree, variable)
                runs += [(program, {"a": a, "b": b, "gap": 3}) for a, b in pairs]
                a, b = zip(*pairs, strict=True)
                expected += evaluate(tree, {"a": a, "b": b, "gap": 3}, variable).tolist()
    different = [
        (program[0], scope, value, found)
        for (program, scope), value, found in zip(runs, expected, node(runs=runs), strict=True)
        if not math.isclose(float(found), value, rel_tol=2e-12, abs_tol=1e-305)
        and not (found == "NaN" and math.isnan(value))
    ]
    assert not different, "\n".join(map(str, different[:15]))


def test_katex_typesets_random_formulas_and_their_marks(node):
    rng = random.Random(4)
    trees = [random_tree(rng, 3) for _ in range(300)]
    assert not any(node(formulas=[to_latex(tree) for tree in trees]))
    marked = [to_latex(tree, marked=subexpressions(tree)) for tree in trees]
    assert node(formulas=marked) == ["htmlData" in latex for latex in marked]
