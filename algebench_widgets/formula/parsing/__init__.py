"""From tokens to a Formula: one grammar for every notation."""
