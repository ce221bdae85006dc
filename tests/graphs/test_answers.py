import numpy as np
import pytest
from msgspec.structs import astuple, replace

from algebench_widgets.graphs import AxisScale, Calibration
from algebench_widgets.graphs.answers import answer
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.kinds import SetMarker, SetTick, Vouch
from algebench_widgets.graphs.numerals import write_point
from algebench_widgets.graphs.reading import Doubt
from tests.graphs.sketches import (
    HYPERBOLA,
    JUMP,
    MOVED_POINT,
    ON,
    PARABOLA,
    SEGMENT,
    UNIT,
    WAVE,
    Arc,
    pixel,
    polyline,
    reading,
)

ROOT = reading(Arc(lambda x: np.sqrt(x + 4) - 1, -4, 6.5, end="arrow"))
GROWTH = reading(Arc(lambda x: 2**x - 2, -6.5, 4, **ON), horizontal=[-2])
LOGARITHM = reading(Arc(lambda x: 2 * np.log(x + 3), -2.97, 6.5, **ON), vertical=[-3])
CUBIC = reading(Arc(lambda x: x**3 / 4 - 3 * x, -4, 3, "closed", "open"))
STEPS = reading(*(polyline((n, n), (n + 1, n), end="open") for n in (-1, 0, 1)))
RAY = reading(polyline((-4, -2), (0, 2), (6, 2), end="arrow"))
VEE = reading(Arc(lambda x: 3 * abs(x - 1) - 2, -3, 5, **ON))
FAR_ZERO = reading(polyline((-2, 5), (6, 3), end="arrow"))
GAP = reading(polyline((-5, 1), (-2, 2)), polyline((1, -1), (4, -3), start="open"), dots=[(6, 5)])
SHOWN = " in the part shown; the pattern repeats"


def ask(read, question):
    return answer(Corrected.of(read), question)


@pytest.mark.parametrize(
    ("read", "domain", "range_"),
    [
        (SEGMENT, "(-3, 1]", "(-2, 2]"),
        (PARABOLA, "(-∞, ∞)", "[-4, ∞)"),
        (HYPERBOLA, "(-∞, 2) ∪ (2, ∞)", "(-∞, 1) ∪ (1, ∞)"),
        (JUMP, "[-5, 5]", "[-3, 3]"),
        (MOVED_POINT, "(-∞, ∞)", "(-∞, 3) ∪ (3, ∞)"),
        (WAVE, "(-∞, ∞)", "[-1, 3]"),
        (ROOT, "[-4, ∞)", "[-1, ∞)"),
        (GROWTH, "(-∞, ∞)", "(-2, ∞)"),
        (LOGARITHM, "(-3, ∞)", "(-∞, ∞)"),
        (CUBIC, "[-4, 3)", "[-4, 4]"),
        (STEPS, "[-1, 2)", "{-1, 0, 1}"),
        (reading(polyline((-6, 5), (-1, 4), (1, -2), start="arrow")), "(-∞, 1]", "[-2, ∞)"),
        (RAY, "[-4, ∞)", "[-2, 2]"),
        (VEE, "(-∞, ∞)", "[-2, ∞)"),
        (GAP, "[-5, -2] ∪ (1, 4] ∪ {6}", "[-3, -1) ∪ [1, 2] ∪ {5}"),
    ],
)
def test_domain_and_range(read, domain, range_):
    assert ask(read, "What is the domain?").final == domain
    assert ask(read, "What is the range?").final == range_


