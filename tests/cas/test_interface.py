"""analyze's arguments, its cache, and how a report is saved and shown."""

import math

import msgspec
import pytest
import sympy

from algebench_widgets import InputError, analysis
from algebench_widgets.cas.asking import CACHE_SIZE
from algebench_widgets.wording import describe


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"window": (3, 1)}, "low to high"),
        ({"window": (0, math.inf)}, "two finite numbers"),
        ({"window": (0, math.nan)}, "two finite numbers"),
        ({"window": "01"}, "two finite numbers"),
        ({"window": (1, 2, 3)}, "two finite numbers"),
        ({"window": 5}, "two finite numbers"),
        ({"timeout": 0}, "positive"),
        ({"timeout": "3"}, "positive"),
        ({"values": {"b": 1}}, "'b'"),
        ({"values": {"a": math.nan}}, "finite"),
        ({"variable": "z"}, "'z'"),
        ({"windw": (0, 1)}, "keyword 'windw'. Did you mean 'window'"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        analysis.analyze("a x", **arguments)


def test_the_contracts_keys(analyze):
    data = analyze("rho(h) = k e^(-h)", window=(0, 1)).to_dict()
    assert (data["variable"], data["variables"], data["dependent"]) == ("h", ["h", "k"], "rho")
    end = data["features"]["limits_at_infinity"]["directions"][1]
    assert (end["direction"], end["kind"], end["value"]["approx"]) == ("+inf", "finite", 0)
    assert data["values"] == {"k": 1}


def test_sympy_goes_in_and_comes_out(analyze):
    x = sympy.Symbol("x", real=True)
    assert analyze(x**2 - 2).expr == x**2 - 2


@pytest.mark.parametrize(
    "formula", ["a tan(x)", "x^3/(e^x - 1)", "e^(x^2) cos(20x - 600)", "sqrt(-1)"]
)
def test_a_report_survives_json(analyze, formula):
    report = analyze(formula)
    assert msgspec.json.decode(msgspec.json.encode(report), type=type(report)) == report


def test_a_cached_analysis_states_the_budget_that_was_asked_for():
    assert [analysis.analyze("x - 77", timeout=t).timeout for t in (90, 60)] == [90, 60]


def test_the_latest_analyses_are_cached(analyze):
    first = analyze("x + 1000").features.zeros
    for n in range(CACHE_SIZE - 1):
        analyze(f"{n}.5")
    assert analyze("x + 1000").features.zeros is first
    for n in range(CACHE_SIZE):
        analyze(f"{n}.25")
    assert analyze("x + 1000").features.zeros is not first


def test_a_timed_out_report_is_not_served_to_a_longer_budget(analyze):
    hurried = analyze("x^2 - 7", timeout=1e-6)
    assert hurried.timed_out
    assert (hurried.features.zeros.status, hurried.features.zeros.reason) == (
        "unresolved",
        "The time ran out.",
    )
    assert analyze("x^2 - 7", timeout=1e-7).timeout == 1e-6
    assert len(analyze("x^2 - 7").features.zeros.points) == 2


def test_a_report_does_not_depend_on_those_before_it(analyze):
    first = analyze("a sin(x) + b cos(x)", window=(0, 1)).features
    analyze("b cos(x) - a")
    assert analyze("a sin(x) + b cos(x)", window=(0, 1.5)).features.extrema == first.extrema


def section(report, name):
    return next(each for each in describe(report) if each.feature == name)


def test_eight_points_of_a_kind_are_listed_and_the_rest_counted(analyze):
    zeros = section(analyze("x/20 + sin(x)"), "zeros")
    assert (len(zeros.rows), zeros.more, zeros.note) == (8, 5, None)


def test_unknown_never_reads_as_none(analyze):
    assert section(analyze("x^2 + 1"), "zeros").note == "None."
    assert section(analyze("x/sin(x)"), "zeros").note.endswith("unknown beyond.")
    hurried = describe(analyze("x^2 + 2", timeout=1e-6))
    assert all(each.note.startswith("Unknown") and not each.rows for each in hurried)


def test_text(analyze):
    text = str(analyze("v_0 t - g t^2/2", values={"v_0": 20, "g": 9.8}))
    assert "Maximum: t = v_0/g ≈ 2.0408, y = v_0^2/(2*g) ≈ 20.408  [at this g]" in text
    assert "t = 2*v_0/g = 4" in str(analyze("v_0 t - g t^2/2", values={"v_0": 20, "g": 10}))
    assert "y = erf(9) ≈ 1" in str(analyze("erf(x + 9)"))
    assert str(analyze("x^3/(e^x - 1)")).count("W is Lambert’s function") == 1


def test_markdown_keeps_its_table_whole(analyze):
    lines = analyze("|x - a|/(x^2 - 1)", values={"a": 3})._repr_markdown_().splitlines()
    table = [line for line in lines if line.startswith("|")]
    assert len(table) > 10
    assert all(line.count("|") == 3 and line.count("$") % 2 == 0 for line in table)


def test_where_points_pile_up_the_outermost_are_listed(analyze):
    rows = section(analyze("sin(1/x)"), "zeros").rows
    assert [rows[0].plain, rows[-1].plain] == ["x = -1/pi ≈ −0.31831", "x = 1/pi ≈ 0.31831"]


def test_stretches_that_repeat_say_so(analyze):
    assert "repeats" in section(analyze("max(sin(x), 0)"), "zeros").note
    assert section(analyze("max(x, 0)"), "zeros").note is None


@pytest.mark.parametrize(
    ("formula", "plain"),
    [
        ("1000 + (sin(x) + sin(2x + 1))/1000", "[999.99803, 1000.0014]"),
        ("1 + 1e-30 atan(x) {|x| <= 1}", "[1 - 2.5e-31*pi, 2.5e-31*pi + 1]"),
    ],
)
def test_a_narrow_range_is_not_written_as_a_point(analyze, formula, plain):
    (row,) = section(analyze(formula), "range").rows
    assert row.prose.startswith(r"$\left[")
    assert row.plain == plain


def test_a_narrow_gap_is_not_written_as_a_hole(analyze):
    assert r"\cup" in analyze("sqrt(|x - 1| - 1e-30)").features.domain.latex


@pytest.mark.parametrize(
    ("formula", "feature"),
    [
        ("x^2 + 1 - tanh(x + 1000)", "range"),
        ("x^2 + 1 - tanh(x + 1000)", "y_intercept"),
        ("1/(1 + e^(1000 - x))", "y_intercept"),
        ("(x - 1e-200)(x - 2e-200)", "y_intercept"),
        ("e^(-x), 0 <= x <= 1000", "range"),
        ("sqrt(x - 1 + tanh(x + 1000))", "domain"),
    ],
)
def test_underflow_is_not_read_as_zero(analyze, formula, feature):
    found = getattr(analyze(formula).features, feature)
    assert (found.status, found.unknown.cause) == ("unresolved", "too_small_to_write")


@pytest.mark.parametrize(
    ("formula", "label"),
    [
        ("sin(x)/x", "Hole"),
        ("1/floor(x)", "Open end"),
        ("(1 + 1/x)^x", "Open end"),
        ("x if x != 0 else 1", "Displaced point"),
    ],
)
def test_only_a_missing_point_is_called_a_hole(analyze, formula, label):
    rows = section(analyze(formula), "singularities").rows
    assert [row.label for row in rows if row.x == 0] == [label]


def test_a_jump_too_small_for_floats_still_has_two_sides(analyze):
    (row,) = section(analyze("1 + 1e-30 sign(x)"), "singularities").rows
    assert "both sides" not in row.plain


def test_isolated_points_have_no_asymptote(analyze):
    assert "asymptote" not in str(analyze("sqrt(cos(x) - 1)"))
    assert "horizontal asymptote" in str(analyze("1/x"))


@pytest.mark.parametrize(
    ("formula", "is_said"),
    [("frac(x)", True), ("x^2 if x != 0 else 1", True), ("1/x", False), ("|x|/x", False)],
)
def test_extrema_at_jumps_are_said_to_be_left_out(analyze, formula, is_said):
    assert ("not listed" in section(analyze(formula), "extrema").note) == is_said
