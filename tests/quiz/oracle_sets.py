"""The oracle's marks for a domain or a range, each a list of (lo, hi, lo_closed, hi_closed)."""

from itertools import pairwise

from tests.quiz.arithmetic import mp


def is_domain(oracle, pieces):
    """Within the window by the labels, and beyond it by trying the formula."""
    keys = ("lo", "hi", "lo_closed", "hi_closed")
    labels = [[interval[key] for key in keys] for interval in oracle.truth["domain"]["intervals"]]
    ends = [end for piece in (*pieces, *labels) for end in piece[:2] if mp.isfinite(end)]
    probes = [end + shift * oracle.width for end in ends for shift in (-1e-6, 0, 1e-6)]
    probes += [oracle.width * n for n in (-50.3, 50.3)]
    return all(
        holds(pieces, x)
        == (
            holds(labels, x)
            if oracle.window[0] <= x <= oracle.window[1]
            else mp.isfinite(oracle.f(x))
        )
        for x in probes
    )


def is_range(oracle, pieces):
    """It holds just those heights, among the telling ones, that the curve is seen to reach."""
    singular = oracle.truth["singularities"]
    breaks = [mp.mpf(repr(point["x"])) for point in singular["points"]]
    intervals = oracle.truth["domain"]["intervals"]
    edges = [i[end] for i in intervals for end in ("lo", "hi") if i[f"{end}_closed"]]
    edges = [x for x in edges if x not in oracle.window]
    turns = [point["x"] for point in oracle.truth.get("extrema", {"points": []})["points"]]
    xs = [*oracle.across(*oracle.window, 40), *turns]
    xs += [
        x + side * oracle.width * 10.0**-n
        for x in (*breaks, *edges)
        for side in (-1, 1)
        for n in range(2, 12)
    ]
    if singular["complete"] or len(breaks) < 2:
        xs += [side * oracle.width * 3**n for n in range(16) for side in (-1.01, 1.01)]
    samples = [(x, oracle.f(x)) for x in sorted(xs)]

    has_steps = "extrema" not in oracle.truth or oracle.labelled("jump")
    attained = [oracle.f(x) for x in (*turns, *edges, *(x for x in breaks if x == int(x)))]
    attained += [a for (_, a), (_, b) in pairwise(samples) if a == b and has_steps]
    levels = [oracle.quantity({"type": "limit", "toward": toward}) for toward in ("inf", "-inf")]
    levels += [oracle.near(x, side, (7, 13)) for x in breaks for side in (-1, 1)]
    marks = [y for y in (*attained, *levels) if y is not None and mp.isfinite(y)]
    slack = 1e-5 * max([*map(abs, marks), oracle.height_scale() / 30])

    def snapped(end):
        return (
            next((y for y in marks if abs(y - end) <= 5e-3 * abs(end) + slack), end)
            if mp.isfinite(end)
            else end
        )

    def reaches(height):
        sides = [(x, y > height) for x, y in samples if abs(y - height) > slack / 2]
        return any(abs(y - height) <= slack for y in attained) or any(
            above != next_above
            and not any(a < x < b for x in breaks)
            and mp.isfinite(oracle.f((a + b) / 2))
            for (a, above), (b, next_above) in pairwise(sides)
        )

    pieces = [(snapped(lo), snapped(hi), *closed) for lo, hi, *closed in pieces]
    ends = [end for piece in pieces for end in piece[:2] if mp.isfinite(end)]
    telling = sorted({snapped(y) for y in (*marks, *ends)}) or [0]
    room = (telling[-1] - telling[0]) / 4 or oracle.height_scale() / 20
    telling += [
        telling[0] - room,
        telling[-1] + room,
        *((a + b) / 2 for a, b in pairwise(telling)),
    ]
    return all(holds(pieces, height) == reaches(height) for height in telling)


def holds(pieces, x):
    for lo, hi, lo_closed, hi_closed in pieces:
        for end, closed in ((lo, lo_closed), (hi, hi_closed)):
            if mp.isfinite(end) and abs(x - end) <= 1e-11 * abs(end) + 1e-40:
                if closed:
                    return True
                break
        else:
            if lo < x < hi:
                return True
    return False
