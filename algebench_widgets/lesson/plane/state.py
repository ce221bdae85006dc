"""A plane curve's lesson as it stands. Each step returns the next state."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import msgspec

from algebench_widgets.analysis import check_timeout, check_window
from algebench_widgets.cas import Number, Unknown, warm_up
from algebench_widgets.cas.plane.report import CurveReport, Spot, Window
from algebench_widgets.cas.queries.curve import report_on_curve
from algebench_widgets.errors import InputError
from algebench_widgets.figure.figure import Figure
from algebench_widgets.formula import Formula, check_values, evaluate, keys_of, parse_expression
from algebench_widgets.formula.plane import Curve, Implicit, SlopeField, read_curve
from algebench_widgets.formula.plane.reading import curve_text
from algebench_widgets.lesson.arrangement import Arrangement
from algebench_widgets.lesson.plane import drawing, framing
from algebench_widgets.lesson.plane.card import PointCard, card_at, spot_at
from algebench_widgets.lesson.plane.drawing import RATE, STARTS, STEP, STEPS, X, Y, start_names
from algebench_widgets.lesson.plane.questions import CurveQuestions
from algebench_widgets.quiz import QuizState
from algebench_widgets.records import Record
from algebench_widgets.wording.plane.story import title_of
from algebench_widgets.wording.unknowns import why_unknown

MOST_STEPS, LATEST = 200, 10**9


class CurveRequest(Record, frozen=True):
    """The arguments that shape the lesson. `values` has those that the teacher gave."""

    source: str
    values: dict[str, float] = msgspec.field(default_factory=dict)
    window: Window | None = None
    title: str | None = None
    timeout: float | None = None

    @classmethod
    def of(cls, source: object, values: Any, window: Any, title: object, timeout: object) -> Self:
        """From raw arguments. Raises InputError for one that cannot be used."""
        warm_up()
        if not isinstance(title, str | None):
            raise InputError(f"title must be text, not {type(title).__name__}.")
        given = _checked(read_curve(source, keys_of(values)), values)
        return cls(curve_text(source), given, _window(window), title, check_timeout(timeout))


@dataclass(frozen=True)
class CurveState:
    request: CurveRequest
    window: Window
    # The latest analysis, which may lag behind the sliders.
    report: CurveReport
    values: dict[str, float]
    # Where the point and the solutions are: see drawing.py. `first` has where everything began.
    marks: dict[str, float]
    first: dict[str, float]
    quiz: QuizState = field(default_factory=QuizState)
    arranged: Arrangement = field(default_factory=Arrangement)
    card: PointCard | None = None
    edition: int = 1
    earlier: "CurveState | None" = None

    @classmethod
    def of(cls, request: CurveRequest, quiz: QuizState) -> Self:
        curve = read_curve(request.source, request.values)
        values = _starting_values(curve) | _checked(curve, request.values)
        ends = [float(evaluate(end, values)) for end in getattr(curve, "over", None) or ()]
        if ends and not ends[0] < ends[1]:
            raise InputError(why_unknown(Unknown("empty_range")))
        if any(abs(end) > LATEST for end in ends):
            raise InputError(f"The ends of the range must lie within ±{LATEST:,}.")
        report = report_on_curve(curve, values, request.window or framing.USUAL, request.timeout)
        window = request.window or framing.window_for(report)
        features = filter(None, msgspec.structs.astuple(report.features))
        is_searched = isinstance(curve, Implicit | SlopeField) and not report.timed_out
        if is_searched and any(each.status != "resolved" for each in features):
            report = report_on_curve(curve, values, window, request.timeout)
        marks = _first_marks(report, window)
        state = cls(request, window, report, values, marks, values | marks, quiz)
        return state if quiz.questions else state.with_quiz(quiz.reopened(state.question_source))

    @property
    def curve(self) -> Curve:
        return self.report.curve

    @property
    def title(self) -> str:
        return self.request.title or title_of(self.report)

    @property
    def named(self) -> dict[str, float]:
        return self.values | self.marks

    @cached_property
    def question_source(self) -> CurveQuestions:
        return CurveQuestions(self.report, self.window)

    @property
    def figure(self) -> Figure:
        """As it stands on the page."""
        arranged, figure = self.arranged, drawing.figure_of(self.report, self.shown_window)
        at_first = [each.switch.id for each in figure.layers if each.switch and each.switch.on]
        return msgspec.structs.replace(figure.switched(arranged.shown(at_first)), values=self.named)

    @property
    def shown_window(self) -> Window:
        return self.arranged.x_range or self.window[0], self.arranged.y_range or self.window[1]

    @property
    def at(self) -> tuple[float, float] | float | None:
        if isinstance(self.curve, Implicit):
            return (self.marks[X], self.marks[Y]) if X in self.marks else None
        return self.marks.get(self.curve.variables[0])

    @property
    def starts(self) -> list[tuple[float, float]]:
        names = map(start_names, range(int(self.marks.get(STARTS, 0))))
        return [(self.marks[x], self.marks[y]) for x, y in names]

    def setting(self, switch: str, mark: str) -> float | None:
        """A mark that counts only while its switch is on."""
        return self.marks.get(mark) if self.arranged.switches.get(switch) else None

    def caught_up(self) -> Self:
        """With the analysis at the sliders' values, and the point back on the curve."""
        if self.report.values == self.values:
            return self
        report = report_on_curve(self.curve, self.values, self.window, self.request.timeout)
        state = replace(self, report=report)
        if isinstance(self.curve, Implicit) and not state._is_on_curve():
            near = complex(self.marks.get(X, 0), self.marks.get(Y, 0))
            if (point := framing.nearest_point(report, self.shown_window, near)) is not None:
                return state._marked({X: point.real, Y: point.imag})
        return state

    def _is_on_curve(self) -> bool:
        if not isinstance(at := self.at, tuple):
            return False
        place = dict(zip(self.curve.axes, at, strict=True))
        return bool(abs(evaluate(self.curve.trees[0], self.values | place)) < 1e-9)

    def refreshed(self) -> Self:
        """Caught up, and with the card on the point."""
        state = self.caught_up()
        if isinstance(self.curve, SlopeField) or (state.card and state.card.assumed == state.named):
            return state
        return replace(state, card=card_at(state.report, state.marks, self.request.timeout))

    def edited(self, source: object) -> "CurveState":
        """Another curve, with the sliders that the two share."""
        old = self.request
        names = read_curve(source, old.values).parameters
        kept = {name: value for name, value in self.values.items() if name in names}
        request = CurveRequest.of(source, kept, None, None, old.timeout)
        state = CurveState.of(request, QuizState().with_settings_of(self.quiz)).refreshed()
        return replace(state, edition=self.edition + 1, earlier=self)

    def undone(self) -> "CurveState":
        if self.earlier is None:
            raise InputError("There is no edit to undo.")
        return replace(self.earlier, edition=self.edition + 1)

    def with_quiz(self, quiz: QuizState) -> Self:
        return replace(self, quiz=quiz)

    def with_mode(self, mode: object) -> Self:
        return self.with_quiz(self.quiz.with_mode(mode, self.question_source))

    def with_values(self, values: Any) -> Self:
        return replace(self, values=self.values | _checked(self.curve, values))

    def with_named(self, named: Mapping[str, float]) -> Self:
        """From the page or a file. What this curve has no use for is dropped."""
        known = {*self.first, *((X, Y) if isinstance(self.curve, Implicit) else ())}
        given = {n: place_of(n, v).approx for n, v in named.items() if n in known}
        counts = {STARTS: drawing.MOST_STARTS, STEPS: MOST_STEPS}
        given |= {n: min(max(round(given[n]), 0), most) for n, most in counts.items() if n in given}
        state = self.with_values({name: given.pop(name) for name in self.values if name in given})
        return state._marked(given)

    def _marked(self, marks: Mapping[str, float]) -> Self:
        return replace(self, marks=self.marks | dict(marks))

    def with_point(self, at: Any) -> Self:
        if isinstance(self.curve, SlopeField):
            raise InputError("A slope field has no one point. Give starts=[(x, y)] for a solution.")
        if not isinstance(self.curve, Implicit):
            return self._marked({self.curve.variable: place_of("at", at).approx})
        x, y = pair_of("at", at)
        state = self.caught_up()
        spot = state.spot(x, y)
        return state._marked({X: spot.x.approx, Y: spot.y.approx})

    def spot(self, x: Number, y: Number) -> Spot:
        found = spot_at(self.report, (x, y), self.request.timeout)
        if isinstance(found, Unknown):
            if found.cause == "off_curve":
                raise InputError(f"({x.approx:g}, {y.approx:g}) is not a point of the curve.")
            raise InputError(f"The curve could not be followed there. {why_unknown(found)}")
        return found

    def with_rate(self, rate: object) -> Self:
        return self._switched(Implicit, "rate", drawing.RATES.id, RATE, rate)

    def with_step(self, step: object) -> Self:
        if step is not None and not place_of("step", step).approx:
            raise InputError("step must not be 0.")
        return self._switched(SlopeField, "step", drawing.EULER.id, STEP, step)

    def _switched(self, sort: type, name: str, switch: str, mark: str, value: object) -> Self:
        if value is not None:
            self._require(sort, name)
        switches = self.arranged.switches | {switch: value is not None}
        state = replace(self, arranged=msgspec.structs.replace(self.arranged, switches=switches))
        return state if value is None else state._marked({mark: place_of(name, value).approx})

    def with_starts(self, starts: Any) -> Self:
        self._require(SlopeField, "starts")
        if not isinstance(starts, Iterable) or isinstance(starts, str):
            raise InputError("starts must be a list of points, such as [(0, 1)].")
        points = [complex(*(n.approx for n in pair_of("Each start", each))) for each in starts]
        return self._marked(_start_marks(points))

    def _require(self, sort: type, name: str) -> None:
        if not isinstance(self.curve, sort):
            example = "a slope field, as y' = y" if sort is SlopeField else "an equation in x and y"
            raise InputError(f"{name} is for {example}.")


