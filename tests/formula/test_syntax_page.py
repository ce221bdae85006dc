"""The tables in docs/formula-syntax.md say what the parser does."""

import re
from pathlib import Path

import pytest

from algebench_widgets.formula import FormulaError, parse_expression, read_formula, read_name
from tests.formula.trees import same_values

PAGE = (Path(__file__).parents[2] / "docs" / "formula-syntax.md").read_text(encoding="utf-8")


def table(heading):
    """The code spans in each row of a section's first table."""
    rows = PAGE.split(f"## {heading}\n")[1].split("---|\n")[1].split("\n\n")[0].splitlines()
    return [re.findall("`([^`]+)`", row.replace(r"\|", "|")) for row in rows]


@pytest.mark.parametrize("examples", table("Notations") + table("Branches and domains"))
def test_examples_are_read(examples):
    assert all(read_formula(text).variables for text in examples)


@pytest.mark.parametrize("row", table("Names"))
def test_names(row):
    assert {read_name(spelling) for spelling in row} == {row[-1]}


@pytest.mark.parametrize(("typed", "meaning"), table("Missing brackets"))
def test_missing_brackets(typed, meaning):
    formula = read_formula(typed)
    assert formula.notes
    assert same_values(formula.tree, parse_expression(meaning))


@pytest.mark.parametrize("text", [text for row in table("What is refused") for text in row])
def test_refusals(text):
    with pytest.raises(FormulaError):
        read_formula(text)
