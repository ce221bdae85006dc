"""From proposed views to tabs: known symbols, settled values, sound ranges, no copies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.formula import Drawable, Formula, Node, derivative, drawable
from algebench_widgets.lesson.checks.names import symbol_name
from algebench_widgets.lesson.checks.overlays import check_annotations, check_companions
from algebench_widgets.lesson.checks.ranges import RangeCheck
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.framing import frame_x
from algebench_widgets.lesson.lesson import View
from algebench_widgets.lesson.proposal import MAX_VIEWS, ProposedView, Range, Source
from algebench_widgets.lesson.trail import Note

# The findings along a variable, at values for all the other symbols.
Survey = Callable[[str, Mapping[str, float]], Findings]


def screen_views(
    proposed: Sequence[ProposedView],
    formula: Formula,
    given: Mapping[str, float],
    notes: list[Note],
) -> tuple[ProposedView, ...]:
    """The views whose symbols all exist, with their names spelt as in the formula."""
    known = {formula.variable, *formula.variables}
    kept: list[ProposedView] = []
    for number, view in enumerate(proposed, 1):
        x_var = symbol_name(view.x_var or formula.variable, known)
        values = {symbol_name(name, known): value for name, value in view.values.items()}
        if unknown := sorted({x_var, *values} - known):
            message = (
                f"Proposed view {number} gets no tab: the formula has no {', '.join(unknown)}."
            )
            notes.append(Note("view-symbols", "dropped", None, message, {"unknown": unknown}))
        elif len(kept) == MAX_VIEWS:
            message = f"Proposed view {number} gets no tab: a lesson has room for {MAX_VIEWS}."
            notes.append(Note("view-symbols", "dropped", None, message))
        else:
            values.pop(x_var, None)
            if overruled := {n: v for n, v in values.items() if given.get(n, v) != v}:
                message = (
                    f"Your values win over proposed view {number}'s for {', '.join(overruled)}."
                )
                notes.append(Note("values", "changed", None, message, overruled))
            kept.append(replace(view, x_var=x_var, values={**values, **given}))
    return tuple(kept)


@dataclass(frozen=True)
class ViewCheck:
    """`main` is the lesson's own report, and `window` the caller's."""

    main: Findings
    survey: Survey
    window: Range | None
    source: Source
    notes: list[Note]

    def check(self, screened: Sequence[ProposedView]) -> tuple[View, ...]:
        settled = [self._settled(view) for view in screened]
        views: list[View] = []
        for proposed in settled:
            sisters = [
                other.x_range
                for other in settled
                if other is not proposed and other.x_range and _same_curve(other, proposed)
            ]
            notes: list[Note] = []
            view = self._checked(proposed, len(views) + 1, sisters, notes)
            if original := next((other for other in views if _is_copy(view, other)), None):
                message = f"Dropped the view {view.label!r}: it adds nothing to {original.id}."
                self.notes.append(
                    Note("view-ranges", "dropped", None, message, {"x_range": list(view.x_range)})
                )
            else:
                self.notes.extend(notes)
                views.append(view)
        return tuple(views)

    def _settled(self, view: ProposedView) -> ProposedView:
        """The view with a value for every symbol but its own."""
        report = self.main.report
        values = {**report.values, **view.values}
        if view.x_var != report.variable:
            values.pop(view.x_var or "", None)
            values.setdefault(report.variable, self._typical_input())
        return replace(view, values=values)

    def _typical_input(self) -> float:
        lo, hi = self.window or frame_x(self.main)
        inputs = [float(f"{lo + share * (hi - lo):.2g}") for share in (0.6, 0.75, 0.4, 0.9, 0.2)]
        return next((x for x in inputs if x and 0 < abs(self.main.curve.at(x)) < 1e300), inputs[0])

    def _checked(
        self, view: ProposedView, number: int, sisters: list[Range], notes: list[Note]
    ) -> View:
        x_var = view.x_var or self.main.report.variable
        view_id = f"v{number}-{x_var}"
        findings = self.survey(x_var, view.values)
        window = self.window if x_var == self.main.report.variable else None
        if window and view.x_range not in (None, window):
            message = "Your window wins over the proposed range."
            notes.append(
                Note(
                    "view-ranges",
                    "changed",
                    view_id,
                    message,
                    {"x_range": list(view.x_range or ())},
                )
            )
        ranges = RangeCheck(view_id, findings, notes)
        asked = window or view.x_range or frame_x(findings)
        x_range = ranges.repair_x(asked, fixed=bool(window), others=[] if window else sisters)
        curve = findings.curve
        first, second = derivatives_of(curve.tree, x_var)
        return View(
            id=view_id,
            label=view.label or f"View {number}",
            rationale=view.rationale,
            x_var=x_var,
            x_range=x_range,
            y_range=ranges.repair_y(
                x_range, view.y_range if view.x_range in (None, x_range) else None
            ),
            values=view.values,
            x_label="",
            y_label="",
            curve=drawable(curve.tree, x_var),
            first_derivative=first,
            second_derivative=second,
            companions=check_companions(view.companions, findings, self.source, view_id, notes),
            annotations=check_annotations(view.annotations, findings, self.source, view_id, notes),
        )


def derivatives_of(tree: Node, variable: str) -> tuple[Drawable | None, Drawable | None]:
    """f′ and f″, leaving out any that is too large to write down."""
    found: list[Drawable | None] = [None, None]
    try:
        for order in range(2):
            tree = derivative(tree, variable)
            found[order] = drawable(tree, variable)
    except InputError:
        pass
    return found[0], found[1]


def _same_curve(a: View | ProposedView, b: View | ProposedView) -> bool:
    return a.x_var == b.x_var and a.values == b.values


def _is_copy(view: View, other: View) -> bool:
    def overlaps(a: Range, b: Range) -> bool:
        return min(a[1], b[1]) - max(a[0], b[0]) >= (max(a[1], b[1]) - min(a[0], b[0])) / 2

    seen = [*other.companions, *other.annotations]
    adds_nothing = all(overlay in seen for overlay in (*view.companions, *view.annotations))
    alike = overlaps(view.x_range, other.x_range) and overlaps(view.y_range, other.y_range)
    return _same_curve(view, other) and alike and adds_nothing
