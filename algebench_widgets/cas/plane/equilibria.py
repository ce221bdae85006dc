"""The constant solutions of y′ = f(y), and which way their neighbours go."""

from algebench_widgets.cas.features.points import zeros
from algebench_widgets.cas.plane.numbers import along
from algebench_widgets.cas.plane.report import Equilibria, Equilibrium, Stability, Window
from algebench_widgets.cas.unknown import NO_METHOD
from algebench_widgets.formula.plane import SlopeField


class FieldFeatures:
    def __init__(self, field: SlopeField, window: Window) -> None:
        self.field, self.heights = field, window[1]

    def equilibria(self) -> Equilibria:
        writer = along(self.field.rate, self.field.axes[1], self.heights)
        found, chart = zeros(writer), writer.function.chart(0)
        sides = zip(chart.segments, chart.cuts, chart.segments[1:], strict=False)
        beside = {cut.position: (below, above) for below, cut, above in sides}
        is_endless = found.status != "unresolved" and found.searched is not None
        levels, is_complete = [], found.status != "unresolved"
        for point in found.points:
            if is_endless and not self.heights[0] <= point.location.approx <= self.heights[1]:
                continue
            below, above = beside[point.location.approx]
            # Whether solutions come closer, on each side on which there are any.
            pulls = [s.sign == way for s, way in ((below, 1), (above, -1)) if s.term is not None]
            if below.doubt or above.doubt or not pulls:
                is_complete = False
                continue
            stability: Stability = (
                "stable" if all(pulls) else "semistable" if any(pulls) else "unstable"
            )
            levels.append(Equilibrium(point.location, stability))
        if found.searched and is_endless:
            is_complete &= (
                found.searched[0] <= self.heights[0] < self.heights[1] <= found.searched[1]
            )
        return Equilibria(
            status=("windowed" if is_endless else "resolved") if is_complete else "unresolved",
            unknown=None if is_complete else found.unknown or NO_METHOD,
            levels=tuple(levels),
            has_band=bool(found.stretches),
        )
