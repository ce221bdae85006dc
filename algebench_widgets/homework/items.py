"""Read an item as the teacher wrote it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import Formula, read_formula
from algebench_widgets.formula.problems import Problem, is_problem, read_problem
from algebench_widgets.formula.units.reading import read_unit
from algebench_widgets.formula.walk import usual_variable
from algebench_widgets.homework.asking import check_ask
from algebench_widgets.homework.draws import Space
from algebench_widgets.homework.templates import mentions
from algebench_widgets.lesson.physics import Physics
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.quiz import ProposedQuestion

MAX_POINTS = 1_000

_COMMON = ("vary", "where", "points")
_FUNCTION = ("function", "variable", "domain", "units")
_OWN = ProposedQuestion.__struct_fields__
_KEYS = {
    "problem": (*_COMMON, "problem", "ask", "prompt", "choice"),
    "ask": (*_COMMON, *_FUNCTION, "ask", "settings", "prompt", "choice"),
    "answer": (*_COMMON, *_FUNCTION, "unit", *_OWN),
}
_SORTS = (
    'An item is a problem, as "d/dx x^2 sin x", or a dict with "problem", with "function" and '
    '"ask", or with "prompt" and "answer".'
)


@dataclass(frozen=True)
class Item:
    """A `problem`; or a `function`, with what to `ask`; or the teacher's `own` question."""

    space: Space
    points: float = 1
    problem: Problem | None = None
    function: Formula | None = None
    ask: str = ""
    own: Mapping[str, Any] = field(default_factory=dict)
    # The teacher's wording, in place of ours.
    prompt: str = ""
    # Options are offered, even where the answer could be typed.
    choice: bool = False
    # For a tool's kind of question.
    settings: Mapping[str, object] = field(default_factory=dict)
    # Of the teacher's own answer.
    unit: Unit = PURE


def read_item(given: object) -> Item:
    if not isinstance(given, Mapping) and not is_problem(given):
        raise InputError(f"{given!r:.60} is no limit, derivative or integral. {_SORTS}")
    source: Mapping[str, Any] = given if isinstance(given, Mapping) else {"problem": given}
    sort = next((key for key in _KEYS if key in source), None)
    for key in source.keys() - set().union(*_KEYS.values()):
        raise UnknownNameError.among("key", key, set().union(*_KEYS.values()))
    if sort is None or (sort == "ask" and "function" not in source):
        raise InputError(_SORTS)
    for key in source.keys() - set(_KEYS[sort]):
        raise InputError(f"An item with {sort!r} takes no {key!r}.")
    for key in ("claim", *_FUNCTION):
        if source.get(key) and "function" not in source:
            raise InputError(f"With {key!r}, the item needs a 'function'.")
    for key, wanted in (("ask", str), ("prompt", str), ("choice", bool), ("settings", dict)):
        if not isinstance(source.get(key, wanted()), wanted):
            raise InputError(f"{key} must be a {wanted.__name__}, not {source[key]!r:.40}.")
    space = Space.of(source.get("vary", {}), source.get("where"))
    item = Item(
        space,
        _points(source.get("points", 1)),
        read_problem(source["problem"]) if sort == "problem" else None,
        _function(source, tuple(space.choices)) if "function" in source else None,
        source.get("ask", "").strip(),
        {key: source[key] for key in _OWN if key in source and sort == "answer"},
        "" if sort == "answer" else source.get("prompt", "").strip(),
        source.get("choice", False),
        source.get("settings", {}),
        read_unit(source["unit"]) if "unit" in source else PURE,
    )
    if sort == "ask":
        check_ask(item.ask, is_reworded=bool(item.prompt), has_settings=bool(item.settings))
    elif item.ask and (item.ask != "wrong-step" or item.prompt):
        raise InputError('A problem can be asked only as "wrong-step", and then takes no prompt.')
    _check_letters(item)
    return item


def _points(points: object) -> float:
    if isinstance(points, Real) and math.isfinite(points) and 0 <= float(points) <= MAX_POINTS:
        return float(points)
    raise InputError(f"points must be a number from 0 to {MAX_POINTS:,}, not {points!r:.40}.")


def _function(source: Mapping[str, Any], varied: tuple[str, ...]) -> Formula:
    variable = source.get("variable")
    formula = read_formula(source["function"], variable, declared=varied)
    others = tuple(name for name in formula.variables if name not in varied)
    if variable is None and formula.variable in varied and others:
        formula = read_formula(source["function"], usual_variable(others), declared=varied)
    physics, _ = Physics.of(formula, None, units=source.get("units"), domain=source.get("domain"))
    return physics.measured(formula)


def _check_letters(item: Item) -> None:
    about = item.problem or item.function
    parts = (item.prompt, item.ask.partition(" ")[2], *item.own.values(), *item.settings.values())
    texts = " ".join(map(str, parts))
    for name in item.space.choices:
        if about and name == about.variable:
            raise InputError(f"{name} is the variable, so it cannot be varied.")
        if name not in (about.parameters if about else ()) and not mentions(texts, [name]):
            raise InputError(f"It varies {name}, but has no such letter.")
