"""Riemann, Area, Accumulation, Length and Solid. benchmarks/integral_tools.py tries more cases."""

import math
from functools import cache

import numpy as np
import pytest
import sympy

from algebench_widgets import FunctionAnalysis, InputError
from algebench_widgets.figure.svg import paint
from algebench_widgets.formula import parse_expression, to_sympy
from algebench_widgets.lesson.tools.steps import steps_of
from tests.tools.integral_oracle import random_case, verdicts
from tests.tools.on_page import differences, solved

# At least one of each sort of odd place.
SEEDS = (1, 3, 4, 5, 7, 9, 16, 17, 20, 34)
ALL_FIVE = ("riemann", "area", "accumulation", "length", "solid")


@cache
def random(seed):
    case = random_case(seed)
    return case, *solved(case.text, case.tools, case.other)


def on(tool, a, b, **more):
    return {tool: ({"start": a, "at": b} if tool == "accumulation" else {"on": (a, b)}) | more}


def card(text, tools, other=None):
    (found,) = solved(text, tools, other)[1].values()
    return " ".join((*found.card.lines, found.card.sentence))


@pytest.mark.parametrize("seed", SEEDS)
def test_results_agree_with_mpmath(seed):
    case, _, found = random(seed)
    assert set(verdicts(case, found).values()) == {"right"}


def test_the_page_finds_what_the_kernel_does(tmp_path):
    cases = [random(seed)[1:] for seed in SEEDS]
    cases += [
        solved("1 - x^2", on("solid", -1, 1, axis="x=0")),
        solved("x + 2", on("solid", -2, 1, axis="x=0.5"), "x^2"),
        solved("sqrt(4 - x^2)", on("solid", -2, 2) | on("length", 2, -2)),
        solved("floor(x)", on("riemann", 0, 3, n=9, rule="lower") | on("length", 0, 2.5)),
        solved("e^(x/3) - 2 + sign(x + 0.5)", on("length", 0.75, -1.25)),
        solved("sin(x)/x", on("accumulation", -1, 0) | on("length", -1, 2, n=2)),
        solved("sign(x)", on("accumulation", -1, 0)),
        solved("sqrt(x)", on("accumulation", 4, 0)),
        solved("1/x", on("accumulation", 1, 10_000) | on("area", 0.001, 1000)),
    ]
    found = [(target, *each) for target, tools in cases for each in tools.items()]
    assert differences(found, tmp_path) == []


@pytest.mark.parametrize(
    ("curves", "tools", "name", "exact"),
    [
        ("x^2", on("riemann", 0, 2, n=4), "sum", "7/4"),
        ("x^2", on("riemann", 0, 1, n=1000, rule="right"), "sum", "667667/2000000"),
        ("x; x^3", {"area": {}}, "area", "1/2"),
        ("sin x", on("area", 0, "pi"), "average", "2/pi"),
        ("1/x", on("accumulation", 1, "e^2"), "value", "2"),
        ("sin(x)/x", on("accumulation", -1, 0), "slope", "1"),
        ("sqrt(1 - x^2)", on("length", -1, 1), "length", "pi"),
        ("x^3/6 + 1/(2x)", on("length", 2, 1), "length", "17/12"),
        ("floor(x)", on("length", 0, 2.5), "length", "5/2"),
        ("sqrt(9 - x^2)", {"solid": {}}, "volume", "36*pi"),
        ("sqrt(9 - x^2)", {"solid": {}}, "surface", "36*pi"),
        ("x; x^2", {"solid": {"axis": "y = 2"}}, "volume", "8*pi/15"),
        ("x; x^2", {"solid": {"axis": "x=-1"}}, "volume", "pi/2"),
        ("sqrt(1 - x^2); -sqrt(1 - x^2)", on("solid", -1, 1, axis="x=3"), "volume", "6*pi**2"),
        # With the axis through the region, nothing is counted twice.
        ("sqrt(1 - x^2); -sqrt(1 - x^2)", on("solid", -1, 1), "volume", "4*pi/3"),
        ("sqrt(1 - x^2)", on("solid", -1, 1, axis="y-axis"), "volume", "2*pi/3"),
        ("sqrt(1 - x^2)", on("solid", -1, 1, axis="x=0"), "surface", "2*pi"),
        ("2 - x", on("solid", -1, 2, axis="x=0"), "volume", "4*pi"),
    ],
)
def test_a_textbook_result_is_exact(curves, tools, name, exact):
    text, _, other = curves.partition("; ")
    (found,) = solved(text, tools, other)[1].values()
    assert to_sympy(parse_expression(found.results[name]["text"])).equals(sympy.sympify(exact))


