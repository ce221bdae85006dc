"""Set a question up for a typed answer: what may be typed, and where it is compared."""

from collections.abc import Iterable

from msgspec.structs import replace

from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.formula import symbol_latex, to_program
from algebench_widgets.notation.units import PURE, Measure, Unit
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.facts import told_by
from algebench_widgets.quiz.framing import probes_for
from algebench_widgets.quiz.question import (
    CONSTANT_OF_INTEGRATION,
    AnswerBox,
    AnswerTest,
    Distractor,
    Question,
)
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.units import unit_of_answer


def with_box(
    question: Question,
    scope: Scope,
    fixed: Iterable[str],
    test: AnswerTest | None = None,
    unit: Unit = PURE,
) -> Question:
    """`fixed` names the parameters whose values an answer may put in.

    `unit` is that of a number whose claim does not say.
    """
    if isinstance(question.answer, int) or question.way not in ("number", "formula"):
        return question
    test = test or _usual_test(question)
    heights = scope.heights if test == "equation" else ()
    names = [*question.values, *([] if test == "number" else [scope.variable]), *heights]
    if test == "antiderivative":
        names.append(CONSTANT_OF_INTEGRATION)
    symbols = {name: symbol_latex(name) for name in names}
    unit = (unit or unit_of_answer(question.claim, scope)) if test == "number" else PURE
    probes = scope.probes if scope.probes.size else probes_for(scope.x_range)

    def runnable(key: Number) -> Number:
        return replace(key, program=to_program(parsed(key.spelling), scope.variable))

    return replace(
        question,
        answer=runnable(question.answer),
        slips=tuple(Distractor(runnable(each.key), each.feedback) for each in question.slips),
        box=AnswerBox(test, scope.variable, symbols, heights, Measure.of(unit) if unit else None),
        probes=() if test == "number" else tuple(probes.tolist()),
        fixed=tuple(fixed),
    )


def upgraded(question: Question, scope: Scope) -> Question:
    """With the box and the facts that a question saved by the first release lacks."""
    if question.claim and not question.tells and not question.graphs:
        question = replace(question, tells=tuple(sorted(told_by(question.claim, scope))))
    if question.box:
        return question
    keeps_parameters = question.source == "rules" and _usual_test(question) == "formula"
    fixed = question.values if question.given and not keeps_parameters else ()
    return with_box(question, scope, fixed)


def _usual_test(question: Question) -> AnswerTest:
    if question.way == "number":
        return "number"
    return "equation" if isinstance(question.claim, claims.Tangent | claims.Slant) else "formula"
