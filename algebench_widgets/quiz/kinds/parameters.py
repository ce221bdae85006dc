"""What doubling a parameter, halving it or flipping its sign does to a feature."""

import math
from collections.abc import Iterator
from random import Random

from algebench_widgets.cas.in_symbols import between_quantities
from algebench_widgets.cas.number import Number, short_decimal
from algebench_widgets.formula import symbol_latex, symbols_of, to_latex
from algebench_widgets.notation.units import Unit
from algebench_widgets.quiz import facts
from algebench_widgets.quiz.changes import Change, change_of, changed_values, truth_of
from algebench_widgets.quiz.claims import (
    LimitAt,
    Location,
    OpenInterval,
    ParameterEffect,
    Period,
    Quantity,
    Turning,
    Value,
)
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.framing import including
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.question import Dot, Reveal, Slide
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.units import unit_of_answer
from algebench_widgets.quiz.writing.phrases import NOUNS, approaching, at
from algebench_widgets.quiz.writing.places import singled_out
from algebench_widgets.quiz.writing.quantities import place_of, quantities

_ACTS = {2.0: "is doubled", 0.5: "is halved", -1.0: "changes sign"}
_FACTORS = {
    "1": "It stays the same",
    "-1": "It changes sign",
    "2": "It doubles",
    "1/2": "It halves",
    "4": "It is multiplied by $4$",
    "1/4": "It is divided by $4$",
    "8": "It is multiplied by $8$",
    "1/8": "It is divided by $8$",
    "sqrt(2)": r"It is multiplied by $\sqrt{2}$",
    "1/sqrt(2)": r"It is divided by $\sqrt{2}$",
}
_DIRECTIONS = {"increases": "It increases", "decreases": "It decreases"}
_POWERS = {
    1: "to {p}",
    -1: "to $1/{q}$",
    2: "to ${q}^2$",
    -2: "to $1/{q}^2$",
    0.5: r"to $\sqrt{{{q}}}$",
    -0.5: r"to $1/\sqrt{{{q}}}$",
}
_HINT = (
    "Can you write that quantity in terms of the parameters? Where does ${}$ appear in it, "
    "if at all?"
)


def _named(subject: Subject, quantity: Quantity) -> str:
    formula = subject.report.formula
    nouns = dict(formula.nouns)
    match quantity:
        case Location(coordinate="x"):
            noun = nouns.get(formula.variable, f"${subject.x}$-coordinate")
            return f"the {noun} of the {_which(subject, quantity)}"
        case Location():
            noun = nouns.get(formula.height_name, "")
            return f"the {f'{noun} at' if noun else 'height of'} the {_which(subject, quantity)}"
        case LimitAt(toward):
            return f"the limit of ${subject.f}$ as {approaching(subject, toward)}"
        case Value(place, order):
            return (
                f"the slope ${subject.primed(1)}({place})$" if order else f"${subject.f}({place})$"
            )
    return "the period"


def _which(subject: Subject, quantity: Location) -> str:
    noun, place = NOUNS[quantity.feature], place_of(subject, quantity)
    return (
        noun
        if quantity.within == OpenInterval() or place is None
        else f"{noun} that is now at {at(subject, Number(place))}"
    )


def _place_told(subject: Subject, quantity: Quantity) -> facts.Facts:
    """By `_which`, in naming one of several."""
    if isinstance(quantity, Location) and quantity.within != OpenInterval():
        return facts.asked_by(Location(quantity.feature, "x", quantity.within), subject)
    return facts.NOTHING


def _scalings(subject: Subject, chance: Random) -> Iterator[ParameterEffect]:
    """Parameters that appear in the quantity tend to come before those that do not."""
    ranked = []
    for rank, (quantity, amount) in enumerate(
        quantities(subject, chance) if subject.values else ()
    ):
        used = symbols_of(amount.tree) if amount.tree else ()
        for name in subject.values if amount.approx and amount.tree else ():
            delay = 0.15 * rank + chance.random() + (0 if name in used else 0.7)
            if name in used or chance.random() < 0.5:
                ranked.append(
                    (delay, ParameterEffect(name, chance.choice((2.0, 2.0, 0.5)), quantity))
                )
    ranked.sort(key=lambda pair: pair[0])
    return (claim for _, claim in ranked)


