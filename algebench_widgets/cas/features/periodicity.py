"""The fundamental period, or a proof that there is none."""

from contextlib import suppress

from flint import fmpq, fmpz

from algebench_widgets.cas.algebra.calculus import (
    at,
    derivative,
    numeric,
    rate_of,
    rewrite,
    subterms,
)
from algebench_widgets.cas.algebra.cycles import as_fraction, common_period, plain_period
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.functions import WAVES
from algebench_widgets.cas.algebra.signs import between, compare, sign
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.features.coverage import COMPLETE
from algebench_widgets.cas.features.ends import tendency_towards
from algebench_widgets.cas.features.extent import degeneracy, is_constant
from algebench_widgets.cas.features.symmetry import agrees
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
    if f.period is not None and f.drift and not degeneracy(f):
        period = _fundamental(f, f.period, f.drift.periods)
        number = writer.number(numeric(period), lambda: period if f.is_steady else None)
        return Periodicity(**COMPLETE, assumed=dict(f.values), period=number)
    proofs = (
        _is_degenerate,
        _drifts,
        _has_a_limit,
        _changes_for_ever,
        _has_a_lone_feature,
        _has_unrelated_waves,
    )
    for proof in proofs:
        with suppress(Undecided):
            if proof(f):
                assumed = dict(f.values) if f.waves.has_angles else {}
                return Periodicity(**COMPLETE, assumed=assumed)
    raise Undecided(Unknown("period_unproved"))


def _fundamental(f: Function, period: Term, parts: tuple[Term, ...]) -> Term:
    """Divide a period by each prime for as long as it stays a period."""
    cells, whole = f.searched_cells, numeric(period)
    inner = f.cells.segments[1:-1] if f.repeats else cells.segments
    counts = [int((as_fraction(period / part, 1) or fmpq(1)).p) for part in parts]
    # No harmonic exceeds what the waves reach when multiplied out.
    highest = min(max(13, 4 * sum(counts)), 200)
    primes = {n for n in range(2, highest + 1) if fmpz(n).is_prime()}
    primes |= {int(prime) for count in counts for prime, _ in fmpz(count).factor_smooth(20)}
    for prime in sorted(primes):
        while True:
            shift = numeric(period) / prime
            breaks = [
                cut.x + whole * turn - back
                for cut in cells.cuts
                for turn in (0, 1, 2)
                for back in (ZERO, shift)
            ]
            quick = agrees(f, shift.__add__, 1, between(ZERO, shift), shift, [])
            if not quick or not agrees(f, shift.__add__, 1, ZERO, whole, breaks):
                break
            if any(segment.doubt for segment in inner):
                raise Undecided(Unknown("shortest_period_unproved"))
            period = period / prime
    return period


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
