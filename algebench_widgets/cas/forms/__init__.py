"""Closed forms: proposed by pattern, checked against the certified number, then printed."""
