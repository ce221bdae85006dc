"""Opening tools, and tools as part of a lesson's state."""

import math
from pathlib import Path

import numpy as np
import pytest
import sympy

from algebench_widgets import FunctionAnalysis, InputError
from algebench_widgets.widgets.function.toolbox import toolbox_of


def slope(fa):
    return fa.results["tangent"]["slope"]


def test_no_tool_is_open_until_it_is_asked_for():
    fa = FunctionAnalysis("x^2")
    assert (fa.tools, fa.results) == ({}, {})


@pytest.mark.parametrize("tools", ["tangent", ["tangent"], {"tangent": None}, {"tangent": {}}])
def test_a_name_a_list_and_a_dict_all_open_the_example(tools):
    fa = FunctionAnalysis("x^2", tools=tools)
    assert fa.tools["tangent"]["at"] == 1
    assert (slope(fa)["latex"], slope(fa)["approx"]) == ("2", 2)


@pytest.mark.parametrize("at", ["pi/3", math.pi / 3, sympy.pi / 3, np.float64(1.04719755119660)])
def test_a_place_is_taken_as_it_was_meant(at):
    assert slope(FunctionAnalysis("sin x", tools={"tangent": {"at": at}}))["text"] == "1/2"


def test_results_follow_the_settings_and_the_sliders():
    fa = FunctionAnalysis("a x^2", values={"a": 3}, tools={"tangent": {"at": "a", "dx": 0.25}})
    seen = []
    fa.observe(lambda change: seen.append(change.new), "tools")
    assert slope(fa)["approx"] == 18
    fa.values = {"a": 1}
    assert slope(fa)["approx"] == 2
    fa.tools = {"tangent": {"at": -2}}
    assert seen == [{"tangent": {"at": -2, "dx": 0.25}}]
    assert slope(fa)["approx"] == -4
    fa.tools = []
    assert fa.results == {}


def test_a_setting_that_a_slider_leaves_with_no_value_gives_no_result():
    fa = FunctionAnalysis("a x^2", values={"a": 4}, tools={"tangent": {"at": "sqrt(a)"}})
    fa.values = {"a": -1}
    assert fa.results == {"tangent": {}}
    assert fa.to_figure().data


@pytest.mark.parametrize(
    ("tools", "reason"),
    [
        ("tangnet", "Unknown tool 'tangnet'. Did you mean 'tangent'"),
        (3, "tools must be"),
        ({"tangent": 2}, "Give tangent a dict"),
        ({"tangent": {"att": 2}}, "setting of tangent 'att'. Did you mean 'at'"),
        *(
            ({"tangent": {"at": bad}}, "'at' of tangent must be a finite number")
            for bad in (math.nan, math.inf, 10**400, True, None, 1j, "x", "1/0", "", (0, 1))
        ),
    ],
)
def test_a_bad_setting_is_refused_by_name_and_nothing_changes(tools, reason):
    fa = FunctionAnalysis("x^2", tools="tangent")
    before = fa.tools
    with pytest.raises(InputError, match=reason):
        fa.tools = tools
    assert fa.tools == before


def test_the_chart_zooms_out_to_a_place_that_is_out_of_view():
    layout = FunctionAnalysis("x^2", tools={"tangent": {"at": 30}}).to_figure().layout
    assert layout.xaxis.range[1] > 30
    assert layout.yaxis.range[1] > 900


def test_tools_outlast_an_edit_and_come_back_with_an_undo():
    fa = FunctionAnalysis("a x^2", values={"a": 1}, tools={"tangent": {"at": "a/2"}})
    fa.expression = "x^3"
    assert slope(fa)["approx"] == 3 * fa.tools["tangent"]["at"] ** 2
    fa.undo()
    assert fa.tools["tangent"]["at"] == "a/2"


def test_tools_are_saved(tmp_path):
    fa = FunctionAnalysis("sin x", tools={"tangent": {"at": "pi/3"}})
    loaded = FunctionAnalysis.load(fa.save(tmp_path / "lesson.json"))
    assert (loaded.tools, loaded.results) == (fa.tools, fa.results)


def test_a_file_with_a_bad_setting_is_called_damaged(tmp_path):
    path = FunctionAnalysis("sin x", tools={"tangent": {"at": "pi/3"}}).save(tmp_path / "a.json")
    Path(path).write_text(path.read_text("utf-8").replace('"tangent"', '"tangnet"'), "utf-8")
    with pytest.raises(InputError, match="damaged: Unknown tool"):
        FunctionAnalysis.load(path)


def test_the_figure_and_the_tutor_have_the_tool():
    fa = FunctionAnalysis("x^2", tools={"tangent": {"at": 1.5}})
    lines = [trace for trace in fa.to_figure().data if len(trace.x) == 2 and trace.mode == "lines"]
    assert any(np.allclose(trace.y, 3 * np.array(trace.x) - 2.25) for trace in lines)
    assert "Tangent tool (at = 1.5" in fa.ask("What is the slope?").prompt


def test_an_edit_renews_the_examples_and_keeps_what_was_chosen():
    tools = {"area": {}, "solid": {"axis": "y=-1"}}
    fa = FunctionAnalysis(["2 sqrt(x)", "x"], tools=tools, timeout=30)
    fa.expression = ["2 - x^2", "x"]
    assert fa.tools["area"]["on"] == fa.tools["solid"]["on"] == (-2, 1)
    fa.tools = {"solid": {"on": (0, 50)}}
    fa.expression = "x"
    assert fa.tools["solid"]["on"] != (0, 50)
    assert fa.tools["solid"]["axis"] == "y=-1"


def test_the_limit_tool_follows_the_hole_unless_its_place_was_given():
    fa = FunctionAnalysis("(x^2 - 1)/(x - 1)", tools="limit", timeout=30)
    fa.expression = "sin(x)/x"
    assert fa.tools["limit"]["at"] == 0
    fa.tools = {"limit": {"at": 0}}
    fa.expression = "(x^2 - 1)/(x - 1)"
    assert fa.tools["limit"]["at"] == 0


def test_a_solid_is_whole_on_the_chart_after_an_edit():
    fa = FunctionAnalysis(["2 sqrt(x)", "x"], tools={"solid": {"axis": "y=-1"}}, timeout=30)
    fa.expression = ["2 sqrt(x)", "x", "3"]
    lo, hi = fa.to_figure().layout.yaxis.range
    assert lo <= -6
    assert hi >= 4


@pytest.mark.parametrize(
    ("problem", "tool", "setting", "wanted"),
    [
        ("lim x->3 x^2", "limit", "at", 3),
        ("lim x->0 1/x^2", "limit", "at", 0),
        ("d/dx sin x at x = pi/3", "secant", "at", "pi/3"),
        ("integrate 2x - x^2 from 1/2 to 3", "riemann", "on", (0.5, 3)),
        ("integrate x from 1 to b", "area", "on", (1, "b")),
    ],
)
def test_a_tool_on_a_problem_opens_at_its_point_or_bounds(problem, tool, setting, wanted):
    assert FunctionAnalysis(problem, tools=tool, timeout=30).tools[tool][setting] == wanted


@pytest.mark.parametrize(
    "problem",
    ["integrate e^(-x) from 0 to oo", "integrate x from 1 to 1", r"\int_0^x t dt", "lim x->0 1/x"],
)
def test_every_tool_has_a_sound_example_on_an_awkward_problem(problem):
    target = FunctionAnalysis(problem, timeout=30)._owner.state.target
    for tool in toolbox_of(target):
        for setting in tool.settings:
            assert setting.checked(tool.example[setting.name], target) is not None
