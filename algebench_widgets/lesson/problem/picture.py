"""A problem's picture: the approach to the point, f beside f′, the family F + C, or the area."""

from collections.abc import Iterator

from msgspec.structs import replace

from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import (
    INDEX,
    AnyLayer,
    AreaLayer,
    CurveLayer,
    LineLayer,
    PointsLayer,
    Style,
    Switch,
)
from algebench_widgets.figure.programs import program, put
from algebench_widgets.formula import Formula, Program, symbol_latex, to_program, to_text
from algebench_widgets.formula.problems import (
    Antiderivative,
    Definite,
    Derivative,
    LimitProblem,
    Place,
)
from algebench_widgets.formula.problems.function import integral_in
from algebench_widgets.formula.problems.problem import place_latex
from algebench_widgets.lesson.build import BuiltLesson
from algebench_widgets.lesson.drawing import FIRST_DERIVATIVE, SECOND_DERIVATIVE
from algebench_widgets.lesson.lesson import View
from algebench_widgets.lesson.problem.telling import antiderivative_name, derivative_name
from algebench_widgets.lesson.tools.quantities import has_value, only_if
from algebench_widgets.notation.decimals import rounded
from algebench_widgets.wording.lesson.problems import Label

# JSON has no infinity, and no chart reaches this.
_FAR = 1e300
_DOTS, _MEMBERS = 5, 9
# Each dot is this share of the last one's distance from the point. A half would fall on the
# zeros of sin(π/x), and suggest a limit that is not there.
_CLOSING = 0.63
_FIRST, _LEVEL, _EDGE = Style(1, 2), Style(2, 1.75, (7, 4)), Style("axis", 1.25, (2, 3))
_DRAWN_ALREADY = {1: FIRST_DERIVATIVE, 2: SECOND_DERIVATIVE}


def with_picture(figure: Figure, built: BuiltLesson, view: View) -> Figure:
    """A view's figure, with the picture of the lesson's problem if it has one."""
    solution, formula = built.solution, built.formula
    if solution is None or view.x_var != formula.variable:
        return figure
    problem, picture = solution.problem, _Picture(view, solution, formula)
    layers, added = figure.layers, iter(tuple[AnyLayer, ...]())
    if integral := integral_in(problem):
        added = picture.area(integral)
    elif isinstance(problem, LimitProblem):
        added = picture.approach(problem)
    elif isinstance(problem, Antiderivative):
        added = picture.family()
    elif isinstance(problem, Derivative) and not problem.integral:
        added = picture.derivative(problem)
        if not problem.at or problem.order > 1:
            layers = tuple(_switched_on(each, _DRAWN_ALREADY.get(problem.order)) for each in layers)
    caption = figure.caption and f"${problem.latex()}$;  {figure.caption}"
    return replace(figure, layers=(*layers, *added), caption=caption)


def _switched_on(layer: AnyLayer, id: str | None) -> AnyLayer:
    if layer.switch and layer.id == id:
        return replace(layer, switch=replace(layer.switch, on=True))
    return layer


