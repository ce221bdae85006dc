import numpy as np
import pandas as pd
import pint
import pytest
from scipy.optimize import curve_fit

from algebench_widgets import FunctionAnalysis, InputError
from algebench_widgets.notation.decimals import with_uncertainty
from tests.physics.models import COUNTS, TIMES, decay, lesson

XS = np.linspace(0, 10, 60)
NOISE = np.random.default_rng(0).normal(size=XS.size)


@pytest.mark.parametrize("errors", [np.sqrt(COUNTS), None])
def test_a_fit_agrees_with_curve_fit(errors):
    def model(t, floor, start, tau):
        return start * np.exp(-t / tau) + floor

    values, covariance = curve_fit(model, TIMES, COUNTS, (20, 900, 18), errors, errors is not None)
    fa = decay(data=(TIMES, COUNTS, errors))
    fit, names = fa.fit(), ("B", "N_0", "tau")
    assert [fa.values[name] for name in names] == pytest.approx(values, rel=1e-4)
    assert [fit.uncertainties[name] for name in names] == pytest.approx(
        np.diag(covariance) ** 0.5, rel=1e-4
    )
    assert fit.residuals == pytest.approx(COUNTS - model(TIMES, *values), abs=1e-2)
    assert (fit.degrees_of_freedom, fit.is_poor) == (18, False)


@pytest.mark.parametrize(
    ("formula", "xs", "ys", "true"),
    [
        ("A sin(w x + p)", XS, 3 * np.sin(2.3 * XS + 0.5) + NOISE / 5, {"w": 2.3}),
        (
            "A e^(-(x - m)^2/(2 s^2))",
            100 * XS,
            40 * np.exp(-((XS - 6.2) ** 2) / 0.5) + NOISE,
            {"m": 620, "s": 50},
        ),
        ("h x - W", 1e14 * XS, 6.63e-20 * XS - 3e-19 + 1e-20 * NOISE, {"h": 6.63e-34, "W": 3e-19}),
        ("a x + b", XS, 2 * XS, {"a": 2, "b": 0}),
    ],
)
def test_the_truth_is_found_from_far_away_and_lies_within_the_uncertainties(formula, xs, ys, true):
    fit = lesson(formula, data=(xs, ys)).fit()
    for name, value in true.items():
        assert abs(fit.values[name] - value) < 3 * fit.uncertainties[name] < (value or 1) / 10


@pytest.mark.parametrize(
    ("formula", "keywords", "cause"),
    [
        ("a x", {}, "there are no data"),
        ("a b x", {"data": (XS, XS + NOISE)}, "cannot tell a and b apart"),
        ("a x + b", {"data": ([1, 2], [1, 2])}, "at least 3 points"),
        ("a ln x", {"data": (XS, XS)}, "no value at the data point x = 0"),
        ("a x", {"data": (XS, XS), "sliders": {"a": False}}, "no slider"),
    ],
)
def test_a_failed_fit_says_why_and_moves_nothing(formula, keywords, cause):
    fa = lesson(formula, **keywords)
    before = fa.values
    with pytest.raises(InputError, match=f"The fit failed: .*{cause}"):
        fa.fit()
    assert fa.values == before


def test_a_wrong_model_is_called_a_poor_fit():
    assert "poor fit" in str(lesson("a x", data=(XS, XS**2, 0.1)).fit())


def test_constants_stay_and_points_outside_the_domain_are_left_out():
    fa = decay(sliders={"B": False}, domain=(10, None))
    fit = fa.fit()
    assert (fa.values["B"], list(fit.uncertainties)) == (1, ["N_0", "tau"])
    assert fit.residuals.count(None) == 4
    assert "left out: 4" in str(fit)


def data_of(data, **keywords):
    return lesson("y = a x", data=data, **keywords)._owner.state.built.request.physics.data


@pytest.mark.parametrize(
    "data",
    [
        ([1, 2, 3, 4], [2, None, 6, 8]),
        np.array([[1, 2], [2, np.nan], [3, 6], [4, 8]]),
        pd.DataFrame({"y ": pd.array([2, None, 6, 8], dtype="Int64"), "x": [1, 2, 3, 4]}),
        pd.DataFrame({"time": ["1", "2", "3", "4"], "count": ["2", " ", "6", "8"]}),
        (range(1, 5), np.ma.masked_equal([2, -1, 6, 8], -1)),
    ],
)
def test_missing_values_are_skipped_and_counted(data):
    read = data_of(data)
    assert (read.xs, read.ys, read.skipped) == ((1, 3, 4), (2, 6, 8), 1)