@pytest.mark.parametrize(
    ("read", "question", "final"),
    [
        (PARABOLA, "x-intercepts", "(-1, 0), (3, 0)"),
        (PARABOLA, "y-intercept", "(0, -3)"),
        (PARABOLA, "f(2)", "f(2) = -3"),
        (PARABOLA, "f(x) = -4", "x = 1"),
        (PARABOLA, "f(x) = -5", "none"),
        (PARABOLA, "f(x) = 20", "2 beyond the picture"),
        (PARABOLA, "f(x) = 1, round to 1 decimal", "x ≈ -1.2, x ≈ 3.2"),
        (SEGMENT, "f(0.25), round to 1 decimal", "f(0.25) ≈ 1.3"),
        (SEGMENT, "f(-2.25), round to 1 decimal", "f(-2.25) ≈ -1.3"),
        (PARABOLA, "minimum", "absolute minimum -4 at x = 1; local minimum at (1, -4)"),
        (PARABOLA, "maximum", "no absolute maximum"),
        (PARABOLA, "increasing", "(1, ∞)"),
        (PARABOLA, "positive", "(-∞, -1) ∪ (3, ∞)"),
        (PARABOLA, "f(x) <= 0", "[-1, 3]"),
        (PARABOLA, "f(x) > -4", "(-∞, 1) ∪ (1, ∞)"),
        (PARABOLA, "f(x) <= -4", "{1}"),
        (PARABOLA, "Is it continuous?", "continuous on its whole domain"),
        (PARABOLA, "end behaviour", "as x → -∞, y → ∞; as x → ∞, y → ∞"),
        (SEGMENT, "f(-3)", "f(-3) is undefined"),
        (SEGMENT, "f(4)", "f(4) is undefined"),
        (SEGMENT, "absolute minimum", "no absolute minimum"),
        (SEGMENT, "continuous at 1", "continuous from the left at x = 1, where the domain ends"),
        (HYPERBOLA, "asymptotes", "x = 2, y = 1"),
        (HYPERBOLA, "f(2)", "f(2) is undefined"),
        (HYPERBOLA, "f(x) = 1", "none"),
        (HYPERBOLA, "lim x->2-", "-∞"),
        (HYPERBOLA, "lim x->2+", "∞"),
        (HYPERBOLA, "limit as x approaches infinity", "1"),
        (HYPERBOLA, "decreasing", "(-∞, 2) ∪ (2, ∞)"),
        (HYPERBOLA, "negative", "(0, 2)"),
        (HYPERBOLA, "discontinuities", "not continuous at x = 2: infinite discontinuity"),
        (JUMP, "f(-1)", "f(-1) = 3"),
        (JUMP, "limit at -1", "does not exist (from the left it is 1, from the right it is 3)"),
        (JUMP, "continuous at x = -1", "not continuous at x = -1: jump"),
        (JUMP, "continuous at x = 2", "continuous at x = 2"),
        (JUMP, "constant", "(-1, 2)"),
        (JUMP, "f(x) = 3", "every x in [-1, 2]"),
        (JUMP, "positive", "(-2, 5)"),
        (JUMP, "zeros", "x = -2, x = 5"),
        (MOVED_POINT, "f(2)", "f(2) = -1"),
        (MOVED_POINT, "limit as x → 2", "3"),
        (MOVED_POINT, "f(x) = 3", "none"),
        (MOVED_POINT, "negative", "(-∞, -1) ∪ {2}"),
        (CUBIC, "local extrema", "local maximum at (-2, 4), local minimum at (2, -4)"),
        (CUBIC, "absolute minimum", "absolute minimum -4 at x = -4, x = 2"),
        (WAVE, "local maxima", "local maximum at (-3, 3), local maximum at (1, 3), "
         "local maximum at (5, 3)" + SHOWN),
        (WAVE, "limit at infinity", "does not exist"),
        (GROWTH, "zeros", "x = 1"),
        (FAR_ZERO, "x-intercepts", "1 beyond the picture"),
        (RAY, "f(100)", "f(100) = 2"),
        (SEGMENT, "Find the domain and range.", "Domain: (-3, 1]; Range: (-2, 2]"),
    ],
)  # fmt: skip
def test_answers(read, question, final):
    assert ask(read, question).final == final


LINE = polyline((-3, -2), (1, 2))
DAMPED = Arc(lambda x: 5 * np.exp(-(x + 6) / 5) * np.cos(2 * x), -6, 6, end="arrow")
LEVELLING = Arc(lambda x: 3 - 6 * np.exp(-(x + 5) / 3), -5, 5, end="arrow")
PLUNGING = Arc(lambda x: 1 / (x - 3), -4, 2.9, end="edge")


@pytest.mark.parametrize(
    ("read", "question", "advice"),
    [
        (reading(LINE, labelled=False), "domain", "Type a tick step"),
        (reading(polyline((-3, -2), (1, 2), end=None)), "domain", "choose its marker"),
        (reading(polyline((-3, -2), (1, 2), end=None)), "f(1)", "choose its marker"),
        (reading(polyline((-3, -2), (1, 2), end=None)), "f(5)", "choose its marker"),
        (reading(LEVELLING, horizontal=None), "range", "Add the asymptote"),
        (reading(LEVELLING, horizontal=None), "asymptotes", "horizontal asymptote"),
        (reading(PLUNGING, vertical=None), "domain", "Add the asymptote"),
        (reading(polyline((0, 5), (4, 1), start="edge")), "domain", "may end there"),
        (reading(Arc(lambda x: 2**x, -6.5, 4, **ON)), "range", "levels off"),
        (reading(Arc(lambda x: 3 * np.sin(x), -1, 2, end="edge")), "range", "levels off"),
        (reading(Arc(lambda x: 3 * np.cos(x / 2), -3.6, 3.6, **ON)), "range", "levels off"),
        (reading(DAMPED), "range", "shows more"),
        (reading(DAMPED), "increasing", "shows more"),
        (reading(LINE, dots=[(0, 5)]), "range", "Remove the dot"),
        (reading(LINE, polyline((-2, 4), (3, 5))), "domain", "vertical line"),
        (reading(LINE, polyline((1, 4), (3, 5))), "f(1)", "Two closed dots"),
        (reading(LINE, confidence=0.3), "domain", "The overlay is right"),
        (replace(SEGMENT, refusal="It has no axes."), "domain", "It has no axes."),
        (PARABOLA, "f(50)", "not in the picture"),
        (WAVE, "f(50)", "not in the picture"),
        (FAR_ZERO, "positive", "beyond the picture"),
    ],
)
def test_what_is_unclear_is_named_with_its_remedy(read, question, advice):
    result = ask(read, question)
    assert (result.outcome, result.final) == ("unclear", "unclear")
    assert advice in result.work


