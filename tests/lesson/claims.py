"""For each thing that a title or a story can say, how samples of the curve would bear it out."""

from itertools import pairwise

import numpy as np

from algebench_widgets.cas import Family, Line, Point
from algebench_widgets.wording.lesson.nouns import Noun
from algebench_widgets.wording.lesson.story import Clause, Part, Sentence
from algebench_widgets.wording.lesson.titles import Highlight, Kind, Title
from algebench_widgets.wording.phrase import Phrase
from tests.cas.oracle import mp
from tests.lesson.samples import approach, escape, signs_of


def xs(g, places):
    """The places that a slot names. A bare count names none."""
    if isinstance(places, Phrase):
        return xs(g, places.slots.get("places", ()))
    if isinstance(places, Family):
        members = (places.first.location.approx + n * places.step.approx for n in (0, 1, 2))
        return [x for x in members if x > g.findings.floor and x not in places.excluded]
    return [p.location.approx for p in ([places] if isinstance(places, Point) else places)]


def close(a, b):
    return a is not None and b is not None and abs(a - b) <= 0.05 * (1 + abs(b))


def sides(g, x):
    return g.limit(x, -1), g.limit(x, 1)


def escapes(g, x):
    return escape(g.beside(x, -1)), escape(g.beside(x, 1))


def is_missing(g, x):
    """A float only comes near a place such as π, where the formula then has a value."""
    return g.f(x) is None or x != round(x, 3)


def is_wild(g, x):
    near = [[g.f(x + side * mp.mpf(1e-3) / k**3) for k in range(1, 40)] for side in (-1, 1)]
    steps = [[b - a for a, b in pairwise(ys) if None not in (a, b)] for ys in near]
    return any(len(signs_of(each, [0] * len(each))) > 2 for each in steps)


def is_steep(g, x):
    return abs(g.f(x + mp.mpf(1e-9)) - g.f(x - mp.mpf(1e-9))) > 1e-8


def is_sharp(g, x):
    (a, b, _), (c, d, _) = g.beside(x, -1), g.beside(x, 1)
    return abs(b + d - 2 * g.f(x)) > 1e-5 * abs(a + c - 2 * g.f(x))


IS_A = {
    Noun.PEAK: lambda g, x: g.turn(x) == 1,
    Noun.TROUGH: lambda g, x: g.turn(x) == -1,
    Noun.MINIMUM: lambda g, x: g.turn(x) == -1 and g.f(x) <= min(g.heights),
    Noun.SHARP_PEAK: lambda g, x: g.turn(x) == 1 and is_sharp(g, x),
    Noun.SHARP_TROUGH: lambda g, x: g.turn(x) == -1 and is_sharp(g, x),
    Noun.SHARP_MINIMUM: lambda g, x: g.turn(x) == -1 and is_sharp(g, x),
    Noun.TURNING_POINT: lambda g, x: g.turn(x) != 0,
    Noun.CUSP: lambda g, x: None not in (g.f(x), *sides(g, x)) and is_sharp(g, x),
    Noun.CORNER: lambda g, x: None not in (g.f(x), *sides(g, x)) and is_sharp(g, x),
    Noun.VERTICAL_TANGENT: lambda g, x: None not in sides(g, x) and is_steep(g, x),
    Noun.HOLE: lambda g, x: close(*sides(g, x)) and is_missing(g, x),
    Noun.OPEN_END: lambda g, x: sides(g, x).count(None) == 1 and is_missing(g, x),
    Noun.DISPLACED_POINT: lambda g, x: g.f(x) is not None or x != round(x, 3),
    Noun.JUMP: lambda g, x: None not in sides(g, x) and abs(np.ptp(sides(g, x))) > 1e-9,
    Noun.VERTICAL_ASYMPTOTE: lambda g, x: any(escapes(g, x)),
}


def at(test):
    return lambda g, places, **_: all(test(g, x) for x in xs(g, places))


def with_height(test):
    return lambda g, places, height, **_: all(
        test(g, x) and any(approach(g.beside(x, s), height.approx) for s in (-1, 1))
        for x in xs(g, places)
    )


def going(*directions, bends=None, left=None, right=None):
    """An outline: its rises and falls, its bends, and whether each end "settles" or "climbs"."""

    def ends_so(g, side, how):
        far = g.far(side)
        return how is None or (None not in far and escape(far) == {"settles": 0, "climbs": 1}[how])

    return lambda g, **_: (
        g.directions == list(directions)
        and bends in (None, g.bends)
        and ends_so(g, -1, left)
        and ends_so(g, 1, right)
    )


