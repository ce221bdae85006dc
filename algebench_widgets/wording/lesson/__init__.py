"""All that the rules can say in a lesson, and the writer that fills in the numbers."""
