"""The story of a curve drawn in one stroke, told from left to right."""

import math

from algebench_widgets.cas import End, Point
from algebench_widgets.lesson.findings import Findings, PointName
from algebench_widgets.lesson.rules.clauses import hole_clause, turn_noun
from algebench_widgets.lesson.rules.shapes import Leg, bend, legs
from algebench_widgets.lesson.rules.words import Words, printed_length

_MOST_LEGS = 3
_LONGEST = 135


def tell_journey(findings: Findings) -> str | None:
    """Such as "the curve rises to a peak at x = 1, then dies away towards 0"."""
    route = legs(findings)
    if not 1 <= len(route) <= _MOST_LEGS or len(findings.breaks("removable")) > 2:
        return None
    detailed = _Journey(findings, route, detailed=True).told()
    if printed_length(detailed) <= _LONGEST:
        return detailed
    return _Journey(findings, route, detailed=False).told()


class _Journey:
    def __init__(self, findings: Findings, route: list[Leg], *, detailed: bool) -> None:
        self.findings, self.route, self.detailed = findings, route, detailed
        self.words = Words(findings)

    def told(self) -> str:
        *earlier, last = (self._leg(leg) for leg in self.route)
        sentence = ", ".join([*earlier, f"then {last}"]) if earlier else last + self._on_the_way()
        stops = {x for leg in self.route for x in (leg.lo, leg.hi)}
        passed = [p for p in self.findings.breaks("removable") if p.location.approx not in stops]
        if passed:
            sentence += f"; it {hole_clause(self.words, passed)}"
        return f"the curve {sentence}"

    def _leg(self, leg: Leg) -> str:
        verb = "rises" if leg.sign > 0 else "falls"
        start = self._start(leg) if leg is self.route[0] else ""
        crossing = self._crossing(leg) if len(self.route) > 1 else ""
        if leg.hi == math.inf:
            end = self.findings.end(1)
            if end.value and end.value.approx == 0 and leg.sign < 0 and not start:
                return "dies away towards $0$"
            finish = _far_right(self.words, end, leg)
            if crossing and end.kind != "finite" and not end.oblique:
                finish = "and on without bound" if finish else ""
        else:
            finish = self._stop(leg)
        if len(self.route) == 1 and bend(self.findings) == 0:
            verb, finish = f"{verb} in a straight line", finish * math.isfinite(leg.hi)
        return " ".join(filter(None, [verb, start, crossing, finish]))

    def _start(self, leg: Leg) -> str:
        words, findings = self.words, self.findings
        if leg.lo == -math.inf:
            end = findings.end(-1)
            if end.value:
                return f"from its asymptote {words.equation(words.y, end.value)}"
            return (
                f"from near the line {words.line(end.oblique)}"
                if end.oblique and bend(findings) != 0
                else ""
            )
        if point := self._point_at(leg.lo, "singularities"):
            noun = {"infinite": "its vertical asymptote", "removable": "a hole"}.get(point.kind)
            return f"from {noun} at {words.at(point)}" if noun else ""
        if (point := self._point_at(leg.lo, "end_extrema")) and point.value:
            return f"from {words.amount(point.value)} at {words.at(point)}"
        intercept = findings.report.features.y_intercept.value
        return f"from {words.amount(intercept)}" if leg.lo == 0 and intercept else ""

    def _stop(self, leg: Leg) -> str:
        words = self.words
        if point := self._point_at(leg.hi, "singularities"):
            if point.kind == "infinite":
                return f"without bound as it nears {words.at(point)}"
            return f"to a {'hole' if point.kind == 'removable' else 'break'} at {words.at(point)}"
        if point := self._point_at(leg.hi, "extrema"):
            height = f" of {words.amount(point.value)}" if point.value and self.detailed else ""
            return f"to a {turn_noun(point)}{height} at {words.at(point)}"
        if (point := self._point_at(leg.hi, "end_extrema")) and point.value:
            return f"to end at {words.amount(point.value)} when {words.at(point)}"
        return ""

    def _crossing(self, leg: Leg) -> str:
        zeros = [p for p in self.findings.points("zeros") if leg.lo < p.location.approx < leg.hi]
        wanted = self.detailed and len(self.route) < _MOST_LEGS
        return f"through zero at {self.words.at(*zeros)}" if zeros and wanted else ""

    def _on_the_way(self) -> str:
        """What else there is to say of a curve that never turns."""
        findings, (leg,) = self.findings, self.route
        inflections = findings.points("inflections")
        zeros = [p for p in findings.points("zeros") if leg.lo < p.location.approx < leg.hi]
        remarks = []
        if len(inflections) == 1 and findings.is_complete("inflections", "concavity"):
            remarks.append(
                f"{self._at_the_bend(inflections[0], leg)} {self.words.at(*inflections)}"
            )
            zeros = [p for p in zeros if p.location.approx != inflections[0].location.approx]
        elif curving := bend(findings):
            remarks.append("ever more steeply" if curving == leg.sign else "ever more slowly")
        if zeros and (self.detailed or not remarks):
            remarks.append(f"crossing zero at {self.words.at(*zeros)}")
        return "".join(f", {remark}" for remark in remarks)

    def _at_the_bend(self, point: Point, leg: Leg) -> str:
        if point.shape == "vertical_tangent":
            return "standing upright for an instant at"
        spans = [
            s
            for s in self.findings.report.features.concavity.spans
            if s.interval.hi is None or s.interval.hi > leg.lo
        ]
        if point.shape != "smooth" or len(spans) != 2:
            return "changing its bend at"
        return "most steeply at" if spans[0].sign == leg.sign else "most gently at"

    def _point_at(self, x: float, name: PointName) -> Point | None:
        near = (
            p
            for p in self.findings.points(name)
            if math.isclose(p.location.approx, x, rel_tol=1e-12)
        )
        return next(near, None)


def _far_right(words: Words, end: End, leg: Leg) -> str:
    if end.value:
        return f"towards {words.amount(end.value)}"
    if end.oblique:
        return f"along the line {words.line(end.oblique)}"
    return "without bound" if end.kind == ("+inf" if leg.sign > 0 else "-inf") else ""