def _flips(subject: Subject, chance: Random) -> Iterator[ParameterEffect]:
    claims = []
    for quantity, amount in quantities(subject, chance) if subject.values else ():
        is_unique = not isinstance(quantity, Location) or quantity.within == OpenInterval()
        if amount.form and amount.tree and is_unique and not isinstance(quantity, Period):
            claims += [ParameterEffect(name, -1.0, quantity) for name in symbols_of(amount.tree)]
    for location, point in singled_out(subject, "extremum", chance) if subject.values else ():
        place = point.location.tidied
        if location.within == OpenInterval() and place.form:
            claims += [
                ParameterEffect(name, -1.0, Turning(place.spelling)) for name in subject.values
            ]
    chance.shuffle(claims)
    return iter(claims)


def _reveal(
    subject: Subject, claim: ParameterEffect, old: float | None, new: float | None
) -> Reveal:
    """The piece of curve over which the slider will move the feature, on axes that hold it."""
    values, quantity = changed_values(claim, subject), claim.quantity
    slide = Slide(claim.parameter, symbol_latex(claim.parameter), values[claim.parameter])
    lo, hi = subject.frame.x_range

    def height_after(x: float) -> float:
        return float(subject.sample(subject.tree, x, values))

    if isinstance(quantity, LimitAt):
        edge, reach = hi if quantity.toward == "inf" else lo, 0.3 * (hi - lo)
        frame = including(subject.frame, ys=list(filter(math.isfinite, [height_after(edge)])))
        return Reveal(((max(lo, edge - reach), min(hi, edge + reach)),), slide=slide, frame=frame)
    if old is None or new is None:
        return Reveal(((lo, hi),), slide=slide)
    is_wall = isinstance(quantity, Location) and quantity.feature == "asymptote"
    dots = [Dot(old, subject.height(old), "former"), Dot(new, height_after(new))]
    dots = [dot for dot in dots if math.isfinite(dot.y) and not is_wall]
    reach = 0.07 * (hi - lo)
    return Reveal(
        ((min(old, new) - reach, max(old, new) + reach),),
        tuple(dots),
        slide=slide,
        frame=including(subject.frame, [new], [dot.y for dot in dots]),
    )


def _distractors(
    subject: Subject, claim: ParameterEffect, change: Change, is_factor: bool, chance: Random
) -> Iterator[Option]:
    q = symbol_latex(claim.parameter)
    involved = change.before.tree is not None and claim.parameter in symbols_of(change.before.tree)
    yield Option(_FACTORS["1"], "1", f"${q}$ does appear in this quantity, so changing it matters.")
    if not is_factor:
        wrong_way = "It does change, but the other way."
        yield from (Option(text, word, wrong_way) for word, text in _DIRECTIONS.items())
        return
    absent = f"${q}$ changes the curve, but it does not appear in this quantity."
    if claim.factor < 0:
        yield Option(
            _FACTORS["-1"],
            "-1",
            f"Put $-{q}$ in place of ${q}$: the quantity does not turn into its negative."
            if involved
            else absent,
        )
        yield Option("It becomes zero", "0", "Changing a sign does not make anything cancel here.")
        return
    further = [2, -2, 0.5, -0.5]
    chance.shuffle(further)
    for power in (1, -1, *further):
        filler = next(
            text
            for text in _FACTORS
            if math.isclose(subject.amount(text).approx, claim.factor**power)
        )
        law = _POWERS[power].format(p=f"${q}$", q=q)
        yield Option(
            _FACTORS[filler],
            filler,
            f"That would be so if it were proportional {law}." if involved else absent,
        )


