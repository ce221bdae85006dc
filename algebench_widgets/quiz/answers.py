"""Read a typed answer. js/quiz/answers.ts does the same on the page."""

import math
import re
from contextlib import suppress

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import Node, Symbol, apply, parse_expression, substitute, symbols_of
from algebench_widgets.notation.units import Measure
from algebench_widgets.quiz.answer_tests import agrees_to_three_figures, value_of
from algebench_widgets.quiz.question import CONSTANT_OF_INTEGRATION, AnswerBox
from algebench_widgets.quiz.units import unit_endings

MAX_ANSWER = 200

_EQUALS = re.compile(r"=|≈|\\approx")
_LETTER = r"[A-Za-zα-ωΑ-Ω](?:_\{?\w+\}?|[₀-₉\d])?"
# What only names an answer: x, t_0, f'(2), dy/dx, a word such as "limit", or nothing.
_LABEL = re.compile(
    rf"{_LETTER}['′″’]*(?:\(-?[^()+-]*\))?|d{_LETTER}/d{_LETTER}|\\frac\{{d\w\}}\{{d\w\}}"
    r"|(?i:ans(?:wer)?|lim(?:it)?|area|volume|slope|total)?"
)
# A limit, a derivative or an integral that has not been worked out.
_PROBLEM = re.compile(
    r"(?<![A-Za-z])(?:lim(?:it)?|int(?:egra(?:te|l))?|diff|derivative)(?![A-Za-z])"
    r"|∫|d(?:\^?\d)? ?/ ?d[A-Za-z]|\\frac\{d\}|[)\]]['′]",
    re.IGNORECASE,
)
# Other names for the constant of integration.
_CONSTANT = re.compile(r"(?<=[+−-]) *(const(?:ant)?|[ck])(?:_?\d|[₀-₉])?$", re.IGNORECASE)
_NO_NUMBER = re.compile(
    r"[+−-]?(?:∞|\\?inf(?:ty|inity)?)|DNE|does not exist|undefined|diverges", re.IGNORECASE
)
_TIMES_TEN = re.compile(r"(?<=\d) ?[xX] ?(?=10(?:\^|\*\*|[⁻⁰¹²³⁴-⁹]))")


def read_answer(text: str, box: AnswerBox) -> Node:
    """The answer as a tree; an equation as left minus right. Raises InputError, with the cause."""
    if len(text) > MAX_ANSWER:
        raise InputError(f"Keep it to {MAX_ANSWER} characters.")
    *lefts, right = (side.strip() for side in _EQUALS.split(text.replace("$", "")))
    if _PROBLEM.search(right):
        raise InputError("That is the problem again. Work it out, and type what comes of it.")
    if len(lefts) > 1:
        raise InputError("Give only the final answer, with at most one =.")
    if box.test == "number" and _NO_NUMBER.fullmatch(right):
        raise InputError("The answer here is a finite number.")
    if box.test == "antiderivative":
        right = _CONSTANT.sub(lambda found: _constant(found, box), right)
    if box.test != "equation":
        if lefts and not _LABEL.fullmatch(lefts[0]) and lefts[0].lstrip("\\") != box.variable:
            return _restated(lefts[0], right, box)
        return _read(right, box)
    height = Symbol(box.heights[0])
    left = height if not any(lefts) or _names_height(lefts[0], box) else _read(lefts[0], box)
    return substitute(apply("sub", left, _read(right, box)), dict.fromkeys(box.heights, height))


def read_quantity(text: str, box: AnswerBox) -> tuple[Node, Measure | None]:
    """As `read_answer`, with the unit that a number was typed in, or else the box's own."""
    if box.unit is None or len(text) > MAX_ANSWER:
        return read_answer(text, box), box.unit
    misfit = None
    for amount, unit in unit_endings(text.replace("$", "")):
        with suppress(InputError):
            tree, typed = read_answer(amount, box), Measure.of(unit)
            if typed.dimension == box.unit.dimension:
                return tree, typed
            misfit = misfit or unit
    try:
        return read_answer(text, box), box.unit
    except InputError:
        if misfit is None:
            raise
    raise InputError(
        f"The answer is in {box.unit.text} or the like, so it cannot be in {misfit.text}."
    )


def _constant(found: re.Match[str], box: AnswerBox) -> str:
    """C, unless the question has a letter of that name."""
    is_taken = any(name[0] == found[1] for name in box.symbols if name != CONSTANT_OF_INTEGRATION)
    return found[0] if is_taken else CONSTANT_OF_INTEGRATION


def _restated(left: str, right: str, box: AnswerBox) -> Node:
    """The first of two ways to write one number, as in 2/3 ≈ 0.667."""
    with suppress(InputError):
        sides = _read(left, box), _read(right, box)
        if box.test == "number" and not any(map(symbols_of, sides)):
            first, second = (value_of(side, {}) for side in sides)
            if math.isfinite(first + second) and agrees_to_three_figures(first, second):
                return sides[0]
    raise InputError("Give the answer on its own, or after a single name and =.")


def _names_height(text: str, box: AnswerBox) -> bool:
    """As f(x) does, and any letter that has no other meaning here."""
    name = re.fullmatch(rf"([A-Za-df-z])(\({re.escape(box.variable)}\))?", text)
    return name is not None and (name[1] not in box.symbols or name[1] in box.heights)


def _read(text: str, box: AnswerBox) -> Node:
    if not text:
        raise InputError("Something is missing at the end.")
    if "," in re.sub(r"\\,|\(.*\)", "", text):
        raise InputError("Give one answer, and write a decimal with a point.")
    tree = parse_expression(text if "x" in box.symbols else _TIMES_TEN.sub("*", text), box.symbols)
    for name in sorted(set(symbols_of(tree)) - box.symbols.keys()):
        if not box.symbols:
            raise InputError("The answer is a number, such as 1.25, 5/4 or sqrt(2)/3.")
        raise UnknownNameError.among("symbol", name, tuple(box.symbols))
    return tree
