"""FunctionAnalysis."""
