"""Phrases that several kinds of question share."""

from collections.abc import Sequence

from algebench_widgets.cas import factored
from algebench_widgets.formula import (
    Apply,
    Node,
    bottom_up,
    symbol_latex,
    symbols_of,
    to_latex,
    to_text,
)
from algebench_widgets.quiz.amount import Amount, decimal_latex
from algebench_widgets.quiz.claims import OpenInterval
from algebench_widgets.quiz.subject import Subject

_LONGEST_WORKING = 110

# By a claim's feature, or the kind of a point in a report.
NOUNS = {
    "zero": "zero",
    "maximum": "local maximum",
    "minimum": "local minimum",
    "extremum": "turning point",
    "inflection": "inflection point",
    "hole": "hole",
    "removable": "hole",
    "jump": "jump",
    "asymptote": "vertical asymptote",
    "infinite": "vertical asymptote",
    "oscillating": "break",
}


def a(feature: str) -> str:
    noun = NOUNS[feature]
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def plural(feature: str) -> str:
    noun = NOUNS[feature]
    return noun[:-2] + "a" if noun.endswith("um") else noun + "s"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def given_values(subject: Subject, lead: str = "Take") -> str:
    def in_full(value: float) -> str:
        """As it was typed. Only a value such as π, which nobody typed out, is rounded."""
        return decimal_latex(value, 12 if float(f"{value:.12g}") == value else 6)

    settings = [f"${symbol_latex(name)} = {in_full(v)}$" for name, v in subject.values.items()]
    return f" {lead} {listed(settings)}." if settings else ""


def at(subject: Subject, place: Amount) -> str:
    return f"${place.equation(subject.x)}$"


def over(subject: Subject, span: OpenInterval) -> str:
    """ " for $0 < x < 2$", or nothing for the whole line."""
    lo, hi = (end and subject.amount(end).latex for end in (span.lo, span.hi))
    if lo and hi:
        return f" for ${lo} < {subject.x} < {hi}$"
    return f" for ${subject.x} > {lo}$" if lo else f" for ${subject.x} < {hi}$" if hi else ""


def applied(subject: Subject, place: Amount, order: int = 0) -> str:
    """LaTeX such as f'(2)."""
    argument = rf"\left({place.latex}\right)" if "frac" in place.latex else f"({place.latex})"
    return subject.primed(order) + argument


def short_latex(node: Node | None) -> str | None:
    """None for a formula too long to help."""
    latex = to_latex(node) if node else ""
    return latex if 0 < len(latex) <= _LONGEST_WORKING and "cases" not in latex else None


def spelt_out(subject: Subject, order: int) -> str:
    """f′(x) with its formula, if that is short enough to show."""
    name, latex = f"{subject.primed(order)}({subject.x})", short_latex(subject.written(order))
    return f"${name} = {latex}$" if latex else f"${name}$"


def spelt_for_sign(subject: Subject, order: int) -> str:
    """As `spelt_out`, but in factors where they show the zeros and the sign more plainly."""
    written = subject.written(order)
    product = factored(written, subject.variable) if written and order else None
    if written and product and (latex := short_latex(product)):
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


def approaching(subject: Subject, toward: str, side: str = "both") -> str:
    if toward in ("inf", "-inf"):
        return rf"${subject.x} \to {toward.replace('inf', '')}\infty$"
    place = rf"${subject.x} \to {subject.amount(toward).latex}$"
    return place if side == "both" else f"{place} from the {side}"
