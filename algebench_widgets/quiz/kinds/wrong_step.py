"""Which step is wrong? A real solution's steps, of which one may have been replaced by a slip."""

import math
from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from algebench_widgets.cas.steps.solution import Step, Working
from algebench_widgets.formula import Apply, Node, simplified, to_latex, to_text, unrestricted
from algebench_widgets.formula.problems import Antiderivative, Derivative, LimitProblem
from algebench_widgets.quiz import claims, facts
from algebench_widgets.quiz.checker import decide
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds.problems import ANSWER
from algebench_widgets.quiz.posed import Posed
from algebench_widgets.quiz.slips.problems import slips_in
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.wording.steps import WORDS
from algebench_widgets.wording.worked import WorkedSolution

_NAME, _NO_STEP = "wrong-step", "no step"
_MOST_STEPS, _MOST_TRIED = 3, 4
_LONGEST_STEP = 330
_NEW_VARIABLE = (
    "substitution",
    "trigonometric_substitution",
    "secant_substitution",
    "whole_tangent",
    "half_tangent",
)


class _Attempt(NamedTuple):
    """Each step is an equation that is true or false by itself."""

    steps: list[Step]
    wrong: int | None = None
    fault: str = ""


def _applied(working: Working | None) -> Iterator[Step]:
    """The steps that apply a rule. Tidying would show the true result of a spoilt one."""
    for step in working.steps if working else ():
        if step.asides:
            yield from _applied(step.asides[0])
            return
        if step.goal is None or step.line is None or len(step.equation) > _LONGEST_STEP:
            return
        yield step


def _attempt(posed: Posed, wrong: int | None) -> _Attempt | None:
    """None unless the step at `wrong` can be spoilt in a way that is shown to be false."""
    steps = list(islice(_applied(posed.result.working), _MOST_STEPS))
    answer = posed.result.answer
    if answer is None or answer.kind in ("none", "diverges"):  # its equations hold of nothing
        return None
    if len(steps) < 2 or (wrong or 0) >= len(steps):
        return None
    if wrong is None:
        return _Attempt(steps)
    if isinstance(steps[wrong].goal, LimitProblem):
        return _with_sign_slip(steps, wrong, posed)
    return _with_misapplied_rule(steps, wrong, posed)


def _with_misapplied_rule(steps: list[Step], wrong: int, posed: Posed) -> _Attempt | None:
    step, goal = steps[wrong], steps[wrong].goal
    if not isinstance(goal, Derivative | Antiderivative) or step.rule in _NEW_VARIABLE:
        return None
    result = posed.worked(goal)
    if result is None or result.answer is None or result.answer.kind != "function":
        return None
    part = Posed(result)
    truth = Truth(curve=result.answer.tree, up_to_constant=isinstance(goal, Antiderivative))
    for tree, fault in islice(slips_in(goal, part), _MOST_TRIED):
        is_defined = any(map(math.isfinite, part.sample(tree, part.probes).ravel().tolist()))
        slip = simplified(unrestricted(tree)) if is_defined else None
        if slip and decide(truth, to_text(slip), part) is False:
            spoilt = replace(step, equation=f"{goal.latex()} = {to_latex(slip)}")
            return _Attempt([*steps[:wrong], spoilt, *steps[wrong + 1 :]], wrong, fault)
    return None


def _with_sign_slip(steps: list[Step], wrong: int, posed: Posed) -> _Attempt | None:
    """The later steps are right for the spoilt limit, as a learner's would be."""
    pair = next(islice(pairwise(step.goal for step in steps), wrong, None), None)
    if pair is None or pair[0] is None or not isinstance(after := pair[1], LimitProblem):
        return None
    before, true = pair[0], posed.solved(after)
    if steps[wrong].equation != f"{before.latex()} = {after.latex()}" or after.parameters:
        return None
    for tree in islice(_one_sign_changed(after.tree), _MOST_TRIED):
        result = posed.worked(spoilt := replace(after, tree=tree))
        if not (true and result and result.answer) or None in (true.approx, result.answer.approx):
            continue
        if not math.isclose(true.approx or 0, result.answer.approx or 0, abs_tol=1e-6):
            step = replace(steps[wrong], equation=f"{before.latex()} = {spoilt.latex()}")
            shown = [*steps[:wrong], step, *_applied(result.working)][:_MOST_STEPS]
            return _Attempt(shown, wrong, "A sign has slipped.") if len(shown) > 1 else None
    return None


