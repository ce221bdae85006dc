"""Plane curves: implicit, parametric and polar ones, and the equilibria of a slope field."""