def tends_to(g, side, level):
    if isinstance(level, Line):
        a, b = level.slope.approx, level.intercept.approx
        near, *_ = gaps = g.far(side, lambda x: a * x + b)
        # The line's rounded slope leaves its own gap, furthest out.
        return approach(gaps[:2], 0) or abs(near) < 1e-3
    return approach(g.far(side), level.approx)


def is_level(g, side, level):
    return all(y is not None and abs(y - level.approx) < 1e-12 * (1 + abs(y)) for y in g.far(side))


def has_asymptote(g, side):
    a, b, c = g.far(side)
    return None not in (a, b, c) and abs(c - b) <= abs(b - a) and not escape([a, b, c])


def has_period(g, period, **_):
    pairs = ((y, g.f(x + period.approx)) for x, y in g.points[::7] if abs(y or 0) < 1e3)
    return sum(not (a is b is None or close(a, b)) for a, b in pairs) <= 1


def has_parity(sign):
    return lambda g, **_: all(
        (y is None and g.f(-x) is None) or close(g.f(-x), sign * y) for x, y in g.points[::7]
    )


def of_degree(*degrees):
    """Differences of order n + 1 vanish, and those of order n do not."""

    def check(g, **_):
        x = max((x for x, y in g.points if y is not None), key=lambda x: g.f(x + 1e-3) is not None)
        ys = [g.f(x + k * mp.mpf(2) ** -16) for k in range(max(degrees) + 2)]
        flat = [abs(np.diff(ys, n + 1)[0]) < 1e-85 * (1 + abs(ys[0])) for n in range(len(ys) - 1)]
        return any(flat) and flat.index(True) in degrees

    return check


def is_exponential(g, **_):
    x = next(x for x, y in g.points if x > 0 and None not in (y, g.f(x + 1e-3)))
    a, b, c = np.diff([g.f(x + k * mp.mpf(2) ** -12) for k in range(4)])
    return a != b and abs(a * c / b**2 - 1) < 1e-40


def is_sinusoid(g, **_):
    x = next(x for x, y in g.points if x > 0 and None not in (y, g.f(x + 1e-3)))
    a, b, c, d = np.diff([g.f(x + k * mp.mpf(2) ** -12) for k in range(5)])
    return abs((a + c) / b - (b + d) / c) < 1e-40 and (a + c) / b < 2


def swings(g, **_):
    return len(g.bends) > 3 or any(is_wild(g, x) for x in g.marks)


def keeps_turning(g, **_):
    return len(g.directions) > 3


def swing_at(g, x):
    return np.ptp([g.f(x + mp.mpf(k) * 0.61) for k in range(40)])


def paces(way):
    def check(g, **_):
        turns = sorted(x for x in g.marks if x > 0 and g.turn(x))
        changes = np.diff(turns, 2)
        return len(turns) > 2 and ((changes * way < 0).all() if way else changes.any())

    return check


def is_stepped(g, **_):
    moves = (g.f(x + mp.mpf(1e-30)) != y for x, y in g.points if y is not None)
    return sum(moves) < len(g.points) / 10 and len(set(g.heights)) > 3


def is_broken_line(g, **_):
    bent = [abs(g.f(x + 2 * H) - 2 * g.f(x + H) + y) > 1e-80 for x, y in g.points if y is not None]
    return sum(bent) <= 2


def on_branches(sign):
    return lambda g, **_: all(
        sign * (g.f(x + H) - y) >= -1e-90 for x, y in g.points if abs(x) < 5 and y and g.f(x + H)
    )


def poles(*ways):
    return at(lambda g, x: escapes(g, x) == ways)


def steepness(sign):
    def test(g, x):
        here, d = abs(g.slope_at(x)), 1e-2 * (abs(x) or 1)
        return all(sign * (here - abs(g.slope_at(x + side * d))) > 0 for side in (-1, 1))

    return at(test)


def changes_bend(g, x):
    d = mp.mpf(1e-5) * (abs(x) or 1)
    left, right = (g.f(x + s * d) - 2 * g.f(x + 2 * s * d) + g.f(x + 3 * s * d) for s in (-1, 1))
    return left * right < 0


