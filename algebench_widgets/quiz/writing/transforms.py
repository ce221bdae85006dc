"""Shifts and stretches: how they are chosen, written and described."""

from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.quiz.claims import Transform
from algebench_widgets.quiz.decimals import round_step
from algebench_widgets.quiz.subject import Subject

INSIDE = "A change inside the brackets"
OUTSIDE = "A change outside the brackets"
HINT = "Is the change inside the brackets or outside them, and which coordinate does that affect?"


def a_shift(extent: float, chance: Random) -> str:
    """A round step that can be seen on axes of this extent, and a whole one where that fits."""
    unit = 1 if 0.8 <= extent <= 25 else round_step(extent / 10)
    steps = (1, 2, 3) if extent > 5 * unit else (1,)
    return Number.exactly(float(unit * chance.choice(steps) * chance.choice((-1, 1)))).spelling


def graph_latex(subject: Subject, transform: Transform) -> str:
    """LaTeX such as y = 2f(x - 1) + 3."""

    def plus(amount: Number) -> str:
        sign = "-" if amount.approx < 0 else "+"
        return f" {sign} {amount.shown.lstrip('-')}" if amount.approx else ""

    def times(text: str) -> str:
        return {"1": "", "-1": "-", "1/2": r"\tfrac{1}{2} "}.get(text, f"{text} ")

    inner = times(transform.squeeze) + subject.x + plus(-subject.amount(transform.right))
    outer = f"{times(transform.stretch)}{subject.f}({inner}){plus(subject.amount(transform.up))}"
    return f"{subject.y} = {outer}"


def described_moves(subject: Subject, transform: Transform) -> list[str]:
    """What is done to the graph, as in "it is ..."."""
    found = []
    for text, ways in ((transform.right, ("left", "right")), (transform.up, ("down", "up"))):
        if (shift := subject.amount(text)).approx:
            found.append(f"moved {ways[shift.approx > 0]} by ${shift.shown.lstrip('-')}$")
    for text, axis, way, power in (
        (transform.squeeze, "vertical", "sideways", -1),
        (transform.stretch, "horizontal", "vertically", 1),
    ):
        factor = subject.amount(text)
        if factor.approx < 0:
            found.append(f"reflected in the {axis} axis")
        size = abs(factor.approx) ** power
        if size != 1:
            verb = "stretched" if size > 1 else "squeezed"
            found.append(f"{verb} {way} by a factor of ${max(size, 1 / size):g}$")
    return found
