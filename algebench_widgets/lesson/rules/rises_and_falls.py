"""The story of a curve with up to three runs, told from left to right."""

import math
from dataclasses import dataclass

from algebench_widgets.cas import Number, Point
from algebench_widgets.lesson.findings import Findings, PointName
from algebench_widgets.lesson.rules.clauses import hole_clause
from algebench_widgets.lesson.rules.nouns import breaks, point_noun, turn_noun
from algebench_widgets.lesson.rules.runs import Run, bend, runs
from algebench_widgets.wording.lesson.nouns import Noun
from algebench_widgets.wording.lesson.story import Clause, Part, Sentence
from algebench_widgets.wording.lesson.writer import VERY_SHORT, printed_length, short_form
from algebench_widgets.wording.phrase import Phrase

_MOST_RUNS = 3
# In printed symbols: the whole sentence, and the closed forms of its heights together.
_LONGEST = 140
_LONGEST_HEIGHTS = 12
# A starting height below this share of a later one is "almost 0".
_NEGLIGIBLE = 1e-6
_VERBS = {1: Clause.RISES, 0: Clause.STAYS_LEVEL, -1: Clause.FALLS}


def rises_and_falls(findings: Findings) -> Phrase | None:
    """Such as "the curve rises to a peak at x = 1, then dies away towards 0"."""
    found = runs(findings)
    if not 1 <= len(found) <= _MOST_RUNS or len(findings.breaks("removable")) > 2:
        return None
    detailed = _Story(findings, found, detailed=True).sentence()
    if printed_length(findings.write(detailed).text) <= _LONGEST:
        return detailed
    return _Story(findings, found, detailed=False).sentence()


