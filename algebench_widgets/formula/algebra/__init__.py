"""The algebra of trees.

structure   reads a tree as written: its terms, factors, degree and restriction
normal      the one normal form: a sum of rational multiples of products of powers
tidy        arithmetic that never cancels across a fraction bar, so x/x keeps its hole
simplify    cancels as a student would, so the result may be defined in more places
"""
