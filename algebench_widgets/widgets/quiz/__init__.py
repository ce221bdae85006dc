"""Quiz, and the quiz's part in FunctionAnalysis."""
