"""Curves whose formula suggests a title or a story that is false."""

import pytest

from algebench_widgets.analysis import analyze
from algebench_widgets.lesson import retell
from tests.lesson.support import built, lesson

CHIRP = "sin(2 pi (f t + k t^2/2))"


@pytest.mark.parametrize(
    ("expression", "values", "title"),
    [
        (CHIRP, {"f": 1, "k": 1}, "A wave that gets faster and faster"),
        (CHIRP, {"f": 1, "k": -0.5}, "A wave that changes its pace"),
        (CHIRP, {"f": 1, "k": 0}, "A sine wave"),
        ("A e^(-b t) cos(w t)", {"A": 2, "b": 0, "w": 3}, "A cosine wave of period"),
        ("a x^3 + x^2", {"a": 0}, "A parabola that opens upwards"),
        ("a e^(-x)", {"a": -1}, "An exponential approach to $0$"),
    ],
)
def test_the_title_follows_the_sliders(expression, values, title):
    first = built(expression, values=dict.fromkeys(values, 2))
    assert retell(first, analyze(expression, values=values)).lesson.title.startswith(title)


@pytest.mark.parametrize(
    ("expression", "title", "told"),
    [
        ("floor(1/(1+x^2))", "An even function with a displaced point", "takes the value $1$"),
        ("x + 1 if x != 2 else 5", "a displaced point", "instead of its limit $3$"),
        ("floor(sin(x))", "A periodic curve", "jumps at"),
        ("floor(1/x)", "jumps and a vertical asymptote", r"such as $x = \pm 1$"),
        ("(2x^2+x sqrt(x^2))/x", "A graph made of straight pieces", "only ever rises"),
        ("sqrt(cos(x)-1)", "only single points", "there is no curve"),
        ("1000000+sin(x)/1000", "A sine wave", "about $999999.999$ and about $1000000.001$"),
        ("1/floor(x)", "A staircase", "has an open end at $x = 0$"),
        ("(1+1/x)^x", "an open end and a vertical asymptote", "blows up at $x = -1$ and rises"),
        ("ln(sin(x))", "vertical asymptotes", "plunges without bound"),
        ("sqrt(1 - x^2) sin(x)", "two turning points", "falls from $0$"),
        ("x^2 + sin(x)/2", "A U-shaped curve", "to a minimum"),
        ("x^3, -1 <= x <= 2", r"A cubic on $\left[-1,\ 2\right]$", "where it ends"),
        ("5, 0 <= x <= 2", "A straight line on", "stays level at $5$ until $x = 2$."),
        ("e^(-t) cos(3t), t >= 0", "A damped oscillation", "dies away"),
        ("sin(abs(x))", "a corner", "turns again and again (as at"),
        ("x^2 + y^2 = 25", "Left minus right, with $y$ held fixed", "The difference falls"),
        ("x^2 = 2x + 3", "Left minus right: zero where", "through zero at $x = -1$"),
        ("y' = x y", "The rate $y'$ against $x$", "The rate rises"),
        ("dP/dt = r P (1-P/K)", "The rate", "The rate"),
        ("a_n = 1/n", "whose terms are not drawn", "The curve"),
    ],
)
def test_only_what_the_report_bears_out_is_said(expression, title, told):
    made = lesson(expression)
    assert title in made.title
    assert told in made.story
    assert "hole" not in made.story or "sqrt(x^2)" in expression


@pytest.mark.parametrize("expression", ["a_n = (-1)^n/n", "(-2)^x"])
def test_a_sequence_is_not_said_to_have_no_values(expression):
    made = lesson(expression)
    assert "sequences are not drawn" in made.outcome_message
    assert "no real value" not in made.title + made.outcome_message


@pytest.mark.parametrize(
    ("expression", "never"),
    [("sqrt(cos(x)-1)", "levels off"), ("x ln(x)", "a hole"), ("floor(1/(1+x^2))", "missing")],
)
def test_the_reasons_agree_with_the_story(expression, never):
    made = lesson(expression)
    assert not any(never in feature.reason for feature in made.features)
    assert not any(never in view.rationale for view in made.views)


def test_a_count_of_crossings_takes_in_none_that_the_story_leaves_out():
    assert lesson("t^3 + t^2 - 2t", context="physics").title == "A cubic with a trough"


def test_what_a_view_holds_is_said_of_the_starting_values():
    assert "and a trough at the starting values," in lesson("x^2 - a").views[0].rationale
