"""The CurveAnalysis widget, and what it sends to its page."""
