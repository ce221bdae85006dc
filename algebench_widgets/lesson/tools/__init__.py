"""The constructions of a calculus course. Each is declared in a file of `catalogue/`."""
