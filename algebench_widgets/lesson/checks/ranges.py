"""Range repair: a view must not be flat, and must not crush or miss the features."""

from collections.abc import Sequence
from dataclasses import dataclass

from algebench_widgets.lesson.checks.flatness import FLAT, SAMPLES, variation, widened
from algebench_widgets.lesson.findings import POINT_FEATURES, Findings
from algebench_widgets.lesson.framing import frame_x, frame_y, natural_scale
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.trail import Level, Note

# Shares of the width between the first landmark and the last.
_CRUSHED_SHARE = 0.05
_WELL_SPREAD = 0.2
# Times as wide as the rules' own range.
_TOO_WIDE = 25
# The share of the samples that must be on the chart, and of its height that they must span.
_LEAST_ON_CHART = 0.1
_LEAST_HEIGHT = 0.03


@dataclass(frozen=True)
class RangeCheck:
    """The check of one view. `findings` are taken along its own variable, at its own values."""

    view: str
    findings: Findings
    notes: list[Note]

    def repair_x(self, window: Range, *, fixed: bool, others: Sequence[Range]) -> Range:
        """The range to draw. A `fixed` one is the user's; `others` belong to sister views."""
        if self._is_level():
            self._note(
                "ok", "The formula does not vary at these values, so any range will do.", window
            )
            return window
        before = len(self.notes)
        repaired = self._unflattened(window, fixed)
        fault = self._misframing(repaired)
        if fault and any(self._frames_well(other) for other in others):
            self._note("ok", f"{fault}, but another view frames them.", repaired)
        elif fault and fixed:
            self._note("warning", f"{fault}. The window is yours, so it is left alone.", window)
        elif fault and (better := frame_x(self.findings)) != repaired:
            self._note(
                "changed", f"{fault}, so the view was framed again.", repaired, new_range=better
            )
            repaired = better
        if self.findings.failed:
            message = "Could not check that the features are in view: the analysis found none."
            self._note("warning", message, repaired, checked=False)
        elif len(self.notes) == before:
            self._note("ok", "The curve moves visibly, and no framing fault was found.", window)
        return repaired

    def repair_y(self, x_range: Range, y_range: Range | None) -> Range:
        samples = self.findings.curve.finite_over(*x_range, SAMPLES)
        if y_range is None:
            return frame_y(self.findings, x_range, given=True)
        inside = samples[(y_range[0] <= samples) & (samples <= y_range[1])]
        off_chart = inside.size < _LEAST_ON_CHART * samples.size
        flattened = inside.size == samples.size > 0 and (
            inside.max() - inside.min() < _LEAST_HEIGHT * (y_range[1] - y_range[0])
        )
        flattened = flattened and not self.findings.report.degenerate  # a constant is flat anyway
        if not (off_chart or flattened) or (better := frame_y(self.findings, x_range)) == y_range:
            return y_range
        fault = "missed" if off_chart else "flattened"
        message = f"The vertical range {fault} the curve, so it was fitted again."
        self._note("changed", message, x_range, y_range=y_range, new_y_range=better)
        return better

    def _unflattened(self, window: Range, fixed: bool) -> Range:
        curve = self.findings.curve
        moved = variation(curve, window)
        if moved is None:
            better = window if fixed else frame_x(self.findings)
            if better != window and variation(curve, better) is not None:
                message = "The formula has no value in this range, so the view was framed again."
                self._note("changed", message, window, new_range=better)
                return better
            message = "Could not check the range: the formula has no finite value where sampled."
            self._note("warning", message, window, checked=False)
            return window
        # A small bump on a high plateau varies little, yet is exactly what its view is for.
        if moved >= FLAT or self._spread(window) >= _WELL_SPREAD:
            return window
        flat = f"The curve varies by only {100 * moved:.2g}% of its size here"
        if fixed:
            self._note(
                "warning",
                f"{flat}. The window is yours, so it is left alone.",
                window,
                variation=moved,
            )
            return window
        wider = widened(curve, window, has_pole=bool(self.findings.breaks("infinite")))
        if wider is None:
            if not self._misframing(window):
                self._note(
                    "warning", f"{flat}, and no wider range shows more.", window, variation=moved
                )
            return window
        new_range, doublings = wider
        if doublings == 0:
            self._note(
                "ok", f"{flat}, but that is nearly all that it ever does.", window, variation=moved
            )
        else:
            message = f"{flat}, so the range was widened {2**doublings:,}-fold."
            self._note(
                "changed",
                message,
                window,
                variation=moved,
                new_range=new_range,
                doublings=doublings,
            )
        return new_range

    def _misframing(self, window: Range) -> str | None:
        findings = self.findings
        shown = self._shown(window)
        few = findings.is_complete(*POINT_FEATURES)
        if few and findings.landmarks and not shown:
            return "The features are all off the chart"
        if few and len(shown) > 1:
            crushed = self._spread(window) < _CRUSHED_SHARE
        else:
            # With one landmark or endless ones, only the formula's own scale can say.
            ideal = frame_x(findings)
            far_wider = window[1] - window[0] > _TOO_WIDE * (ideal[1] - ideal[0])
            crushed = far_wider and bool(
                findings.period or natural_scale(findings, next(iter(shown), 0.0))
            )
        return "The features are crushed into a sliver of the range" if crushed else None

    def _is_level(self) -> bool:
        findings = self.findings
        steady = findings.is_complete("monotonicity") and not findings.breaks("jump")
        level = steady and not any(span.sign for span in findings.spans("monotonicity"))
        return bool(findings.report.degenerate) or (level and len(findings.landmarks) < 2)

    def _frames_well(self, window: Range) -> bool:
        return not self._misframing(window)

    def _shown(self, window: Range) -> list[float]:
        return [x for x in self.findings.landmarks if window[0] <= x <= window[1]]

    def _spread(self, window: Range) -> float:
        shown = self._shown(window)
        return (shown[-1] - shown[0]) / (window[1] - window[0]) if shown else 0.0

    def _note(self, level: Level, message: str, x_range: Range, **numbers: object) -> None:
        detail = {
            name: list(n) if isinstance(n, tuple) else n
            for name, n in {"x_range": x_range, **numbers}.items()
        }
        self.notes.append(Note("view-ranges", level, self.view, message, detail))
