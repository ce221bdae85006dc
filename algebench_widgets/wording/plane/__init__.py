"""Sentences about plane curves."""
