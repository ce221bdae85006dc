import json
import subprocess
import sys
from pathlib import Path

import pint
import pytest
from scipy import constants

from algebench_widgets import FunctionAnalysis, InputError, analyze
from algebench_widgets.formula.units.constants import CONSTANTS
from algebench_widgets.formula.units.reading import read_unit
from algebench_widgets.notation.units import Measure
from tests.physics.models import PLANCK, discharge, lesson, peak, planck, throw

ROOT = Path(__file__).parents[2]


def test_wiens_peak_is_in_nanometres_and_its_form_in_symbols():
    fa = planck()
    assert peak(fa).location.approx == pytest.approx(constants.Wien / 5800 * 1e9, rel=1e-9)
    assert peak(fa).value.approx == pytest.approx(26.882, abs=1e-3)
    assert r"\lambda \approx 499.6\,\mathrm{nm}" in fa.lesson.story
    assert peak(fa).location.latex.startswith(r"\frac{c h}{T k_{B}")
    assert "1e9" not in str(fa.report)
    [view] = fa.lesson.views
    assert (view.x_range[0], view.x_label) == (0, r"$\lambda$ (nm)")
    fa.values = {"T": "2726.85 °C"}
    assert peak(fa).location.approx == pytest.approx(constants.Wien / 3000 * 1e9)


def test_pint_quantities_from_any_registry_give_what_text_does():
    unit = pint.UnitRegistry()
    values = {"V_0": 5 * unit.V, "R": 2 * unit.kohm, "C": unit.Quantity(10, "uF")}
    fa = discharge(values=values, units={"t": unit.us}, window=(0 * unit.s, 0.1 * unit.s))
    assert peak(fa).location.approx == pytest.approx(20_000)
    assert peak(fa).location.latex == "C R"
    assert fa.lesson.views[0].x_range == (0, 100_000)


@pytest.mark.parametrize(
    ("formula", "values", "units", "at", "height", "unit"),
    [
        ("v t", {"v": "36 km/h"}, {"t": "s", "y": "m"}, 2, 20, "m"),
        ("m v^2/2", {"m": "2 kg"}, {"v": "m/s"}, 3, 9, "J"),
        ("v^2 sin(2 x)/g", {"v": "10 m/s", "g": "10 m/s²"}, {"x": "°"}, 15, 5, "m"),
        (
            "a + (b - a) 2^(-k t)",
            {"a": "20 °C", "b": "90 °C", "k": "1 /min"},
            {"t": "s"},
            60,
            55,
            "°C",
        ),
        ("k T", {"k": "2 J/K"}, {"T": "°C", "y": "J"}, 1, 548.3, "J"),
        ("20 t - 5 t^2", {}, {"t": "s", "y": "m"}, 1, 15, "m"),
    ],
)
def test_the_result_has_the_unit_that_follows(formula, values, units, at, height, unit):
    target = lesson(formula, next(iter(units)), values=values, units=units)._owner.state.target
    assert (target.curve.at(at), target.y_unit.text) == (pytest.approx(height), unit)


