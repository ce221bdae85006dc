"""What the page is sent about several curves."""

from algebench_widgets.formula import symbols_of
from algebench_widgets.lesson import BuiltLesson
from algebench_widgets.lesson.curves.survey import Curves
from algebench_widgets.lesson.drawing import peer_id
from algebench_widgets.lesson.sliders import Track
from algebench_widgets.records import Record
from algebench_widgets.wording import Section
from algebench_widgets.wording.curves import definition_latex

_BOTH_WAYS = Track(-5, 5)


class Definition(Record, frozen=True):
    """One formula. `layer` is the id of its curve, or of the first in its family."""

    name: str
    latex: str
    # Without the names of earlier curves, if it uses any.
    written_out: str
    layer: str


class Crossings(Record, frozen=True):
    """`member` is the first of the two curves."""

    member: int
    section: Section


def definitions_of(curves: Curves | None) -> tuple[Definition, ...]:
    if curves is None or len(curves.formulas) == 1:
        return ()
    sources = [member.source for member in curves.members]
    return tuple(
        Definition(
            each.function_name,
            definition_latex(each),
            each.latex if each.by_name else "",
            peer_id(sources.index(index)),
        )
        for index, each in enumerate(curves.formulas)
    )


def transform_tracks(built: BuiltLesson) -> dict[str, Track]:
    """The sliders of a f(b(x - c)) + d run both ways, so that the curve can be flipped."""
    plain = {name for each in built.formulas if not each.by_name for name in symbols_of(each.tree)}
    return {
        name: _BOTH_WAYS
        for name in built.formula.parameters
        if built.curves and name not in plain and not built.formula.unit_of(name)
        if abs(built.request.values.get(name, 0)) <= _BOTH_WAYS.hi
    }


def crossings_of(curves: Curves) -> tuple[Crossings, ...]:
    return tuple(Crossings(each.pair[0], curves.section(each)) for each in curves.intersections)
