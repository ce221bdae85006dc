"""From a request to a checked lesson."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace

from algebench_widgets.analysis import WordedReport, analyze
from algebench_widgets.cas import Report
from algebench_widgets.formula import Formula, evaluate, split_restriction, to_latex
from algebench_widgets.formula.curves import alone
from algebench_widgets.lesson.checks.questions import first_round
from algebench_widgets.lesson.checks.ranking import check_ranking
from algebench_widgets.lesson.checks.tidy import tidied
from algebench_widgets.lesson.checks.views import ViewCheck, screen_views
from algebench_widgets.lesson.checks.wording import (
    check_glossaries,
    flag_numbers,
    glossed_variables,
    with_axis_labels,
    without_false_alarms,
)
from algebench_widgets.lesson.curves.survey import Curves, survey_curves, true_derivative
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.framing.logarithmic import above_zero, on_scales
from algebench_widgets.lesson.lesson import Lesson, View
from algebench_widgets.lesson.outcome import outcome_of
from algebench_widgets.lesson.problem.reading import solution_at
from algebench_widgets.lesson.problem.telling import told_of
from algebench_widgets.lesson.problem.views import problem_views
from algebench_widgets.lesson.proposal import Proposal, ProposedView
from algebench_widgets.lesson.request import LessonRequest
from algebench_widgets.lesson.rules import choose_values, propose_views, propose_wording
from algebench_widgets.lesson.trail import Note, summarise
from algebench_widgets.problems import Solution
from algebench_widgets.quiz.source import FunctionQuestions
from algebench_widgets.records import Record


class BuiltLesson(Record, frozen=True):
    """A lesson with all that it was made from. `proposal` is as it stood before the checks."""

    request: LessonRequest
    report: WordedReport
    proposal: Proposal
    lesson: Lesson
    # Of the request's problem, at the report's values.
    solution: Solution | None = None
    # Set if there are several, at the values of `report`.
    curves: Curves | None = None

    @property
    def formula(self) -> Formula:
        return self.report.formula

    @property
    def formulas(self) -> tuple[Formula, ...]:
        return self.curves.formulas if self.curves else (self.formula,)

    @property
    def reports(self) -> tuple[Report, ...]:
        return tuple(each.report for each in self.curves.members) if self.curves else (self.report,)

    def reports_as_asked(self) -> tuple[Report, ...]:
        """A domain that only the context implies shapes the page, and not a program's report."""
        report, physics = self.report, self.request.physics
        if self.curves or physics.domain or physics.units or not self.formula.domain:
            return self.reports
        tree = split_restriction(self.formula.tree)[0]
        whole = replace(self.formula, tree=tree, latex=to_latex(tree), domain=None)
        return (analyze(whole, values=report.values, window=report.window, timeout=report.timeout),)


def build_lesson(request: LessonRequest) -> BuiltLesson:
    """The lesson for a request: by the teacher's proposal if there is one, else by the rules."""
    formula, *others = request.read_curves(true_derivative)
    return _Builder(request, formula, others=others).build(request.proposal)


def adopt_proposal(
    built: BuiltLesson, proposal: Proposal, notes: Sequence[Note] = ()
) -> BuiltLesson:
    """The lesson again, from a proposal that came later. `notes` are its proposer's own."""
    others = built.formulas[1:]
    return _Builder(built.request, built.formula, list(notes), others=others).build(proposal)


@np.errstate(all="ignore")
def retell(built: BuiltLesson, report: Report) -> BuiltLesson:
    """The lesson with the rules' wording brought up to date with a report at other values."""
    lesson, findings = built.lesson, _findings(built.request, report)
    solution = _solution(built.request, report)
    curves = built.curves and survey_curves(built.request, built.formulas, report)
    told = _wording(built.request, findings, solution, curves)
    outcome, message = outcome_of(
        findings, has_views=bool(lesson.views), has_problem=bool(solution), has_others=bool(curves)
    )
    own_story = lesson.story_source == "rules"
    retold = replace(
        lesson,
        title=told.title if lesson.title_source == "rules" else lesson.title,
        story=told.story if own_story else lesson.story,
        values=report.values if own_story else lesson.values,
        features=told.features if lesson.ranking_source == "rules" else lesson.features,
        variables=tuple(
            replace(variable, gloss=told.glossary[variable.name])
            if variable.gloss_source == "rules"
            else variable
            for variable in lesson.variables
        ),
        outcome=outcome,
        outcome_message=message,
    )
    return replace(built, report=report, lesson=retold, solution=solution, curves=curves)


