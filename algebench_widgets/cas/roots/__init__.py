"""Every root of a term in an interval, with a proof that there are no others."""
