import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebench_widgets.figure.text import plain_maths, plain_prose, plotly_text


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\frac{x^{3}}{e^{x} - 1}", "x³/(e^x − 1)"),
        (r"\frac{v_{0}^{2}}{2 g}", "v₀²/(2g)"),
        (r"\frac{a + b}{c}", "(a + b)/c"),
        (r"v_{0} t - \frac{1}{2} g t^{2}", "v₀t − (1/2)gt²"),
        (r"\frac{\frac{1}{x}}{\frac{1}{y}}", "1/x/(1/y)"),
        (r"e^{-b t} \cos\left(\omega t\right)", "e^(−bt) cos(ωt)"),
        (r"x \to +\infty", "x → +∞"),
        (r"3 \sqrt[3]{x + 1}", "3∛(x + 1)"),
        (r"2 \sqrt[5]{7}", "2(7^(1/5))"),
        (r"x \approx 6.6 \times 10^{-34}", "x ≈ 6.6×10⁻³⁴"),
        (r"\sin^{2} x", "sin²x"),
        (r"\log_{2}(x)", "log₂(x)"),
        (r"3 \frac{1}{x}", "3(1/x)"),
        (r"x \frac{2}{y}", "x(2/y)"),
        (r"2\frac{1}{2}", "2 1/2"),
        (r"\sqrt{x} y", "(√x)y"),
        (r"\frac{\sqrt{2} \pi}{2}", "(√2)π/2"),
        (r"\sqrt{x + 1} y + \sqrt{2}", "√(x + 1)y + √2"),
        (r"\text{for all } x", "for all x"),
    ],
)
def test_maths_keeps_its_meaning(latex, plain):
    assert plain_maths(latex) == plain


def test_prices_stay_and_control_characters_go():
    assert plain_prose("$5 to $10 at $x_1$\x1b") == "$5 to $10 at x₁\ufffd"


@given(st.lists(st.sampled_from([*"{}[]^_x$\\", r"\frac", r"\sqrt", "{" * 400])).map("".join))
def test_broken_maths_still_gives_printable_text(latex):
    assert plain_prose(f"${latex}$").isprintable()


def test_plotly_sees_no_markup():
    assert plotly_text("<b>$x$ %{y}") == "&lt;b&gt;&#36;x&#36; &#37;{y}"


def test_a_rate_at_a_point_reads_as_it_is_said():
    assert (
        plain_maths(r"\left.\frac{dy}{dx}\right|_{3} = 2 y \frac{dr}{dt}") == "dy/dx |₃ = 2y dr/dt"
    )