@dataclass(frozen=True)
class _Story:
    findings: Findings
    runs: list[Run]
    detailed: bool

    def sentence(self) -> Phrase:
        told = self._one_way() if len(self.runs) == 1 else self._one_turn() or self._run_by_run()
        stops = {x for run in self.runs for x in (run.lo, run.hi)}
        passed = [p for p in breaks(self.findings, Noun.HOLE) if p.location.approx not in stops]
        if passed:
            return Sentence.WITH_ASIDE(clauses=told, aside=hole_clause(self.findings, passed))
        return Sentence.PLAIN(clauses=told)

    def _one_way(self) -> list[Phrase]:
        (run,), curving = self.runs, bend(self.findings)
        manners = {0: Part.STRAIGHT, run.sign: Part.STEEPER, -run.sign: Part.SLOWER}
        manner = manners[curving]() if curving is not None else None
        start = self._start(run)
        if not run.sign:
            return [Clause.STAYS_LEVEL(start=start, stop=run.end and Part.UNTIL(place=run.end))]
        opening = _VERBS[run.sign](manner=manner, start=start)
        if not (manner or start):
            opening = (Clause.ONLY_RISES if run.sign > 0 else Clause.ONLY_FALLS)()
        if run.hi < math.inf:
            stop = self._stop(run)
            ending = stop and (Clause.CLIMBS if run.sign > 0 else Clause.DROPS)(stop=stop)
        else:
            ending = self._far_right(run) if curving != 0 else None
        return list(filter(None, [opening, *self._along_the_way(run), ending]))

    def _along_the_way(self, run: Run) -> list[Phrase]:
        """The zero and a lone inflection, from left to right; with neither, the intercept."""
        events = {p.location.approx: Clause.CROSSES_ZERO(places=p) for p in self._zeros(run)}
        bends = self.findings.points("inflections")
        if len(bends) == 1 and self.findings.is_complete("inflections", "concavity"):
            events = events if self.detailed else {}
            events[bends[0].location.approx] = self._at_the_bend(bends[0], run)(places=bends[0])
        if not events and run.lo < 0 < run.hi and (height := self._intercept()):
            return [Clause.PASSES(height=height)]
        return [events[place] for place in sorted(events)]

    def _one_turn(self) -> Phrase | None:
        """A lone peak or minimum between two ends that behave alike."""
        left, right = self.findings.end(-1), self.findings.end(1)
        alike = (left.kind, left.value) == (right.kind, right.value)
        if len(self.runs) != 2 or not alike or left.oblique or right.oblique:
            return None
        turn, ending = self._point_at(self.runs[0].hi, "extrema"), self._far_right(self.runs[1])
        if not (turn and ending) or any(map(self._zeros, self.runs)):
            return None
        return Clause.SINGLE_TURN(turn=self._turn(turn), ending=ending)

    def _run_by_run(self) -> Phrase:
        first, *middle, last = map(self._run, self.runs)
        if middle:
            return Clause.THREE_RUNS(first=first, second=middle[0], last=last)
        return Clause.TWO_RUNS(first=first, last=last)

    def _run(self, run: Run) -> Phrase:
        first, end, verb = run is self.runs[0], self.findings.end(1), _VERBS[run.sign]
        zeros = self._zeros(run) if self.detailed and len(self.runs) < _MOST_RUNS else ()
        again = not first and self._zeros(self.runs[0])
        through = Part.BACK_THROUGH_ZERO if again else Part.THROUGH_ZERO
        crossing = through(places=zeros) if zeros else None
        if run.hi < math.inf:
            start = self._start(run) if first else None
            return verb(start=start, crossing=crossing, stop=self._stop(run))
        if end.value and run.sign and (crossing or run.sign > 0 or end.value.approx != 0):
            return verb(crossing=crossing, stop=Part.TOWARDS(level=end.value))
        if not crossing:
            return self._far_right(run) or verb()
        if end.oblique and self.findings.ends_curved(1):
            return Clause.ALL(clauses=[verb(crossing=crossing), self._far_right(run)])
        return verb(crossing=crossing)

    def _start(self, run: Run) -> Phrase | None:
        if run.lo == -math.inf:
            end = self.findings.end(-1)
            if end.value:
                return (
                    Part.FROM_ASYMPTOTE(level=end.value) if run.sign else Part.AT(height=end.value)
                )
            curved = end.oblique and self.findings.ends_curved(-1)
            return Part.FROM_LINE(level=end.oblique) if curved else None
        if point := self._point_at(run.lo, "singularities"):
            if point_noun(point) is Noun.OPEN_END:
                return Part.FROM_OPEN_END(places=point)
            unbounded = point.right and point.right.kind in ("+inf", "-inf")
            return Part.FROM_POLE(places=point) if unbounded else None
        point = self._point_at(run.lo, "end_extrema")
        # At the floor, the sentence has named the place already.
        if point and point.value and run.lo != self.findings.floor:
            return Part.FROM_POINT(height=point.value, places=point)
        if run.lo == 0 and (height := self._intercept()):
            return (Part.FROM if run.sign else Part.AT)(height=height)
        return None

    def _stop(self, run: Run) -> Phrase | None:
        if point := self._point_at(run.hi, "singularities"):
            if point.left and point.left.kind in ("+inf", "-inf"):
                return Part.TO_POLE(places=point)
            if point.kind == "removable" and run.sign and not point.value:
                return Part.TO_BREAK(things=point_noun(point)(count=1), places=point)
        elif point := self._point_at(run.hi, "extrema"):
            return Part.TO_TURN(turn=self._turn(point))
        elif (point := self._point_at(run.hi, "end_extrema")) and point.value:
            return Part.TO_END(height=point.value, places=point)
        return Part.UNTIL(place=run.end) if run.end else None

    def _turn(self, point: Point) -> Phrase:
        # "Minimum" would suggest the lowest point, which a trough need not be.
        noun = turn_noun(point, low=Noun.MINIMUM if len(self.runs) == 2 else Noun.TROUGH)
        # One long closed form is worth reading; several bury the sentence.
        lengths = [printed_length(short_form(height) or "") for height in self._turn_heights()]
        has_room = self.detailed and (len(lengths) < 2 or sum(lengths) <= _LONGEST_HEIGHTS)
        if point.value and has_room:
            return Part.TURN_OF(noun=noun, height=point.value, places=point)
        return Part.TURN(noun=noun, places=point)

    def _far_right(self, run: Run) -> Phrase | None:
        """How the last run ends, as a clause of its own."""
        end = self.findings.end(1)
        if end.value and run.sign == 0:
            return Clause.STAYS_AT(level=end.value)
        if end.value:
            fades = end.value.approx == 0 and run.sign < 0
            return (Clause.DIES_AWAY if fades else Clause.LEVELS_OFF)(level=end.value)
        if end.oblique and self.findings.ends_curved(1):
            return Clause.CLOSES_IN(level=end.oblique)
        return {"+inf": Clause.CLIMBS_FOR_EVER(), "-inf": Clause.DROPS_FOR_EVER()}.get(end.kind)

    def _at_the_bend(self, point: Point, run: Run) -> Clause:
        if point.shape == "vertical_tangent":
            return Clause.UPRIGHT
        spans = self.findings.spans("concavity")
        if point.shape != "smooth" or len(spans) != 2 or self.findings.has_pieces:
            return Clause.CHANGES_BEND
        return Clause.STEEPEST if spans[0].sign == run.sign else Clause.FLATTEST

    def _intercept(self) -> Number | Phrase | None:
        height = self.findings.report.features.y_intercept.value
        if height is None or 0 < printed_length(height.latex or "") <= VERY_SHORT:
            return height
        later = filter(None, [self.findings.end(1).value, *self._turn_heights()])
        tiny = any(abs(height.approx) < _NEGLIGIBLE * abs(level.approx) for level in later)
        return Part.ALMOST_ZERO() if tiny else height

    def _turn_heights(self) -> list[Number]:
        return [turn.value for turn in self.findings.points("extrema") if turn.value]

    def _zeros(self, run: Run) -> tuple[Point, ...]:
        return tuple(
            p for p in self.findings.points("zeros") if run.lo < p.location.approx < run.hi
        )

    def _point_at(self, x: float, name: PointName) -> Point | None:
        return next((p for p in self.findings.points(name) if p.location.approx == x), None)
