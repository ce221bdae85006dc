"""Options whose answer is a number, and the slips of arithmetic that any such answer invites."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.quiz.decimals import decimal_text
from algebench_widgets.quiz.draft import Option
from algebench_widgets.quiz.facts import NOTHING, Facts
from algebench_widgets.quiz.question import InputType
from algebench_widgets.quiz.scope import Scope

_LONGEST_TYPED = 20
ZERO, TWO, HALF = Number.exactly(0), Number.exactly(2), Number.exactly(Fraction(1, 2))


@dataclass(frozen=True)
class Mistake:
    """A wrong number, and the misconception behind it."""

    amount: Number
    feedback: str
    tells: Facts = NOTHING


def arithmetic_mistakes(key: Number, chance: Random) -> Iterator[Mistake]:
    """In pairs of opposite sign, so that the key is not the one that the others cluster round."""
    if not key.approx:
        return
    sizes = [(TWO, "twice what it should be"), (HALF, "half what it should be")]
    chance.shuffle(sizes)
    factor, fault = sizes[0]
    mistakes = [
        Mistake(-key, "The size is right, but a minus sign has slipped."),
        Mistake(key * factor, f"That is {fault}: look for a misplaced factor of 2."),
        Mistake(-key * factor, f"The sign has slipped, and the size is {fault}."),
    ]
    chance.shuffle(mistakes)
    yield from mistakes
    yield Mistake(key * sizes[1][0], f"That is {sizes[1][1]}: look for a misplaced factor of 2.")


def numeric_options(
    key: Number, mistakes: Iterable[Mistake], left: str = "", *, alike: bool = True
) -> tuple[Option, Iterator[Option]]:
    """Options such as "$x = 2$", the key first. With `alike`, all are exact or all decimal."""

    def option(amount: Number, feedback: str = "", tells: Facts = NOTHING) -> Option:
        given = amount if key.form else amount.rounded()
        relation = "=" if key.form else r"\approx"
        text = f"${left} {relation} {given.shown}$" if left else f"${given.shown}$"
        filler = given.form or decimal_text(given.approx)
        return Option(text, filler, feedback, given, tells)

    distractors = (
        option(mistake.amount, mistake.feedback, mistake.tells)
        for mistake in mistakes
        if abs(mistake.amount.approx) < 1e300 and (mistake.amount.form or not key.form or not alike)
    )
    return option(key), distractors


def posed(key: Number, way: InputType, scope: Scope, chance: Random) -> tuple[Number, InputType]:
    """Where there are units, a key in symbols is often wanted in figures instead."""
    has_units = bool(scope.formula and scope.formula.units)
    if key.is_symbolic and has_units and (scope.converts_units or chance.random() < 0.6):
        return key.rounded(), "number" if way == "formula" else way
    return key, way


def typed_or_chosen(key: Number, chance: Random, typed: float = 0.5) -> InputType:
    """Only what can be worked out by hand is typed."""
    if not key.form or len(key.form) > _LONGEST_TYPED or chance.random() > typed:
        return "choice"
    return "formula" if key.is_symbolic else "number"
