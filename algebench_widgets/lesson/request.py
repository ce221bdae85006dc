"""What a caller asks for, read and checked once."""

import re
from collections.abc import Mapping
from numbers import Integral
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from algebench_widgets.analysis import check_timeout, check_window
from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import Formula, keys_of, parse_expression, read_formula, symbols_of
from algebench_widgets.formula.curves import Differentiate, by_the_rules
from algebench_widgets.formula.units.arguments import plain_range
from algebench_widgets.lesson.checks.names import nouns_in
from algebench_widgets.lesson.context import Context
from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.curves.family import CurveFamily, split_family
from algebench_widgets.lesson.physics import Physics
from algebench_widgets.lesson.problem.reading import read_subject
from algebench_widgets.lesson.proposal import (
    Proposal,
    ProposedAnnotation,
    ProposedCompanion,
    ProposedView,
    Range,
    RankedFeature,
)
from algebench_widgets.quiz import ProposedQuestion
from algebench_widgets.records import Record

MAX_TEXT = 1_000
MAX_PROPOSAL_BYTES = 100_000

_RECORD_AT: dict[str, type[Record]] = {
    "": Proposal,
    "features": RankedFeature,
    "views": ProposedView,
    "companions": ProposedCompanion,
    "annotations": ProposedAnnotation,
    "questions": ProposedQuestion,
}


class LessonRequest(Record, frozen=True):
    """The arguments that shape a lesson. `values` holds only those that the caller gave."""

    expression: str
    variable: str | None = None
    values: dict[str, float] = {}  # noqa: RUF012
    window: Range | None = None
    context: Context = Context()
    title: str = ""
    glossary: dict[str, str] = {}  # noqa: RUF012
    proposal: Proposal | None = None
    seed: int = 0
    timeout: float | None = None
    # The learner sees the lesson while answering, so the questions avoid what it prints.
    in_sight: bool = False
    # The names in `expression` that are one symbol only because the caller gave them.
    declared: tuple[str, ...] = ()
    physics: Physics = Physics()
    # A limit, a derivative or an integral, as it was typed. `expression` is then its function.
    problem: str = ""
    # The formulas of any further curves. In `values`, a family's first value stands for it.
    others: tuple[str, ...] = ()
    family: CurveFamily | None = None

    @classmethod
    def of(
        cls,
        expression: Any,
        variable: str | None = None,
        *,
        values: Mapping[Any, object] | None = None,
        window: object = None,
        context: object = None,
        title: object = None,
        glossary: object = None,
        proposal: object = None,
        seed: object = None,
        timeout: object = None,
        in_sight: bool = False,
        **physical: Any,
    ) -> "LessonRequest":
        """Read raw arguments. Raises InputError for one that cannot be used."""
        (formula, *others), problem = read_subject(
            expression,
            variable,
            declared=keys_of(values, glossary, physical.get("units"), physical.get("sliders")),
        )
        physics, values = Physics.of(formula, values, **physical)
        window = plain_range(window, physics.measured(formula).unit_of(formula.variable), "window")
        if not isinstance(seed, Integral | None):
            raise InputError(f"seed must be a whole number, not {seed!r}.")
        numbers, family = split_family(formula, values)
        request = cls(
            expression=formula.source,
            variable=None if variable is None else formula.variable,
            values=numbers,
            window=check_window(window),
            context=Context.of(context),
            title="" if title is None else _text(title, "title"),
            glossary=_read_glossary(glossary),
            proposal=None if proposal is None else read_proposal(proposal),
            seed=int(seed or 0),
            timeout=check_timeout(timeout),
            in_sight=in_sight,
            declared=formula.declared,
            physics=physics,
            problem=problem,
            others=tuple(each.source for each in others),
            family=family,
        )
        physics.check_starts(numbers | ({family.parameter: family.values} if family else {}))
        if physics.xscale == "log" and request.window and request.window[0] <= 0:
            raise InputError('With xscale="log", the window must start above 0.')
        return request

    @property
    def sources(self) -> list[str]:
        return [self.expression, *self.others]

    @property
    def typed(self) -> str | list[str]:
        """As the caller would give it."""
        return self.sources if self.others else self.problem or self.expression

    def read_formula(self) -> Formula:
        return self.read_curves()[0]

    def read_curves(self, differentiate: Differentiate = by_the_rules) -> tuple[Formula, ...]:
        """The first lists the sliders of all. The later ones are in the units of the earlier."""
        (first, *others), _ = read_subject(
            self.typed, self.variable, declared=self.declared, differentiate=differentiate
        )
        if self.problem and self.family:
            raise InputError(f"A problem takes one value of {self.family.parameter}, not a list.")
        if self.problem and replace(self.physics, domain=None).measured(first).converts_units:
            raise InputError("A problem is worked in plain numbers, so its units must all match.")
        measured, physics = [], self.physics
        ends = [parse_expression(end, first.variables) for end in physics.domain or () if end]
        for formula in (first, *others):
            names = {name for tree in (formula.tree, *ends) for name in symbols_of(tree)}
            formula = replace(formula, variables=tuple(sorted(names))) if others else formula
            measured.append(replace(self, physics=physics).measured(formula))
            physics = replace(physics, units=dict(measured[-1].units) | physics.units)
        head = replace(
            measured[0],
            variables=first.variables,
            units=tuple({name: unit for each in measured for name, unit in each.units}.items()),
            fixed=tuple(dict.fromkeys(name for each in measured for name in each.fixed)),
        )
        if self.family:
            head = replace(head, fixed=tuple(dict.fromkeys((*head.fixed, self.family.parameter))))
        return head, *measured[1:]

    def measured(self, formula: Formula) -> Formula:
        """A formula with this lesson's units, domain, constants and nouns."""
        formula = self.physics.measured(
            formula, ("0", None) if self._starts_at_zero(formula) else None
        )
        written = self.proposal.glossary if self.proposal else {}
        return replace(formula, nouns=nouns_in(written | self.glossary, formula))

    def _starts_at_zero(self, formula: Formula) -> bool:
        """Whether the context or a unit asks for that, and there is a curve to see there."""
        has_unit = bool(self.physics.units and self.physics.measured(formula).x_unit)
        is_asked = self.context.starts_at_zero(formula.variable, has_unit=has_unit)
        if not is_asked or self.problem or (self.window or (0,))[0] < 0:
            return False
        values = dict.fromkeys(formula.parameters, 1.0) | self.values
        curve, places = (
            Curve(formula.tree, formula.variable, values),
            np.geomspace(1e-30, 1e30, 600),
        )
        data = self.physics.data
        only_left = np.isnan(curve(places)).all() and not np.isnan(curve(-places)).all()
        return not (only_left or (data and min(data.xs) < 0))