def place_of(name: str, value: Any) -> Number:
    """A number, or text such as "pi/4", which keeps its closed form."""
    try:
        tree = parse_expression(value) if isinstance(value, str) else None
        size = float(value) if tree is None else float(evaluate(tree, {}))
    except (TypeError, ValueError, KeyError, OverflowError):
        size = math.nan
    if isinstance(value, bool) or not abs(size) < 1e100:
        raise InputError(f'{name} must be a number, or text such as "pi/4", not {value!r:.40}.')
    return Number(size) if tree is None else Number.of(tree, size)


def pair_of(name: str, value: Any) -> tuple[Number, Number]:
    if isinstance(value, str) or not hasattr(value, "__len__") or len(value) != 2:
        raise InputError(f"{name} must be a point, such as (3, 4), not {value!r:.40}.")
    x, y = (place_of("A coordinate", part) for part in value)
    return x, y


def _checked(curve: Curve, values: Any) -> dict[str, float]:
    variable = curve.variables[0]
    letters = Formula("", curve.trees[0], "", variable, (variable, *curve.parameters))
    return check_values(letters, values)


def _window(window: Any) -> Window | None:
    """Two ranges, or one for both axes."""
    if window is None:
        return None
    is_two = isinstance(window, list | tuple) and len(window) == 2 and hasattr(window[0], "__len__")
    across, up = map(check_window, window if is_two else (window, window))
    if not across or not up:
        raise InputError("window must be two ranges, such as ((-5, 5), (0, 3)).")
    return across, up


