"""The mathematics: a formula in, a report of its features out."""
