"""Terms and cuts written as the report's numbers: first bare, then with their closed forms."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Literal

from algebench_widgets.cas.algebra.calculus import at, numeric, parameters_of, subterms
from algebench_widgets.cas.algebra.effort import Undecided, attempt, remembered
from algebench_widgets.cas.algebra.signs import approx, compare, unnamed
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.forms.naming import closed_form
from algebench_widgets.cas.forms.printing import length, to_tree
from algebench_widgets.cas.forms.tidy import tidy
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach
from algebench_widgets.cas.report import Assumed, Interval, Number, OneSidedLimit
from algebench_widgets.cas.unknown import TOO_LARGE
from algebench_widgets.formula import Formula, out_of_range, to_latex, to_program, to_text

# A closed form longer than this is harder to read than its decimals.
_LONGEST_PLACE = 36
LONGEST_VALUE = 20
# The ticks that one closed form may take.
_MOST_STEPS = 15_000

Proposer = Callable[[], Term | None]


@remembered
def _fits_floats(form: Term) -> bool:
    """The parser refuses a part such as e^1000, and the page could not evaluate it."""
    return out_of_range(to_tree(form)) is None


class Writer:
    """Without `closed_forms`, no proposer is called, and every number is a bare decimal."""

    def __init__(self, f: Function, *, closed_forms: bool) -> None:
        self.function = f
        self._closed_forms = closed_forms
        self._places: dict[Cut, Number] = {}
        self._written: dict[tuple[Term, Term | None], Number] = {}

    def form(self, value: Term, propose: Proposer, longest: int = _LONGEST_PLACE) -> Term | None:
        """The proposal tidied, if it is readable, has no unnamed part and equals the value."""
        if not self._closed_forms:
            return None
        with attempt(_MOST_STEPS), suppress(ZeroDivisionError):
            proposal = propose()
            if proposal is not None and not proposal.has_unnamed:
                form = tidy(proposal)
                if (
                    len(subterms(form)) <= 3 * longest  # shared parts, written out, may be vast
                    and length(form) <= longest
                    and _fits_floats(form)
                    and compare(numeric(form), value) == 0
                ):
                    return form
        return None

    def number(self, value: Term, propose: Proposer, longest: int = LONGEST_VALUE) -> Number:
        """`value` has numbers for the parameters, and `propose` gives the same in their names."""
        form = self.form(value, propose, longest)
        key = value, form
        if key not in self._written:
            self._written[key] = self._write(value, form)
        return self._written[key]

    def _write(self, value: Term, form: Term | None) -> Number:
        if not math.isfinite(decimal := approx(value)):
            raise Undecided(TOO_LARGE)
        if form is None:
            return Number(decimal)
        tree = to_tree(form)
        program = to_program(tree, self.function.formula.variable)
        return Number(decimal, to_latex(tree), to_text(tree), program)

    def constant(self, term: Term) -> Number:
        """A constant in the names of the parameters, which is its own closed form."""
        return self.number(numeric(term), lambda: term)

    def name(self, cut: Cut) -> Term | None:
        """A closed form for where a cut is."""
        original = cut.original
        if original.source is None or not self._closed_forms:
            return None
        name = closed_form(original.source, original.x)
        if name is None or not cut.turns:
            return name
        period = self.function.period
        return name + period * cut.turns if period and self.function.is_steady else None

    def location(self, cut: Cut) -> Number:
        if cut not in self._places:
            self._places[cut] = self.number(cut.x, lambda: self.name(cut), _LONGEST_PLACE)
        return self._places[cut]

    def place_of(self, cut: Cut) -> Term:
        """The place of a cut, named if possible: the value there may have a closed form anyway."""
        return self.name(cut.original) or unnamed(cut.original.x)

    def value(self, cut: Cut) -> Number | None:
        """f at a cut; None outside the domain, and where it is too large for a float."""
        value, term = self.function.value_on(cut), cut.here.term
        if value is None or term is None or not math.isfinite(approx(value)):
            return None
        return self.number(value, lambda: at(term, self.place_of(cut)))

    def limit(self, cut: Cut, heading: Literal[-1, 1]) -> OneSidedLimit:
        kind, value = self.function.limit_at(cut, heading)
        term = self.function.beside(cut, heading)
        if value is None or term is None:
            return OneSidedLimit(kind)
        approach = Approach(self.place_of(cut), heading)
        return OneSidedLimit(kind, self.number(value, lambda: limit(term, approach).value))

    def interval(self, lo: Cut | None, hi: Cut | None, closed: tuple[bool, bool]) -> Interval:
        (start, low), (stop, high) = self._end(lo), self._end(hi)
        return Interval(start, stop, closed[0] and bool(low), closed[1] and bool(high), low, high)

    def _end(self, cut: Cut | None) -> tuple[float | None, Number | None]:
        if cut is None:
            return None, None
        if math.isinf(cut.position):
            return math.copysign(sys.float_info.max, cut.position), None
        return cut.position, self.location(cut) if cut.source else None

    def assuming(self, terms: Iterable[Term]) -> Assumed:
        """The values of the parameters in these terms."""
        names = {name for term in terms if term.has_params for name in parameters_of(term)}
        return {name: value for name, value in self.function.values.items() if name in names}


def writer_for(
    formula: Formula,
    values: Mapping[str, float],
    window: tuple[float, float] | None = None,
    *,
    closed_forms: bool = True,
) -> Writer:
    """The queries of a request share it, and so all its work. A parameter left out is 1."""
    numbers = dict.fromkeys(formula.parameters, 1.0) | dict(values)
    return _writers(formula, tuple(numbers.items()), window)[closed_forms]


@remembered
def _writers(
    formula: Formula, values: tuple[tuple[str, float], ...], window: tuple[float, float] | None
) -> tuple[Writer, Writer]:
    f = Function(formula, dict(values), window)
    return Writer(f, closed_forms=False), Writer(f, closed_forms=True)
