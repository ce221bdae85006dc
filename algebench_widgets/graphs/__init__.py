"""Measure a picture of a graph, and answer questions from the measurements."""
