"""Limits by the methods that a teacher would choose. The analysis says what the limit is."""
