"""Every title and every clause of a story is held to samples of the curve."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from algebench_widgets.analysis import analyze
from algebench_widgets.formula import read_formula
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.rules.story import choose_story
from algebench_widgets.lesson.rules.titles import choose_title
from algebench_widgets.wording.lesson.story import Clause
from algebench_widgets.wording.lesson.titles import Title
from tests.cas.generator import random_formula
from tests.cas.oracle import OutOfRange
from tests.lesson.claims import CHECKS, claims
from tests.lesson.samples import Samples

# Where a slider changes the kind of curve, and a few ordinary places.
SLIDER_VALUES = (0, 0, 1, -1, 2, 0.5, -1.5, 3)
FAMILIES = (
    "a x^3 + b x^2 + c x + 1",
    "a x^4 + b x^2 + c",
    "(a x + b)/(c x + 1)",
    "(x^2 - a)/(x - b)",
    "a e^(b x) + c",
    "a e^(-b x) cos(c x)",
    "sin(a x + b x^2)",
    "a x + b sin(x)",
    "a sin(5x) + b sin(c x)",
    "(a x^2 + b x sqrt(x^2))/x",
    "a floor(b x) + c x",
    "a x^b",
    "a |x - 1| + b x",
    "a x^2 + b x, 0 <= x <= 3",
    "a e^(-b x^2) + c",
)


def random_findings(seed):
    random = Random(seed)
    wild = random_formula(random, depth=2, parameters=("a", "b")).format(x="x")
    formula = read_formula(wild if seed % 2 else random.choice(FAMILIES), "x")
    values = {name: random.choice(SLIDER_VALUES) for name in formula.parameters}
    return Findings(analyze(formula, values=values), 0.0 if seed % 7 == 0 else -np.inf)


def verdicts(findings, *phrases):
    """Each claim that samples can reach, and whether they bear it out."""
    samples = Samples(findings)
    for phrase, side in (claim for each in phrases if each for claim in claims(each)):
        try:
            yield phrase, bool(CHECKS[phrase.template](samples, side=side, **phrase.slots))
        except OutOfRange:
            continue


@np.errstate(all="ignore")
def told(findings):
    story = None if findings.report.degenerate else choose_story(findings)
    return choose_title(findings), story


def test_samples_bear_out_what_is_said_of_random_formulas():
    checked, false = Counter(), []
    for findings in map(random_findings, range(160)):
        for phrase, holds in verdicts(findings, *told(findings)):
            checked[phrase.template] += 1
            if not holds:
                report = findings.report
                false.append((report.formula.source, report.values, findings.write(phrase).text))
    assert not false
    assert checked.total() > 400
    assert len(checked) > 70


@pytest.mark.parametrize(
    ("said_of", "other"),
    [
        ("x^3 - 3x", "x^3 + 3x"),
        ("(x^2 - 1)/(x - 1)", "(2x^2 + x sqrt(x^2))/x"),
        ("sin(x^2)", "sin(x)"),
        ("floor(x)", "floor(1/(1 + x^2))"),
        ("e^(-x^2)", "sqrt(cos(x) - 1)"),
        ("x^2/x", "x ln(x)"),
    ],
)
def test_samples_refute_what_was_said_of_another_curve(said_of, other):
    title, _ = told(Findings(analyze(said_of)))
    assert not all(holds for _, holds in verdicts(Findings(analyze(other)), title))


def test_every_title_and_clause_has_a_check():
    frames = {Title.FUNCTION, Title.WITH, Clause.ALL, Clause.HAS}
    frames |= {Title.EQUATION, Title.EQUATION_HOLDING, Title.RATE, Title.HIGHER_RATE}
    frames |= {
        Title.SEQUENCE_AS_CURVE,
        Clause.ON_THE_LEFT,
        Clause.ON_THE_RIGHT,
        Clause.ON_BOTH_SIDES,
    }
    assert {*Title, *Clause} - CHECKS.keys() == frames
