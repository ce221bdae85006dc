"""The formulas of formulas.txt."""

from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    formula: str
    values: dict[str, float]
    may_be_unresolved: list[str]


def _read(line):
    formula, values, excused = [*line.split(";"), "", ""][:3]
    pairs = (pair.split("=") for pair in values.split())
    return Case(formula.strip(), {name: float(value) for name, value in pairs}, excused.split())


_LINES = Path(__file__).with_name("formulas.txt").read_text(encoding="utf-8").splitlines()
CASES = [_read(line) for line in _LINES if not line.startswith("#")]
