"""A model's proposal and the tutor, as parts of FunctionAnalysis and Quiz."""
