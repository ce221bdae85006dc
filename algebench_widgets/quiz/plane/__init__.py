"""Questions on plane curves. They are loaded only for such a curve."""
