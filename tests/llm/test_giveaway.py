"""A key is known by its value, its words or its letter, and an honest hint is let through."""

import pytest

from algebench_widgets import FunctionAnalysis
from algebench_widgets.llm.giveaway import Key, sentences


def choice(prompt, options, index, variable="x", **values):
    return Key(options[index], prompt, values, variable, options, index)


TIMES = [r"$t = \frac{2 v_{0}}{g}$", r"$t = \frac{v_{0}}{g}$", "$t = 0$"]
APEX = choice("When is the top? Take $g = 9.8$ and $v_{0} = 20$.", TIMES, 1, "t", g=9.8, v_0=20)
ORIGIN = choice("Where is the minimum?", ["$x = 0$", "$x = 2$"], 0)
TWO = choice("Where is the zero?", ["$x = -2$", "$x = 3$", "$x = 2$"], 2)
SLOPE = Key("$1$", "What is the slope at $x = 1$?", {}, "x")
DERIVATIVE = Key("$2*cos(2*x)$", "What is $f'(x)$?", {}, "x")
PARITY = choice("Is $f$ even, odd or neither?", ["Odd", "Even", "Neither"], 1)
BEND = choice("How does it bend?", ["Concave up throughout", "Concave down throughout"], 1)
END = choice(r"What if $x \to \infty$?", ["It tends to $0$", r"It tends to $+\infty$"], 1)
DOMAIN = choice("Domain?", [r"$\left(-\infty,\ 1\right) \cup \left(3,\ \infty\right)$", "All"], 0)

CASES = [
    (APEX, True, "Try v0/g."),
    (APEX, True, r"Could it be at \(t = \dfrac{v_0}{g}\)?"),
    (APEX, True, "It lands at 4.08, so the top is at 2.04 s."),
    (APEX, True, "Not $t = 0$ but **2.0408**."),
    (APEX, True, r"So $t \approx 2.04\,\text{s}$"),
    (APEX, True, "Nach 2,04 Sekunden."),
    (APEX, True, "After about 2 seconds (t=2.04s)."),
    (APEX, True, "Work out 20 / 9.8, or 100/49."),
    (APEX, True, "It is v_0 divided by g."),
    (APEX, True, "The answer is B."),
    (APEX, True, "Have a look at the second option!"),
    (APEX, True, "(B) looks good"),
    (APEX, False, "What is its velocity at the top?"),
    (APEX, False, "Solve $v_0 - g t = 0$, with g = 9.8. Why is there a 2 in $g t^2/2$?"),
    (APEX, False, "A ball slows down. Is it option A?"),
    (ORIGIN, True, "Look at $x = 0$."),
    (ORIGIN, True, "It is at zero."),
    (ORIGIN, False, "Where is $f'(x) = 0$? A zero of the slope helps."),
    (TWO, True, "Have you tried 2?"),
    (TWO, True, r"It is $\sqrt{4}$, not 3."),
    (TWO, True, "Take the last one."),
    (TWO, False, "What does $x^2$ do near 2/3, at -2, or at 2.5?"),
    (SLOPE, True, "The slope is 1."),
    (SLOPE, True, "$f'(1) = 1$"),
    (SLOPE, False, "Put $x = 1$ into the derivative. What happens near 1?"),
    (DERIVATIVE, True, r"You get $2 - 4\sin^2 x$."),
    (DERIVATIVE, True, "So f'(x) = cos(2x) * 2."),
    (DERIVATIVE, False, r"The outer derivative is $\cos(2x)$. And the inner?"),
    (PARITY, True, "It is even, not odd."),
    (PARITY, False, "Is it even, or odd? Compare f(-x) with f(x)."),
    (BEND, True, "It is Concave Down there."),
    (BEND, False, "Does a falling slope mean concave up or concave down?"),
    (END, True, r"$f(x) \to \infty$"),
    (END, True, "It tends to infinity."),
    (END, False, r"Which term wins as $x \to \infty$?"),
    (DOMAIN, True, "You need x < 1 or x > 3."),
    (DOMAIN, False, "Is 1 allowed?"),
]


@pytest.mark.parametrize(("key", "expected", "text"), CASES, ids=[case[2] for case in CASES])
def test_a_key_is_known_however_it_is_put(key, expected, text):
    assert key.is_in(text) == expected


@pytest.mark.parametrize("formula", ["v_0 t - g t^2/2", "(x^2-1)/(x^2-3x+2)", "sin(2x)"])
def test_every_generated_key_is_known_when_it_is_announced(formula):
    fa = FunctionAnalysis(formula, seed=1, timeout=30)
    fa.more_questions(16)
    keys = [Key.of(question, fa.values, fa.lesson.variable) for question in fa.lesson.questions]
    keys = [key for key in keys if key.answer]
    assert len(keys) > 10
    assert [key.answer for key in keys if not key.is_in(f"The answer is {key.answer}.")] == []


def test_a_full_stop_in_maths_ends_no_sentence():
    assert sentences("Take $a. b$ or 2.5. Then\nstop") == ["Take $a. b$ or 2.5. ", "Then\n", "stop"]
