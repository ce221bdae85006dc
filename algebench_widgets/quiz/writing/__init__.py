"""What the kinds share in writing a question: places, options, small graphs and phrases."""
