"""The audit must notice a planted falsehood, or the tests that lean on it prove nothing."""

import pytest
from msgspec.structs import replace

from algebench_widgets.cas import End, Interval, Number
from tests.cas.audit import Audit


def first_point(feature, **changes):
    return replace(feature, points=(replace(feature.points[0], **changes), *feature.points[1:]))


FORGERIES = {
    "a missed zero": ("zeros", lambda f: replace(f, points=f.points[1:])),
    "a moved zero": ("zeros", lambda f: first_point(f, location=Number(-2.5))),
    "a wrong closed form": ("zeros", lambda f: first_point(f, location=Number(-2, "", "-3"))),
    "a wrong kind": ("extrema", lambda f: first_point(f, kind="maximum")),
    "a wrong value": ("extrema", lambda f: first_point(f, value=Number(7))),
    "a missed inflection": ("inflections", lambda f: replace(f, points=())),
    "a wrong side": ("singularities", lambda f: first_point(f, left=f.points[0].right)),
    "a wrong limit": (
        "limits_at_infinity",
        lambda f: replace(f, directions=(End("+inf", "finite", Number(1)),)),
    ),
    "a wrong parity": ("parity", lambda f: replace(f, parity="odd")),
    "a wrong period": ("periodicity", lambda f: replace(f, period=Number(2, "2", "2"))),
    "a wrong domain": ("domain", lambda f: replace(f, intervals=(Interval(0, None),))),
    "a wrong range": ("range", lambda f: replace(f, intervals=(Interval(0, None),))),
    "a wrong sign": ("concavity", lambda f: replace(f, spans=f.spans[1:])),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_is_caught(analyze, forgery):
    report = analyze("(x + 2)(x + 5)/x^3")
    name, forge = FORGERIES[forgery]
    features = replace(report.features, **{name: forge(getattr(report.features, name))})
    assert Audit(report).faults() == []
    assert Audit(replace(report, features=features)).faults()
