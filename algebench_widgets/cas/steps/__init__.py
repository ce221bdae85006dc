"""Worked solutions. A rule proposes a move, `checks.py` tests it, and only then is it kept."""
