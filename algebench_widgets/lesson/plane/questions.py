"""Where a plane curve's quiz gets its questions."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product

from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.cas.plane.report import CurveReport, Window
from algebench_widgets.formula import evaluate
from algebench_widgets.formula.algebra.structure import is_wave, walk
from algebench_widgets.formula.plane import Implicit, SlopeField
from algebench_widgets.lesson.plane import framing
from algebench_widgets.quiz.plane.kinds import KINDS
from algebench_widgets.quiz.plane.subject import PlaneSubject
from algebench_widgets.quiz.proposed import QuestionError
from algebench_widgets.quiz.question import Question
from algebench_widgets.quiz.rounds import generate_questions
from algebench_widgets.quiz.source import OwnQuestion

_ANGLES = ("pi/3", "pi/6", "pi/4", "pi/2", "2pi/3", "3pi/4", "5pi/6", "pi", "4pi/3")
_TIMES = ("1", "2", "-1", "3", "1/2", "-2", "0")


class CurveQuestions:
    def __init__(self, report: CurveReport, window: Window) -> None:
        self.report, self.window = report, window

    @cached_property
    def subject(self) -> PlaneSubject:
        places = tuple(islice(self._places(), 9))
        # The page starts with its point at the first, and so has that answer in print.
        return PlaneSubject(self.report, self.window, (*places[1:], *places[:1]), KINDS)

    def _places(self) -> Iterator[tuple[Number, ...]]:
        """Points, or times, at which the arithmetic can be done by hand."""
        curve = self.report.curve
        if isinstance(curve, Implicit):
            points = dict.fromkeys(framing.round_points(self.report, self.window))
            for point in sorted(points, key=lambda point: not (point.real and point.imag)):
                yield Number.exactly(point.real), Number.exactly(point.imag)
        elif isinstance(curve, SlopeField):
            for y, x in product((2, -1, 3), (1, 0, 2)):
                yield Number.exactly(x), Number.exactly(y)
        else:
            lo, hi = framing.range_of(self.report)
            has_waves = any(
                is_wave(p, curve.variable) for tree in curve.position for p in walk(tree)
            )
            for tree in map(parsed, _ANGLES if has_waves else _TIMES):
                if lo <= (time := float(evaluate(tree, {}))) <= hi:
                    yield (Number.of(tree, time),)

    def generate(
        self,
        asked: Sequence[Question],
        count: int,
        seed: int,
        in_sight: bool,
        kinds: Sequence[str] = (),
    ) -> tuple[Question, ...]:
        subject = self.subject
        return generate_questions(subject, asked=asked, seed=seed, count=count, in_sight=in_sight)

    def check(self, own: OwnQuestion) -> Question:
        raise QuestionError("A plane curve takes no questions of a teacher's own.")
