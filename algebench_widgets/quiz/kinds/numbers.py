"""Options whose answer is a number, and the slips of arithmetic that any such answer invites."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from algebench_widgets.quiz.amount import Amount, decimal_text
from algebench_widgets.quiz.draft import Option
from algebench_widgets.quiz.question import Way

_LONGEST_TYPED = 20
TWO, HALF = Amount.exactly(2), Amount.exactly(Fraction(1, 2))


@dataclass(frozen=True)
class Guess:
    """A wrong number, and the misconception behind it."""

    amount: Amount
    feedback: str
    tells: str | None = None


def arithmetic_slips(key: Amount, chance: Random) -> Iterator[Guess]:
    """In pairs of opposite sign, so that the key is not the one that the others cluster round."""
    if not key.approx:
        return
    sizes = [(TWO, "twice what it should be"), (HALF, "half what it should be")]
    chance.shuffle(sizes)
    factor, fault = sizes[0]
    guesses = [
        Guess(-key, "The size is right, but a minus sign has slipped."),
        Guess(key * factor, f"That is {fault}: look for a misplaced factor of 2."),
        Guess(-key * factor, f"The sign has slipped, and the size is {fault}."),
    ]
    chance.shuffle(guesses)
    yield from guesses
    yield Guess(key * sizes[1][0], f"That is {sizes[1][1]}: look for a misplaced factor of 2.")


def numeric_options(
    key: Amount, guesses: Iterable[Guess], left: str = "", *, alike: bool = True
) -> tuple[Option, Iterator[Option]]:
    """The key and its slips, such as "$x = 2$". With `alike`, all are exact or all are decimal."""

    def option(amount: Amount, feedback: str = "", tells: str | None = None) -> Option:
        shown = amount if key.form else amount.rounded()
        relation = "=" if key.form else r"\approx"
        text = f"${left} {relation} {shown.latex}$" if left else f"${shown.latex}$"
        filler = shown.form or decimal_text(shown.approx)
        return Option(text, filler, feedback, shown, tells)

    slips = (
        option(guess.amount, guess.feedback, guess.tells)
        for guess in guesses
        if abs(guess.amount.approx) < 1e300 and (guess.amount.form or not key.form or not alike)
    )
    return option(key), slips


def typed_or_chosen(key: Amount, chance: Random, typed: float = 0.5) -> Way:
    """Only what can be worked out by hand is typed."""
    if not key.form or len(key.form) > _LONGEST_TYPED or chance.random() > typed:
        return "choice"
    return "formula" if key.is_symbolic else "number"
