"""What a slider does, found by analysing again a little further along it."""

from collections.abc import Iterator
from dataclasses import replace

from algebench_widgets.analysis import analyze
from algebench_widgets.cas import Number
from algebench_widgets.formula import symbol_latex
from algebench_widgets.llm.tutor.page import PageState
from algebench_widgets.notation.decimals import decimal_latex
from algebench_widgets.wording import Row, describe

_PLACED = ("zeros", "extrema", "inflections", "singularities", "end_extrema", "y_intercept")
_ROUNDING = 1e-9


def nudged(page: PageState, name: str) -> PageState:
    """The page with one parameter raised by about 1%."""
    report, value = page.report, page.report.values[name]
    values = report.values | {name: float(f"{value + (abs(value) / 100 or 0.1):.4g}")}
    again = analyze(report.formula, values=values, window=report.window, timeout=report.timeout)
    return replace(page, report=again)


def changes(before: PageState, after: PageState) -> Iterator[str]:
    """A sentence for each finding that both analyses are sure of."""
    later = {section.feature: section for section in describe(after.report)}
    for old in describe(before.report):
        new = later.get(old.feature)
        if old.feature not in _PLACED or new is None or old.more or new.more:
            continue
        if not old.status == new.status == "resolved":
            continue
        if [row.label for row in old.rows] != [row.label for row in new.rows]:
            yield f"The {old.title.lower()} change in number or in kind."
            continue
        for was, now in zip(old.rows, new.rows, strict=True):
            yield from _move(old.feature, was, now, before, after)
        steps = (_step(before, old.feature), _step(after, old.feature))
        if way := _way_between(*steps, "closer together", "further apart"):
            yield f"The {old.title.lower()} that repeat move {way}."
    old_report, new_report = before.report.features, after.report.features
    periods = (old_report.periodicity.period, new_report.periodicity.period)
    if way := _way_between(*periods, "shorter", "longer"):
        yield f"The period gets {way}."
    ends = (old_report.limits_at_infinity.directions, new_report.limits_at_infinity.directions)
    for old_end, new_end in zip(*ends, strict=False):
        if way := _way_between(old_end.value, new_end.value, "down", "up"):
            side = "left" if old_end.direction == "-inf" else "right"
            yield f"The horizontal asymptote on the {side} moves {way}."


def _move(feature: str, was: Row, now: Row, before: PageState, after: PageState) -> Iterator[str]:
    if was.x is None or now.x is None:
        return
    chart = before.chart
    width, height = (hi - lo for lo, hi in (chart.x_range, chart.y_range)) if chart else (0, 0)
    ways = [_way(was.x, now.x, width, "left", "right")]
    ways.append(_way(before.height_at(was.x), after.height_at(now.x), height, "down", "up"))
    moved = " and ".join(filter(None, ways))
    # The row of a family stands for its first member here, since the others may move differently.
    thing = "intercept" if feature == "y_intercept" else was.label.lower()
    thing = {"maxima": "maximum", "minima": "minimum"}.get(thing, thing.removesuffix("s"))
    place = rf"${symbol_latex(before.report.variable)} \approx {decimal_latex(was.x, 4)}$"
    place = place if was.x else place.replace(r"\approx", "=")
    if moved or feature != "singularities":
        yield f"The {thing} at {place} {f'moves {moved}' if moved else 'stays where it is'}."
    else:
        yield f"The {thing} stays at {place}."


def _step(page: PageState, feature: str) -> Number | None:
    families = getattr(getattr(page.report.features, feature), "families", ())
    return families[0].step if families else None


def _way_between(old: Number | None, new: Number | None, less: str, more: str) -> str:
    return _way(old.approx, new.approx, 0, less, more) if old and new else ""


def _way(old: float, new: float, scale: float, less: str, more: str) -> str:
    """Empty if there is no change beyond rounding, or either number is undefined."""
    if not abs(new - old) > _ROUNDING * max(abs(old), scale):
        return ""
    return more if new > old else less
