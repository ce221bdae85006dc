"""Antiderivatives by the methods of a first and a second course."""