def test_an_unclear_end_spoils_only_what_needs_it():
    assert ask(reading(polyline((-3, -2), (1, 2), end=None)), "f(0)").final == "f(0) = 1"
    both = ask(reading(LEVELLING, horizontal=None), "domain and range")
    assert both.final == "Domain: [-5, ∞); Range: unclear"


def test_a_doubtful_reading_answers_only_once_it_has_been_looked_at():
    doubtful = Corrected.of(reading(LINE, confidence=0.75))
    assert answer(doubtful, "domain").final == "unclear"
    assert "As read, this gives [-3, 1]" in answer(doubtful, "domain").work
    corrected = answer(doubtful.after([SetTick("x", 2)]), "domain")
    assert (corrected.final, len(corrected.warnings)) == ("[-6, 2]", 1)
    assert answer(doubtful.after([Vouch()]), "domain").warnings == ()


def test_the_work_points_at_the_evidence():
    result = ask(SEGMENT, "What is the domain?")
    assert str(result).startswith("WORK:\n1. ")
    assert str(result).endswith("\nFINAL ANSWER: (-3, 1]")
    assert "open dot at (-3, -2)" in result.steps[1].text
    assert result.steps[1].points == (pixel(-3, -2),)


def test_a_value_between_grid_lines_is_called_an_estimate():
    result = ask(reading(polyline((-3, -2), (1.4, 2))), "domain")
    assert result.final == "[-3, 1.4]"
    assert "estimates: x = 1.4 ± 0.03" in result.work


def test_ticks_in_fractions_of_pi_give_answers_in_pi():
    x_axis = AxisScale(280, np.pi / 2 / UNIT, np.pi / 2, np.pi / 2)
    read = replace(SEGMENT, calibration=Calibration(x_axis, SEGMENT.calibration.y))
    assert ask(read, "domain").final == "(-3π/2, π/2]"
    assert ask(read, "f(-pi/2)").final == "f(-π/2) = 0"


def test_a_log_axis_is_read_as_one():
    y_axis = AxisScale(280, -1 / UNIT, log=True)
    read = replace(SEGMENT, calibration=Calibration(SEGMENT.calibration.x, y_axis))
    assert ask(read, "range").final == "(0.01, 100]"
    assert ask(read, "zeros").final == "none"
    growing = replace(reading(polyline((-3, -2), (1, 2), **ON)), calibration=read.calibration)
    assert ask(growing, "range").final == "(0, ∞)"


def doubted(read, about, at=None):
    doubts = (Doubt(about, 0.6, "It is smudged.", at and pixel(*at)),)
    if about in ("x", "y"):
        return replace(read, scale_doubts=doubts)
    return replace(read, curves=(replace(read.curves[0], doubts=doubts),))


@pytest.mark.parametrize(
    ("read", "field", "withheld", "given"),
    [
        (doubted(SEGMENT, "y"), "y_tick", "range", "domain"),
        (doubted(SEGMENT, "x"), "x_tick", "domain", "range"),
        (doubted(PARABOLA, "x"), "x_intercept", "zeros", "domain"),
        (doubted(SEGMENT, "end", (-3, -2)), "left_endpoint", "domain", "f(0.5)"),
        (doubted(JUMP, "trace", (4, 1)), "discontinuity", "continuity", "f(-4)"),
        (doubted(MOVED_POINT, "dot", (2, -1)), "key_point", "f(2)", "limit at 2"),
        (doubted(GROWTH, "horizontal"), "horizontal_asymptote", "range", "domain"),
    ],
)
def test_a_doubt_withholds_only_the_answers_that_rest_on_it(read, field, withheld, given):
    assert ask(read, withheld).outcome == "unclear"
    assert "It is smudged." in ask(read, withheld).work
    assert ask(read, given).outcome == "answered"
    confidences = Corrected.of(read).evidence.confidences
    assert confidences[field] == 0.6
    assert max(confidences.values()) == 1


def test_correcting_a_doubtful_end_settles_it():
    state = Corrected.of(doubted(SEGMENT, "end", (-3, -2)), [SetMarker(pixel(-3, -2), "closed")])
    result = answer(state, "domain")
    assert (result.final, result.warnings, state.evidence.confidence) == ("[-3, 1]", (), 1)


def test_the_table_and_the_answers_give_the_same_intercepts():
    random = np.random.default_rng(0)
    for seed in range(25):
        a, h, k = random.uniform(0.3, 1.5), seed % 2 * random.uniform(-1, 1), random.uniform(-4, 0)
        read = reading(Arc(lambda x, a=a, h=h, k=k: a * (x - h) ** 2 + k, -6, 6, **ON), seed=seed)
        xs, (y,) = astuple(Corrected.of(read).evidence.intercepts)
        assert ask(read, "y-intercept").final == write_point(0, y)
        assert ask(read, "x-intercepts").final == ", ".join(write_point(x, 0) for x in xs)
