"""The tools of limits and derivatives, against an oracle, and the page's numbers against theirs."""

import subprocess
import sys

import pytest

from algebench_widgets import FunctionAnalysis, analyze
from tests.tools.on_page import differences, solved
from tests.tools.point_oracle import ORACLES, agrees, expected, random_case

SEEDS = range(18)


@pytest.fixture(scope="module")
def cases():
    return [(case, *solved(case.text, case.tools)) for case in map(random_case, SEEDS)]


@pytest.mark.parametrize("tool", ORACLES)
def test_the_results_are_the_oracles(cases, tool):
    for case, _, found in cases:
        assert agrees(found[tool].results, expected(case, tool)), (case.text, case.tools[tool])


def test_the_oracle_sees_a_result_that_is_off_missing_or_left_over():
    true = {"points": [1.5], "slope": None}
    assert agrees({"points": [{"approx": 1.5}], "slope": None}, true)
    assert not agrees({"points": [{"approx": 1.50001}], "slope": None}, true)
    assert not agrees({"points": [], "slope": None}, true)
    assert not agrees({"points": [{"approx": 1.5}]}, true)
    assert not agrees({"points": [{"approx": 1.5}], "slope": {"approx": 0}}, true)


def test_the_page_finds_the_same_numbers(cases, tmp_path):
    more = [
        solved("x + cos(x) + sign(x - 2)", {"newton": {"start": 2}, "limit": {"at": 2}}),
        solved("x + sign(x - 1) + floor(x/4 + 1/2)", {"taylor": {"at": 0}}),
    ]
    found = [(target, *each) for *_, target, tools in cases + more for each in tools.items()]
    assert differences(found, tmp_path) == []


def told(text, **tools):
    [found] = solved(text, tools)[1].values()
    return found.card


@pytest.mark.parametrize(
    ("text", "tools", "words"),
    [
        ("abs(x)", {"secant": {"at": 0}}, "$-1$ from the left and $1$ from the right: a corner"),
        ("x^(1/3)", {"tangent": {"at": 0}}, "the tangent is vertical"),
        ("sqrt(x)", {"tangent": {"at": 4, "dx": 0.1}}, "too large"),
        ("floor(x)", {"limit": {"at": 1}}, "The two sides are $1$ apart"),
        ("sin(1/x)", {"limit": {"at": 0}}, "keeps swinging"),
        ("1/x^2", {"extremes": {"on": (-1, 2)}}, "rises without bound near $x = 0$"),
        ("sin(x)/x", {"extremes": {"on": (-1, 2)}}, "approaches the height $1$ near $x = 0$"),
        ("1/x", {"mean_value": {"on": (-1, 1)}}, "needs continuity"),
        ("x^(2/3)", {"mean_value": {"on": (1, -1)}}, "needs a derivative"),
        ("x^2", {"mean_value": {"on": (-1, 1)}}, "Rolle"),
        ("x^3 - 2x + 2", {"newton": {"start": 0}}, "cycle of length 2"),
        ("x^2 - 2", {"newton": {"start": 0}}, "is flat"),
        ("abs(x)^3", {"taylor": {"at": 0, "degree": 3}}, "at most 2"),
        ("sin x", {"inverse": {}}, r"on $\left[-\frac{\pi}{2},\ \frac{\pi}{2}\right]$"),
    ],
)
def test_the_card_says_why(text, tools, words):
    assert words in told(text, **tools).sentence


@pytest.mark.parametrize(
    ("text", "ticks"),
    [
        ("x^2", [True, True, True]),
        ("sin(x)/x", [False, True, False]),
        ("floor(x)", [True, False, False]),
        ("abs(sign(x))", [True, True, False]),
    ],
)
def test_each_condition_of_continuity_is_ticked_or_crossed(text, ticks):
    assert [each.holds for each in told(text, limit={"at": 0}).conditions] == ticks


def test_a_jump_opens_with_a_band_that_cannot_hold_both_sides():
    assert FunctionAnalysis("floor(x)", tools="limit", timeout=60).tools["limit"]["epsilon"] < 0.5


def test_a_closed_interval_opens_with_its_absolute_extremes():
    fa = FunctionAnalysis("x^3 - 3x for -2 <= x <= 3", timeout=60)
    assert fa.tools == {"extremes": {"on": (-2, 3)}}
    true = {"maximum": {"value": 18, "locations": [3]}, "minimum": {"locations": [-2, 1]}}
    assert agrees(fa.results["extremes"], true)
    assert "Absolute maximum 18" in fa._repr_mimebundle_()[0]["image/svg+xml"]
    assert "Absolute minimum −2" in fa._repr_mimebundle_()[0]["text/plain"]
    assert "Local extrema" in str(fa.report)
    assert FunctionAnalysis(fa.expression, tools=[]).tools == {}
    assert FunctionAnalysis("x^3 - 3x for -2 < x <= 3").tools == {}


@pytest.mark.parametrize("tool", ORACLES)
def test_a_tool_is_saved_drawn_and_told_to_the_tutor(tool, tmp_path):
    fa = FunctionAnalysis("x^3 - a x", values={"a": 3}, tools=tool, timeout=60)
    bare = FunctionAnalysis(fa.expression, values=fa.values, timeout=60)
    loaded = FunctionAnalysis.load(fa.save(tmp_path / "lesson.json"))
    assert (loaded.tools, loaded.results) == (fa.tools, fa.results)
    assert len(loaded.to_figure().data) > len(bare.to_figure().data)
    drawn, plain = (each._repr_mimebundle_()[0]["image/svg+xml"] for each in (fa, bare))
    assert drawn.count("<path") > plain.count("<path")
    assert f"{tool.replace('_', ' ').capitalize()} tool (" in fa.ask("What does it show?").prompt


def test_the_still_picture_writes_a_limit_in_plain_text():
    fa = FunctionAnalysis("sin(x)/x", tools="limit", timeout=60)
    assert "lim[x→0] f(x) = 1" in fa._repr_mimebundle_()[0]["image/svg+xml"]


def test_a_tools_window_gives_way_to_the_teachers():
    fa = FunctionAnalysis("e^x", window=(-8, 9), tools="inverse", timeout=60)
    lo, hi = fa.to_figure().layout.xaxis.range
    assert lo <= -8 < 9 <= hi


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("x^4 - 4x^3", [(0, True, "0", (-1, -1)), (3, True, "36", (-1, 1))]),
        ("x^4", [(0, True, "0", (-1, 1))]),
        (
            "abs(x^2 - 1)",
            [(-1, False, None, (-1, 1)), (0, True, "-2", (1, -1)), (1, False, None, (-1, 1))],
        ),
        ("x abs(x)", [(0, True, None, (1, 1))]),
        ("x abs(x) + x", []),
        ("x + sign(x)", [(0, False, None, None)]),
        ("a x^2 - 2 a x", [(1, True, "2*a", (-1, 1))]),
        ("sqrt(x) - 1/x", []),
    ],
)
def test_the_critical_points_carry_both_tests(text, points):
    feature = analyze(text, timeout=60).features.critical_points
    assert feature.status == "resolved"
    assert points == [
        (p.location.approx, p.is_level, p.second_derivative and p.second_derivative.text, p.slopes)
        for p in feature.points
    ]


def test_a_lesson_with_no_tool_imports_none():
    script = (
        "import sys; from algebench_widgets import FunctionAnalysis as F\n"
        "F('x^2')._repr_mimebundle_()\n"
        "print([m for m in sys.modules if '.catalogue.' in m or '.kinds.tools.' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