@pytest.mark.parametrize("tool", ALL_FIVE)
@pytest.mark.parametrize(
    ("text", "a", "b", "why"),
    [("1/x", -1, 1, "near $x = 0$"), ("tan x", 2, 1, r"\pi"), ("ln x", -1, 1, "undefined")],
)
def test_a_bound_across_a_pole_or_a_gap_yields_no_number(tool, text, a, b, why):
    found = solved(text, on(tool, a, b))[1][tool]
    assert set(found.results.values()) == {None}
    assert why in found.card.sentence


def test_of_two_poles_the_one_that_diverges_is_named():
    assert "near $x = 1$" in card("1/sqrt(abs(x)) + 1/(x - 1)^2", on("area", -1, 2))


def test_a_result_too_large_to_write_is_unknown_and_the_rest_stand():
    found = solved("e^(x^2)", on("area", 0, 20) | on("solid", 0, 20))[1]
    assert "volume" not in found["solid"].results
    assert found["area"].results["integral"]["approx"] == pytest.approx(1.3070052e172)


def test_a_step_function_opens_across_its_steps():
    assert FunctionAnalysis("floor(x)", tools="area").results["area"]["area"]["approx"] > 0


def test_a_formula_for_the_area_so_far_says_where_it_holds():
    assert r"$F(x) = 1 - \cos(x)$ $f$" in card("sin x", on("accumulation", 0, 1))
    assert "on $[1, 2]$" in card("abs(x)", on("accumulation", 1, 2))
    assert "F(x)" not in card("abs(x)", on("accumulation", -1, 2))


@pytest.mark.parametrize(
    ("tools", "words"),
    [
        (on("riemann", 0, 2, n=2, rule="right"), r"1 \cdot (0 + 3) = 3"),
        (on("area", 0, 2, show="centroid"), r"\bar{y} = \frac{1}{A}"),
        (on("accumulation", 0, 2), "undamental theorem"),
        (on("length", 0, 1), "f'(x) = 2 x"),
        (on("solid", 1, 2, axis="y=-1"), "inner radius is $r = 1$"),
    ],
)
def test_the_steps_show_the_method_and_the_integration(tools, words):
    target, found = solved("x^2 - 1", tools)
    document = steps_of(next(iter(found.values())).card, target).document
    assert words in document
    assert "ntiderivative" in document


def test_an_axis_is_kept_in_the_formulas_letters_and_the_chart_follows_it():
    fa = FunctionAnalysis("v(t) = t", tools=on("solid", 0, 2, axis="x = -3"))
    assert fa.tools["solid"]["axis"] == "t=-3"
    assert fa.to_figure().layout.xaxis.range[0] < -8
    fa.tools = {"solid": {"axis": "v = 10"}}
    assert fa.to_figure().layout.yaxis.range[1] > 20
    for bad in ("z=1", "y", "y=", "y=t", "y=1=2", 0, None):
        with pytest.raises(InputError, match="'axis' of solid must be a line"):
            fa.tools = {"solid": {"axis": bad}}
    with pytest.raises(InputError, match="'slice' of solid must be from 0 to 1"):
        fa.tools = {"solid": {"slice": 2}}


@pytest.mark.parametrize("tool", ALL_FIVE)
def test_a_tool_is_in_the_figure(tool):
    bare, drawn = (FunctionAnalysis("4 - x^2", tools=each).to_figure() for each in ([], tool))
    assert len(drawn.data) > len(bare.data) + 2


def test_results_carry_their_units():
    tools = on("area", 0, 2) | on("length", 0, 2)
    fa = FunctionAnalysis("F(x) = k x", values={"k": "40 N/m"}, units={"x": "m"}, tools=tools)
    told = fa.ask("How much work?").prompt
    assert r"= 80\,\mathrm{J}" in told
    assert r"\text{average} = 40\,\mathrm{N}" in told
    assert "no physical meaning" in told


def test_a_log_axis_stays_and_the_area_so_far_is_true_along_it():
    tools = on("accumulation", 1, 10_000)
    figure = FunctionAnalysis("1/x", xscale="log", tools=tools).to_figure()
    assert figure.layout.xaxis.type == "log"
    (trace,) = (
        each for each in figure.data if each.mode == "lines" and each.line.color == paint(3)
    )
    xs, ys = np.array([trace.x, trace.y], dtype=float)
    assert np.nanmax(ys) == pytest.approx(math.log(10_000))
    assert np.nanmax(np.abs(ys - np.log(xs))) < 0.01


def test_a_solid_is_saved_and_outlasts_an_edit(tmp_path):
    fa = FunctionAnalysis("a x", values={"a": 2}, tools=on("solid", 0, 1, axis="x=-a"), timeout=60)
    loaded = FunctionAnalysis.load(fa.save(tmp_path / "lesson.json"))
    assert (loaded.tools, loaded.results) == (fa.tools, fa.results)
    fa.expression = "t^2"
    assert fa.results["solid"]["volume"]["approx"] > 0
    fa.undo()
    assert fa.tools == loaded.tools