@pytest.mark.parametrize(
    ("formula", "cause", "term"),
    [
        ("v t - g t/2", "g*t/2 is in m/s, but v*t is in m", "g*t/2"),
        ("v t sin(g t)", "sin(g*t) needs a pure number", "g*t"),
        ("g t^2 e^(-v t)", "an exponent must be a pure number", "v*t"),
    ],
)
def test_dimensions_that_do_not_agree_are_refused_at_the_term(formula, cause, term):
    with pytest.raises(InputError) as raised:
        lesson(formula, values={"v": "2 m/s", "g": "9.8 m/s^2"}, units={"t": "s"})
    message, shown, carets = str(raised.value).splitlines()
    assert cause in message
    assert shown[carets.index("^") : len(carets)] == term


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"values": {"g": "9.8 blorps"}}, "'blorps' is not a unit"),
        ({"values": {"g": "1 m^9^9^9"}}, "is not a unit"),
        ({"values": {"g": "1 J/kg K"}}, "read in two ways"),
        ({"values": {"v_0": "real"}}, "Unknown constant 'v_0'"),
        ({"units": {"z": "m"}}, "Unknown"),
        ({"window": ("0 m", "3 m")}, "window is in s"),
        ({"domain": (3, 1)}, "from low to high"),
        ({"domain": (0, "z")}, "An end of the domain"),
        ({"sliders": {"v_0": (0, 10)}}, "v_0 starts at 20, which is off its slider"),
        ({"sliders": {"v_0": (30, 10)}}, "from low to high"),
        ({"sliders": {"v_0": 3}}, r"must be \(lo, hi\)"),
        ({"xscale": "ln"}, "Unknown xscale"),
        ({"xscale": "log", "window": (0, 4)}, "must start above 0"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(keywords, cause):
    with pytest.raises(InputError, match=cause):
        throw(**keywords)


def test_a_value_in_the_wrong_unit_changes_nothing():
    fa = throw()
    with pytest.raises(InputError, match="v_0 is in m/s, so it cannot be given in kg"):
        fa.values = {"v_0": "3 kg"}
    assert fa.values["v_0"] == 20


def test_the_story_uses_the_teachers_noun_and_a_guide_never_quotes_figures():
    fa = throw()
    assert r"the height rises from $0$ to a peak of about $20.41\,\mathrm{m}$" in fa.lesson.story
    assert [each.label for each in fa.lesson.views[0].annotations] == [r"$t = \frac{v_{0}}{g}$"]
    assert discharge().lesson.unsupported_numbers == ()


def test_a_domain_holds_for_the_report_and_overrides_the_context():
    fa = throw(domain=("1 s", "2 v_0/g"))
    assert [zero.location.approx for zero in fa.report.features.zeros.points] == [
        pytest.approx(40 / 9.8)
    ]
    assert r"\ge 0" not in fa.lesson.story
    assert "End behaviour" not in str(fa.report)
    assert fa.tools == {}
    assert throw(domain=(None, None), context="mechanics").lesson.views[0].x_range[0] < 0


def test_a_teachers_guides_and_companions_are_converted():
    view = {
        "annotations": [{"kind": "vline", "at": "R C"}],
        "companions": [{"expression": "V_0 t/(R C)"}],
    }
    figure = discharge(proposal={"views": [view | {"x_range": [0, 80_000]}]}).to_figure()
    assert figure.layout.shapes[0].x0 == pytest.approx(20_000)
    line = figure.data[1]
    assert line.y[1] == pytest.approx(5 * line.x[1] / 20_000)


def test_a_derivative_keeps_the_units_of_the_axes():
    fa = planck()
    fa._analyse_part(order=1)
    assert fa.report.formula.y_unit.text == "kW/(m²·nm²)"
    assert fa._owner.state.target.curve.at(1400) == pytest.approx(-0.00928352, rel=1e-5)


def test_a_tools_results_have_units_and_are_in_figures_at_a_bare_number():
    fa = throw(tools={"tangent": {"at": "1000 ms"}})
    assert fa.tools["tangent"]["at"] == 1
    assert fa.results["tangent"]["slope"]["approx"] == pytest.approx(10.2)
    lines = fa._owner.state.tools.solved["tangent"].card.lines
    assert lines[1].endswith(r"10.2\,\mathrm{m/s}$")
    assert "v_{0}" not in "".join(lines)


def test_real_constants_are_offered_and_never_assumed():
    def offered():
        return list(fa.get_state()["_physics"]["offers"])

    fa = lesson(PLANCK, "lambda", values={"T": "5800 K"}, units={"lambda": "nm"})
    assert offered() == ["c", "h", "k_B"]
    assert fa.values["c"] < 100
    fa._use_real(["c"])
    fa._use_real(["h", "k_B"])
    assert (offered(), peak(fa).location.approx) == ([], pytest.approx(499.616, abs=1e-3))
    fa.undo()
    assert offered() == ["h", "k_B"]
    for fa in (lesson("a x^2 + b x + c"), lesson("c t", units={"c": "kg"})):  # noqa: B007
        assert offered() == []


def test_the_constants_are_those_of_codata():
    names = {"k_B": "k", "varepsilon_0": "epsilon_0", "q_e": "e"}
    known = vars(constants) | {"k_e": 1 / (4 * constants.pi * constants.epsilon_0)}
    for name, constant in CONSTANTS.items():
        assert constant.value == pytest.approx(known[names.get(name, name)], rel=1e-10, abs=0), name
        assert Measure.of(read_unit(constant.unit)).size == 1


def test_the_pages_table_of_units_agrees_with_pint():
    table = json.loads((ROOT / "js/math/units.json").read_bytes())
    rows = [
        (spelling, row)
        for row in table["units"]
        for spelling in f"{row['symbols']} {row['names']}".split()
    ]
    for unit, prefixes in (("W", table["prefixes"]), ("watt", table["spelt_prefixes"])):
        watt = dict(rows)[unit]
        rows += [(prefix + unit, watt | {"size": size}) for prefix, size in prefixes.items()]
    for spelling, row in rows:
        measure = Measure.of(read_unit(spelling))
        powers = {base: n for base, n in zip(table["bases"], row["powers"], strict=False) if n}
        assert measure.dimension == powers, spelling
        assert (measure.size, measure.zero) == pytest.approx(
            (row["size"], row["zero"]), rel=1e-9, abs=0
        )


def test_a_lesson_with_no_units_imports_neither_pint_nor_scipy():
    code = (
        "import sys; from algebench_widgets import FunctionAnalysis;"
        "fa = FunctionAnalysis('g t^2/2 - c', context='mechanics', domain=(0, 9), tools='tangent');"
        "fa.more_questions(); fa._repr_mimebundle_();"
        "sys.exit(' '.join({'pint', 'scipy'} & sys.modules.keys()) or None)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_saved_lesson_keeps_its_physics():
    fa = FunctionAnalysis.load(ROOT / "tests/fixtures/lesson-v1-physics.json")
    assert fa.values["tau"] == pytest.approx(17.876, abs=1e-3)
    figure = fa.to_figure()
    assert (figure.layout.yaxis.type, figure.layout.xaxis.title.text) == ("log", "t (s)")
    assert fa.get_state()["_fit"]["estimates"]["tau"] == "17.88 ± 0.71 s"
    fa.values = {"tau": "1 min"}
    assert fa.values["tau"] == 60
    assert fa.fit().values["tau"] == pytest.approx(17.876, abs=1e-3)


def test_assigning_an_argument_that_is_no_trait_gets_a_warning():
    with pytest.warns(UserWarning, match="Setting units changes nothing"):
        throw().units = {"t": "ms"}


def test_a_context_limits_the_page_and_only_a_domain_limits_the_report():
    framed = FunctionAnalysis("t^2 - 4", context="mechanics", timeout=30)
    assert framed.report.to_dict() == analyze("t^2 - 4", timeout=30).to_dict()
    assert "-2" not in framed.lesson.story
    limited = FunctionAnalysis("t^2 - 4", domain=(0, None), timeout=30)
    assert [point.location.approx for point in limited.report.features.zeros.points] == [2]


def test_a_value_for_e_is_refused_with_the_reason():
    with pytest.raises(InputError, match="Euler's number"):
        lesson("r = p/(1 + e cos(x))", values={"e": 0.6})


def test_an_exponential_keeps_its_name_when_time_starts_at_zero():
    fa = lesson("V(t) = V_0 e^(-t/tau)", values={"V_0": "5 V", "tau": "1 s"})
    assert fa.lesson.title == "Exponential decay"