def _solution(request: LessonRequest, report: Report) -> Solution | None:
    return solution_at(request.problem, report.values, request.timeout) if request.problem else None


def _wording(
    request: LessonRequest, findings: Findings, solution: Solution | None, curves: Curves | None
) -> Proposal:
    if curves is None:
        return told_of(solution, findings) if solution else propose_wording(findings)
    from algebench_widgets.lesson.curves.telling import tell_curves

    return tell_curves(curves, [_findings(request, each.report) for each in curves.members])


def questions_on(built: BuiltLesson) -> FunctionQuestions:
    findings = _findings(built.request, built.report)
    return _question_source(findings, built.lesson, built.solution, built.curves)


def _question_source(
    findings: Findings, lesson: Lesson, solution: Solution | None, curves: Curves | None
) -> FunctionQuestions:
    within = (findings.floor, math.inf)
    source = FunctionQuestions(findings.report, *lesson.focus(), within, solution=solution)
    return curves.questions(source) if curves else source


def _findings(request: LessonRequest, report: Report) -> Findings:
    """The report from 0 upwards if its domain lies there. Along a parameter, the context says."""
    domain = report.formula.domain
    if domain and domain.variable == report.variable:
        is_positive = domain.lo is not None and evaluate(domain.lo, report.values) >= 0
        return Findings(report, 0.0 if is_positive else -math.inf)
    is_side_view = domain is not None and request.context.starts_at_zero(report.variable)
    return Findings(report, 0.0 if is_side_view else -math.inf)