def test_data_with_units_are_converted_to_the_axes():
    unit = pint.UnitRegistry()
    read = data_of(([1, 2] * unit.min, [3, 4] * unit.km, 5 * unit.m), units={"x": "s"})
    assert (read.xs, read.ys, read.errors) == ((60, 120), (3, 4), (0.005, 0.005))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (([1, 2], [1]), "of one length"),
        (([1, 2], [1, "many"]), "'many', which is no number"),
        (([1, 2], [1, 2], [1, 0]), "above 0"),
        ((range(10_001), range(10_001)), "1 to 10,000 points"),
        ("points.csv", "data must be"),
    ],
)
def test_bad_data_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        data_of(data)


def test_all_the_data_and_the_fit_are_in_a_still_picture_and_a_saved_file(tmp_path):
    fa = decay(yscale="log")
    fa.fit()
    fa = FunctionAnalysis.load(fa.save(tmp_path / "decay.json"))
    [points] = (trace for trace in fa.to_figure().data if trace.name == "Data")
    assert list(points.y) == list(COUNTS)
    assert "17.88 ± 0.71 s" in fa._picture()["image/svg+xml"]
    assert "tau = 17.88 ± 0.71 s" in fa.ask("Is the fit good?").prompt
    fa.values = {"tau": 20}
    assert "±" not in fa._picture()["image/svg+xml"]


@pytest.mark.parametrize(
    ("value", "uncertainty", "text"),
    [
        (18.2371, 0.412, "18.24 ± 0.41"),
        (-0.0001, 0.2, "0.00 ± 0.20"),
        (12345, 678, "12340 ± 680"),
        (6.6312e-34, 1.2e-35, "(6.63 ± 0.12)×10⁻³⁴"),
    ],
)
def test_a_value_is_rounded_where_its_uncertainty_is(value, uncertainty, text):
    assert with_uncertainty(value, uncertainty) == text


def test_of_several_curves_the_first_is_fitted():
    fa = lesson(["a x", "b x^2"], values={"b": 3}, data=(XS, 2 * XS + NOISE / 100))
    assert list(fa.fit().uncertainties) == ["a"]
    assert fa.values == {"a": pytest.approx(2, abs=0.01), "b": 3}


def discharge(data):
    return lesson("V(t) = V_0 e^(-t/tau)", values={"V_0": "5 V", "tau": "1 s"}, data=data)


def points_of(fa):
    data = fa._owner.state.built.request.physics.data
    return data and (*data.xs, *data.ys, *data.errors)


@pytest.mark.parametrize(
    "table",
    [
        {"time (ms)": [500], "voltage (mV)": [3000], "error": [100]},
        {"V [mV]": [3000], "t [ms]": [500], "error [V]": [0.1]},
        {"t / ms": [500], "V/kV": [0.003], "dV/mV": [100]},
        {"V(t)": [3], "t": [0.5], "error (estimated)": [0.1]},
        {"t": [0.5], "W/C": [3], "error": [0.1]},
    ],
)
def test_a_heading_names_its_axis_and_its_unit(table):
    assert points_of(discharge(pd.DataFrame(table))) == pytest.approx((0.5, 3, 0.1))


def test_a_heading_in_a_unit_that_does_not_fit_is_refused():
    with pytest.raises(InputError, match=r"data for t are in V.*heading"):
        discharge({"voltage (V)": [3], "time (s)": [1]})


def test_a_lesson_with_no_units_takes_the_numbers_as_they_stand():
    assert data_of({"x (ms)": [500], "y (%)": [3]}).xs == (500,)


def test_an_edit_never_gives_the_data_another_unit():
    values = {"V_0": "5 V", "V_1": "20 mV", "tau": "1 s"}
    fa = lesson("V(t) = V_0 e^(-t/tau) + V_1", values=values, data=([1], [3], 0.5))
    fa.expression = "U(t) = V_1 e^(-t/tau)"
    assert (points_of(fa), fa.report.formula.y_unit.text) == ((1, 3000, 500), "mV")
    fa.expression = "U(t) = V_1 t"
    assert points_of(fa) is None
    fa.undo()
    assert points_of(fa) == (1, 3000, 500)


@pytest.mark.parametrize(("first", "start"), [(0, 0), (-1, None)])
def test_a_time_whose_unit_follows_from_the_formula_starts_at_zero(first, start):
    (interval,) = discharge(([first], [3])).report.features.domain.intervals
    assert interval.lo == start