def _starting_values(curve: Curve) -> dict[str, float]:
    """Unlike each other, so that x²/a² + y²/b² = 1 is no circle."""
    return {name: (2.0, 1.0, 3.0)[index % 3] for index, name in enumerate(curve.parameters)}


def _start_marks(points: list[complex]) -> dict[str, float]:
    if len(points) > drawing.MOST_STARTS:
        raise InputError(f"At most {drawing.MOST_STARTS} solutions are drawn.")
    marks = {STARTS: float(len(points))}
    for index, point in enumerate([*points, *[0j] * (drawing.MOST_STARTS - len(points))]):
        if not abs(point) < 1e100:
            raise InputError("An initial value must be a real number.")
        marks |= zip(start_names(index), (point.real, point.imag), strict=True)
    return marks


def _first_marks(report: CurveReport, window: Window) -> dict[str, float]:
    curve, (left, right) = report.curve, window[0]
    if isinstance(curve, Implicit):
        point = framing.first_point(report, window)
        rate = {RATE: float(f"{(right - left) / 10:.1g}")}
        return rate if point is None else {X: point.real, Y: point.imag} | rate
    if isinstance(curve, SlopeField):
        starts = framing.typed_starts(curve, report.values) or [framing.first_start(report, window)]
        return _start_marks(starts) | {STEP: float(f"{(right - left) / 20:.1g}"), STEPS: 8.0}
    return {curve.variable: framing.first_time(report)}
