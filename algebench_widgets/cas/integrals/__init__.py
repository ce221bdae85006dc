"""Definite integrals as certified numbers, with no antiderivative."""
