"""What the tools say, a file for each."""
