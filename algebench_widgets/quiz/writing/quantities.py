"""The quantities that a question can follow through a change to the function."""

from collections.abc import Iterator
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.quiz.changes import only_amount
from algebench_widgets.quiz.claims import Feature, LimitAt, Location, Period, Quantity, Value
from algebench_widgets.quiz.kinds.ends import ends_in_play
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.writing.places import singled_out

_FEATURES: tuple[Feature, ...] = ("maximum", "minimum", "zero", "asymptote", "inflection", "hole")


def quantities(subject: Subject, chance: Random) -> Iterator[tuple[Quantity, Number]]:
    """Each with its value, the most striking first."""
    found: list[Quantity] = []
    for feature in _FEATURES:
        for claim, _ in singled_out(subject, feature, chance):
            found.append(claim)
            if feature in ("maximum", "minimum"):
                found.append(Location(feature, "y", claim.within))
            break
    found += [Period(), *map(LimitAt, ends_in_play(subject))]
    if subject.in_view(0):
        found += [Value("0"), Value("0", 1)]
    for quantity in found:
        if amount := only_amount(quantity, subject):
            yield quantity, amount


def place_of(subject: Subject, quantity: Quantity) -> float | None:
    """Where on the curve the quantity is seen."""
    if isinstance(quantity, Location):
        place = only_amount(Location(quantity.feature, "x", quantity.within), subject)
        return place.approx if place else None
    return subject.amount(quantity.at).approx if isinstance(quantity, Value) else None