def _one_sign_changed(tree: Node) -> Iterator[Node]:
    if not isinstance(tree, Apply):
        return
    parts = tree.arguments
    if tree.operation in ("add", "sub") and len(parts) == 2:
        yield Apply("sub" if tree.operation == "add" else "add", parts)
    for n, part in enumerate(parts):
        for changed in _one_sign_changed(part):
            yield Apply(tree.operation, (*parts[:n], changed, *parts[n + 1 :]))


def _wrong(claim: claims.Result) -> int | None:
    return None if claim["step"] == _NO_STEP else int(claim["step"].removeprefix("step ")) - 1


def _fillers(count: int) -> list[str]:
    return [*(f"step {n + 1}" for n in range(count)), _NO_STEP]


def _claims(posed: Posed, chance: Random) -> Iterator[claims.Result]:
    """Only one, since each would show the others' steps."""
    fillers = _fillers(_MOST_STEPS)
    chance.shuffle(fillers)
    if chance.random() < 0.7:  # a solution with no slip can always be set, and would come too often
        fillers.sort(key=lambda filler: filler == _NO_STEP)
    made = (claims.Result.of(_NAME, problem=posed.problem.latex(), step=each) for each in fillers)
    yield from islice((claim for claim in made if _attempt(posed, _wrong(claim))), 1)


def _truth(claim: claims.Result, posed: Posed) -> Truth | None:
    attempt = _attempt(posed, _wrong(claim))
    return attempt and Truth(words=(claim["step"],), false_words=tuple(_fillers(_MOST_STEPS)))


def _option(step: Step, n: int, *, is_key: bool) -> Option:
    change = f", with ${step.slots['inner']}$" if step.rule in _NEW_VARIABLE else ""
    feedback = "" if is_key else f"That step is right. {WORDS[step.rule].name}."
    return Option(rf"Step {n}: $\displaystyle {step.equation}${change}", f"step {n}", feedback)


def _write(posed: Posed, claim: claims.Result, _chance: Random) -> Draft | None:
    if (attempt := _attempt(posed, _wrong(claim))) is None:
        return None
    steps, wrong, fault = attempt
    options = [_option(step, n + 1, is_key=n == wrong) for n, step in enumerate(steps)]
    options.append(Option("None: each step is right", _NO_STEP, "One does not hold." * bool(fault)))
    key, explanation = options[-1], "Each step follows its rule."
    if wrong is not None:
        true = list(_applied(posed.result.working))[wrong]
        key, explanation = (
            options[wrong],
            f"{fault} Step {wrong + 1} should read ${true.equation}$.",
        )
    is_integral = any(isinstance(step.goal, Antiderivative) for step in steps)
    return Draft(
        rf"These steps begin a solution of $\displaystyle {posed.problem.latex()}$. "
        f"Which step is wrong?{' Constants of integration are left out.' * is_integral}",
        key,
        [option for option in options if option is not key],
        "Take each equation by itself, and work out its left side.",
        explanation,
        general=True,
        order=tuple(option.filler for option in options),
        tells=facts.asked_by(claims.Result.of(ANSWER, problem=posed.problem.latex()), posed),
        solution=WorkedSolution.of(posed.result),
    )


KINDS = (Kind(_NAME, _claims, _write, wait=-8, derived=True, about=Posed, truth=_truth),)
