"""From a tree to LaTeX, plain text, or the program that the browser runs."""