class _Picture:
    def __init__(self, view: View, solution: Result, formula: Formula) -> None:
        self.view, self.solution, self.formula = view, solution, formula
        self.x = formula.variable
        self.f = to_program(formula.tree, self.x)

    def height(self, at: Program) -> Program:
        return put(self.f, {self.x: at})

    def place(self, place: Place) -> Program:
        if isinstance(place, str):
            return _FAR if place == "+inf" else -_FAR
        return to_program(place, self.x)

    def answer(self) -> Program:
        """None if there is none to draw. It has no value where its assumptions fail."""
        found = self.solution.answer
        if found is None or (found.tree is None and found.approx is None):
            return None
        answer = to_program(found.tree, self.x) if found.tree else found.approx
        for condition in self.solution.conditions:
            answer = only_if(to_program(condition, self.x), answer)
        if found.domain:
            stretches = [self._between(each.lo, each.hi) for each in found.domain]
            answer = only_if(["or", ["not", ["true"]], *stretches], answer)
        return answer

    def approach(self, problem: LimitProblem) -> Iterator[AnyLayer]:
        (lo, hi), point = self.view.x_range, self.place(problem.point)
        switch = Switch("problem.approach", Label.APPROACH.value)
        if isinstance(problem.point, str):
            edge, stride = (hi, hi - lo) if problem.point == "+inf" else (lo, lo - hi)
            places = [program("a - w (0.64 - 0.15 k)", a=edge, w=stride, k=INDEX)]
        else:
            signs = {"both": (-1, 1), "left": (-1,), "right": (1,)}[problem.side]
            widths = (sign * 0.17 * (hi - lo) for sign in signs)
            places = [program("a + w r^k", a=point, w=w, r=_CLOSING, k=INDEX) for w in widths]
        for x in places:
            dots = PointsLayer(x, self.height(x), id=switch.id, repeat=_DOTS)
            yield replace(dots, style=_FIRST, switch=switch)
        if not isinstance(problem.point, str):
            yield LineLayer(point, style=_EDGE, switch=switch)
        if (limit := self.answer()) is not None:
            switch = Switch("problem.limit", Label.LIMIT.value)
            yield LineLayer(y=limit, id=switch.id, style=_LEVEL, switch=switch)

    def derivative(self, problem: Derivative) -> Iterator[AnyLayer]:
        answer = self.answer()
        if problem.at is None:
            if answer is not None and problem.order not in _DRAWN_ALREADY:
                yield self._curve(answer, derivative_name(self.formula, problem.order))
            return
        at = self.place(problem.at)
        if answer is not None and problem.order == 1:
            place = f"{symbol_latex(self.x)} = {place_latex(problem.at)}"
            switch = Switch("problem.tangent", Label.TANGENT.value.format(place=place))
            yield LineLayer(at, self.height(at), answer, id=switch.id, style=_FIRST, switch=switch)
        elif answer is not None and problem.order in _DRAWN_ALREADY:
            yield PointsLayer(at, answer, style=_FIRST)
        yield LineLayer(at, style=_EDGE)
        yield PointsLayer(at, self.height(at), style=_FIRST)

    def family(self) -> Iterator[AnyLayer]:
        if (answer := self.answer()) is None:
            return
        name, (bottom, top) = antiderivative_name(self.formula), self.view.y_range
        member = self._curve(answer, name)
        yield member
        step = rounded((top - bottom) / 7, 1)
        shifted = program("y + c (k - m)", y=member.y, c=step, k=INDEX, m=_MEMBERS // 2)
        switch = Switch("problem.family", f"${name} + C$")
        others = CurveLayer(shifted, self.x, dots=False, id=switch.id, repeat=_MEMBERS)
        yield replace(others, style=Style(1, 1, opacity=0.45), switch=switch)

    def area(self, integral: Definite) -> Iterator[AnyLayer]:
        a, b = map(self.place, integral.places)
        above, below = ["max", self.f, 0], ["min", self.f, 0]
        for label, color, (forwards, backwards) in (
            (Label.POSITIVE, 1, (above, below)),
            (Label.NEGATIVE, 2, (below, above)),
        ):
            switch = Switch(f"problem.{label.name.lower()}", label.value)
            edge = ["piecewise", forwards, ["le", a, b], backwards, ["true"]]
            shading = AreaLayer(edge, 0, self.x, (a, b), id=switch.id)
            yield replace(shading, style=Style(color, opacity=1.6), switch=switch)
        for place, bound in zip(integral.places, (a, b), strict=True):
            if not isinstance(place, str):
                yield LineLayer(bound, style=_EDGE)

    def _curve(self, y: Program, name: str) -> CurveLayer:
        """The answer, where the function itself has a value."""
        answer, label = self.solution.answer, f"${name}$"
        text = to_text(answer.tree) if answer and answer.tree else ""
        curve = CurveLayer(only_if(has_value(self.f), y), self.x, dots=False, text=text)
        switch = Switch("problem.answer", label)
        return replace(curve, id=switch.id, label=label, style=Style(1, 2.25), switch=switch)

    def _between(self, lo: float | None, hi: float | None) -> Program:
        lo, hi = -_FAR if lo is None else lo, _FAR if hi is None else hi
        return ["and", ["gt", self.x, lo], ["lt", self.x, hi]]
