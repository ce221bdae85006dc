"""The region under a curve or between two, as the tools that integrate draw and report it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algebench_widgets.cas import Number, Unknown, points_between
from algebench_widgets.cas.integrals.measure import Measure
from algebench_widgets.cas.queries.solutions import SolutionsQuery
from algebench_widgets.figure.layers import DRAGGED_X, AreaLayer, HandleLayer, LineLayer, Style
from algebench_widgets.figure.programs import Floats, program, put, run
from algebench_widgets.formula import Node, Program, number, symbol_latex, to_program
from algebench_widgets.formula.problems import Definite
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.tools import examples
from algebench_widgets.lesson.tools.layers import FIRST
from algebench_widgets.lesson.tools.settings import Bounds, SettingValue, Typed
from algebench_widgets.lesson.tools.sights import fitted
from algebench_widgets.lesson.tools.target import Target, tree_of
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.wording.lesson.writer import printed_length
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.integrals import Integrals

BOUNDS = Bounds("on", "[{a}, {b}]", Integrals.BOUNDS.value)
EDGE = Style(1, 1.25)
# Bounds this far apart, as a share of the chart, leave a region that can be seen.
_LEAST_WIDTH = 0.15
_WELL_FILLED = 0.35
_BOUND_NAMES = Integrals.FIRST_BOUND, Integrals.SECOND_BOUND
# In printed symbols.
_LONGEST_INTEGRAL = 44


@dataclass(frozen=True)
class Region:
    """Between the first curve and the x axis; or, if it is `paired`, any second curve."""

    target: Target
    paired: bool = True

    @property
    def has_two(self) -> bool:
        return self.paired and bool(self.target.others)

    @property
    def base(self) -> Node:
        return self.target.others[0].tree if self.has_two else number(0)

    def g(self, at: Program = None) -> Program:
        """The base as a program: along its variable, or at a place."""
        return self._base if at is None else put(self._base, {self.target.variable: at})

    def height(self, at: Program = None) -> Program:
        f = self.target.f(at)
        return ["sub", f, self.g(at)] if self.has_two else f

    def given(
        self, on: tuple[Number, Number]
    ) -> tuple[Node, Node, str, dict[str, float], tuple[Node, Node]]:
        """The fields that every `RegionQuery` begins with."""
        target, ends = self.target, (tree_of(on[0]), tree_of(on[1]))
        return target.formula.tree, self.base, target.variable, target.values, ends

    def shading(self, a: str, b: str, tool: str) -> tuple[AreaLayer, AreaLayer]:
        """One colour where the first curve is on top, and another where it is below."""
        f, g, x = self.target.f(), self.g(), self.target.variable
        return (
            AreaLayer(["max", f, g], g, x, (a, b), id=f"{tool}.above", style=Style(1, opacity=1.6)),
            AreaLayer(["min", f, g], g, x, (a, b), id=f"{tool}.below", style=Style(2, opacity=1.6)),
        )

    def edges(
        self, a: str, b: str, names: tuple[Template, Template] = _BOUND_NAMES
    ) -> tuple[LineLayer | HandleLayer, ...]:
        """An upright line at each bound, with a handle at its foot."""
        labels = {a: names[0].value, b: names[1].value}
        return (
            *(LineLayer(x, self.g(x), to=(x, self.target.f(x)), style=EDGE) for x in labels),
            *(
                HandleLayer(x, self.g(x), {x: DRAGGED_X}, id=x, label=label, style=FIRST)
                for x, label in labels.items()
            ),
        )

    def integral_sign(self, lower: str, upper: str) -> str:
        """LaTeX for the integral of the region's height."""
        write = self.target.notation
        body = f"{write.f}({write.x})"
        if self.has_two:
            body = rf"\left({body} - {_second_name(self.target)}({write.x})\right)"
        return rf"\int_{{{lower}}}^{{{upper}}} {body} \, d{write.x}"

    def unit(self, *, y: int = 0, x: int = 0) -> Unit:
        """The axes' units to these powers, by its own name if it has one: J for N·m."""
        unit = self.target.formula.unit(y=y, x=x)
        return _own_name(unit) if len(unit.powers) > 1 else unit

    @property
    def mixes_units(self) -> bool:
        """Whether a run and a rise cannot be added, as Pythagoras needs."""
        formula = self.target.formula
        across, up = map(formula.unit_of, (formula.variable, formula.height_name))
        return None not in (across, up) and across != up

    @property
    def distance_unit(self) -> Unit:
        """That of both axes, if they share one."""
        return self.unit(x=1) if self.unit(x=1) == self.unit(y=1) else PURE

    def window(self, on: SettingValue) -> tuple[Range, Range]:
        """The lesson's own, unless the region would be small on it, or would not fit."""
        target, (lo, hi) = self.target, sorted(BOUNDS.places(on, self.target))
        own, breaks = (target.x_range, target.y_range), target.report.features.singularities
        poles = (
            each for each in points_between(breaks, lo, hi, limit=60) if each.kind == "infinite"
        )
        if lo == hi or any(poles):
            return own
        values: dict[str, Floats | float] = {
            **target.values,
            target.variable: np.linspace(lo, hi, 81),
        }
        heights = [run(curve, values) for curve in (target.f(), self.g())]
        if _fills(fitted(heights, own[1], 0), own[1]) and _fills((lo, hi), own[0]):
            return own
        return fitted([np.array([lo, hi])], own[0], 0.35), fitted(heights, own[1])

    def telling_bounds(self, lobes: int = 1) -> tuple[Typed, Typed]:
        """A problem's own; the outermost crossings of two curves; or zeros about some lobes."""
        target = self.target
        if len(posed := examples.posed(target)) == 2:
            return posed[0], posed[1]
        if self.has_two:
            return _outermost_crossings(target, self.base) or examples.unbroken_stretch(target)
        zeros = sorted(examples.in_view(target, target.report.features.zeros), key=_size)
        pairs = (
            pair
            for step in range(lobes, 0, -1)
            for pair in sorted(zip(zeros, zeros[step:], strict=False), key=_remoteness)
        )
        named = ((examples.typed(a), examples.typed(b)) for a, b in pairs if self._shows(a, b))
        return examples.closed_domain(target) or next(named, None) or self._from_the_origin()

    def _from_the_origin(self) -> tuple[Typed, Typed]:
        """From 0 if that shows well, as sums are easiest from there."""
        origin = Number.exactly(0)
        places = [x for x in examples.round_places(self.target)[:8] if x > 0]
        ends = sorted(places, key=lambda x: (x % 1 > 0, x == 1))
        end = next((x for x in ends if self._shows(origin, Number.exactly(x))), None)
        return (0, examples.typed(end)) if end else examples.unbroken_stretch(self.target)

    def _shows(self, a: Number, b: Number) -> bool:
        target = self.target
        (left, right), (bottom, top) = target.x_range, target.y_range
        breaks = points_between(target.report.features.singularities, a.approx, b.approx, limit=60)
        heights = target.curve(np.linspace(a.approx, b.approx, 40))
        return (
            bool(a.form and b.form and np.all((bottom <= heights) & (heights <= top)))
            and left <= a.approx < b.approx - _LEAST_WIDTH * (right - left)
            and all(each.kind == "jump" for each in breaks)
        )

    @cached_property
    def _base(self) -> Program:
        return to_program(self.base, self.target.variable)


