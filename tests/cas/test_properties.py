"""Seeded random formulas: against mpmath, under a change of scale, and at other values.

What is unresolved cannot be checked, so each test also counts what it did compare.
"""

from collections import Counter
from random import Random

import pytest

from algebench_widgets.cas import points_between
from algebench_widgets.formula import evaluate, parse_expression, read_formula
from tests.cas.audit import CORE, POINT_FEATURES, Audit
from tests.cas.generator import random_formula

OTHER_VALUES = (-2.0, -0.5, 0.0, 0.7, 3.0)


def assert_enough(checked, **least):
    assert all(checked[name] >= count for name, count in least.items()), str(dict(checked))


def test_random_formulas_agree_with_a_scan(analyze):
    checked = Counter()
    for seed in range(80):
        formula = random_formula(Random(seed), depth=2).format(x="x")
        report = analyze(formula, window=(-4, 5) if seed % 2 else None)
        audit = Audit(report, samples=25)
        assert audit.faults() == [], formula
        checked += audit.compared
        checked["points"] += len(audit.marks)
        checked["resolved"] += sum(getattr(report.features, n).status == "resolved" for n in CORE)
    assert_enough(checked, resolved=590, points=620, sign=2500, monotonicity=2200, concavity=1800)


def is_complete(feature, lo, hi):
    searched = feature.searched or (lo, hi)
    return feature.status != "unresolved" and searched[0] <= lo and hi <= searched[1]


def test_shifting_and_scaling_move_the_features_to_match(analyze):
    checked = Counter()
    for seed in range(1000, 1030):
        random = Random(seed)
        formula = random_formula(random, depth=2)
        if seed % 6 == 0:  # hardly any random formula is periodic
            formula = random_formula(random, depth=1, waves=False).format(x="cos({x})")
        checked.update(check_moved(analyze, formula, random))
    assert_enough(checked, feature=135, point=145, period=4)


def check_moved(analyze, formula, random):
    """Yields the name of each thing that it compares."""
    unit = random.choice((2.0, 0.25, 1e-9, 1e12, 1e-30))
    shift, height = random.choice((-3, 0, 7)), random.choice((3, -2, 1e20, -1e-20))
    lo, hi = -4.1, 5.3
    plain = analyze(formula.format(x="x"), window=(lo, hi)).features
    moved = analyze(
        f"({height})*({formula.format(x=f'(x/{unit} - ({shift}))')})",
        window=((lo + shift) * unit, (hi + shift) * unit),
    ).features
    flipped = {"maximum": "minimum", "minimum": "maximum"} if height < 0 else {}
    for name in POINT_FEATURES:
        before, after = getattr(plain, name), getattr(moved, name)
        window = (lo + shift) * unit, (hi + shift) * unit
        if is_complete(before, lo, hi) and is_complete(after, *window):
            expected, found = points_between(before, lo, hi), points_between(after, *window)
            assert [p.kind for p in found] == [flipped.get(p.kind, p.kind) for p in expected]
            assert [p.location.approx / unit - shift for p in found] == pytest.approx(
                [p.location.approx for p in expected], abs=1e-9
            )
            yield from ["feature"] + ["point"] * len(found)
    if plain.periodicity.period and moved.periodicity.status == "resolved":
        period = plain.periodicity.period.approx * unit
        assert moved.periodicity.period.approx == pytest.approx(period, rel=1e-9, abs=0)
        yield "period"


def value_at(number, values):
    return float(evaluate(parse_expression(number.text), values, "x"))


def check_at_other_values(analyze, formula, values, name, other):
    """What does not list a parameter under `assumed` must hold whatever its value.

    Yields the name of each thing that it compares.
    """
    changed = values | {name: other}
    before, after = analyze(formula, values=values), analyze(formula, values=changed)
    if after.degenerate == "nowhere_real" and other == 0:
        return  # the formula divides by this parameter
    for feature in POINT_FEATURES:
        old, new = getattr(before.features, feature), getattr(after.features, feature)
        if name in old.assumed or {old.status, new.status} != {"resolved"}:
            continue
        assert bool(old.points) == bool(new.points), (formula, feature)
        yield "feature"
        for point in (point for point in old.points[:5] if point.location.text):
            x = value_at(point.location, changed)
            twins = points_between(new, x - 1e-9 * (1 + abs(x)), x + 1e-9 * (1 + abs(x)))
            assert [twin.kind for twin in twins] == [point.kind], (formula, feature)
            yield "point"
            if point.value and point.value.text and twins[0].value:
                assert value_at(point.value, changed) == pytest.approx(twins[0].value.approx)
    ends = (report.features.limits_at_infinity.directions for report in (before, after))
    for old, new in zip(*ends, strict=False):
        if name not in old.assumed and "unresolved" not in (old.kind, new.kind):
            assert old.kind == new.kind, formula
            yield "end"
            if old.value and old.value.text:
                assert value_at(old.value, changed) == pytest.approx(new.value.approx)
    for feature, field in (("parity", "parity"), ("periodicity", "period"), ("domain", "latex")):
        old, new = getattr(before.features, feature), getattr(after.features, feature)
        if name not in old.assumed and {old.status, new.status} == {"resolved"}:
            assert getattr(old, field) == getattr(new, field), (formula, feature)
            yield feature


def test_assumed_lists_every_value_that_matters(analyze):
    checked = Counter()
    for random in map(Random, range(2000, 2060)):
        names = ()
        while not names:
            formula = random_formula(random, random.choice((1, 2)), ("p", "q")).format(x="x")
            names = read_formula(formula, "x").parameters
        values = {name: random.choice((1.0, 2.0, -1.5)) for name in names}
        for name in names:
            for other in random.sample(OTHER_VALUES, 2):
                checked.update(check_at_other_values(analyze, formula, values, name, other))
    assert_enough(checked, feature=280, point=95, end=95, domain=70, periodicity=100)


@pytest.mark.parametrize(
    "formula",
    [
        "p x - q x^2/2",
        "p (x - q)^2 + 1",
        "p (x - q)^3",
        "(x - p)(x - q)",
        "p e^(-(x - q)^2)",
        "p x e^(-q x)",
        "p sin(2x + q)",
        "p + q/x",
        "sqrt(x^2 + p^2) + q",
        "x^3 - 3p^2 x + q",
        "e^(p x) + q",
    ],
)
def test_assumed_on_classroom_families(analyze, formula):
    checked = Counter()
    for name in "pq":
        for other in OTHER_VALUES:
            values = {"p": 2.0, "q": 1.5}
            checked.update(check_at_other_values(analyze, formula, values, name, other))
    assert_enough(checked, feature=10, domain=5)
