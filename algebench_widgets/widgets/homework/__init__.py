"""Homework: its preview in a notebook, and the page that students open."""
