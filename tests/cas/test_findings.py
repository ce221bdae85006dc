"""What a scan cannot check: kinds, shapes, "none", and how far a claim reaches."""

import math

import pytest

from algebench_widgets.cas import points_between


def places(feature):
    return [point.location.approx for point in feature.points]


def ends_of(intervals):
    return [(each.lo, each.hi, each.lo_closed, each.hi_closed) for each in intervals]


@pytest.mark.parametrize(
    ("formula", "kind", "left", "right"),
    [
        ("x^3/x", "removable", "0", "0"),
        ("x ln(x)", "removable", "outside_domain", "0"),
        ("(1 + |x|)^(1/|x|)", "removable", "e", "e"),
        ("x sin(1/x)", "removable", "0", "0"),
        ("Piecewise((1, x == 0), (x, True))", "removable", "0", "0"),
        ("atan(1/x)", "jump", "-pi/2", "pi/2"),
        ("e^(1/x)", "infinite", "0", "+inf"),
        ("sin(1/x)/x", "oscillating", "none", "none"),
        ("x floor(1/x)", "removable", "1", "1"),
    ],
)
def test_singularity_at_zero(analyze, formula, kind, left, right):
    (point,) = points_between(analyze(formula).features.singularities, 0, 0)
    sides = [side.value.text if side.value else side.kind for side in (point.left, point.right)]
    assert (point.kind, *sides) == (kind, left, right)
    assert point.vertical_asymptote == (kind == "infinite")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("ln(x)", ["outside_domain", "+inf"]),
        ("x sin(x)", ["none", "none"]),
        ("x (1 + sin(x))", ["none", "none"]),
        ("x (2 + sin(x))", ["-inf", "+inf"]),
        ("tan(x) - x", ["none", "none"]),
        ("floor(x)/x", ["1", "1"]),
        ("sin(x) + cos(pi x)", ["none", "none"]),
        ("(1 - 2/x)^(3x)", ["exp(-6)", "exp(-6)"]),
        ("sqrt(x^2 + x) - x", ["+inf", "1/2"]),
        ("x e^(x^2) erfc(x)", ["-inf", "1/sqrt(pi)"]),
        ("x!/(sqrt(x) (x/e)^x)", ["outside_domain", "sqrt(2*pi)"]),
        ("e^(e^x/(x + 1))", ["1", "+inf"]),
        ("C/(1 + A e^(-r t))", ["0", "C"]),
        # It equals x wherever it is defined, so "none" would be false.
        ("gamma(x + 1)/gamma(x)", ["unresolved", "+inf"]),
    ],
)
def test_limits_at_infinity(analyze, formula, expected):
    ends = analyze(formula).features.limits_at_infinity.directions
    assert [end.value.text if end.value else end.kind for end in ends] == expected


@pytest.mark.parametrize(
    ("formula", "line"),
    [
        ("x atan(x)", ("pi/2", "-1")),
        ("x + sin(x)/x", ("1", "0")),
        ("x + sin(x)", None),
        ("x + ln(x)", None),
    ],
)
def test_slant_asymptote(analyze, formula, line):
    ends = analyze(formula).features.limits_at_infinity
    oblique = ends.directions[1].oblique
    assert ends.status == "resolved"
    assert (oblique and (oblique.slope.text, oblique.intercept.text)) == line


@pytest.mark.parametrize(
    ("formula", "feature", "shape"),
    [
        ("|x|", "extrema", "corner"),
        ("x^(2/3)", "extrema", "cusp"),
        ("|x|^3", "extrema", "smooth"),
        ("cbrt(x)", "inflections", "vertical_tangent"),
    ],
)
def test_shapes(analyze, formula, feature, shape):
    assert [point.shape for point in getattr(analyze(formula).features, feature).points] == [shape]


