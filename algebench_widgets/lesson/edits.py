"""Checking what is assigned to an open lesson, and carrying settings over to a new formula."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from algebench_widgets.cas import Report, Unknown, ask
from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import Formula, is_variable_a_guess, read_formula, to_text
from algebench_widgets.formula.curves import calls, keeping_names, read_curves, sources_of
from algebench_widgets.formula.units.constants import Constant, constants_in
from algebench_widgets.formula.units.reading import read_unit
from algebench_widgets.lesson.build import BuiltLesson
from algebench_widgets.lesson.checks.wording import check_glossaries
from algebench_widgets.lesson.problem.reading import read_subject
from algebench_widgets.lesson.request import LessonRequest
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.wording import why_unknown

MAX_PINS = 12


def check_pins(pins: Any) -> tuple[float, ...]:
    advice = "pinned must be a list of finite numbers, such as [0.5, 2]"
    if isinstance(pins, str | bytes | Mapping) or not isinstance(pins, Iterable):
        raise InputError(f"{advice}, not {type(pins).__name__}.")
    places: list[float] = []
    for pin in pins:
        if len(places) == MAX_PINS:
            raise InputError(f"The chart holds at most {MAX_PINS} pins.")
        try:
            place = math.nan if isinstance(pin, str | bytes | bool) else float(pin)
        except (TypeError, ValueError, OverflowError):
            place = math.nan
        if not math.isfinite(place):
            raise InputError(f"{advice}, but it holds {pin!r:.40}.")
        places.append(place)
    return tuple(places)


def edited_request(
    built: BuiltLesson, values: Mapping[str, float], texts: str | Sequence[str]
) -> LessonRequest:
    """For an edit: `values` stay, and the rest are chosen anew."""
    declared = built.formula.declared
    (formula, *others), problem = read_subject(texts, declared=declared)
    if problem:
        return replace(_carried_over(built, formula, None, values), problem=problem, family=None)
    variable = built.request.variable
    is_open = not formula.dependent or is_variable_a_guess(formula)
    if variable is not None and variable in formula.variables and is_open:
        formula, *others = read_subject(texts, variable, declared=declared)[0]
    else:
        variable = None
    return _carried_over(built, formula, variable, values, others=others)


def with_curve(built: BuiltLesson, text: str) -> list[str]:
    """The lesson's formulas and one more, or several. The old ones keep their names."""
    added = sources_of(text, built.formula.declared)
    return keeping_names(sources_of([*built.request.sources, *added]), built.formulas)


def without_curve(built: BuiltLesson, index: int) -> list[str]:
    formulas = list(built.formulas)
    if len(formulas) < 2 or index not in range(len(formulas)):
        raise InputError("That curve cannot be removed.")
    name = formulas.pop(index).function_name
    for later in formulas[index:]:
        if calls(later, name):
            user = later.function_name
            raise InputError(f"{user} uses {name}. Remove or edit {user} first.")
    return keeping_names([each.source for each in formulas], formulas)


def swept_request(built: BuiltLesson, values: Mapping[str, float], variable: str) -> LessonRequest:
    """For the same formula along another symbol. The teacher's title still fits."""
    formula, *others = read_curves(built.request.sources, variable, declared=built.formula.declared)
    request = _carried_over(built, formula, formula.variable, values, others=others)
    return replace(request, title=built.request.title)


def part_request(
    built: BuiltLesson, values: Mapping[str, float], text: str, variable: str, unit: Unit = PURE
) -> LessonRequest:
    """For a ƒ button: the part is seen along the same variable, at the same values."""
    formula = read_formula(text, variable, declared=built.formula.declared)
    request = _carried_over(built, formula, variable, values, same_height=False)
    if unit:
        units = request.physics.units | {formula.height_name: unit}
        request = replace(request, physics=replace(request.physics, units=units))
    # Its heights are not those of the whole.
    glossary = {
        name: gloss for name, gloss in request.glossary.items() if name in formula.variables
    }
    return replace(request, glossary=glossary)


def constants_on_offer(built: BuiltLesson) -> dict[str, Constant]:
    """The symbols that may be constants of nature, and to which nobody has given a value."""
    request, formula = built.request, built.formula
    if not (request.context.is_physical or request.physics.units):
        return {}

    def fits(name: str, constant: Constant) -> bool:
        unit = formula.unit_of(name)
        return unit is None or unit.dimension == read_unit(constant.unit).dimension

    found = constants_in(formula).items()
    return {name: c for name, c in found if name not in request.values and fits(name, c)}


def real_request(
    built: BuiltLesson, values: Mapping[str, float], names: Iterable[str]
) -> LessonRequest:
    """With these symbols at their real values. `values` stay, and the rest are chosen anew."""
    offered = constants_on_offer(built)
    for name in (names := tuple(names)):
        if name not in offered:
            raise UnknownNameError.among("constant", name, offered)
    physics, real = built.request.physics.with_real(names)
    kept = {name: values[name] for name in built.formula.parameters if name in values}
    return replace(built.request, values=kept | real, physics=physics)


def derivative_text(report: Report, order: int) -> str:
    """Such as "f'(x) = 2*x", with no value wherever the derivative does not exist."""
    from algebench_widgets.cas.queries.derivative import DerivativeQuery  # slow to import

    formula = replace(report.formula, tree=report.formula.as_typed)
    tree = ask(DerivativeQuery(formula, report.values, order), report.timeout)
    if isinstance(tree, Unknown):
        raise InputError(f"It is not known just where this derivative exists. {why_unknown(tree)}")
    primes = "'" * order
    return f"{formula.function_name}{primes}({formula.variable}) = {to_text(tree)}"


def _carried_over(
    built: BuiltLesson,
    formula: Formula,
    variable: str | None,
    values: Mapping[str, float],
    *,
    same_height: bool = True,
    others: Sequence[Formula] = (),
) -> LessonRequest:
    """The title and the proposal were written for the old formula, so they are left behind."""
    old = built.request
    written = [old.proposal.glossary] if old.proposal else []
    glosses = check_glossaries(
        [(glossary, "teacher") for glossary in (*written, old.glossary)], built.formula, []
    )
    names = {*formula.variables, formula.height_name, formula.name}
    return replace(
        old,
        expression=formula.source,
        declared=formula.declared,
        variable=variable,
        values={name: values[name] for name in formula.parameters if name in values},
        window=old.window if formula.variable == built.formula.variable else None,
        title="",
        glossary={name: gloss for name, (gloss, _) in glosses.items() if name in names},
        proposal=None,
        problem="",
        others=tuple(each.source for each in others),
        family=old.family if old.family and old.family.parameter in formula.parameters else None,
        physics=old.physics.carried_to(formula, built.formula, same_height=same_height),
    )
