"""What a slice of a region sweeps out, which integral gives the volume, and the volume itself."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from random import Random

from algebench_widgets.cas.integrals.revolution import Line
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.region import difference
from algebench_widgets.cas.queries.volume import Slicing, Volume, VolumeQuery
from algebench_widgets.figure.layers import (
    GUIDE,
    INDEX,
    AnyLayer,
    CurveLayer,
    LineLayer,
    RingLayer,
    Style,
)
from algebench_widgets.figure.programs import program, put
from algebench_widgets.formula import Node, apply, symbol_latex, to_latex
from algebench_widgets.formula.build import PI, TWO
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.kind import ANSWERED
from algebench_widgets.quiz.question import Question, Reveal
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.constructions import (
    Settings,
    found,
    one_of,
    tool_kind,
    tree_at,
    word_options,
)
from algebench_widgets.quiz.writing.numbers import Mistake
from algebench_widgets.quiz.writing.regions import (
    Bounds,
    also_answers,
    base_in,
    by_hand,
    integral_option,
    number_in,
    numeric_draft,
    shaded,
    unbroken_spans,
    value_of,
)
from algebench_widgets.wording.tools.solid import Sizes, Ways

_SHAPES = {
    "disks": ("A disk", "That needs a slice across the axis, which reaches the axis."),
    "washers": ("A washer", "That needs a slice across the axis, which stops short of it."),
    "shells": ("A cylindrical shell", "That needs a slice that runs along the axis."),
}
_BECAUSE = {
    "disks": "The slice is at right angles to the axis, and reaches it.",
    "washers": "The slice is at right angles to the axis, and stops short of it.",
    "shells": "The slice is parallel to the axis.",
}
_RINGS = 7
_VOLUME = r"\text{volume}"


def _settings(subject: Subject, chance: Random) -> Iterator[Settings]:
    ways = cycle(chance.sample(list(_SHAPES), 3))
    for (a, b), way in zip(unbroken_spans(subject, chance), ways, strict=False):
        clear = -1 if subject.height(b.approx) + subject.height(a.approx) > 0 else 1
        upright = f"{subject.variable}={0 if a.approx * b.approx >= 0 else a.spelling}"
        level = f"{subject.report.formula.height_name}={clear * (way == 'washers')}"
        yield {"on": (a, b), "axis": upright if way == "shells" else level}


def _line(subject: Subject, claim: Result) -> Line:
    letter, _, place = claim["axis"].partition("=")
    return Line(tree_at(subject, place), letter == subject.variable)


def _volume(subject: Subject, claim: Result) -> Volume | None:
    """Only a solid that a first course would set: one formula for each radius, and no overlap."""
    bounds = Bounds(subject, claim)
    answer = found(VolumeQuery(*bounds.given, _line(subject, claim))) if bounds.are_fair else None
    if answer is None or not answer.volume.value or not answer.volume.value.approx:
        return None
    return answer if answer.slicing.sizes and not (answer.slicing.overlap or answer.pole) else None


def _setting(subject: Subject, claim: Result) -> str:
    line, region = _line(subject, claim), Bounds(subject, claim).region
    letter = subject.x if line.is_upright else symbol_latex(subject.report.formula.height_name)
    return f"T{region[1:]} turns about the line ${letter} = {to_latex(line.at)}$."


def _reveal(subject: Subject, claim: Result) -> Reveal:
    bounds, twice = (
        Bounds(subject, claim),
        2 * subject.amount(claim["axis"].partition("=")[2]).approx,
    )
    if _line(subject, claim).is_upright:
        return bounds.reveal(xs=[twice - end.approx for end in bounds.ends])
    return bounds.reveal(ys=[twice, *(twice - bounds.heights()).tolist()])


def _sliced(slicing: Slicing) -> str:
    way, sizes = slicing.way.upper(), [to_latex(size) for size in slicing.sizes]
    return f"{Ways[way].value} {Sizes[way].value.format(first=sizes[0], second=sizes[-1])}"


def _write_slice(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    if (answer := _volume(subject, claim)) is None:
        return None
    way = answer.slicing.way
    return Draft(
        f"{_setting(subject, claim)} What does a thin upright slice of it sweep out?",
        *word_options(way, _SHAPES),
        "Is the slice parallel to the axis? If it is not, does it reach the axis?",
        f"{_BECAUSE[way]} {Ways[way.upper()].value}",
        reveal=_reveal(subject, claim),
        order=tuple(_SHAPES),
    )


def _slips(slicing: Slicing) -> Iterator[tuple[Node, str]]:
    def square(size: Node) -> Node:
        return apply("pow", size, TWO)

    first, last = slicing.sizes[0], slicing.sizes[-1]
    if slicing.way == "shells":
        yield apply("mul", PI, square(last)), "That is a disk, for a level axis."
        yield apply("mul", TWO, PI, last), "A shell's radius is missing."
        yield apply("mul", PI, first, last), r"A shell's circumference is $2 \pi r$."
        return
    if slicing.way == "washers":
        gap = difference(first, last)
        yield apply("mul", PI, square(gap)), "Subtract the squares. Do not square the difference."
        yield apply("mul", PI, square(first)), "That leaves out the hole."
    else:
        yield apply("mul", TWO, PI, square(first)), r"A disk's area is $\pi R^2$."
        yield square(first), r"The factor $\pi$ is missing."
    yield apply("mul", TWO, PI, first), "That adds up circumferences, not areas."


def _write_integral(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer, bounds = _volume(subject, claim), Bounds(subject, claim)
    if answer is None or not (key := integral_option(bounds, answer.slicing.integrals[0].tree)):
        return None
    return Draft(
        f"{_setting(subject, claim)} Which integral gives the volume?",
        key,
        filter(None, (integral_option(bounds, *slip) for slip in _slips(answer.slicing))),
        "Sketch one thin upright slice, and the shape that it sweeps out.",
        _sliced(answer.slicing),
        reveal=_reveal(subject, claim),
        tells=also_answers(subject, claim, "solid-slice"),
    )


def _write_volume(subject: Subject, claim: Result, chance: Random) -> Draft | None:
    answer = _volume(subject, claim)
    if answer is None or (key := by_hand(answer.volume, subject)) is None:
        return None
    integral = answer.slicing.integrals[0].latex()
    texts = (
        f"{_setting(subject, claim)} What is the volume of the solid?",
        "Sketch one thin upright slice, and find the area that it sweeps out.",
        f"{_sliced(answer.slicing)} So ${key.equation(f'{_VOLUME} = {integral}')}$.",
    )
    mistakes = [Mistake(key / Number.of(PI, math.pi), r"The factor $\pi$ is missing.")]
    draft = numeric_draft(texts, key, mistakes, _reveal(subject, claim), chance)
    return replace(draft, tells=also_answers(subject, claim, "solid-slice", "solid-integral"))


def _slice_truth(claim: Result, subject: Subject) -> Truth | None:
    answer = _volume(subject, claim)
    return one_of(answer.slicing.way if answer else None, _SHAPES)


def _solid(question: Question, curve: CurveLayer) -> Iterator[AnyLayer]:
    assert isinstance(question.claim, Result)
    a, b, k = (number_in(question, name) for name in ("lo", "hi", "axis"))
    is_upright = question.claim["axis"].partition("=")[0] == curve.variable
    x = program("a + (b - a) i/n", a=a, b=b, i=INDEX, n=_RINGS - 1)
    yield from shaded(question, curve)
    yield LineLayer(*((k, None) if is_upright else (None, k)), style=GUIDE, when=ANSWERED)
    for edge in (curve.y, base_in(question, curve)):
        y = put(edge, {curve.variable: x})
        u, v, radius = (k, y, ["sub", x, k]) if is_upright else (x, k, ["sub", y, k])
        yield RingLayer(u, v, radius, is_upright, style=Style(1, 1), repeat=_RINGS, when=ANSWERED)


KINDS = tuple(
    tool_kind(
        name,
        "solid",
        _settings,
        truth,
        write,
        reads=("on", "axis"),
        between=True,
        wait=wait,
        layers=_solid,
    )
    for name, truth, write, wait in (
        ("solid-slice", _slice_truth, _write_slice, 0.0),
        ("solid-integral", value_of(_volume, "volume"), _write_integral, 0.4),
        ("solid-volume", value_of(_volume, "volume"), _write_volume, 0.8),
    )
)
