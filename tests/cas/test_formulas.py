"""Every formula of the corpus: nothing false, and nothing unknown that is not excused."""

import pytest

from tests.cas.audit import Audit, unresolved
from tests.cas.corpus import CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.formula)
def test_the_report_agrees_with_a_scan(analyze, case):
    report = analyze(case.formula, values=case.values)
    assert Audit(report, samples=12).faults() == []
    assert set(unresolved(report)) <= set(case.may_be_unresolved)
