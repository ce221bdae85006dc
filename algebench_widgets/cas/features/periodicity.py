"""The fundamental period, or a proof that there is none."""

from contextlib import suppress

from algebench_widgets.cas.algebra.calculus import (
    at,
    derivative,
    numeric,
    rate_of,
    rewrite,
    subterms,
)
from algebench_widgets.cas.algebra.cycles import common_period, plain_period
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.functions import WAVES
from algebench_widgets.cas.algebra.signs import between, compare, sign
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.features.coverage import COMPLETE
from algebench_widgets.cas.features.ends import tendency_towards
from algebench_widgets.cas.features.extent import degeneracy, is_constant
from algebench_widgets.cas.features.fundamental_period import fundamental_period
from algebench_widgets.cas.features.halves import periodic_halves
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import bound
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.limits.envelope import waves_in
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import HEADINGS, ONWARDS, eventual_sign
from algebench_widgets.cas.limits.subsequences import subsequences
from algebench_widgets.cas.report import Periodicity
from algebench_widgets.cas.unknown import Unknown


def periodicity(writer: Writer) -> Periodicity:
    f = writer.function
    if found := _period(f):
        period, is_steady = found
        number = writer.number(numeric(period), lambda: period if is_steady else None)
        return Periodicity(**COMPLETE, assumed=dict(f.values), period=number)
    proofs = (
        _is_degenerate,
        _drifts,
        _has_a_limit,
        _changes_for_ever,
        _has_a_lone_feature,
        _has_unlike_halves,
        _has_unrelated_waves,
    )
    for proof in proofs:
        with suppress(Undecided):
            if proof(f):
                assumed = dict(f.values) if f.waves.has_angles else {}
                return Periodicity(**COMPLETE, assumed=assumed)
    raise Undecided(Unknown("period_unproved"))


def _period(f: Function) -> tuple[Term, bool] | None:
    """The fundamental period, and whether its form holds at other values of the parameters."""
    if f.period is not None:
        return None if degeneracy(f) else (fundamental_period(f, f.period), f.is_steady)
    with suppress(Undecided):
        if f.waves.has_angles and (halves := periodic_halves(f)) and halves.are_one():
            return _period(halves.right)
        # The tree hides the period of sin(x + kx²) at k = 0, but its one term shows it.
        last = f.cells.segments[-1].term
        period = plain_period(numeric(last)) if last and f.is_charted else None
        if period and not _has_a_lone_feature(f) and not degeneracy(f):
            return fundamental_period(f, period), not f.values
    return None


def _has_unlike_halves(f: Function) -> bool:
    return (halves := periodic_halves(f)) is not None and not halves.are_one()


def _is_degenerate(f: Function) -> bool:
    return degeneracy(f) is not None


def _drifts(f: Function) -> bool:
    return f.drift is not None and sign(f.drift.slope) != 0


def _has_a_limit(f: Function) -> bool:
    """A periodic function that has a limit at infinity is constant, wherever it has a value."""
    for heading in HEADINGS:
        with suppress(Undecided):
            kind = tendency_towards(f, heading)[1].kind
            # The holes in a constant may still repeat, unless they are known to stop.
            may_have_holes = kind == "finite" and f.cells.segments[-(heading > 0)].doubt
            if kind != "none" and not (may_have_holes and is_constant(f)):
                return True
    return False


def _changes_for_ever(f: Function) -> bool:
    """Whether the waves keep growing, shrinking, speeding up or slowing down."""
    far = f.far(1)
    if far is None:
        return False
    term = numeric(far)
    angles = [p.args[0] for p in subterms(term) if p.has_x and p.op in (*WAVES, "floor")]
    if all(rate_of(angle) is not None for angle in angles):
        # Steps of one length bring a periodic function back near its first value again and again.
        frozen = (each for each, _ in subsequences(term, special=False))
        if any(each.has_x and eventual_sign(derivative(each)) for each in frozen):
            return True
    if f.cells.segments[-1].term is None:
        return False
    # A function that is periodic, and smooth from some point on, has a periodic, bounded slope.
    slope = derivative(term)
    if any(height.infinite for _, height in subsequences(slope, special=False)):
        return True
    return limit(slope, ONWARDS).kind != "none" and sign(slope, between(ZERO, None)) != 0


def _has_a_lone_feature(f: Function) -> bool:
    """Whether f ends as one periodic term, but is not that term everywhere."""
    cells, last = f.cells, f.cells.segments[-1].term
    if last is None:
        return False
    if any(cut.here.term is None and not cut.here.doubt for _, cut, _ in cells.joints()):
        return True
    if plain_period(numeric(last)) is None:
        return False
    points = [between(bound(lo), bound(hi)) for lo, _, hi in cells.spans()]
    for x in points + [cut.x for cut in cells.cuts]:
        value = f.value_at(x)
        if value is None or compare(numeric(value), at(numeric(last), x)):
            return True
    return False


def _has_unrelated_waves(f: Function) -> bool:
    """Whether f truly depends on two angles whose rates have an irrational ratio."""
    cell = next(((lo, c.term, hi) for lo, c, hi in f.cells.spans() if c.term), None)
    if cell is None or f.drift is None:
        return False
    term, classes = numeric(cell[1]), list[list[Term]]()
    for wave in waves_in(term):
        rate = rate_of(wave.args[0])
        if rate is None:
            return False
        same = (c for c in classes if common_period([rate, derivative(c[0].args[0])]))
        if (found := next(same, None)) is None:
            classes.append([wave])
        else:
            found.append(wave)
    if len(classes) != 2:
        return False
    # With a period, f would depend on one blend of the angles, and its gradients be parallel.
    first = between(bound(cell[0]), bound(cell[2]))
    gradients = []
    for x in (first, between(first, bound(cell[2]))):
        held = [rewrite(term, {wave: at(wave, x) for wave in c}.get) for c in classes]
        gradients.append([at(derivative(each), x) for each in held])
    (a, b), (c, d) = gradients
    return sign(a * d - b * c) != 0