def edge(a: Program, b: Program, count: Program, index: Program) -> Program:
    """Of equal strips. A whole number comes out whole, where a step function would notice."""
    return program("(a (n - i) + b i)/n", a=a, b=b, n=count, i=index)


def worth_working(problem: Definite, measure: Measure) -> Definite | None:
    """An integral has steps if it has a value, or is shown to diverge."""
    diverges = measure.absence and measure.absence.lack == "diverges"
    return problem if measure.value or diverges else None


def integral_line(label: str, problem: Definite | None) -> list[str]:
    """A line with the integral that gives a result, if it fits on a card."""
    latex = problem.latex() if problem else ""
    is_short = 0 < printed_length(latex) <= _LONGEST_INTEGRAL and "cases" not in latex
    return [f"${label} = {latex}$"] * is_short


def known(measures: Mapping[str, Measure]) -> dict[str, Number | None]:
    """None for what does not exist. What is unknown is left out."""
    return {name: each.value for name, each in measures.items() if not each.unknown}


def sentence_of(target: Target, phrases: Iterable[Phrase | Template | None]) -> str:
    return " ".join(dict.fromkeys(target.say(each) for each in phrases if each))


def _fills(part: Range, whole: Range) -> bool:
    is_inside = whole[0] <= part[0] and part[1] <= whole[1]
    return is_inside and part[1] - part[0] >= _WELL_FILLED * (whole[1] - whole[0])


def _own_name(unit: Unit) -> Unit:
    """Only a name of the same size will do, as the number is not converted."""
    from algebench_widgets.formula.units.naming import usual_name  # Pint is slow to load

    name = usual_name(unit, ())
    is_si = all(each.size == "1" and not each.pi for each in (*unit.factors, *name.factors))
    return name if is_si and len(name.powers) == 1 else unit


def _second_name(target: Target) -> str:
    name = target.others[0].function_name
    return symbol_latex(name) if name != target.formula.function_name else "g"


def _outermost_crossings(target: Target, other: Node) -> tuple[Typed, Typed] | None:
    """Of endlessly many, the outermost on the chart."""
    found = target.ask(SolutionsQuery(target.formula, other, target.values, target.x_range))
    if isinstance(found, Unknown):
        return None
    is_listed = found.status == "resolved" and not found.families
    points = points_between(found, *((-math.inf, math.inf) if is_listed else target.x_range))
    if len(points) < 2:
        return None
    return examples.typed(points[0].location), examples.typed(points[-1].location)


def _size(place: Number) -> float:
    return place.approx


def _remoteness(pair: tuple[Number, Number]) -> tuple[bool, float]:
    return pair[0].approx < 0, abs(pair[0].approx + pair[1].approx)