def crosses(g, x):
    return g.beside(x, -1)[0] * g.beside(x, 1)[0] < 0


def starts_at(g, height, **_):
    return isinstance(height, Phrase) or g.has_height(0.0, height.approx)


def has_gap(g, **_):
    return any(y is None for _, y in g.points)


def is_dust(g, **_):
    return not g.heights


def breaks_of(g, noun):
    return [x for x in g.marks if IS_A[noun](g, x)]


def in_order(g, **runs):
    told = [RUNS.get(run.template) for run in runs.values()]
    told = [sign for sign in told if sign != 0]
    if None in told:  # the last run is told by where it leads
        return g.directions[: len(told) - 1] == told[:-1] and len(g.directions) <= len(told)
    return g.directions == signs_of(told, [0] * len(told))


H = mp.mpf(2) ** -60
RUNS = {
    Clause.RISES: 1,
    Clause.CLIMBS_FOR_EVER: 1,
    Clause.FALLS: -1,
    Clause.DROPS_FOR_EVER: -1,
    Clause.DIES_AWAY: -1,
    Clause.STAYS_LEVEL: 0,
    Clause.STAYS_AT: 0,
}
# Each is given the samples, its slots, and the `side` that the sentence is speaking of.
CHECKS = {
    Sentence.EVEN: has_parity(1),
    Sentence.ONLY_ON: is_dust,
    Sentence.ONLY_AT_POINTS: is_dust,
    Clause.EVEN: has_parity(1),
    Clause.ODD: has_parity(-1),
    Clause.EXISTS_ONLY_ON: has_gap,
    Clause.GAP_EACH_PERIOD: has_gap,
    Clause.STAYS_BETWEEN: lambda g, low, high, **_: (
        low.approx <= float(min(g.heights)) and float(max(g.heights)) <= high.approx
    ),
    Clause.REPEATS: has_period,
    Clause.REPEATS_ABOUT: has_period,
    Clause.INTERCEPT: starts_at,
    Clause.PASSES: starts_at,
    Clause.MEETS_AXIS: at(lambda g, x: g.has_height(x, 0) or crosses(g, x)),
    Clause.NEVER_MEETS_AXIS: lambda g, **_: all(g.heights),
    Clause.CROSSES_ZERO: at(crosses),
    Clause.BLOWS_UP: at(IS_A[Noun.VERTICAL_ASYMPTOTE]),
    Clause.PLUNGES: at(lambda g, x: set(escapes(g, x)) - {0} == {-1}),
    Clause.UP_ON_BOTH_SIDES: poles(1, 1),
    Clause.DOWN_ON_BOTH_SIDES: poles(-1, -1),
    Clause.FLIPS_UP: poles(-1, 1),
    Clause.FLIPS_DOWN: poles(1, -1),
    Clause.UP_ON_THE_RIGHT: poles(0, 1),
    Clause.DOWN_ON_THE_RIGHT: poles(0, -1),
    Clause.UP_ON_THE_LEFT: poles(1, 0),
    Clause.DOWN_ON_THE_LEFT: poles(-1, 0),
    Clause.POLE_AND_HOLE: lambda g, poles, holes, **_: (
        at(IS_A[Noun.VERTICAL_ASYMPTOTE])(g, poles) and at(IS_A[Noun.HOLE])(g, holes)
    ),
    Clause.HOLE: with_height(IS_A[Noun.HOLE]),
    Clause.OPEN_END: with_height(IS_A[Noun.OPEN_END]),
    Clause.DISPLACED: with_height(IS_A[Noun.DISPLACED_POINT]),
    Clause.JUMPS: at(IS_A[Noun.JUMP]),
    Clause.JUMPS_BETWEEN: lambda g, before, after, places, **_: all(
        approach(g.beside(places.location.approx, side), height.approx)
        for side, height in ((-1, before), (1, after))
    ),
    Clause.NEVER_SETTLES: at(is_wild),
    Clause.PEAKS: at(IS_A[Noun.PEAK]),
    Clause.NEVER_TURNS: lambda g, **_: len(g.directions) == 1,
    Clause.KEEPS_TURNING: keeps_turning,
    Clause.KEEPS_TURNING_UNREPEATED: keeps_turning,
    Clause.KEEPS_TURNING_AS_AT: lambda g, noun, places, **_: at(IS_A[noun])(g, places),
    Clause.CHANGES_BEND: at(changes_bend),
    Clause.STEEPEST: steepness(1),
    Clause.FLATTEST: steepness(-1),
    Clause.UPRIGHT: at(is_steep),
    Clause.RISES: lambda g, **_: 1 in g.directions,
    Clause.FALLS: lambda g, **_: -1 in g.directions,
    Clause.STAYS_LEVEL: lambda g, **_: any(abs(slope) < 1e-90 for slope in g.slopes),
    Clause.ONLY_RISES: going(1),
    Clause.ONLY_FALLS: going(-1),
    Clause.CLIMBS: going(1),
    Clause.DROPS: going(-1),
    Clause.RISES_ON_BRANCHES: on_branches(1),
    Clause.FALLS_ON_BRANCHES: on_branches(-1),
    Clause.RISES_ON_KNOWN_BRANCHES: on_branches(1),
    Clause.FALLS_ON_KNOWN_BRANCHES: on_branches(-1),
    Clause.TWO_RUNS: lambda g, side, **runs: in_order(g, **runs),
    Clause.THREE_RUNS: lambda g, side, **runs: in_order(g, **runs),
    Clause.SINGLE_TURN: lambda g, **_: len(g.directions) == 2,
    Clause.STAYS_AT: is_level,
    Clause.LEVEL_AT: is_level,
    Clause.DIES_AWAY: tends_to,
    Clause.LEVELS_OFF: tends_to,
    Clause.FOLLOWS_LINE: tends_to,
    Clause.CLOSES_IN: tends_to,
    Clause.CLIMBS_FOR_EVER: lambda g, side: escape(g.far(side)) == 1,
    Clause.DROPS_FOR_EVER: lambda g, side: escape(g.far(side)) == -1,
    Clause.FALLS_FOR_EVER: lambda g, side: escape(g.far(side)) == -1,
    Clause.ON_EACH_SIDE: lambda g, level, **_: tends_to(g, 1, level),
    Clause.WEAVES: lambda g, middle, **_: (
        len(signs_of(d := [y - g.of(middle)(x) for x, y in g.points if y], [0] * len(d))) > 2
    ),
    Clause.INSIDE_ENVELOPE: lambda g, size, **_: (
        swings(g) and all(abs(y) <= abs(g.of(size)(x)) for x, y in g.points if y is not None)
    ),
    Clause.INSIDE_AN_ENVELOPE: swings,
    Clause.SWINGS_DIE_AWAY: tends_to,
    Clause.SWINGS_SETTLE: tends_to,
    Clause.SWINGS_WIDEN: lambda g, **_: swing_at(g, 300) > swing_at(g, 3),
    Part.THINGS_AT: lambda g, things, places, **_: at(IS_A[things.template])(g, places),
    Part.TO_BREAK: lambda g, things, places, **_: at(IS_A[things.template])(g, places),
    Part.TURN: lambda g, noun, places, **_: at(IS_A[noun])(g, places),
    Part.TURN_OF: lambda g, noun, **slots: with_height(IS_A[noun])(g, **slots),
    Part.STRAIGHT: lambda g, **_: not g.bends,
    Part.STEEPER: lambda g, **_: g.bends == g.directions,
    Part.SLOWER: lambda g, **_: g.bends == [-g.directions[0]],
    Part.AT: lambda g, height, **_: close(g.heights[0], height.approx),
    Part.FROM: starts_at,
    Part.FROM_POINT: with_height(lambda g, x: g.limit(x, -1) is None),
    Part.FROM_OPEN_END: at(IS_A[Noun.OPEN_END]),
    Part.FROM_POLE: at(lambda g, x: escape(g.beside(x, 1))),
    Part.FROM_ASYMPTOTE: lambda g, level, **_: tends_to(g, -1, level),
    Part.FROM_LINE: lambda g, level, **_: tends_to(g, -1, level),
    Part.THROUGH_ZERO: at(crosses),
    Part.BACK_THROUGH_ZERO: at(lambda g, x: crosses(g, x) and g.crossings > 1),
    Part.TO_POLE: at(lambda g, x: escape(g.beside(x, -1))),
    Part.TO_END: with_height(lambda g, x: g.limit(x, 1) is None),
    Part.TOWARDS: tends_to,
    Title.CONSTANT: lambda g, **_: not g.directions,
    Title.NOWHERE_REAL: is_dust,
    Title.NEGATIVE_BASE: is_dust,
    Title.SEQUENCE: is_dust,
    Title.SINGLE_POINTS: is_dust,
    Title.ON_DOMAIN: has_gap,
    Title.OF_PERIOD: has_period,
    Title.ONLY_RISES: going(1),
    Title.ONLY_FALLS: going(-1),
    Title.RISING_LINE: going(1, bends=[]),
    Title.FALLING_LINE: going(-1, bends=[]),
    Title.PARABOLA_UP: lambda g, **_: of_degree(2)(g) and g.bends == [1],
    Title.PARABOLA_DOWN: lambda g, **_: of_degree(2)(g) and g.bends == [-1],
    Title.W_SHAPE: lambda g, **_: of_degree(4)(g) and going(-1, 1, -1, 1)(g),
    Title.M_SHAPE: lambda g, **_: of_degree(4)(g) and going(1, -1, 1, -1)(g),
    Title.NEVER_TURNS: lambda g, **_: len(g.directions) == 1,
    Title.MISSES_AXIS: lambda g, **_: g.crossings == 0,
    Title.TOUCHES: lambda g, **_: g.crossings == 0 and any(g.has_height(x, 0) for x in g.marks),
    Title.CROSSES_AND_TOUCHES: lambda g, **_: (
        g.crossings and any(g.turn(x) and g.has_height(x, 0) for x in g.marks)
    ),
    Title.CROSSES: lambda g, crossings, **_: g.crossings == crossings.slots["count"],
    Title.TURNS_BUT_CROSSES: lambda g, crossings, turns, **_: (
        (g.crossings, len(g.directions) - 1) == (crossings.slots["count"], turns.slots["count"])
    ),
    Title.GROWTH: lambda g, **_: is_exponential(g) and going(1, bends=[1])(g),
    Title.DECAY: lambda g, **_: is_exponential(g) and going(-1, right="settles")(g),
    Title.APPROACH: lambda g, level, **_: is_exponential(g) and tends_to(g, 1, level),
    Title.HYPERBOLA: lambda g, places, level, **_: (
        at(IS_A[Noun.VERTICAL_ASYMPTOTE])(g, places) and tends_to(g, 1, level)
    ),
    Title.HALF_PARABOLA: lambda g, **_: has_gap(g) and len(g.directions) == len(g.bends) == 1,
    Title.GAMMA: lambda g, **_: close(g.f(5), 24),
    Title.STAIRCASE: is_stepped,
    Title.FOLDED: lambda g, **_: min(g.heights) >= 0 and breaks_of(g, Noun.SHARP_TROUGH),
    Title.WAVE_ALONG_LINE: swings,
    Title.WAVE_ALONG_CURVE: swings,
    Title.GROWING_WAVE: lambda g, **_: swings(g) and swing_at(g, 300) > swing_at(g, 3),
    Title.DAMPED_WAVE: lambda g, **_: swings(g) and swing_at(g, 300) < swing_at(g, 3),
    Title.FADING_WAVE: lambda g, **_: swings(g) and swing_at(g, 300) < swing_at(g, 3),
    Title.WAVE_PACKET: lambda g, **_: swings(g) and all(approach(g.far(s), 0) for s in (-1, 1)),
    Title.ENVELOPED_WAVE: lambda g, **_: swings(g) and not is_sinusoid(g),
    Title.FASTER_WAVE: paces(1),
    Title.SLOWER_WAVE: paces(-1),
    Title.UNEVEN_WAVE: paces(0),
    Title.BEATS: lambda g, **_: swings(g) and not is_sinusoid(g),
    Title.OUT_OF_STEP: lambda g, **_: swings(g) and not is_sinusoid(g),
    Title.V_SHAPE: lambda g, **_: is_broken_line(g) and going(-1, 1)(g),
    Title.UPSIDE_DOWN_V: lambda g, **_: is_broken_line(g) and going(1, -1)(g),
    Title.STRAIGHT_PIECES: is_broken_line,
    Title.S_SHAPE: lambda g, **_: len(g.bends) == 2 and len(g.directions) == 1,
    Title.U_SHAPE: going(-1, 1, bends=[1], left="climbs", right="climbs"),
    Title.BELL: going(1, -1, bends=[1, -1, 1], left="settles", right="settles"),
    Title.ARCH: going(1, -1, bends=[-1]),
    Title.SATURATION: going(1, bends=[-1], right="settles"),
    Title.PEAK_AND_TAIL: going(1, -1, right="settles"),
    Title.HOLE_PEAK_AND_TAIL: lambda g, **_: (
        breaks_of(g, Noun.HOLE) and g.directions[-2:] == [1, -1] and has_asymptote(g, 1)
    ),
    Title.TROUGH_PEAK_AND_TAIL: going(-1, 1, -1, right="settles"),
    Title.DIP: going(-1, 1, left="settles", right="settles"),
    Title.WELL: going(-1, 1, right="settles"),
    Title.TWO_PEAKS: going(1, -1, 1, -1),
    Title.DOUBLE_WELL: going(-1, 1, -1, 1),
    Title.VALLEY: going(-1, 1, left="climbs", right="climbs"),
    Title.LOPSIDED_VALLEY: going(-1, 1, left="climbs", right="climbs"),
    Title.VALLEY_BESIDE_WALL: going(-1, 1, right="climbs"),
    Title.VALLEY_BETWEEN_WALLS: lambda g, **_: (
        going(-1, 1)(g) and len(breaks_of(g, Noun.VERTICAL_ASYMPTOTE)) == 2
    ),
    Title.DIP_AND_CLIMB: going(-1, 1, right="climbs"),
    Title.MANY_BRANCHES: lambda g, **_: len(breaks_of(g, Noun.VERTICAL_ASYMPTOTE)) > 2,
    Title.SLANTED_BRANCHES: lambda g, **_: (
        len(breaks_of(g, Noun.VERTICAL_ASYMPTOTE)) == 1 and escape(g.far(1)) == -escape(g.far(-1))
    ),
    Title.WIGGLES: at(is_wild),
    Title.POLE_AND_HOLE: lambda g, **_: (
        len(breaks_of(g, Noun.VERTICAL_ASYMPTOTE)) == 1 and breaks_of(g, Noun.HOLE)
    ),
    Kind.EVEN: has_parity(1),
    Kind.ODD: has_parity(-1),
    Kind.WAVE: keeps_turning,
    Kind.LINE: lambda g, **_: not g.bends,
    Kind.PARABOLA: of_degree(2),
    Kind.CUBIC: of_degree(3),
    Kind.QUARTIC: of_degree(4),
    Kind.QUINTIC: of_degree(5),
    Kind.EXPONENTIAL: is_exponential,
    Kind.SIN: is_sinusoid,
    Kind.COS: is_sinusoid,
    Highlight.WIGGLES: lambda g, **_: any(is_wild(g, x) for x in g.marks),
    Highlight.SWINGS: keeps_turning,
    Highlight.RESTRICTED_DOMAIN: has_gap,
    Highlight.VERTICAL_AND_SLANT: lambda g, **_: breaks_of(g, Noun.VERTICAL_ASYMPTOTE),
    Highlight.VERTICAL_AND_HORIZONTAL: lambda g, **_: (
        breaks_of(g, Noun.VERTICAL_ASYMPTOTE) and (has_asymptote(g, -1) or has_asymptote(g, 1))
    ),
    Highlight.SLANT_AND_HORIZONTAL: lambda g, **_: has_asymptote(g, -1) != has_asymptote(g, 1),
    Noun.GAP: has_gap,
    Noun.HORIZONTAL_ASYMPTOTE: lambda g, count, **_: (
        sum(has_asymptote(g, side) for side in (-1, 1)) >= count
    ),
    Noun.SLANT_ASYMPTOTE: lambda g, count, **_: (
        sum(bool(escape(g.far(side))) for side in (-1, 1)) >= count
    ),
    **{
        noun: lambda g, count=1, noun=noun, **_: len(breaks_of(g, noun)) >= min(count or 1, 3)
        for noun in IS_A
    },
}
# The ends that the phrase in a slot speaks of, where that is not just the right one.
SIDES = {"left": [-1], "both": [-1, 1], "ending": [-1, 1]}


def claims(phrase, side=1):
    """Each phrase that can be checked, with the end that it speaks of."""
    if phrase.template in CHECKS:
        yield phrase, side
    for name, slot in phrase.slots.items():
        for part in slot if isinstance(slot, list) else [slot]:
            # A noun at given places is checked there, and not counted again.
            if isinstance(part, Phrase) and not (name == "things" and "places" in phrase.slots):
                for each in SIDES.get(name, [side]):
                    yield from claims(part, each)
