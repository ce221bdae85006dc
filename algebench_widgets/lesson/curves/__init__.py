"""Several curves in one lesson: a list of formulas, or a family of values of a parameter."""
