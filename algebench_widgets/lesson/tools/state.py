"""The tools that are open, their settings, and what the kernel last found for each."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import msgspec

from algebench_widgets.cas import Number
from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import split_restriction
from algebench_widgets.lesson.tools.catalogue import TOOLS
from algebench_widgets.lesson.tools.examples import closed_domain
from algebench_widgets.lesson.tools.settings import AnySetting, Settings, SettingValue
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.lesson.tools.tool import Card, Exact, Outcome, Tool
from algebench_widgets.records import Record
from algebench_widgets.wording.worked import WorkedSolution

ToolsArgument = str | Iterable[str] | Mapping[str, Mapping[str, Any] | None] | None


class Solved(Record, frozen=True):
    """An outcome, with the settings and the values at which alone it holds."""

    settings: Settings
    values: dict[str, float]
    card: Card
    results: dict[str, Any]
    # The settings' own numbers, and the quantities. One that has no value is None.
    numbers: dict[str, float | None]
    lists: dict[str, tuple[float, ...]]
    # Worked only once they are wanted.
    steps: WorkedSolution | None = None


@dataclass(frozen=True)
class OpenTools:
    settings: dict[str, Settings] = field(default_factory=dict)
    solved: dict[str, Solved] = field(default_factory=dict)
    # The page is sent the toolbox only once a tool, or their menu, has been opened.
    are_wanted: bool = False
    # Each a tool and a setting. They were chosen, even if the example would have been the same.
    named: frozenset[tuple[str, str]] = frozenset()

    def set_to(self, wanted: object, target: Target) -> Self:
        """With just these open. A setting that is left out stays, or else takes its default."""
        settings = {
            name: _checked(TOOLS[name], self.settings.get(name, {}), given, target)
            for name, given in _by_name(wanted)
        }
        return replace(self, settings=settings, are_wanted=self.are_wanted or bool(settings))

    def noting_names(self, wanted: object) -> Self:
        """With a note of the settings that were given by name in Python."""
        given = _by_name(wanted) if isinstance(wanted, Mapping) else ()
        named = self.named.union((tool, name) for tool, each in given for name in each)
        return replace(self, named=frozenset(pair for pair in named if pair[0] in self.settings))

    def carried_to(self, target: Target, old: Sequence[Target]) -> "OpenTools":
        """The same tools on another formula, with each chosen setting that makes sense there.

        One that is still as an example on any of the `old` left it was about the old formula.
        """
        kept: dict[str, Settings] = {}
        for name, settings in self.settings.items():
            examples = [TOOLS[name].example(each) for each in old]
            kept[name] = {
                each.name: value
                for each in TOOLS[name].settings
                if _suits(each, value := settings[each.name], target)
                if (name, each.name) in self.named or all(e[each.name] != value for e in examples)
            }
        named = frozenset((tool, name) for tool, name in self.named if name in kept.get(tool, ()))
        fresh = OpenTools(are_wanted=self.are_wanted, named=named)
        return fresh.set_to(kept or usual_tools(target), target)

    def places(self, target: Target) -> list[float]:
        """Where the settings lie along x. One that has no value here gives NaN."""
        places: list[float] = []
        for name, settings in self.settings.items():
            for each in TOOLS[name].settings:
                try:
                    places += each.places(each.checked(settings[each.name], target), target)
                except InputError:
                    places.append(math.nan)
        return places

    def current(self, values: Mapping[str, float]) -> dict[str, Solved]:
        """What was found at the present settings and these values."""
        return {
            name: solved
            for name, settings in self.settings.items()
            if (solved := self.solved.get(name)) and solved.settings == settings
            if solved.values.items() <= values.items()
        }

    def caught_up(self, target: Target) -> Self:
        known = self.current(target.values)
        if known.keys() == self.settings.keys():
            return self
        solved = {
            name: known.get(name) or _solved(TOOLS[name], settings, target)
            for name, settings in self.settings.items()
        }
        return replace(self, solved=solved)

    def with_steps(self, target: Target) -> Self:
        from algebench_widgets.lesson.tools.steps import steps_of  # slow to import

        solved = {
            name: msgspec.structs.replace(each, steps=each.steps or steps_of(each.card, target))
            for name, each in self.caught_up(target).current(target.values).items()
        }
        return self if solved == self.solved else replace(self, solved=solved)

    def described(self, target: Target) -> tuple[str, ...]:
        """A line of text for each open tool, with its settings and all that its card says."""
        lines = []
        for name, solved in self.caught_up(target).current(target.values).items():
            card = solved.card
            settings = ", ".join(f"{key} = {value}" for key, value in solved.settings.items())
            table = (card.table.head, *card.table.rows) if card.table else ()
            parts = (*card.lines, *map(" | ".join, table), card.sentence)
            ticks = (f"{each.text}: {'yes' if each.holds else 'no'}" for each in card.conditions)
            said = " ".join(["; ".join(parts), "; ".join(ticks)]).rstrip()
            lines.append(f"{TOOLS[name].title} tool ({settings}): {said}")
        return tuple(lines)


def usual_tools(target: Target) -> list[str]:
    """A formula that is restricted to a closed interval opens with its absolute extremes."""
    is_restricted = split_restriction(target.formula.tree)[1] and not target.formula.domain
    wanted = is_restricted and not target.others and closed_domain(target)
    return ["extremes"] if wanted else []


def _suits(setting: AnySetting, value: SettingValue, target: Target) -> bool:
    try:
        places = setting.places(setting.checked(value, target), target)
    except InputError:
        return False
    return all(target.x_range[0] <= x <= target.x_range[1] for x in places)


def _by_name(wanted: object) -> Iterator[tuple[str, Mapping[Any, object]]]:
    if wanted is None or isinstance(wanted, str):
        wanted = [wanted] if wanted else []
    if isinstance(wanted, bytes) or not isinstance(wanted, Iterable):
        raise InputError(f"tools must be a name, a list of names or a dict, not {wanted!r:.40}.")
    for name in wanted:
        if not isinstance(name, str) or name not in TOOLS:
            raise UnknownNameError.among("tool", name, TOOLS)
        given = wanted[name] if isinstance(wanted, Mapping) else None
        if not isinstance(given, Mapping | None):
            names = ", ".join(each.name for each in TOOLS[name].settings)
            raise InputError(f"Give {name} a dict of settings ({names}), not {given!r:.40}.")
        yield name, given or {}


def _checked(
    tool: Tool, present: Settings, given: Mapping[Any, object], target: Target
) -> Settings:
    known = {each.name: each for each in tool.settings}
    settings = dict(present)
    for name, value in given.items():
        if name not in known:
            raise UnknownNameError.among(f"setting of {tool.name}", name, known)
        try:
            if name not in present or repr(value) != repr(present[name]):  # it may not hold now
                settings[name] = known[name].checked(value, target)
        except InputError as error:
            raise InputError(f"The setting {name!r} of {tool.name} {error}") from None
    example = tool.example(target) if settings.keys() != known.keys() else {}
    return {name: settings[name] if name in settings else example[name] for name in known}


def _solved(tool: Tool, settings: Settings, target: Target) -> Solved:
    numbers: dict[str, float | None] = {}
    resolved = {}
    for each in tool.settings:
        value = settings[each.name]
        try:
            resolved[each.name] = each.resolved(value, target)
        except InputError as error:  # "sqrt(a)", now that a is negative
            card = Card(f"At these values, the setting {each.name!r} {error}")
            return Solved(settings, target.values, card, {}, {}, {})
        own = each.numbers(value, target).items()
        numbers |= {f"{tool.name}.{each.name}{part}": number for part, number in own}
    if target.formula.converts_units or _has_bare_number(tool, resolved, target):
        target = replace(target, wants_figures=True)
    outcome: Outcome = tool.solve(target, **resolved)
    if target.formula.converts_units:  # the working would be full of the factors between them
        card = msgspec.structs.replace(outcome.card, problem=None)
        outcome = replace(outcome, card=card)
    lists = {}
    for name, found in outcome.quantities.items():
        if isinstance(found, tuple):
            lists[name] = tuple(x for x in map(_decimal, found) if x is not None)
        else:
            numbers[name] = _decimal(found)
    results = msgspec.json.decode(msgspec.json.encode(outcome.results))
    return Solved(settings, target.values, outcome.card, results, numbers, lists)


def _has_bare_number(tool: Tool, resolved: Mapping[str, object], target: Target) -> bool:
    """At t = 1 s, a height would come out as v₀ − g/2, whose units do not agree."""
    given = (resolved[each.name] for each in tool.settings if each.unit(target))
    amounts = (n for each in given for n in (each if isinstance(each, tuple) else (each,)))
    return any(isinstance(n, Number) and n.approx and not n.is_symbolic for n in amounts)


def _decimal(found: Exact) -> float | None:
    value = found if isinstance(found, float | int | None) else found.approx
    return float(value) if value is not None and math.isfinite(value) else None
