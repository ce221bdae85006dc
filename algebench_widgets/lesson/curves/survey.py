"""Each curve's report, and where each two curves meet."""

import dataclasses
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import asdict, replace

from algebench_widgets.analysis import WordedReport, analyze
from algebench_widgets.cas import Report, Unknown, ask
from algebench_widgets.cas.comparison import Comparison, compare, pinned
from algebench_widgets.errors import InputError
from algebench_widgets.formula import Formula, Node, symbols_of
from algebench_widgets.formula.algebra.structure import applied
from algebench_widgets.formula.curves import MOST_CURVES, alone, by_the_rules
from algebench_widgets.lesson.curves.family import CurveFamily
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.request import LessonRequest
from algebench_widgets.quiz.source import FunctionQuestions
from algebench_widgets.records import Record
from algebench_widgets.wording import why_unknown
from algebench_widgets.wording.curves import Label, curve_label, meeting_section, meeting_text
from algebench_widgets.wording.outline import Section

# Where these change branch, the rules may give a slope that the curve does not have.
_MAY_BREAK = ("piecewise", "floor", "ceil", "sign", "mod", "min", "max")


class Member(Record, frozen=True):
    """One curve. `source` counts through the formulas; `at` is its value in a family."""

    report: WordedReport
    source: int
    at: dict[str, float]
    label: Label

    @property
    def formula(self) -> Formula:
        """With its family's value put in, so that it needs only the sliders."""
        return pinned(self.report, list(self.at))


class Intersections(Comparison, frozen=True, kw_only=True):
    """Where two curves meet. `pair` gives their places in `FunctionAnalysis.reports`.

    `status`, `points` and `families` are as for a report's zeros, and each point's `value` is its
    height. `relation` is "same" for one function written in two ways, "other_domain" if only the
    domains differ, "agree" if those could not be compared, and otherwise "other".
    """

    pair: tuple[int, int]
    text: str = ""

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text


class Curves(Record, frozen=True):
    """The first member is the lesson's own curve. Those of one family are not compared."""

    formulas: tuple[Formula, ...]
    members: tuple[Member, ...]
    intersections: tuple[Intersections, ...]
    family: CurveFamily | None = None

    @property
    def others(self) -> tuple[Formula, ...]:
        """The curves that come from other formulas than the first."""
        return tuple(each.formula for each in self.members if each.source)

    def section(self, found: Intersections) -> Section:
        first, second = (self.members[index] for index in found.pair)
        return meeting_section(found, (first.report, second.report), (first.label, second.label))

    def compared(self, pairs: Sequence[tuple[int, int]]) -> tuple[Intersections, ...]:
        reports = [(self.members[a].report, self.members[b].report) for a, b in pairs]
        apart = [self.family.parameter] if self.family else []
        answers = compare(reports, apart, self.members[0].report.timeout)
        found = (
            Intersections(**asdict(each), pair=pair)
            for pair, each in zip(pairs, answers, strict=True)
        )
        return tuple(map(self._worded, found))

    def as_findings(self) -> Iterator[Findings]:
        """All whose numbers a story may quote. Crossings are the zeros of a difference."""
        yield from (Findings(each.report) for each in self.members)
        for found in self.intersections:
            report = self.members[found.pair[0]].report
            yield Findings(replace(report, features=replace(report.features, zeros=found)))

    def questions(self, source: FunctionQuestions) -> FunctionQuestions:
        """On the first curve, and on where it meets each other formula."""
        pairs = []
        for found in self.intersections:
            second = self.members[found.pair[1]]
            if found.pair[0] == 0 and not second.at:
                # A question shows only the first curve's formula, so it can name no other.
                formula = (
                    second.formula if second.source == 1 else replace(second.formula, by_name="")
                )
                pairs.append((formula, second.report.values, found))
        return dataclasses.replace(source, report=self.members[0].report, others=tuple(pairs))

    def _worded(self, found: Intersections) -> Intersections:
        found = replace(found, reason=why_unknown(found.unknown) if found.unknown else None)
        first, second = (self.members[index].label for index in found.pair)
        return replace(found, text=meeting_text(self.section(found), (first, second)))

    def all_intersections(self) -> tuple[Intersections, ...]:
        """Of every pair, within a family too."""
        known = {each.pair: each for each in self.intersections}
        pairs = list(combinations(range(len(self.members)), 2))
        known |= {each.pair: each for each in self.compared([p for p in pairs if p not in known])}
        return tuple(known[pair] for pair in pairs)


def true_derivative(formula: Formula, order: int) -> Node:
    """With no value at a corner or a jump, if that can be said for all values of the sliders."""
    from algebench_widgets.cas.queries.derivative import DerivativeQuery  # slow to import

    values = dict.fromkeys(formula.parameters, 1.0)
    tree, by_rules = ask(DerivativeQuery(formula, values, order)), by_the_rules(formula, order)
    if not isinstance(tree, Unknown) and set(symbols_of(by_rules)) - {formula.variable} <= set(
        symbols_of(tree)
    ):
        return tree
    if any(part.operation in _MAY_BREAK for part in applied(formula.tree, formula.variable)):
        raise InputError(
            f"It is not known just where {formula.function_name} has a derivative. Write that out "
            "as a curve of its own."
        )
    return by_rules


def survey_curves(
    request: LessonRequest, formulas: Sequence[Formula], first: Report
) -> Curves | None:
    """At the values of the first curve's report, and with its budget. None if that is all."""
    drawn = list(_drawn(formulas, request.family))
    if len(drawn) == 1:
        return None
    if len(drawn) > MOST_CURVES:
        raise InputError(f"That makes {len(drawn)} curves, and a chart holds {MOST_CURVES}.")
    members = []
    for source, formula, at in drawn:
        own = {name: first.values[name] for name in formula.parameters} | at
        report = analyze(formula, values=own, window=request.window, timeout=first.timeout)
        members.append(Member(report, source, at, curve_label(formula, at, len(formulas) > 1)))
    pairs = [
        (a, b)
        for a, b in combinations(range(len(members)), 2)
        if members[a].source != members[b].source and _belong_together(members[a], members[b])
    ]
    curves = Curves(tuple(formulas), tuple(members), (), request.family)
    return replace(curves, intersections=curves.compared(pairs))


def _drawn(
    formulas: Sequence[Formula], family: CurveFamily | None
) -> Iterator[tuple[int, Formula, dict[str, float]]]:
    for source, formula in enumerate(map(alone, formulas)):
        if family and family.parameter in formula.parameters:
            yield from ((source, formula, {family.parameter: value}) for value in family.values)
        else:
            yield source, formula, {}


def _belong_together(first: Member, second: Member) -> bool:
    return not (first.at and second.at) or first.at == second.at