@dataclass
class _Builder:
    request: LessonRequest
    formula: Formula
    notes: list[Note] = field(default_factory=list)
    surveyed: dict[object, Findings] = field(default_factory=dict)
    solution: Solution | None = None
    others: Sequence[Formula] = ()

    @np.errstate(all="ignore")
    def build(self, offered: Proposal | None) -> BuiltLesson:
        """Check the offered proposal. The rules stand in for it, or for any part that it lacks."""
        request, formula, notes = self.request, self.formula, self.notes
        offered = offered and self._unless_abstaining(tidied(offered, notes))
        screened = screen_views(offered.views if offered else (), formula, request.values, notes)
        findings = self._survey(formula.variable, self._settle_values(screened))
        self.solution = solution = _solution(request, findings.report)
        curves = survey_curves(request, (formula, *self.others), findings.report)
        rule_views = () if screened else self._rule_views(findings, offered)
        rules = replace(_wording(request, findings, solution, curves), views=rule_views)
        proposal = without_false_alarms(
            replace(offered, views=screened) if offered else rules, findings, notes
        )
        framer = proposal if proposal.views else rules
        views = ViewCheck(findings, self._survey, request.window, framer.source, notes).check(
            framer.views
        )
        if curves:
            views = self._with_curves(views, curves, by_rules=not screened)
        else:
            views = self._on_scales(views, by_rules=framer.source == "rules")
        lesson = self._worded(proposal, rules, findings, views, curves)
        # The rules' story of a problem quotes the problem's own numbers.
        prose = replace(proposal, story="") if solution and not offered else proposal
        surveyed = [*self.surveyed.values(), *(curves.as_findings() if curves else ())]
        source = _question_source(findings, lesson, solution, curves)
        lesson = replace(
            lesson,
            unsupported_numbers=flag_numbers(prose, lesson, surveyed, notes),
            questions=first_round(proposal, source, request, notes),
        )
        lesson = replace(lesson, construction=summarise(notes, len(views)))
        # The request is saved too, and only the tidied form of its proposal is sure to fit JSON.
        request = replace(request, proposal=request.proposal and tidied(request.proposal, []))
        report = WordedReport.of(findings.report)
        return BuiltLesson(request, report, offered or rules, lesson, solution, curves)

    def _unless_abstaining(self, proposal: Proposal) -> Proposal | None:
        if not proposal.abstention:
            return proposal
        message = f"The {proposal.source} abstained, so the rules made this lesson."
        self.notes.append(Note("proposal", "warning", None, f"{message} {proposal.abstention}"))
        return None

    def _settle_values(self, screened: Sequence[ProposedView]) -> dict[str, float]:
        """The caller's values, then the first view's, then chosen ones."""
        proposed = screened[0].values if screened else self.request.values
        known = {name: proposed[name] for name in self.formula.parameters if name in proposed}
        values = dict(known)
        for formula in (alone(self.formula), *self.others) if self.others else (self.formula,):
            values |= choose_values(formula, values)
        values = {name: values[name] for name in self.formula.parameters}
        tracks = self.request.physics.tracks
        values |= {n: track.start_near(values[n]) for n, track in tracks.items() if n not in known}
        if chosen := {name: value for name, value in values.items() if name not in known}:
            listing = ", ".join(f"{name} = {value:g}" for name, value in chosen.items())
            self.notes.append(
                Note("values", "ok", None, f"Chose {listing}, as none was given.", chosen)
            )
        return values

    def _survey(self, variable: str, values: Mapping[str, float]) -> Findings:
        key = (variable, *sorted(values.items()))
        if key not in self.surveyed:
            request, formula = self.request, replace(self.formula, variable=variable)
            if variable != self.formula.variable:
                request = replace(request, window=None)
            pinned = {name: values[name] for name in formula.parameters}
            report = analyze(formula, values=pinned, window=request.window, timeout=request.timeout)
            self.surveyed[key] = _findings(request, report)
        return self.surveyed[key]

    def _rule_views(self, findings: Findings, offered: Proposal | None) -> tuple[ProposedView, ...]:
        """The rules' views. A model's failure must not cost the chart."""
        if self.solution and findings.report.degenerate != "nowhere_real":
            return problem_views(self.solution, findings, self.request.window)
        # With parameters there is a view even so: its sliders are the way to a curve.
        if findings.report.degenerate and not (findings.report.values or self.others):
            return ()
        if offered and offered.views:
            stand_in = offered.source == "model"
            message = f"No proposed view survived{', so the rules framed the curve' * stand_in}."
            self.notes.append(Note("view-symbols", "warning", None, message))
            if not stand_in:
                return ()
        return propose_views(findings, self.request.window)

    def _on_scales(self, views: tuple[View, ...], *, by_rules: bool) -> tuple[View, ...]:
        """The rules' close-ups are for linear axes with no data, so there is then one view."""
        physics, variable = self.request.physics, self.formula.variable
        if not physics.data and physics.xscale == physics.yscale == "linear":
            if not (by_rules and physics.units):
                return views
            return tuple(above_zero(v, self._survey(v.x_var, v.values)) for v in views)
        keep_x = bool(self.request.window) or not by_rules
        return tuple(
            on_scales(view, self._survey(variable, view.values), physics, keep_x=keep_x)
            if view.x_var == variable
            else view
            for view in (views[:1] if by_rules else views)
        )

    def _with_curves(
        self, views: tuple[View, ...], curves: Curves, *, by_rules: bool
    ) -> tuple[View, ...]:
        """The rules' close-ups are of the first curve alone, so there is then one view."""
        from algebench_widgets.lesson.curves.views import reframed, with_peers

        each = [_findings(self.request, member.report) for member in curves.members]
        if by_rules:
            views = tuple(reframed(view, curves, each, self.request) for view in views[:1])
        else:
            views = self._on_scales(views, by_rules=False)
        return tuple(with_peers(view, curves) for view in views)

    def _worded(
        self,
        proposal: Proposal,
        rules: Proposal,
        findings: Findings,
        views: tuple[View, ...],
        curves: Curves | None,
    ) -> Lesson:
        request, formula, source = self.request, self.formula, proposal.source
        glossaries = [(rules.glossary, rules.source), (proposal.glossary, source)]
        glosses = check_glossaries(
            [*glossaries, (request.glossary, "teacher")], formula, self.notes
        )
        is_own = self.solution and source == "rules"
        ranking = () if is_own else check_ranking(proposal.features, findings, views, self.notes)
        # A problem's window is for the problem, whatever features it leaves out.
        unranked = [] if self.solution else self.notes
        teachers = proposal.views[0].values if proposal.views and source == "teacher" else {}
        outcome, message = outcome_of(
            findings,
            has_views=bool(views),
            has_problem=bool(self.solution),
            has_others=bool(curves),
        )
        return Lesson(
            title=request.title or proposal.title or rules.title,
            title_source="teacher" if request.title else source if proposal.title else "rules",
            story=proposal.story or rules.story,
            story_source=source if proposal.story else "rules",
            features=ranking or check_ranking(rules.features, findings, views, unranked),
            ranking_source=source if ranking else "rules",
            views_source=source if proposal.views else "rules",
            source=source,
            outcome=outcome,
            outcome_message=message,
            variable=formula.variable,
            values=findings.report.values,
            variables=glossed_variables(formula, glosses, {**request.values, **teachers}),
            views=tuple(with_axis_labels(view, formula, glosses) for view in views),
            construction=summarise((), len(views)),
        )
