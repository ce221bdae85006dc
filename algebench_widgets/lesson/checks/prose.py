"""No number is taken on a proposer's word, and a hole is never told as a blow-up."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from algebench_widgets.errors import InputError
from algebench_widgets.formula import Numeral, Symbol, parse_expression
from algebench_widgets.formula.algebra.structure import walk
from algebench_widgets.formula.units.measuring import on_axis
from algebench_widgets.lesson.checks.names import read_expression
from algebench_widgets.lesson.findings import POINT_FEATURES, Findings
from algebench_widgets.lesson.lesson import View

_MATHS = re.compile(r"\$([^$]+)\$")
_RELATION = re.compile(
    r"[=<>≈≤≥→;]|(?<!\\),(?!\d{3}\b)|\\(?:approx|sim|to|rightarrow|[lgn]eq?|in)(?![A-Za-z])"
)
# Digits in a name, a subscript or a unit's power (v_0, CO2, m/s^2) are not quantities.
_NUMBER = re.compile(
    r"(?<![\w.^])(?<![_^]\{)(?<![_^]\{-)(?<!\^-)"
    r"(?P<sign>(?<![\w)}] )(?<![\w)}])[-−]|(?<=[a-z]{2} )[-−])?"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)"
    r"(?:(?:[eE]|\s*(?:×|\\times|\\cdot)\s*10\^\{?)(?P<power>[-−+]?\d{1,3})\}?)?"
)
_BLOW_UP = re.compile(
    r"blows? up|blow-up|vertical asymptote|\bpoles?\b|\bdiverges at", re.IGNORECASE
)
_DENIAL = re.compile(
    r"\b(no|not|never|rather|instead|without|unlike|seems?|looks?)\b|n't", re.IGNORECASE
)


def tells_hole_as_blow_up(text: str, findings: Findings) -> bool:
    """Whether the text speaks of a blow-up although the only breaks are holes."""
    only_holes = {point.kind for point in findings.points("singularities")} == {"removable"}
    known = findings.feature("singularities").status == "resolved"
    return known and only_holes and bool(_BLOW_UP.search(text)) and not _DENIAL.search(text)


@dataclass(frozen=True)
class NumberCheck:
    """The numbers that the formulas, the views and their reports bear out, the main one first."""

    surveyed: Sequence[Findings]
    views: Sequence[View]

    def unsupported(self, text: str) -> list[str]:
        """The numbers in `text`, as written, that nothing bears out."""
        found = list(self._strays(_MATHS.sub(" ; ", text)))
        for maths in _MATHS.findall(text):
            for side in filter(str.strip, _RELATION.split(maths)):
                found += self._in_maths(side.strip())
        return list(dict.fromkeys(found))

    def _in_maths(self, side: str) -> list[str]:
        """A constant expression is judged by its value, and any other by the numbers in it."""
        curve = self.surveyed[0].curve
        bare = side.removeprefix(r"\pm").strip()
        strays = list(self._strays(bare))
        if _NUMBER.fullmatch(bare):
            return strays
        try:
            tree = read_expression(bare, curve.values)
        except InputError:
            return [number for number in strays if number.lstrip("-−") not in self._in_closed_forms]
        if isinstance(tree, Symbol) or tree in walk(curve.tree):
            return []
        formula = self.surveyed[0].report.formula
        readings = {tree, *(on_axis(tree, axis, formula) for axis, _ in formula.units)}
        values = (curve.of(each).at(0.0) for each in readings)
        return [] if any(self._bears_out(n, 1e-6 * abs(n)) for n in values) else [f"${side}$"]

    def _strays(self, text: str) -> Iterator[str]:
        for match in _NUMBER.finditer(text):
            digits = match["digits"].replace(",", "")
            power = (match["power"] or "0").replace("−", "-")
            value = float(f"{'-' * bool(match['sign'])}{digits}e{power}")
            last_place = float(f"1e{int(power) - len(digits.partition('.')[2])}")
            # Rounding at the last digit, or before any trailing zeros, but never a wild guess.
            padding = 10.0 ** min(len(digits) - len(digits.rstrip("0")), 20)
            coarser = 0 if "." in digits else min(last_place * padding / 2, 0.02 * abs(value))
            slack = min(max(0.6 * last_place, coarser), 0.05 * abs(value))
            if not self._bears_out(value, slack):
                yield match[0]

    def _bears_out(self, value: float, slack: float) -> bool:
        # "Drops by 5" may speak of -5, but "-5" never speaks of 5.
        return any(
            abs(value - known) <= slack or abs(value + min(known, 0)) <= slack
            for known in self._known
        )

    @cached_property
    def _in_closed_forms(self) -> set[str]:
        """Numbers that mean something only inside an expression, as 2 does in 2nπ."""
        forms = _leaves([findings.report.features.to_dict() for findings in self.surveyed], "latex")
        drawn = (companion.curve.latex for view in self.views for companion in view.companions)
        return {"1", "2", *re.findall(r"\d+(?:\.\d+)?", " ".join([*forms, *drawn]))}

    @cached_property
    def _known(self) -> list[float]:
        drawn = [companion.curve for view in self.views for companion in view.companions]
        trees = [self.surveyed[0].curve.tree, *(parse_expression(each.text) for each in drawn)]
        numerals = [float(n.value) for tree in trees for n in walk(tree) if isinstance(n, Numeral)]
        known = [0.0, *numerals, *(-numeral for numeral in numerals)]
        for findings in self.surveyed:
            known += _leaves(findings.report.features.to_dict(), "approx")
            known += findings.report.values.values()
            known += [len(findings.points(name)) for name in POINT_FEATURES]
            ranges = [view.x_range for view in self.views if view.x_var == findings.report.variable]
            known += [p.location.approx for window in ranges for p in findings.points_in(window)]
        return list(filter(math.isfinite, known))


def _leaves(data: object, key: str) -> Iterator[Any]:
    """Every value that is stored under `key`, at any depth."""
    if isinstance(data, dict):
        if data.get(key) is not None:
            yield data[key]
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from _leaves(item, key)
