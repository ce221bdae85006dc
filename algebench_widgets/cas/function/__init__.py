"""A formula as typed, cut into the intervals on which it is one smooth term."""
