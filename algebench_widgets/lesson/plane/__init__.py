"""The lesson on a plane curve: its frame, its figure and its state."""
