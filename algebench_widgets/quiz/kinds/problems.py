"""Work out a limit, a derivative or an integral."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.cas.steps.solution import Answer
from algebench_widgets.errors import InputError
from algebench_widgets.formula import (
    Node,
    apply,
    evaluate,
    number,
    simplified,
    symbols_of,
    to_latex,
    to_text,
    unrestricted,
)
from algebench_widgets.formula.problems import Antiderivative, Definite, Derivative, LimitProblem
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.posed import Posed
from algebench_widgets.quiz.slips import Slip
from algebench_widgets.quiz.slips.antiderivatives import without_bars
from algebench_widgets.quiz.slips.problems import slips_in
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.numbers import Mistake, arithmetic_mistakes, numeric_options
from algebench_widgets.wording import road
from algebench_widgets.wording.worked import WorkedSolution

ANSWER = "answer"
_LONGEST_TYPED = 40
_FILLERS = {"+inf": "inf", "-inf": "-inf", "none": "none", "diverges": "none"}
_TEXTS = {"inf": r"$\infty$", "-inf": r"$-\infty$"}
_NO_VALUE = {
    LimitProblem: "There is no limit, finite or infinite",
    Definite: "It diverges",
    Derivative: "It does not exist",
}
_CAREFUL = ("improper", "improper_bound", "split", "split_ends", "by_definition")
_NOT_INFINITE = "The values do not pass every bound in that direction."
_HAS_VALUE = {
    LimitProblem: "The values do close in on one number.",
    Definite: "The area is finite.",
    Derivative: "The function does have a derivative there.",
}


def _claims(sort: type, posed: Posed, _chance: Random) -> Iterator[claims.Result]:
    if isinstance(posed.problem, sort):
        yield claims.Result.of(ANSWER, problem=posed.problem.latex())


def _word(answer: Answer, posed: Posed) -> str | None:
    """An integral that tends to infinity diverges like any other."""
    word = _FILLERS.get(answer.kind)
    return "none" if word and isinstance(posed.problem, Definite) else word


def _is_formula(answer: Answer) -> bool:
    return answer.tree is not None and (answer.kind == "function" or bool(symbols_of(answer.tree)))


def _amount(answer: Answer) -> Number:
    approx = math.nan if answer.approx is None else answer.approx
    return Number.of(answer.tree, approx) if answer.tree else Number(approx)


def _truth(_claim: claims.Result, posed: Posed) -> Truth | None:
    if (answer := posed.result.answer) is None:
        return None
    if word := _word(answer, posed):
        return Truth(words=(word,))
    if _is_formula(answer):
        is_integral = isinstance(posed.problem, Antiderivative)
        return Truth(curve=answer.tree, general=True, up_to_constant=is_integral)
    return Truth((_amount(answer),))


def _is_in_doubt(posed: Posed) -> bool:
    """Whether a learner might wonder if the integral or the derivative exists."""
    working = posed.result.working
    return any(step.rule in _CAREFUL for step in (working.steps if working else ()))


def _tidied(slips: Iterable[Slip], posed: Posed) -> Iterator[Slip]:
    """Less any that has no value, such as a division by zero, or is too large to write out."""
    with suppress(InputError):
        for tree, fault in slips:
            heights = posed.sample(tree, posed.probes).ravel().tolist()
            if any(map(math.isfinite, heights)):
                yield simplified(unrestricted(tree)), fault


def _formula_options(key: Node, posed: Posed, *, is_typed: bool) -> tuple[Option, Iterator[Option]]:
    is_integral = isinstance(posed.problem, Antiderivative)

    def option(tree: Node, fault: str = "") -> Option:
        return Option(f"${to_latex(tree)}{' + C' * is_integral}$", to_text(tree), fault)

    last = [
        (apply("neg", key), "A minus sign has slipped."),
        (apply("mul", number(2), key), "Look for a misplaced factor of 2."),
        (apply("add", key, number(1)), "That is too large by 1."),
    ]
    slips = chain(
        [without_bars(key)] if is_integral and is_typed else [],
        _tidied(slips_in(posed.problem, posed), posed),
        _tidied(last, posed),
    )
    # The solver's way of writing must not mark the key out among the options.
    return option(key if is_typed else simplified(key)), (option(*slip) for slip in slips)


def _value_options(
    answer: Answer, posed: Posed, chance: Random, *, is_typed: bool
) -> tuple[Option, Iterator[Option]]:
    sort, word = type(posed.problem), _word(answer, posed)
    amount = Number.exactly(0) if word else _amount(answer)
    mistakes = chain(
        (
            Mistake(Number.of(tree, float(evaluate(tree, {}))), fault)
            for tree, fault in _tidied(slips_in(posed.problem, posed), posed)
            if not symbols_of(tree)
        ),
        arithmetic_mistakes(amount, chance),
        (Mistake(Number.exactly(n), "Work it through a step at a time.") for n in (1, -1, 2)),
    )
    key, numbers = numeric_options(amount, mistakes, alike=not is_typed)
    words = [Option(_NO_VALUE[sort], "none", _HAS_VALUE[sort] * (not word))]
    if sort is LimitProblem:
        words += [Option(text, filler, _NOT_INFINITE) for filler, text in _TEXTS.items()]
    if word:
        key = replace(next(each for each in words if each.filler == word), feedback="")
    # Words are offered whether or not one is the key, so that they are no clue.
    is_offered = not is_typed and (sort is LimitProblem or _is_in_doubt(posed))
    offered = [each for each in words if is_offered and each.filler != word]
    if word and offered and word != "none":
        offered[0] = replace(offered[0], feedback="In the end the values head one way.")
    return key, chain(offered[: 2 if word else 1], numbers)


def _write(posed: Posed, _claim: claims.Result, chance: Random) -> Draft | None:
    result, problem = posed.result, posed.problem
    if (answer := result.answer) is None:
        return None
    is_short = answer.tree is not None and len(to_text(answer.tree)) <= _LONGEST_TYPED
    way = posed.way or ("typed" if is_short and chance.random() < 0.7 else "choice")
    is_typed, is_formula = way == "typed" and not _word(answer, posed), _is_formula(answer)
    if is_formula and answer.tree:
        key, distractors = _formula_options(answer.tree, posed, is_typed=is_typed)
    else:
        key, distractors = _value_options(answer, posed, chance, is_typed=is_typed)
    assumed = " and ".join(f"${to_latex(each)}$" for each in result.conditions)
    return Draft(
        rf"Find $\displaystyle {problem.latex()}$." + (f" Assume {assumed}." if assumed else ""),
        key,
        distractors,
        road.hint(result),
        road.summary(result),
        "choice" if not is_typed else "formula" if is_formula else "number",
        general=True,
        test="antiderivative" if isinstance(problem, Antiderivative) else None,
        solution=WorkedSolution.of(result) if result.working else None,
    )


KINDS = tuple(
    Kind(name, partial(_claims, sort), _write, wait=-9, derived=True, about=Posed, truth=_truth)
    for name, sort in (
        ("worked-limit", LimitProblem),
        ("worked-derivative", Derivative),
        ("worked-antiderivative", Antiderivative),
        ("worked-integral", Definite),
    )
)