@pytest.mark.parametrize(
    ("formula", "count"),
    [
        ("x^2 - 2x + 1 - 1e-40", 2),
        ("x^2 - 2x + 1 + 1e-40", 0),
        ("e^x - x - 1", 1),
        ("e^x - x - 1 - 1e-100", 2),
        ("e^x - x - 1 + 1e-100", 0),
        ("cos(x) - 1 + x^2/2 - x^4/24", 1),
        ("ln(x) - x^0.01", 2),
        ("1.001^x - x^5", 2),
        ("x/20 + sin(x)", 13),
    ],
)
def test_zeros_are_counted_on_the_whole_line(analyze, formula, count):
    zeros = analyze(formula).features.zeros
    assert (zeros.status, len(zeros.points)) == ("resolved", count)


def test_a_root_far_from_a_distant_separator(analyze):
    assert places(analyze("ln(x) - x^0.01").features.zeros) == pytest.approx(
        [2.74602, 1.28544e281], rel=1e-4
    )


def test_a_root_beyond_any_float_is_not_called_none(analyze):
    zeros = analyze("ln(ln(x)) - 10").features.zeros
    assert (zeros.status, zeros.points) == ("windowed", ())


def test_zeros_that_fill_an_interval(analyze):
    zeros = analyze("max(0, 1 - |x|)").features.zeros
    assert zeros.points == ()
    assert ends_of(zeros.stretches) == [(None, -1, False, True), (1, None, True, False)]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("x + 1/x", [(None, -2, False, True), (2, None, True, False)]),
        ("e^(-x^2)", [(0, 1, False, True)]),
        ("(x^2 - 1)/(x - 1)", [(None, 2, False, False), (2, None, False, False)]),
        ("sign(x)", [(-1, -1, True, True), (0, 0, True, True), (1, 1, True, True)]),
        ("x - floor(x)", [(0, 1, True, False)]),
        ("sin(1/x)", [(-1, 1, True, True)]),
        ("(sin(x)/x)^2", [(0, 1, True, False)]),
        ("x sin(x)", [(None, None, False, False)]),
    ],
)
def test_range(analyze, formula, expected):
    found = analyze(formula).features.range
    assert (found.status, ends_of(found.intervals)) == ("resolved", expected)


def test_a_range_that_is_never_reached_stays_unknown(analyze):
    assert analyze("sin(x) + sin(sqrt(2) x)").features.range.status == "unresolved"


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        ("x^2", r"\mathbb{R}"),
        ("1/(x^2 - 1)", r"\mathbb{R} \setminus \left\{-1,\ 1\right\}"),
        ("sqrt(x^2 (x - 1))", r"\left\{0\right\} \cup \left[1,\ \infty\right)"),
        ("tan(x)", r"\mathbb{R} \setminus \left\{\frac{\pi}{2} + n \pi : n \in \mathbb{Z}\right\}"),
        ("sqrt(sin(x))", r"\bigcup_{n \in \mathbb{Z}} \left[2 n \pi,\ \pi + 2 n \pi\right]"),
    ],
)
def test_domain_latex(analyze, formula, latex):
    assert analyze(formula).features.domain.latex == latex


def test_ends_of_the_domain_have_a_feature_of_their_own(analyze):
    features = analyze("x sqrt(4 - x^2)").features
    assert places(features.extrema) == pytest.approx([-math.sqrt(2), math.sqrt(2)])
    assert [(p.location.approx, p.kind) for p in features.end_extrema.points] == [
        (-2, "maximum"),
        (2, "minimum"),
    ]
    assert features.y_intercept.value.text == "0"


@pytest.mark.parametrize(
    ("formula", "row", "expected"),
    [
        ("x^2", "sign", [(None, 0, 1), (0, None, 1)]),
        ("x^3", "monotonicity", [(None, None, 1)]),
        ("1/x", "monotonicity", [(None, 0, -1), (0, None, -1)]),
        ("x^4", "concavity", [(None, None, 1)]),
        ("x^(2/3)", "concavity", [(None, 0, -1), (0, None, -1)]),
    ],
)
def test_a_span_ends_only_where_its_claim_does(analyze, formula, row, expected):
    spans = getattr(analyze(formula).features, row).spans
    assert [(span.interval.lo, span.interval.hi, span.sign) for span in spans] == expected


@pytest.mark.parametrize(
    "formula", ["x sin(x)", "sin(x^2)", "sin(x) + sin(sqrt(2) x)", "sin|x|", "x sin(x)/x"]
)
def test_no_period_is_proved(analyze, formula):
    found = analyze(formula).features.periodicity
    assert (found.status, found.period) == ("resolved", None)