def read_proposal(proposal: object) -> Proposal:
    """A teacher's proposal, from a plain dict."""
    if isinstance(proposal, Proposal):
        return proposal
    if not isinstance(proposal, Mapping):
        raise InputError(f"proposal must be a dict, not {type(proposal).__name__}.")
    try:
        data = msgspec.to_builtins(proposal, enc_hook=_plain, str_keys=True)
        if len(msgspec.json.encode(data)) > MAX_PROPOSAL_BYTES:
            raise InputError(f"proposal is larger than {MAX_PROPOSAL_BYTES // 1000} kB.")
        return msgspec.convert({**_spelt_out(data), "source": "teacher"}, Proposal)
    except (msgspec.ValidationError, TypeError, RecursionError, UnicodeError) as error:
        raise _explained(str(error)) from None


def _plain(value: Any) -> Any:
    """NumPy and SymPy values as the numbers or text that they stand for."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "free_symbols"):
        return float(value) if value.is_Number else read_formula(value).source
    raise TypeError(f"it holds a {type(value).__name__}, which is neither text nor a number")


def _spelt_out(data: dict[str, Any]) -> dict[str, Any]:
    """Allow a companion as bare text and an option as a number. A view's id is made anew."""
    for view in _dicts_in(data.get("views")):
        view.pop("id", None)
        if isinstance(companions := view.get("companions"), list | tuple):
            view["companions"] = [
                {"expression": c} if isinstance(c, str) else c for c in companions
            ]
    for question in _dicts_in(data.get("questions")):
        if isinstance(options := question.get("options"), list | tuple):
            question["options"] = [str(o) if isinstance(o, int | float) else o for o in options]
    return data


def _dicts_in(items: object) -> list[dict[str, Any]]:
    return [i for i in items if isinstance(i, dict)] if isinstance(items, list | tuple) else []


def _explained(complaint: str) -> InputError:
    cause, _, path = complaint.partition(" - at `$")
    place = f"proposal{path.rstrip('`')}"
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause):
        record = _RECORD_AT.get(next(reversed(re.findall(r"[a-z_]+", path)), ""), Proposal)
        return UnknownNameError.among(f"{place} key", unknown[1], record.__struct_fields__)
    cause = (
        cause.replace("`object`", "a dict").replace("`array`", "a list").replace("Object", "It is")
    )
    return InputError(f"Cannot use {place}: {cause[:1].lower()}{cause[1:]}.")


def _read_glossary(glossary: object) -> dict[str, str]:
    if glossary is None:
        return {}
    if not isinstance(glossary, Mapping):
        raise InputError('glossary must map symbols to text, as in {"t": "time (s)"}.')
    return {str(name): _text(gloss, f"The gloss for {name}") for name, gloss in glossary.items()}


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, not {type(value).__name__}.")
    if len(value) > MAX_TEXT:
        raise InputError(f"{what} is longer than {MAX_TEXT:,} characters.")
    return value.strip()
