import re

import pytest
from msgspec.structs import replace

from algebench_widgets.analysis import analyze
from algebench_widgets.cas import PointFeature, Signs
from algebench_widgets.lesson import retell
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules import propose_wording
from tests.lesson.support import ENTRY, ENTRY_VALUES, THROW, THROW_VALUES, built, lesson


@pytest.mark.parametrize(
    ("expression", "title", "told"),
    [
        ("x^3/(e^x-1)", "A hole, a peak and a long tail", r"about $1.421$ at $x \approx 2.821$"),
        ("(x^2-1)/(x-1)", "A straight line with a hole", "where its height would be $2$"),
        ("(x-2)/(x^2-4)", "only one blow-up", "up at $x = -2$ but has only a hole"),
        ("(2x+1)/(x-3)", "asymptotes $x = 3$ and $y = 2$", r"from $-\infty$ to $+\infty$"),
        (
            "-1/x^2",
            "vertical and horizontal asymptotes",
            "plunges without bound on both sides of $x = 0$",
        ),
        ("e^(1/x)", "vertical and horizontal asymptotes", "blows up just right of $x = 0$"),
        ("x^3 - 3x", "crosses the axis three times", "trough of $-2$ at $x = 1$"),
        ("x^4 - 2x^2", "A W-shaped quartic", r"troughs at $x = \pm 1$ and a peak at $x = 0$"),
        ("x^3", "A cubic that never turns", "is flattest at $x = 0$"),
        ("tanh(x)", "An S-shaped curve", "is steepest at $x = 0$"),
        ("ln(x)", "A logarithm", "rises ever more slowly"),
        ("sqrt(4 - x^2)", "An arch", "at $x = 2$, where it ends"),
        ("|x-1| + |x+2|", "straight pieces", "falls until $x = -2$, stays level until $x = 1$"),
        ("|ln(x)|", "folded up at the axis", "sharp minimum of $0$ at $x = 1$"),
        ("(x+1)^2 - x^2", "straight line", "rises in a straight line"),
        ("3 cos(x)", r"A cosine wave of period $2 \pi$", "between $-3$ and $3$"),
        ("e^(-t) cos(3t)", "A damped oscillation", r"envelope $\pm e^{-t}$"),
        ("x sin(1/x)", "An oscillation inside an envelope", "settles towards $1$"),
        ("x + sin(x)", "along a straight line", "never has a peak or a trough"),
        ("tan(x) - x", "Branch after branch", "rises along every branch that was examined"),
        ("tan(x) - x", "Branch after branch", r"such as $x = 0$ and $x \approx 4.493$"),
        ("gamma(x)", "through the factorials", r"trough at $x \approx 1.462$), and climbs"),
        ("sin(10x) + sin(11x)", "Beats", r"repeats every $2 \pi$"),
        ("sin(x) + cos(x)", "A wave of period", r"between $-\sqrt{2}$"),
        ("sin(x) + sin(pi x)", "never fall back into step", "without ever repeating"),
    ],
)
def test_the_title_and_story_are_about_this_function(expression, title, told):
    made = lesson(expression)
    assert title in made.title
    assert told in made.story
    assert made.construction.summary.endswith("every check passed.")


@pytest.mark.parametrize(
    ("expression", "title"),
    [
        ("x^3 - 3x + 5", "A cubic that turns twice but crosses the axis once"),
        ("x^2 (x - 3)", "A cubic that both crosses and touches the axis"),
        ("x^4", "A quartic that touches the axis without crossing"),
        ("x^4 + x + 2", "A quartic that never reaches the axis"),
        ("2x^2 - x^4", "An M-shaped quartic"),
        ("sqrt(2 - x)", "Half a parabola, on its side"),
        ("cos(x^2)", "A wave that gets faster and faster"),
        ("sin(1/x)", "Endless wiggles near $x = 0$"),
        ("(x^2 + 1)/(x - 1)", "Two branches along a slant asymptote"),
        ("1/sqrt(1 - x^2)", "A valley between two walls"),
        ("x - ln(x)", "A valley beside a wall"),
        ("x ln(x)", "A dip before the climb"),
        ("e^x - 3x", "A lopsided valley"),
        ("ln(x^2 + 1)", "A single valley"),
    ],
)
def test_a_title_says_what_the_curve_does(expression, title):
    assert lesson(expression).title == title


