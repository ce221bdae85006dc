"""Find statements in a model's prose that the measurements contradict."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from algebench_widgets.graphs.answers.answer import UnclearError
from algebench_widgets.graphs.answers.outline import Outline
from algebench_widgets.graphs.answers.outlining import outline_of
from algebench_widgets.graphs.answers.points import value_at
from algebench_widgets.graphs.answers.sets import domain_of, range_of
from algebench_widgets.graphs.calibration import AxisScale
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.numerals import (
    NUMBER,
    parse_number,
    write_number,
    write_point,
    write_set,
)
from algebench_widgets.graphs.witness.checks import are_close, is_on_curve, pixel_of
from algebench_widgets.notation.intervals import Interval, union

_N = rf"({NUMBER})(?![\d(a-z^/]|\.\d| ?[-+*/^] ?[\d(a-z])"
_BOUND = rf"[-+]? ?∞|{NUMBER}"
_INTERVAL = rf"([\[(]) ?({_BOUND}) ?, ?({_BOUND}) ?([\])])"
_IS = r"(?: of (?:the function|the graph|f(?:\(x\))?))?(?: is| are|:| =)?(?: at)?:? ?"
_POINT = (
    r"(?:vertex|point|(?:max|min)imum|intercept|through|closed dot)s?"
    rf"{_IS}\( ?({NUMBER}) ?, ?({NUMBER}) ?\)"
)
_PLAIN = [
    (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
    (r"\\infty|\binfinity\b|\binf\b", "∞"),
    (r"\\cup|(?<=[\])]) ?u ?(?=[\[(])", " ∪ "),
    (r"\\pi", "π"),
    (r"\\approx|≈", "="),
    (r"\\left|\\right|\\[(),;!]|\$|\*\*", ""),
    (r"[ \t]+", " "),
    ("−", "-"),
]
# Statements about some other function than the one drawn cannot be checked against it.
_ANOTHER_FUNCTION = re.compile(r"inverse|derivative|f'|f′|\^\{?-1|⁻¹|shift|reflect|stretch|\bg\(")


def contradictions(state: Corrected, text: str) -> tuple[str, ...]:
    """A sentence for each statement that is checked and found false."""
    try:
        outline = outline_of(state)
    except UnclearError:
        return ()
    text = text.lower()
    for pattern, replacement in _PLAIN:
        text = re.sub(pattern, replacement, text)
    found: list[str] = []
    for sentence in re.split(r"\n|\. ", text):
        checks = [_values(outline, sentence)]
        if not _ANOTHER_FUNCTION.search(sentence):
            checks += [_points(state, sentence), _asymptotes(outline, sentence)]
            checks += [_sets(outline, sentence, name) for name in ("domain", "range")]
        for check in checks:
            with suppress(UnclearError):
                found.extend(check)
    return tuple(dict.fromkeys(found))


def _numbers(pattern: str, text: str) -> Iterator[list[float]]:
    for match in re.finditer(pattern, text):
        values = [parse_number(group) for group in match.groups()]
        if None not in values:
            yield [value for value in values if value is not None]


def _values(outline: Outline, text: str) -> Iterator[str]:
    # Not after an operator: "f(1) + f(2) = 5" says nothing about f(2).
    for x, said in _numbers(rf"(?<![-+*/·×\w(])(?<![-+*/·×] )f\( ?({NUMBER}) ?\) ?= ?{_N}", text):
        y = value_at(outline, x)[1]
        if y is None or not are_close(outline.y.axis, y, said):
            shown = "no value there" if y is None else write_number(y)
            yield (
                f"The model says f({write_number(x)}) = {write_number(said)}, but the picture "
                f"shows {shown}."
            )


def _points(state: Corrected, text: str) -> Iterator[str]:
    for x, y in _numbers(_POINT, text):
        if pixel_of(state, (x, y)) and not is_on_curve(state, (x, y)):
            yield f"The model names the point {write_point(x, y)}, which is not on the drawn curve."


def _asymptotes(outline: Outline, text: str) -> Iterator[str]:
    for kind, gauge in (("vertical", outline.x), ("horizontal", outline.y)):
        measured = getattr(outline.asymptotes, kind)
        for (said,) in _numbers(rf"(?<!no ){kind} asymptotes?{_IS}{gauge.name} ?= ?{_N}", text):
            if measured is not None and not any(are_close(gauge.axis, v, said) for v in measured):
                yield (
                    f"The model names an asymptote {gauge.name} = {write_number(said)}, which the "
                    "picture does not show."
                )


def _sets(outline: Outline, text: str, name: str) -> Iterator[str]:
    match = re.search(rf"{name}{_IS}((?:{_INTERVAL}(?: ?∪ ?)?)+)(?! ?(?:∪|or|and|\{{))", text)
    if not match:
        return
    said = [
        Interval(_bound(low), _bound(high), opening == "[", closing == "]")
        for opening, low, high, closing in re.findall(_INTERVAL, match[1])
    ]
    measured = union(domain_of(outline) if name == "domain" else range_of(outline))
    axis = (outline.x if name == "domain" else outline.y).axis
    if len(union(said)) != len(measured) or not all(
        _are_alike(axis, *pair) for pair in zip(union(said), measured, strict=True)
    ):
        yield (
            f"The model gives the {name} as {match[1].strip()}, but the picture shows "
            f"{write_set(measured)}."
        )


def _bound(text: str) -> float:
    if "∞" in text:
        return -math.inf if "-" in text else math.inf
    return parse_number(text) or 0.0


def _are_alike(axis: AxisScale, said: Interval[float], measured: Interval[float]) -> bool:
    return (said.lo_closed, said.hi_closed) == (measured.lo_closed, measured.hi_closed) and all(
        a == b or are_close(axis, a, b) for a, b in zip(said.bounds, measured.bounds, strict=True)
    )
