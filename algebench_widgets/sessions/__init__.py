"""Read Claude Code session files."""
