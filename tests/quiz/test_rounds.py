import subprocess
import sys
from itertools import combinations, groupby

import msgspec
import pytest
from msgspec.structs import replace

from algebench_widgets.formula import parse_expression, to_latex
from algebench_widgets.quiz import Question, generate_questions
from algebench_widgets.quiz.claims import Location
from tests.quiz.support import CASES, PROJECTILE, questions_for, report_of

PLANCK = "x^3/(e^x-1)"


def everything(report, **settings):
    return generate_questions(report, count=500, **settings)


def test_more_never_repeats_and_then_runs_out():
    report, asked = report_of("x^3 - 3x"), []
    while new := generate_questions(report, asked=asked, seed=1):
        assert len(new) <= 4
        assert {question.round for question in new} == {asked[-1].round + 1 if asked else 1}
        asked += new
    assert len({question.prompt for question in asked}) == len(asked) > 45
    assert len({question.kind for question in asked}) > 18


def test_a_seed_repeats_in_another_process_and_another_seed_differs():
    code = (
        "from algebench_widgets.analysis import analyze; from algebench_widgets.quiz import *\n"
        f"report = analyze({PROJECTILE!r}, values={{'g': 9.8, 'v_0': 20}}, timeout=60)\n"
        "print(ascii(generate_questions(report, seed=7, count=30)))"
    )
    there = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    report = report_of(PROJECTILE, g=9.8, v_0=20)
    here = generate_questions(report, seed=7, count=30)
    assert there.stdout.strip() == ascii(here)
    other = generate_questions(report, seed=8, count=30)
    assert [question.prompt for question in other] != [question.prompt for question in here]


@pytest.mark.parametrize(
    ("feature", "kinds"),
    [
        ("extrema", {"extremum-location", "extremum-height", "extremum-count"}),
        ("singularities", {"discontinuity", "break-location", "limit-at-break"}),
        ("limits_at_infinity", {"end-behaviour"}),
    ],
)
def test_the_opening_question_is_about_the_top_feature(feature, kinds):
    (question,) = generate_questions(report_of(PLANCK), ranked=[feature, "zeros"], count=1)
    assert question.kind in kinds


def test_with_the_page_in_sight_the_opening_round_asks_nothing_that_it_prints():
    printed = ("location", "count", "height", "discontinuity", "end-behaviour", "domain", "range")
    for seed in range(5):
        opening = generate_questions(report_of(PLANCK), seed=seed, in_sight=True)
        assert len(opening) == 4
        assert not [question for question in opening if question.kind.endswith(printed)]


@pytest.mark.parametrize(
    ("feature", "kinds"),
    [
        ("extrema", {"extremum-location", "extremum-count", "flat-place"}),
        ("zeros", {"zero-location", "zero-count", "sign"}),
        ("singularities", {"discontinuity", "break-location", "limit-at-break", "asymptote-count"}),
        ("parity", {"symmetry"}),
        ("domain", {"domain"}),
        ("concavity", {"concavity"}),
    ],
)
def test_nothing_is_asked_about_an_unresolved_feature(feature, kinds):
    report = report_of("(x^2 - 1)/(x - 2)")
    assert all(everything(report, kinds=kind) for kind in kinds)
    unknown = replace(getattr(report.features, feature), status="unresolved")
    damaged = replace(report, features=replace(report.features, **{feature: unknown}))
    assert not everything(damaged, kinds=kinds)


def test_a_windowed_feature_is_never_counted_over_the_whole_line():
    report = report_of("x^3 - 3x")
    zeros = replace(report.features.zeros, status="windowed", searched=(-3.0, 3.0))
    questions = everything(replace(report, features=replace(report.features, zeros=zeros)))
    about_zeros = [q for q in questions if q.kind == "zero-count" or "exactly one zero" in q.prompt]
    assert about_zeros
    assert all(q.claim.within.lo and q.claim.within.hi for q in about_zeros)