def test_one_wave_alone_does_not_beat():
    assert "Beats" not in lesson("sin(10x) + a sin(11x)", values={"a": 0}).title


@pytest.mark.parametrize(
    ("expression", "values"),
    [("x + a sin(x)", {"a": 0}), ("e^(-t) cos(w t)", {"w": 0}), ("x cos(1/(1 + x^2))", {})],
)
def test_a_wave_that_never_goes_round_is_not_told_as_one(expression, values):
    made = lesson(expression, values=values)
    assert not re.search("wave|weave|oscillat", made.title + made.story)


@pytest.mark.parametrize(
    ("expression", "place", "extreme"), [("t^2 e^(-t)", 2, "highest"), ("t^4 - 2t^2", 1, "lowest")]
)
def test_a_turn_at_the_start_of_time_is_not_taken_for_the_extreme(expression, place, extreme):
    reasons = {each.feature: each.reason for each in lesson(expression, context="physics").features}
    assert reasons["extrema"].startswith(
        rf"For $t \ge 0$, the turn at $t = {place}$ is the {extreme} point"
    )


def test_a_constant_in_disguise_is_given_its_value():
    assert lesson("sin^2 x + cos^2 x").outcome_message.endswith("its value is $1$.")


def test_a_speed_starts_at_zero():
    assert lesson("v^2 e^(-v^2)", context="physics").title == "A single peak with a long tail"


def test_a_physical_story_sees_a_break_at_zero_from_the_right_only():
    made = lesson("e^(-1/t)", context="physics")
    assert made.story.startswith(r"For $t \ge 0$, the curve rises from an open end")
    assert "vertical asymptote" not in made.title + made.story
    assert [annotation.kind for annotation in made.views[0].annotations] == ["hline"]


def test_the_story_and_the_apex_line_are_symbolic():
    made = lesson(THROW, values=THROW_VALUES)
    assert r"peak of $\frac{v_{0}^{2}}{2 g}$ at $t = \frac{v_{0}}{g}$" in made.story
    assert made.views[0].annotations[0].at.text == "v_0/g"
    assert made.features[0].feature == "extrema"


def test_no_line_is_pinned_to_a_number_that_a_slider_would_falsify():
    assert lesson("x^2 + e^x + x^4").views[0].annotations
    made = lesson("a x^2 + e^x + x^4")
    assert not made.views[0].annotations
    assert made.story.startswith("With these values")


def test_the_story_is_told_again_at_new_values():
    first = built(THROW, values=THROW_VALUES, title="A throw")
    again = retell(first, analyze(THROW, values={"v_0": 20, "g": -1}, timeout=30)).lesson
    assert "minimum" in again.story
    assert (again.title, again.views, again.values["g"]) == ("A throw", first.lesson.views, -1)


def test_a_teachers_story_stays_with_the_values_that_it_was_told_at():
    first = built(THROW, values=THROW_VALUES, proposal={"story": "Up, then down."})
    again = retell(first, analyze(THROW, values={"v_0": 20, "g": -1}, timeout=30)).lesson
    assert (again.story, again.values) == ("Up, then down.", THROW_VALUES)


def test_sliders_can_bring_back_a_curve():
    first = built("a x", values={"a": 0})
    assert (first.lesson.outcome, len(first.lesson.views)) == ("nothing_to_plot", 1)
    assert retell(first, analyze("a x", values={"a": 2}, timeout=30)).lesson.outcome == "plotted"


