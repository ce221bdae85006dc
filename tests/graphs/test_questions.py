import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebench_widgets.graphs.answers import answer
from algebench_widgets.graphs.corrections import Corrected
from tests.graphs.sketches import JUMP

GRAPH = Corrected.of(JUMP)

WORDINGS = {
    "[-5, 5]": [
        "What's the domain?",
        "DOMAIN",
        "What is the range of x values?",
        "Use the graph below to find the domain.",
        "whats the domain (in interval notation)? Enter DNE if it does not exist.",
        "3) State the domain of the function graphed below using interval notation.",
        "What is the domain of y = g(x)?",
    ],
    "f(3) = 2": [
        "f(3)",
        "Evaluate f(3).",
        "f(3) = ?",
        "If x = 3, what is y?",
        "What is y when x = 3?",
        "Find the value of the function at x=3",
    ],
    "g(-4) = -2": ["Use the graph to evaluate g(−4)."],
    "x = -3": [
        "Solve f(x) = -1",
        "For what value(s) of x does h(x) = −1?",
        "Where does the function equal -1?",
        "When is y = -1?",
        "When does it equal -1?",
        "What is x when y is -1?",
    ],
    "1": [
        "What is the limit as x approaches -1 from the left?",
        "left-hand limit at x = -1",
        r"$\lim_{x \to -1^{-}} f(x)$",
        "lim x→−1⁻ f(x)",
        "What does f(x) approach as x approaches -1 from the left?",
        "lim(x->-1-) f(x)",
        "limit of f(x) as x approaches negative 1 from below",
    ],
    "3": [r"\lim_{x\to -1^+} f(x)", "right hand limit of f at -1", "lim x->0"],
    "(-5, -1)": ["On what interval(s) is f increasing?", "Where does the graph rise?"],
    "(-2, 5)": ["Where is f(x) > 0?", "Where is the graph above the x-axis?", "When is f positive"],
    "[-5, -2)": [
        "Where is the function less than zero?",
        "Where is the function below zero?",
        "For which values of x is the graph below 0?",
        "Find the range of x values where f is negative",
        "Where is the graph below the x-axis?",
    ],
    "f(0) = 3": ["f of zero", "What is f of 0?", "What is the function at zero?"],
    "f(-4) = -2": ["f of negative four"],
    "2: (-2, 0), (5, 0)": [
        "How many x-intercepts are there?",
        "How many times does the graph cross the x-axis?",
    ],
    "2: x = -2, x = 5": ["Find the number of real zeros", "How many solutions does f(x) = 0 have?"],
    "infinitely many: every x in [-1, 2]": ["How many solutions does f(x) = 3 have?"],
    "0": ["How many holes are there?", "How many vertical asymptotes?"],
    "1: not continuous at x = -1: jump": ["How many discontinuities?"],
    "on the left it ends at (-5, -3); on the right it ends at (5, 0)": [
        "Describe the end behavior"
    ],
    "x = -2, x = 5": ["For which x is f(x) equal to zero?", "What is the zero of f?"],
    "(0, 3)": ["y-int"],
    "Domain: [-5, 5]; Range: [-3, 3]": [
        "Domain & range",
        "domain/range",
        "Use the graph to determine the function's domain and range",
        "(a) Find the domain (b) Find the range",
        "Find: a) the domain b) the range",
    ],
    "does not exist (from the left it is 1, from the right it is 3)": [
        "Does the limit exist at x=-1? Explain.",
        "Find the one-sided limits at x = -1",
        "What happens to f(x) as x approaches -1?",
    ],
    "[-2, 5]": ["f(x) ≥ 0", "Where is f non-negative?"],
    "(-2, 0), (5, 0)": ["Find the x-intercepts", "Where does it cross the x-axis?"],
    "x-intercepts: (-2, 0), (5, 0); y-intercept: (0, 3)": [
        "What are the x- and y-intercepts?",
        "List all intercepts.",
    ],
    "not continuous at x = -1: jump": [
        "Is f continuous at x = -1?",
        "Where is the function discontinuous?",
        "Is it continuous?",
    ],
    "f(3) = 2; f(4) = 1": ["Find f(3) and f(4)."],
}


@pytest.mark.parametrize(
    ("question", "final"), [(q, final) for final, questions in WORDINGS.items() for q in questions]
)
def test_common_wordings(question, final):
    assert answer(GRAPH, question).final == final


@pytest.mark.parametrize(
    "question",
    [
        "What is the domain of the inverse?",
        "What is the domain of f'(x)?",
        "What is the range of 2f(x)?",
        "What is the range of -f(x)?",
        "What is the range of f(x) + 1?",
        "What is the domain of f(x - 2)?",
        "What is the domain of 1/f(x)?",
        "What is the domain of f(g(x))?",
        "f(f(3))",
        "f'(3)",
        "f^-1(2)",
        "f⁻¹(2)",
        "f(3) + f(4)",
        "f(3) f(4)",
        "-f(3)",
        "f(1/0)",
        "Find f(3) and g(3)",
        "Solve f(x) = x",
        "Solve f(x) = 2x",
        "Solve f(x) = 2 + x",
        "Solve f(x) = 2^3",
        "Solve f(x) = 1,000",
        "Solve f(x) = 2.5x",
        "Where is it not increasing?",
        "Where is it increasing fastest?",
        "Where is the slope positive?",
        "What are the positive zeros?",
        "What is the maximum on [0, 2]?",
        "What is the maximum x value?",
        "What is the slant asymptote?",
        "lim x->2 f(x)/x",
        "lim x->2+3",
        "Is the function even?",
        "What is the domain (of the inverse)?",
        "What happens to f'(x) as x approaches 2?",
        "What does 1/f(x) approach as x approaches 2?",
        "Is the slope zero?",
        "domain #0",
        "Where is x negative?",
        "How many domains?",
        "How many intervals is it increasing on?",
        "Zeros, and how many?",
        "What are the zeros below the vertex?",
        "What is the range of f and g?",
        "",
    ],
)
def test_a_question_that_is_only_like_a_known_one_is_declined(question):
    result = answer(GRAPH, question)
    assert result.outcome == "unsupported"
    assert "cannot be answered" in result.final


@pytest.mark.parametrize(
    ("question", "word"),
    [("What is the domain of the inverse?", "inverse"), ("Where is it not increasing?", "not")],
)
def test_the_word_that_was_not_understood_is_named(question, word):
    assert f"“{word}”" in answer(GRAPH, question).work


WORDS = "f( ) x = - + 2 .5 1e308 pi / lim -> ∞ at and > domain max continuous #1 0".split()  # noqa: SIM905


@given(st.lists(st.sampled_from(WORDS), max_size=8), st.sampled_from(["", " "]))
def test_any_text_gets_an_answer(words, separator):
    assert answer(GRAPH, separator.join(words)).final