def test_a_question_that_rests_on_values_states_them():
    for question in everything(report_of("a x^2 + b x + c", a=2, b=-3, c=-5)):
        if question.kind != "derivative":
            assert question.prompt.endswith(" $a = 2$, $b = -3$ and $c = -5$.")


@pytest.mark.parametrize("formula", ["5", "sqrt(-1 - x^2)"])
def test_there_is_nothing_to_ask_where_there_is_no_curve(formula):
    assert everything(report_of(formula)) == ()


@pytest.mark.parametrize(
    "formula",
    [
        "t - 1e308",
        "1e308 x",
        "1e140 x^3",
        "1e308 sin(x)",
        "x^2 + 1e308",
        "1e-308 x^2",
        "1/(x - 1e300)",
        "e^(e^(e^x))",
    ],
)
def test_numbers_at_the_edge_of_floating_point_give_questions_that_can_be_saved(formula):
    questions = everything(report_of(formula))
    assert (
        msgspec.json.decode(msgspec.json.encode(questions), type=tuple[Question, ...]) == questions
    )


def test_rounding_noise_is_never_offered_as_a_graph():
    assert "derivative-graph" not in {question.kind for question in everything(report_of("|x|/x"))}


@pytest.mark.parametrize(
    ("formula", "x_range", "steepest"),
    [("1/sqrt((36 - x^2)^2 + x^2)", (0, 12), 0.13), ("x^-12 - x^-6", (0, 3), 0.6)],
)
def test_small_graphs_are_framed_on_their_humps(formula, x_range, steepest):
    questions = everything(report_of(formula), x_range=x_range)
    (question,) = [q for q in questions if q.prompt == "Which of these is the graph of $f'$?"]
    assert steepest < question.graph_frame.y_range[1] < 5 * steepest


@pytest.fixture(scope="module")
def rounds():
    return [
        list(round_)
        for seed, case in enumerate(CASES[::3])
        for _, round_ in groupby(questions_for(case, 3 * seed, 20), lambda q: q.round)
    ]


def test_no_answer_uncovers_a_place_that_a_later_question_asks_for(rounds):
    pairs = [pair for round_ in rounds for pair in combinations(round_, 2)]
    places = [(a, b) for a, b in pairs if isinstance(b.claim, Location)]
    assert len(places) > 40
    for earlier, later in places:
        (x,) = [dot.x for dot in later.reveal.dots] or later.reveal.walls or [float("nan")]
        assert not any(lo <= x <= hi for lo, hi in earlier.reveal.stretches)
        if later.options and later.claim.coordinate == "x" and x:
            said = " ".join([earlier.prompt, earlier.explanation])
            noun = {"asymptote": "vertical asymptote"}.get(later.claim.feature, later.claim.feature)
            assert not (later.options[later.answer] in said and noun in said)
            feedback = dict(zip(earlier.options, earlier.feedback, strict=True))
            assert noun not in feedback.get(later.options[later.answer], "")


def test_the_middle_of_the_axes_and_the_origin_are_never_the_place_to_click(rounds):
    clicks = [question for round_ in rounds for question in round_ if question.way == "click"]
    assert len(clicks) > 3
    for question in clicks:
        lo, hi = question.frame.x_range
        assert lo < question.answer.approx < hi
        for guess in (0, (lo + hi) / 2):
            assert abs(guess - question.answer.approx) > question.tolerance


def test_an_exact_option_shows_the_very_formula_that_was_marked(rounds):
    for question in (question for round_ in rounds for question in round_):
        for shown, filler in zip(question.options, question.fillers, strict=True):
            if (
                shown.startswith("$")
                and not question.kind.endswith(("domain", "range", "graph"))
                and "." not in filler
            ):
                assert to_latex(parse_expression(filler)) in shown


def test_an_explanation_gives_the_derivative_in_factors():
    questions = everything(report_of("(x^2-4)/(x^2-x-2)"), kinds="inflection-count")
    [question] = (q for q in questions if q.kind == "inflection-count")
    assert r"\frac{2}{(x + 1)^{3}}" in question.explanation