@pytest.mark.parametrize("status", ["windowed", "unresolved"])
@pytest.mark.parametrize("expression", ["x^3 - 3x", "e^(-x^2)", "x e^(-x)", "x + sin(x)", "1/x"])
def test_what_is_only_partly_known_is_never_counted_or_denied(expression, status):
    report = analyze(expression, timeout=30)
    searched = (-9.0, 9.0) if status == "windowed" else None
    partial = {
        name: PointFeature(
            status=status, searched=searched, points=getattr(report.features, name).points[:2]
        )
        for name in ("zeros", "extrema", "inflections", "singularities")
    }
    features = replace(report.features, **partial, monotonicity=Signs(), concavity=Signs())
    told = propose_wording(Findings(replace(report, features=features)))
    reasons = [each.reason for each in told.features if each.feature in partial]
    words = " ".join([told.title, told.story, *reasons]).lower().split()
    assert told.story
    assert not {"no", "never", "only", "single", "one", "two", "three", "highest"} & set(words)


@pytest.mark.parametrize(
    ("expression", "name", "gloss"),
    [
        ("A e^(-b t) cos(w t)", "b", "sets how fast it decays; larger is faster"),
        ("e^(-t/tau)", "tau", "sets how fast it decays; larger is slower"),
        ("A e^(-b t) cos(w t)", "w", "sets how fast it oscillates; larger is faster"),
        ("A sin(x + phi) + D", "A", "sets the amplitude"),
        ("A sin(x + phi) + D", "phi", "sets the phase of the wave"),
        ("L/(1 + e^(c - x))", "L", "the level that the curve approaches"),
        ("a (x - h)^2", "h", "slides the curve left or right"),
        ("x^2/(x^2 + a^2)", "a", "stretches the curve horizontally"),
        ("(sin(b x)/(b x))^2", "b", "stretches the curve horizontally"),
        ("1/(R^2 + (x - 1)^2)", "R", "sets the height of the peak"),
        ("ln(x)/m", "m", "scales the curve vertically; larger is flatter"),
        ("(x + a)/(x - b)", "a", "a larger value moves the zero to the left"),
        (THROW, "v_0", "sets the slope at $t = 0$"),
    ],
)
def test_a_gloss_gives_the_symbols_part_in_the_formula(expression, name, gloss):
    assert {v.name: v.gloss for v in lesson(expression).variables}[name] == gloss


@pytest.mark.parametrize(
    ("expression", "companions"),
    [
        ("x^3/(e^x-1)", ["x^2"]),
        ("V*(1 - e^(-t/tau))", ["V*t/tau"]),
        ("(x^2 + x - 2)/(x - 3)", ["x + 4"]),
        ("sin(x)/x", ["1/x", "-1/x"]),
        ("x - 2 sin(x)", ["x"]),
        ("|x|", []),
        ("sinh(x) - x", ["x^3/6"]),
        ("sqrt(x^2) e^x", []),
    ],
)
def test_companions(expression, companions):
    assert [c.curve.text for c in lesson(expression).views[0].companions] == companions


def test_a_gap_in_the_domain_is_a_band():
    (band,) = lesson("sqrt(x^2 - 9)").views[0].annotations
    assert (band.kind, band.at.text, band.to.text) == ("band", "-3", "3")


def test_features_outside_the_callers_window_do_not_lead():
    made = lesson("x^3 - 3x", window=(1.5, 4))
    assert made.features[0].feature == "zeros"
    assert next(f.usefulness for f in made.features if f.feature == "extrema") == 1


def test_a_negligible_start_is_almost_zero():
    values = {**ENTRY_VALUES, "beta": 100}
    assert "from almost $0$" in lesson(ENTRY, "h", values=values, context="physics").story


def test_long_heights_are_left_out_of_the_story():
    assert "rises to a peak at" in lesson("x^3 - a x").story
