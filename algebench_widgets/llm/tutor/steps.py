"""The worked steps that a message asks for. They are the reply, or what a model is given."""

import re
from contextlib import suppress

from algebench_widgets.errors import InputError
from algebench_widgets.formula.problems import (
    Antiderivative,
    Definite,
    Derivative,
    Problem,
    is_problem,
    read_problem,
)
from algebench_widgets.llm.tutor.glossary import WORDS_FOR
from algebench_widgets.llm.tutor.page import PageState
from algebench_widgets.llm.tutor.turn import Topic
from algebench_widgets.methods import steps_to_row
from algebench_widgets.methods.workings import Workings
from algebench_widgets.problems import work_out
from algebench_widgets.wording import Section, describe
from algebench_widgets.wording.worked import WorkedSolution

_USUAL_PARAMETERS = "abckn"
_SECOND = re.compile(r"second derivative|differentiat.*twice|\w(?:''|″|′′)", re.IGNORECASE)
_FIRST = re.compile(r"differentiat|(?<!anti)(?<!anti-)derivative|\w['′]\(", re.IGNORECASE)
_INTEGRAL = re.compile(r"integra[lt]|anti-?derivative", re.IGNORECASE)
_METHOD = re.compile(r"\b(?:how|steps?|solve|work|method|rule|answer|solution)\b", re.IGNORECASE)
_HOW_TO = re.compile(r"\bhow (?:do|did|can|would|to|is|was|are|were)\b|\bsteps?\b", re.IGNORECASE)
# In "the derivative of x^3", the learner means a formula of their own.
_OF_ANOTHER = re.compile(
    r"(?:(?:second )?derivative of|differentiate|(?:integral|antiderivative) of|integrate"
    r"|limit of) (?!(?:this|that|it|the|f|y)\b).+",
    re.IGNORECASE,
)


def steps_asked_for(message: str, topic: Topic, page: PageState) -> WorkedSolution | None:
    """None if the message is not about a method."""
    if topic.kind != "free":
        return None
    with suppress(InputError):  # a problem that cannot be read, or is too large to write out
        return _own_problem(message, page) or _on_the_page(message, page)
    return None


def steps_beside(topic: Topic, page: PageState) -> WorkedSolution | None:
    """What a model should know in any case: the finding's steps, or the lesson's problem."""
    for section in describe(page.report) if topic.kind == "feature" else ():
        if section.feature == topic.name and topic.at in range(len(section.rows)):
            with suppress(InputError):
                return steps_to_row(page.report, section, int(topic.at))
    return WorkedSolution.of(page.solution) if page.solution else None


def _own_problem(message: str, page: PageState) -> WorkedSolution | None:
    named = _OF_ANOTHER.search(message)
    for text in filter(None, (message, named and named[0])):
        with suppress(InputError):
            if is_problem(text) and _is_mathematics(problem := read_problem(text), page):
                return WorkedSolution.of(work_out(problem, timeout=page.report.timeout))
    return None


def _is_mathematics(problem: Problem, page: PageState) -> bool:
    """Not if words were read as letters, as "integrate it" would be."""
    return set(problem.parameters) <= {*page.report.formula.variables, *_USUAL_PARAMETERS}


def _on_the_page(message: str, page: PageState) -> WorkedSolution | None:
    work, posed = Workings(page.report), page.solution
    problem = posed.problem if posed else None
    if _INTEGRAL.search(message):
        is_posed = posed and isinstance(problem, Antiderivative | Definite)
        found = posed if is_posed else work.worked(Antiderivative(work.body, work.variable))
        return WorkedSolution.of(found) if found else None
    if order := 2 if _SECOND.search(message) else 1 if _FIRST.search(message) else 0:
        if posed and isinstance(problem, Derivative) and order in (1, problem.order):
            return WorkedSolution.of(posed)
        return work.solution_of_derivative(order)
    asked = _features_in(message, page)
    # Beside a problem, "the limit" is that problem, and not the end behaviour.
    if posed and _METHOD.search(message) and all(s.feature == "limits_at_infinity" for s in asked):
        return WorkedSolution.of(posed)
    return _first_row(message, asked[0], page) if asked and _HOW_TO.search(message) else None


def _features_in(message: str, page: PageState) -> list[Section]:
    return [
        section
        for section in describe(page.report)
        if section.rows
        and re.search(rf"\b(?:{WORDS_FOR[section.feature]})", message, re.IGNORECASE)
    ]


def _first_row(message: str, section: Section, page: PageState) -> WorkedSolution:
    """The row that the message names, as "minimum" does, or else the first."""
    named = (n for n, row in enumerate(section.rows) if row.label[:3].lower() in message.lower())
    return steps_to_row(page.report, section, next(named, 0))