@pytest.mark.parametrize(
    "formula",
    [
        "sin(x) cos(sqrt(2) x) + cos(x) sin(sqrt(2) x)",
        "e^x tan(x)/(e^x tan(x))",
    ],
)
def test_a_hidden_period_is_not_called_none(analyze, formula):
    assert analyze(formula).features.periodicity.status == "unresolved"


@pytest.mark.parametrize(
    ("formula", "parity"),
    [
        ("ln(x + sqrt(x^2 + 1))", "odd"),
        ("x/(e^x - 1) + x/2", "even"),
        ("x^2 (x - 1)/(x - 1)", "neither"),
    ],
)
def test_parity_that_the_tree_does_not_show(analyze, formula, parity):
    assert analyze(formula).features.parity.parity == parity


def test_endless_points_with_no_pattern_are_windowed(analyze):
    extrema = analyze("sin(x)/x", window=(100, 110)).features.extrema
    assert extrema.status == "windowed"
    assert extrema.searched[0] <= 100 < 110 <= extrema.searched[1]
    assert len(points_between(extrema, 100, 110)) == 3


def test_points_that_pile_up_are_unresolved_unless_the_window_avoids_them(analyze):
    everywhere = analyze("sin(1/x)").features.zeros
    assert everywhere.status == "unresolved"
    assert "near 0" in everywhere.reason
    aside = analyze("sin(1/x)", window=(0.01, 1)).features.zeros
    assert (aside.status, len(points_between(aside, 0.01, 1))) == ("windowed", 31)


def test_a_family_is_written_out_in_the_window(analyze):
    zeros = analyze("sin(x)", window=(1000, 1010)).features.zeros
    listed = [p.location.text for p in zeros.points if 1000 <= p.location.approx <= 1010]
    assert listed == ["319*pi", "320*pi", "321*pi"]


def test_a_window_too_wide_to_list_says_so_and_keeps_the_family(analyze):
    zeros = analyze("sin(x)", window=(-1e9, 1e9)).features.zeros
    assert (zeros.status, zeros.reason) == ("unresolved", "There are too many to list.")
    assert len(points_between(zeros, 0, 1e9, limit=50)) == 50


def test_points_between_honours_a_familys_exceptions(analyze):
    def turns(formula, lo, hi):
        zeros = analyze(formula).features.zeros
        return [round(p.location.approx / math.pi) for p in points_between(zeros, lo, hi)]

    assert turns("sin(x)/x", -7, 7) == [-2, -1, 1, 2]
    assert turns("sin(x)/x", 18, 32) == [6, 7, 8, 9, 10]
    assert turns("sqrt(x) sin(x)", -100, 4) == [0, 1]


@pytest.mark.parametrize(
    ("formula", "degenerate"),
    [
        ("5", "constant"),
        ("sin(x)^2 + cos(x)^2", "constant"),
        ("sqrt(-1 - x^2)", "nowhere_real"),
        ("ln(sin(x) - 2)", "nowhere_real"),
        ("x/x", None),
    ],
)
def test_formulas_with_no_curve_say_so(analyze, formula, degenerate):
    assert analyze(formula).degenerate == degenerate


def test_finitely_many_zeros_beyond_reach_are_windowed(analyze):
    assert analyze("sin(x) + x/1000").features.zeros.status == "windowed"


def test_a_limit_that_is_zero_only_at_these_values_stays_symbolic(analyze):
    end = analyze("tanh(x) - q", values={"q": 1}).features.limits_at_infinity.directions[1]
    assert (end.value.text, end.value.approx) == ("1 - q", 0)


def test_a_summand_too_wild_to_enclose_hides_no_root(analyze):
    # Over a wide interval the tower overflows, and what is left of the sum looks monotone.
    zeros = analyze("((x + 1/3)^2)^(x^(x - 5)) - 2x + 0.5", window=(0.1, 1)).features.zeros
    assert zeros.status == "windowed"
    assert len(points_between(zeros, 0.1, 1)) == 2
