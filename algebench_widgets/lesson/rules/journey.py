"""The story of a curve drawn in one stroke, told from left to right."""

import math
from dataclasses import dataclass

from algebench_widgets.cas import Point
from algebench_widgets.lesson.findings import Findings, PointName
from algebench_widgets.lesson.rules.clauses import hole_clause, hole_noun, is_sharp
from algebench_widgets.lesson.rules.shapes import Leg, bend, legs
from algebench_widgets.lesson.rules.words import Words, listed, printed_length

_MOST_LEGS = 3
_LONGEST = 140
_LONGEST_HEIGHTS = 12
_VERBS = {1: "rises", 0: "stays level", -1: "falls"}


def tell_journey(findings: Findings) -> str | None:
    """Such as "the curve rises to a peak at x = 1, then dies away towards 0"."""
    route = legs(findings)
    if not 1 <= len(route) <= _MOST_LEGS or len(findings.breaks("removable")) > 2:
        return None
    detailed = _Journey(Words(findings), route, detailed=True).told()
    if printed_length(detailed) <= _LONGEST:
        return detailed
    return _Journey(Words(findings), route, detailed=False).told()


@dataclass(frozen=True)
class _Journey:
    words: Words
    route: list[Leg]
    detailed: bool

    @property
    def findings(self) -> Findings:
        return self.words.findings

    def told(self) -> str:
        sentence = (
            self._one_way() if len(self.route) == 1 else self._one_turn() or self._leg_by_leg()
        )
        stops = {x for leg in self.route for x in (leg.lo, leg.hi)}
        passed = [p for p in self.findings.breaks("removable") if p.location.approx not in stops]
        aside = f"; it {hole_clause(self.words, passed)}" if passed else ""
        return f"the curve {sentence}{aside}"

    def _one_way(self) -> str:
        (leg,), curving = self.route, bend(self.findings)
        manners = {
            0: "in a straight line",
            leg.sign: "ever more steeply",
            -leg.sign: "ever more slowly",
        }
        manner = manners[curving] if curving is not None and leg.sign else ""
        events = [
            (p.location.approx, f"crosses zero at {self.words.at(p)}") for p in self._zeros(leg)
        ]
        inflections = self.findings.points("inflections")
        if len(inflections) == 1 and self.findings.is_complete("inflections", "concavity"):
            place = inflections[0].location.approx
            events = [event for event in events if event[0] != place and self.detailed]
            events.append(
                (place, f"{self._at_the_bend(inflections[0], leg)} {self.words.at(*inflections)}")
            )
        intercept = self.findings.report.features.y_intercept.value
        if not events and intercept and leg.lo < 0 < leg.hi:
            events.append((0.0, f"passes {self.words.amount(intercept)} at ${self.words.x} = 0$"))
        how = " ".join(filter(None, [manner, self._start(leg)]))
        opening = f"{_VERBS[leg.sign]} {how}" if how else f"only ever {_VERBS[leg.sign]}"
        if leg.hi < math.inf:
            ending = (
                self._stop(leg) and f"{'climbs' if leg.sign > 0 else 'drops'} {self._stop(leg)}"
            )
        else:
            ending = self._far_right(leg) if curving != 0 else ""
        return listed(filter(None, [opening, *(event for _, event in sorted(events)), ending]))

    def _one_turn(self) -> str | None:
        """A lone peak or minimum between two ends that behave alike."""
        left, right = self.findings.end(-1), self.findings.end(1)
        alike = (left.kind, left.value) == (right.kind, right.value) and not (
            left.oblique or right.oblique
        )
        turn = self._point_at(self.route[0].hi, "extrema")
        if len(self.route) != 2 or not (
            alike and turn and (ending := self._far_right(self.route[1]))
        ):
            return None
        if any(map(self._zeros, self.route)):
            return None
        return f"has a single {self._turn(turn)} and {ending} on both sides"

    def _leg_by_leg(self) -> str:
        *earlier, last = map(self._leg, self.route)
        return ", ".join([*earlier, f"then {last}"])

    def _leg(self, leg: Leg) -> str:
        first, end = leg is self.route[0], self.findings.end(1)
        zeros = self._zeros(leg) if self.detailed and len(self.route) < _MOST_LEGS else []
        again = "back " * bool(not first and self._zeros(self.route[0]))
        crossing = f"{again}through zero at {self.words.at(*zeros)}" if zeros else ""
        verb, start = _VERBS[leg.sign], self._start(leg) if first else ""
        if leg.hi < math.inf:
            return " ".join(filter(None, [verb, start, crossing, self._stop(leg)]))
        if end.value and leg.sign and (crossing or leg.sign > 0 or end.value.approx != 0):
            return " ".join(
                filter(None, [verb, crossing, f"towards {self.words.amount(end.value)}"])
            )
        if not crossing:
            return self._far_right(leg) or verb
        if end.oblique and self.findings.ends_curved(1):
            return f"{verb} {crossing} and {self._far_right(leg)}"
        return f"{verb} {crossing}"

    def _start(self, leg: Leg) -> str:
        words, findings = self.words, self.findings
        if leg.lo == -math.inf:
            end = findings.end(-1)
            if end.value and leg.sign == 0:
                return f"at {words.amount(end.value)}"
            if end.value:
                return f"from its asymptote {words.equation(words.y, end.value)}"
            curved = end.oblique and findings.ends_curved(-1)
            return f"from near the line {words.line(end.oblique)}" if end.oblique and curved else ""
        if point := self._point_at(leg.lo, "singularities"):
            if point.kind == "removable":
                return f"from an open end at {words.at(point)}"
            return f"from its vertical asymptote at {words.at(point)}" * point.vertical_asymptote
        if (point := self._point_at(leg.lo, "end_extrema")) and point.value:
            return f"from {words.amount(point.value)} at {words.at(point)}"
        intercept = findings.report.features.y_intercept.value
        if leg.lo == 0 and intercept:
            return f"{'from' if leg.sign else 'at'} {words.amount(intercept)}"
        return ""

    def _stop(self, leg: Leg) -> str:
        words = self.words
        if point := self._point_at(leg.hi, "singularities"):
            if point.left and point.left.kind in ("+inf", "-inf"):
                return f"without bound as it nears {words.at(point)}"
            if point.kind == "removable" and leg.sign:
                noun = hole_noun(self.findings, point)
                return f"to {'an' if noun[0] == 'o' else 'a'} {noun} at {words.at(point)}"
        elif point := self._point_at(leg.hi, "extrema"):
            return f"to a {self._turn(point)}"
        elif (point := self._point_at(leg.hi, "end_extrema")) and point.value:
            return f"to {words.amount(point.value)} at {words.at(point)}, where it ends"
        return f"until {words.equation(words.x, leg.end)}" if leg.end else ""

    def _turn(self, point: Point) -> str:
        # "Minimum" would suggest the lowest point, which a trough need not be.
        low = "minimum" if len(self.route) == 2 else "trough"
        noun = "sharp " * is_sharp(point) + ("peak" if point.kind == "maximum" else low)
        height = (
            f" of {self.words.amount(point.value)}"
            if point.value and self._has_room_for_heights()
            else ""
        )
        return f"{noun}{height} at {self.words.at(point)}"

    def _has_room_for_heights(self) -> bool:
        """One long closed form is worth reading; several bury the sentence."""
        values = [turn.value for turn in self.findings.points("extrema") if turn.value]
        lengths = [printed_length(self.words.closed_form(value) or "") for value in values]
        return self.detailed and (len(lengths) < 2 or sum(lengths) <= _LONGEST_HEIGHTS)

    def _far_right(self, leg: Leg) -> str:
        """How the last leg ends, as a clause of its own; "" if that is unknown."""
        end, words = self.findings.end(1), self.words
        if end.value and leg.sign == 0:
            return f"stays at {words.amount(end.value)}"
        if end.value:
            fades = end.value.approx == 0 and leg.sign < 0
            return f"{'dies away' if fades else 'levels off'} towards {words.amount(end.value)}"
        if end.oblique and self.findings.ends_curved(1):
            return f"closes in on the line {words.line(end.oblique)}"
        return {"+inf": "climbs without bound", "-inf": "drops without bound"}.get(end.kind, "")

    def _at_the_bend(self, point: Point, leg: Leg) -> str:
        if point.shape == "vertical_tangent":
            return "stands upright for an instant at"
        spans = self.findings.spans("concavity")
        if point.shape != "smooth" or len(spans) != 2 or self.findings.has_pieces:
            return "changes its bend at"
        return "is steepest at" if spans[0].sign == leg.sign else "is flattest at"

    def _zeros(self, leg: Leg) -> list[Point]:
        return [p for p in self.findings.points("zeros") if leg.lo < p.location.approx < leg.hi]

    def _point_at(self, x: float, name: PointName) -> Point | None:
        return next((p for p in self.findings.points(name) if p.location.approx == x), None)
