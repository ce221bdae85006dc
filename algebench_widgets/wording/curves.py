"""What is said of several curves: their labels, where they meet, and a family's trend."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from msgspec.structs import replace

from algebench_widgets.cas import Point, Report
from algebench_widgets.cas.comparison import Comparison
from algebench_widgets.formula import Formula, symbol_latex
from algebench_widgets.notation.decimals import decimal, decimal_latex
from algebench_widgets.notation.units import PURE
from algebench_widgets.records import Record
from algebench_widgets.wording.fragments import Wording
from algebench_widgets.wording.outline import Section
from algebench_widgets.wording.sections import crossing_section

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_VALUE_DIGITS, _PLACE_DIGITS = 8, 4


class Title(StrEnum):
    SEVERAL = "{count} curves"
    NEVER = "Two curves that never meet"
    ONCE = "Two curves that meet once"
    TWICE = "Two curves that meet twice"
    OFTEN = "Two curves that meet {count} times"
    ENDLESS = "Two curves that meet again and again"
    OVERLAP = "Two curves that run together"
    SAME = "One function, written in two ways"
    OTHER_DOMAIN = "Two functions that differ only in their domains"
    AGREE = "Two functions that agree wherever both are defined"
    FAMILY = "A family of {count} curves"
    ONE_SHAPE = "{title}, at {count} values of {name}"


class Story(StrEnum):
    MEET = "{f} and {g} meet at {places}."
    MEET_TIMES = "{f} and {g} meet {count} times."
    MEET_OFTEN = "{f} and {g} meet again and again."
    MEET_AT_LEAST = "{f} and {g} meet, perhaps at more places than were found."
    NEVER = "{f} and {g} never meet."
    UNKNOWN = "No place was found where {f} and {g} meet, but there may be one."
    OVERLAP = "{f} and {g} coincide along a stretch."
    SAME = "{f} and {g} are the same function: they have the same domain and the same values."
    OTHER_DOMAIN = (
        "{f} and {g} agree wherever both are defined, but the domain of {f} is ${one}$, "
        "and that of {g} is ${other}$."
    )
    AGREE = (
        "{f} and {g} agree wherever both are defined. Whether their domains are the same is not "
        "known."
    )
    AT_THESE_VALUES = "At these values, {sentence}"
    FIRST = "For {label}: {story}"
    TURNS = "For {values}, the {kind} is at {places}, where {heights}."


_RELATIONS = {
    "same": "They are the same function.",
    "other_domain": "They differ only in their domains.",
    "agree": "They agree wherever both are defined.",
}


class Label(Record, frozen=True):
    prose: str
    plain: str


def counted(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def definition_latex(formula: Formula) -> str:
    """Such as g(x) = 2 f(x), with any earlier curves still named."""
    head = f"{symbol_latex(formula.function_name)}({symbol_latex(formula.variable)})"
    return f"{head} = {formula.by_name or formula.latex}"


def values_label(formula: Formula, values: Mapping[str, float]) -> Label:
    """Such as "T = 3000 K"."""
    prose, plain = [], []
    for name, value in values.items():
        unit = formula.unit_of(name) or PURE
        shown = unit.after_latex(decimal_latex(value, _VALUE_DIGITS))
        prose.append(f"${symbol_latex(name)} = {shown}$")
        plain.append(f"{name} = {unit.after(decimal(value, _VALUE_DIGITS))}")
    return Label(", ".join(prose), ", ".join(plain))


def curve_label(formula: Formula, at: Mapping[str, float], is_named: bool) -> Label:
    """Its name, its value in a family, or both."""
    name, value = formula.function_name, values_label(formula, at)
    if not at:
        return Label(f"${symbol_latex(name)}$", name)
    if not is_named:
        return value
    return Label(f"${symbol_latex(name)}$ ({value.prose})", f"{name} ({value.plain})")


def turn_sentence(formula: Formula, turns: Sequence[Point], name: str, at: Sequence[float]) -> str:
    """Where a family's curves turn. `name` is its parameter, and `at` has its values."""
    places = [point.location.approx for point in turns]
    heights = [point.value.approx for point in turns if point.value]
    return Story.TURNS.format(
        values=_amounts(formula, name, at, _VALUE_DIGITS),
        kind=turns[0].kind,
        places=_amounts(formula, formula.variable, places, _PLACE_DIGITS),
        heights=_amounts(formula, formula.height_name, heights, _PLACE_DIGITS),
    )


def _amounts(formula: Formula, name: str, numbers: Sequence[float], digits: int) -> str:
    """Such as "x ≈ 1.5, 2 and 4 m". Numbers that are all the same are said once."""
    is_exact = all(float(f"{each:.{digits}g}") == each for each in numbers)
    items = [
        decimal_latex(each, digits) for each in numbers[: None if len(set(numbers)) > 1 else 1]
    ]
    items[-1] = (formula.unit_of(name) or PURE).after_latex(items[-1])
    items[0] = " ".join((symbol_latex(name), "=" if is_exact else r"\approx", items[0]))
    return listed([f"${each}$" for each in items])


def _wording(first: Report, second: Report) -> Wording:
    return Wording(replace(first, values=second.values | first.values))


def places_of(found: Comparison, first: Report, second: Report) -> str:
    """For a sentence, which gives a decimal in the place of a long closed form."""
    words = _wording(first, second)
    places = [point.location for point in found.points if point.family is None]
    alone = (words.equation(words.x, each if each.form else each.rounded()) for each in places)
    return listed([each.prose for each in (*map(words.family, found.families), *alone)])


def meeting_section(
    found: Comparison, reports: tuple[Report, Report], labels: tuple[Label, Label]
) -> Section:
    first, second = reports
    words = _wording(first, second)
    section = crossing_section(f"{labels[0].prose} meets {labels[1].prose}", found, words)
    plain = f"{labels[0].plain} meets {labels[1].plain}"
    section = replace(section, rows=tuple(replace(row, label=plain) for row in section.rows))
    if found.relation == "other":
        return section
    assumed = {k: v for k, v in first.values.items() if second.values.get(k, v) == v}
    assumed |= {k: v for k, v in second.values.items() if k not in first.values}
    return replace(section, rows=(), more=0, note=_RELATIONS[found.relation], assumed=assumed)


def meeting_text(section: Section, labels: tuple[Label, Label]) -> str:
    more = [f"and {section.more} more"] if section.more else []
    entries = [*(row.plain for row in section.rows), *more, *filter(None, [section.note])]
    return f"{labels[0].plain} meets {labels[1].plain}: {'; '.join(entries)}"
