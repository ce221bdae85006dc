"""What a student reads and sees: nothing that misleads, and nothing in a muddle."""

from functools import cache

from algebench_widgets.quiz import generate_questions
from tests.quiz.support import report_of

RATIONAL = "(x^2-x-6)/(x^2-9)"


@cache
def asked(formula, *kinds, seed=0, x_range=None, **values):
    report = report_of(formula, **values)
    questions = generate_questions(report, count=60, seed=seed, x_range=x_range, kinds=kinds)
    assert questions
    return questions


def test_a_polynomial_in_the_working_runs_from_its_highest_power():
    question = asked(RATIONAL, "slope")[0]
    assert "x^{2} - 6 x + 9" in question.explanation


def test_counts_are_offered_in_order():
    for question in asked(RATIONAL, "zero-count", "extremum-count", "asymptote-count"):
        counts = list(map(int, question.fillers))
        assert sorted(counts) in (counts, counts[::-1])


def test_a_hole_and_the_ends_of_a_period_are_not_drawn_as_asymptotes():
    [domain], [period] = asked(RATIONAL, "domain"), asked("1 + 3cos(2x)", "period")
    assert domain.reveal.walls == period.reveal.walls == ()
    assert (set(domain.reveal.edges), len(period.reveal.edges)) == ({-3, 3}, 2)


def test_a_sketchs_explanation_names_all_of_a_kind_or_none():
    [question] = asked("x^3 - 4x", "sketch", x_range=(-3, 3))
    assert question.explanation.endswith("zeros at $x = -2$, $x = 0$ and $x = 2$.")


def test_an_answer_in_the_parameters_is_not_told_to_put_their_values_in():
    kinds = ("extremum-height", "value", "slope")
    typed = [q for seed in range(3) for q in asked("A t e^(-t/b)", *kinds, seed=seed, A=5, b=2)]
    givens = {q.given for q in typed if "in terms of the parameters" in q.prompt}
    assert givens - {""} == {" Assume values near $A = 5$ and $b = 2$."}


def test_a_slope_that_changes_sign_across_a_gap_is_not_said_never_to():
    [question] = asked("sqrt(x^2 - 1)", "extremum-count")
    assert question.explanation.startswith("Along an unbroken piece")


def test_a_sample_beside_a_far_pole_is_not_printed_as_the_pole():
    # One side's explanation gives the other away, so a quiz asks about only one.
    quizzes = (
        asked("1/(x - 20000)", "limit-at-break", seed=n, x_range=(19995, 20005)) for n in range(6)
    )
    questions = [question for quiz in quizzes for question in quiz]
    samples = {question.explanation.partition("$f(")[2].partition(")")[0] for question in questions}
    assert samples == {"19999.99", "20000.01"}


def test_a_value_is_stated_with_all_its_digits():
    assert asked("x - a", "value", a=1234567)[0].given.endswith(" $a = 1234567$.")


def test_feedback_on_a_change_of_sign_does_not_invent_an_even_power():
    for question in asked("x - a - 3", "parameter-sign", a=1):
        assert "even power" not in " ".join(question.feedback)