def _in_symbols(subject: Subject, amount: Number, unit: Unit) -> str | None:
    """Its closed form, without any factors between units."""
    tree = amount.tree
    if tree and subject.converts_units:
        tree = between_quantities(tree, unit, dict(subject.report.formula.units))
    return to_latex(tree) if tree else None


def _write_effect(subject: Subject, claim: ParameterEffect, chance: Random) -> Draft | None:
    if isinstance(claim.quantity, Turning):
        return _write_turning_after_flip(subject, claim, claim.quantity)
    change, q = change_of(claim, subject), symbol_latex(claim.parameter)
    if change is None or change.before.tree is None or not change.before.approx:
        return None
    ratio, name = change.ratio, _named(subject, claim.quantity)
    factor = next(
        (text for text in _FACTORS if math.isclose(subject.amount(text).approx, ratio)), None
    )
    unit = unit_of_answer(claim.quantity, subject)
    form = _in_symbols(subject, change.before, unit)
    # A change too slight to see, or a form too long to read, cannot be reasoned out.
    if (
        not form
        or len(form) > 90
        or (factor is None and (abs(ratio - 1) < 0.03 or not 0.05 < abs(ratio) < 20))
    ):
        return None
    word = change.direction or ""
    key = Option(_FACTORS[factor], factor) if factor else Option(_DIRECTIONS[word], word)
    before, after = (
        unit.after_latex(short_decimal(n)) for n in (change.before.approx, change.after)
    )
    if claim.parameter not in symbols_of(change.before.tree):
        effect = f"which does not contain ${q}$"
    else:
        effect = (
            f"which stays at ${before}$"
            if factor == "1"
            else f"which goes from ${before}$ to ${after}$"
        )
    reveal = _reveal(subject, claim, place_of(subject, claim.quantity), change.x)
    return Draft(
        f"If ${q}$ {_ACTS[claim.factor]}, what happens to {name}?",
        key,
        _distractors(subject, claim, change, factor is not None, chance),
        _HINT.format(q),
        f"That quantity equals ${form}$, {effect}.",
        reveal=reveal,
        fewest_distractors=1,
        tells=_place_told(subject, claim.quantity),
    )


def _write_turning_after_flip(
    subject: Subject, claim: ParameterEffect, turning: Turning
) -> Draft | None:
    before, after = truth_of(turning, subject), truth_of(claim, subject)
    if before is None or after is None:
        return None
    place, q, (old,), (new,) = (
        subject.amount(turning.at),
        symbol_latex(claim.parameter),
        before.words,
        after.words,
    )
    bend = subject.primed(2)
    texts = {
        word: f"It is still a {word}" if word == old else f"It becomes a {word}"
        for word in ("maximum", "minimum")
    }
    distractors = [
        Option(text, word, f"Check whether the sign of ${q}$ decides the sign of ${bend}$ there.")
        for word, text in texts.items()
    ]
    distractors.append(
        Option("It is no longer a turning point", "neither", "The slope still changes sign there.")
    )
    moved = float(subject.sample(place.tree or subject.tree, 0.0, changed_values(claim, subject)))
    reveal = _reveal(subject, claim, place.approx, moved)
    signs = "positive to negative" if new == "maximum" else "negative to positive"
    return Draft(
        f"${subject.f}$ has a {NOUNS[old]} at {at(subject, place)}. If ${q}$ changes sign, "
        "what becomes of it?",
        Option(texts[new], new),
        distractors,
        f"Does the sign of ${q}$ affect which way the curve bends?",
        f"With the new sign, the slope goes from {signs} at {at(subject, place)}, "
        f"which makes it a {new}.",
        reveal=reveal,
    )


_TAUGHT = ("extrema", "zeros", "limits_at_infinity", "periodicity", "singularities")
KINDS = (
    Kind("parameter-scaling", _scalings, _write_effect, _TAUGHT, 0.5, pace=0.4, derived=True),
    Kind("parameter-sign", _flips, _write_effect, wait=1.0, derived=True),
)
