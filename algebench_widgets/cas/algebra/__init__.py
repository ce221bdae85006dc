"""Exact terms, their enclosures in ball arithmetic, and their signs."""
