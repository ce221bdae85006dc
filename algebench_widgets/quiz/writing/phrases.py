"""Phrases that several kinds of question share."""

from collections.abc import Sequence

from algebench_widgets import cas
from algebench_widgets.cas import Unknown, ask
from algebench_widgets.cas.number import Number, short_decimal
from algebench_widgets.cas.queries.factoring import FactoringQuery
from algebench_widgets.formula import (
    Apply,
    Node,
    bottom_up,
    symbol_latex,
    symbols_of,
    to_latex,
    to_text,
)
from algebench_widgets.quiz.claims import OpenInterval
from algebench_widgets.quiz.fairness import is_disputed
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.subject import Subject

_LONGEST_WORKING = 110

# By a claim's feature, or the kind of a point in a report: bare, with its article, and plural.
_HOLE = ("hole", "a hole", "holes")
_ASYMPTOTE = ("vertical asymptote", "a vertical asymptote", "vertical asymptotes")
_BREAK = ("break", "a break", "breaks")
_FORMS = {
    "zero": ("zero", "a zero", "zeros"),
    "maximum": ("local maximum", "a local maximum", "local maxima"),
    "minimum": ("local minimum", "a local minimum", "local minima"),
    "extremum": ("turning point", "a turning point", "turning points"),
    "inflection": ("inflection point", "an inflection point", "inflection points"),
    "hole": _HOLE,
    "removable": _HOLE,
    "jump": ("jump", "a jump", "jumps"),
    "asymptote": _ASYMPTOTE,
    "infinite": _ASYMPTOTE,
    "oscillating": _BREAK,
    "break": _BREAK,
}
NOUNS = {feature: forms[0] for feature, forms in _FORMS.items()}


def sort_of(point: cas.Point) -> str:
    """What to call a point, for `a` and `NOUNS`. Not every removable break looks like a hole."""
    return "break" if point.kind == "removable" and is_disputed(point) else point.kind


def a(feature: str) -> str:
    return _FORMS[feature][1]


def plural(feature: str) -> str:
    return _FORMS[feature][2]


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def given_values(subject: Scope, lead: str = "Take") -> str:
    """The sentences that state the values, and the units of any bare numbers."""
    formula = subject.formula

    def in_full(name: str, value: float) -> str:
        """As it was typed. Only a constant, or a value that nobody typed out, is rounded."""
        is_typed = float(f"{value:.12g}") == value and not (formula and name in formula.fixed)
        return subject.unit_of(name).after_latex(short_decimal(value, 12 if is_typed else 6))

    settings = [f"${symbol_latex(k)} = {in_full(k, v)}$" for k, v in subject.values.items()]
    axes = (formula.variable, formula.height_name) if formula else ()
    units = [f"${symbol_latex(k)}$ is in {unit.text}" for k in axes if (unit := subject.unit_of(k))]
    sentences = ((lead, settings), ("Here", units))
    return "".join(f" {opening} {listed(items)}." for opening, items in sentences if items)


def _with_unit(subject: Scope, latex: str, place: Number) -> str:
    """Symbols bring their own unit, and 0 needs none."""
    unit = subject.unit_of(subject.variable)
    return (
        unit.after_latex(latex) if not place.is_symbolic and (place.approx or unit.zero) else latex
    )


def at(subject: Scope, place: Number) -> str:
    place = place.rounded() if place.is_symbolic and subject.converts_units else place
    return f"${_with_unit(subject, place.equation(subject.x), place)}$"


def inequality(subject: Scope, span: OpenInterval) -> str:
    """Such as "$0 < x < 2$". The span has at least one end."""
    ends = (subject.amount(end) if end else None for end in (span.lo, span.hi))
    lo, hi = (end and _with_unit(subject, end.shown, end) for end in ends)
    if lo and hi:
        return f"${lo} < {subject.x} < {hi}$"
    return f"${subject.x} > {lo}$" if lo else f"${subject.x} < {hi}$"


def over(subject: Scope, span: OpenInterval) -> str:
    """The end of a sentence that keeps it to the span: nothing, for the whole line."""
    return "" if span == OpenInterval() else f" for {inequality(subject, span)}"


def applied(subject: Subject, place: Number, order: int = 0) -> str:
    """LaTeX such as f'(2)."""
    argument = rf"\left({place.shown}\right)" if "frac" in place.shown else f"({place.shown})"
    return subject.primed(order) + argument


def short_latex(node: Node | None) -> str | None:
    """None for a formula too long to help."""
    if node is None or uses(node, "piecewise"):
        return None
    return latex if len(latex := to_latex(node)) <= _LONGEST_WORKING else None


def uses(node: Node, *operations: str) -> bool:
    return any(isinstance(part, Apply) and part.operation in operations for part in bottom_up(node))


def spelt_out(subject: Subject, order: int) -> str:
    """f′(x) with its formula, if that is short enough to show."""
    name, latex = f"{subject.primed(order)}({subject.x})", short_latex(subject.written(order))
    return f"${name} = {latex}$" if latex else f"${name}$"


def spelt_for_sign(subject: Subject, order: int) -> str:
    """As `spelt_out`, but in factors where they show the zeros and the sign more plainly."""
    written = subject.written(order)
    product = ask(FactoringQuery(written, subject.variable)) if written and order else None
    if written and product and not isinstance(product, Unknown) and (latex := short_latex(product)):
        gain = _sums_in(written, subject.variable) - _sums_in(product, subject.variable)
        if gain > 2:
            return f"${subject.primed(order)}({subject.x}) = {latex}$"
    return spelt_out(subject, order)


def _sums_in(node: Node, variable: str) -> int:
    """The size of the largest sum whose sign a reader has to work out."""
    sums = (
        part
        for part in bottom_up(node)
        if isinstance(part, Apply) and part.operation in ("add", "sub")
    )
    return max((len(to_text(part)) for part in sums if variable in symbols_of(part)), default=0)


def approaching(subject: Scope, toward: str, side: str = "both") -> str:
    if toward in ("inf", "-inf"):
        return rf"${subject.x} \to {toward.replace('inf', '')}\infty$"
    place = rf"${subject.x} \to {subject.amount(toward).shown}$"
    return place if side == "both" else f"{place} from the {side}"
