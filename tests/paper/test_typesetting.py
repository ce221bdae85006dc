import io
import json

import pytest
import typst
from PIL import Image

from algebench_widgets import FunctionAnalysis, InputError, work_out
from algebench_widgets.paper.prose import maths, prose
from algebench_widgets.paper.typeset import typeset

SMALL_PAGE = "\n#set page(width: auto, height: auto, margin: 2pt)\n#show-prose(data)"


@pytest.mark.parametrize(
    "latex",
    [
        r"\begin{cases}x^{2} & \text{if } x<1\\ 3-x & \text{otherwise}\end{cases}",
        r"\left\lfloor x\right\rfloor + \operatorname{arcsec} x + f''(x) + \sqrt[3]{x}",
        r"\left.\frac{x}{2}\right|_{1} \big(x\big) |x| \lvert x\rvert \cdot \!3",
        r"\mathrm{m/s^2} \mathbb{R} \bar{x} \vec{v} \overline{ab} \dot{x} 30^\circ v_{0}'",
        r"\binom{n}{k} \tfrac12 \sum_{i=1}^n \overset{H}{=} \boxed{x} \phantom{x}",
    ],
)
def test_maths_is_typeset(latex):
    assert maths(latex)[0] == "equation"
    assert typeset(SMALL_PAGE, maths(latex)).startswith(b"%PDF")


@pytest.mark.parametrize(
    "problem", ["d/dx x^x", "lim x->0+ x ln x", "∫_{-1}^2 |x| dx", "∫ sec x dx"]
)
def test_every_line_of_a_solution_is_typeset(problem):
    lines = [maths(step["latex"]) for step in work_out(problem).to_dict()["steps"]]
    assert {line[0] for line in lines} == {"equation"}
    assert typeset(SMALL_PAGE, ("row", *lines)).startswith(b"%PDF")


@pytest.mark.parametrize("latex", [r"\nosuch{x}", r"\frac{1}", r"\left( x", "x^", "{" * 5000])
def test_maths_that_cannot_be_read_is_shown_as_typed(latex):
    assert maths(latex) == ("words", latex)


@pytest.mark.parametrize("depth", [14, 15, 30, 31, 60])
def test_deep_maths_never_fails(depth):
    for opening in (r"\sqrt{", r"\frac{1}{1+"):
        assert typeset(SMALL_PAGE, prose(f"${opening * depth}x{'}' * depth}$")).startswith(b"%PDF")


def test_text_is_never_run_as_markup():
    text = '#panic("ran") *bold* $5 and $10'
    with pytest.raises(typst.TypstError, match="ran"):
        typeset(SMALL_PAGE + '\n#panic("ran")', prose("a"))
    assert json.dumps(("words", text)) in json.dumps(prose(text))
    assert typeset(SMALL_PAGE, prose(text + r" $\text{#panic()}$")).startswith(b"%PDF")


def test_the_name_chooses_the_format(tmp_path):
    fa = FunctionAnalysis("a sin(x)/x")
    assert fa.to_image(tmp_path / "a.PDF").read_bytes().startswith(b"%PDF")
    assert fa.to_image(tmp_path / "a.svg").read_bytes().startswith(b"<svg")
    assert Image.open(fa.to_image(tmp_path / "a.png")).width == 1920
    with pytest.raises(InputError, match=r"'a\.jpg'.*\.svg, \.png or \.pdf"):
        fa.to_image(tmp_path / "a.jpg")
    assert not (tmp_path / "a.jpg").exists()


def test_the_picture_follows_sliders_and_pins(tmp_path):
    fa = FunctionAnalysis("a x^2", values={"a": 1})

    def pixels():
        return Image.open(io.BytesIO(fa.to_image(tmp_path / "a.png").read_bytes())).tobytes()

    first = pixels()
    assert pixels() == first
    fa.pinned = [1]
    pinned = pixels()
    fa.values = {"a": 2}
    assert len({first, pinned, pixels()}) == 3
    assert "(1, 2)" in fa._repr_mimebundle_()[0]["image/svg+xml"]


def test_a_unit_of_one_letter_stands_upright():
    assert maths(r"\mathrm{K}") == maths(r"\text{K}") != maths("K")
