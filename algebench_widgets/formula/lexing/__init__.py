"""From text to tokens: one lexer for calculator text, Python, Unicode and LaTeX."""
