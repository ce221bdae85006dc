"""What learners really do wrong in calculus. A slip may happen to be right: the checker decides."""

from algebench_widgets.formula import Node

# A wrong result, and what to tell the learner who reached it.
Slip = tuple[Node, str]
