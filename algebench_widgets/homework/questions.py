"""Set one variant of an item, and check it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from algebench_widgets.analysis import analyze
from algebench_widgets.cas.number import parsed
from algebench_widgets.errors import InputError
from algebench_widgets.formula import (
    Symbol,
    drawable,
    symbols_of,
    to_latex,
    to_text,
)
from algebench_widgets.formula.algebra.structure import mentions, terms
from algebench_widgets.formula.problems import Definite, Problem
from algebench_widgets.homework.asking import SKETCH, asked, at_settings, kind_asked
from algebench_widgets.homework.claims import kind_for
from algebench_widgets.homework.draws import Draw, described, figures_of
from algebench_widgets.homework.items import Item
from algebench_widgets.homework.options import among_multiples, shuffled
from algebench_widgets.homework.pictures import dots_of
from algebench_widgets.homework.students import hash_of
from algebench_widgets.homework.templates import (
    fill,
    fill_claim,
    fill_key,
    fill_problem,
    fill_prose,
    fill_settings,
    is_shown,
)
from algebench_widgets.homework.unusable import Unusable, check_shape
from algebench_widgets.notation.units import Measure
from algebench_widgets.problems import work_out
from algebench_widgets.quiz import Question, Subject, check_question, generate_questions, mark_typed
from algebench_widgets.quiz.boxes import with_box
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claim_text import read_claims
from algebench_widgets.quiz.posed import Posed
from algebench_widgets.quiz.problem_question import problem_question
from algebench_widgets.quiz.question import CONSTANT_OF_INTEGRATION
from algebench_widgets.saved.homework import Variant
from algebench_widgets.wording import why_unknown

_USUAL_LETTERS = ("x", "t", CONSTANT_OF_INTEGRATION)


@dataclass(frozen=True)
class Setter:
    item: Item
    seed: str
    timeout: float | None

    def variant(self, draw: Draw, *, choice: bool) -> Variant:
        """Raises Unusable. With `choice`, options are offered even for a number."""
        try:
            if self.item.problem:
                variant = self._of_problem(self.item.problem, draw, choice)
            else:
                variant = self._own(draw) if self.item.own else self._of_function(draw, choice)
            return self._finished(variant, draw)
        except (InputError, OverflowError) as error:
            raise Unusable("degenerate", str(error)) from None

    def _finished(self, variant: Variant, draw: Draw) -> Variant:
        prompt = fill_prose(self.item.prompt, draw)
        # Options that the teacher listed, and that are the same for all, stay in their order.
        is_listed = "options" in self.item.own and not draw

        def ready(question: Question) -> Question:
            question = replace(question, prompt=prompt + question.given) if prompt else question
            return question if is_listed else shuffled(question, self.seed)

        question = ready(variant.question)
        if not isinstance(key := question.answer, int):
            mark = mark_typed(question, key.spelling)
            if mark.verdict != "correct":
                raise Unusable("undecided", f"Its own key would not pass. {mark.feedback}")
        twin = variant.as_choice or among_multiples(question, self.seed)
        sketch = variant.sketch_prompt
        return replace(
            variant,
            question=question,
            as_choice=twin and ready(twin),
            graph_dots=tuple(dots_of(question, variant.variable)),
            sketch_prompt=question.prompt if prompt and sketch else sketch,
        )

    def _of_problem(self, template: Problem, draw: Draw, choice: bool) -> Variant:
        problem = fill_problem(template, draw)
        check_shape(template.tree, draw, problem.variable)
        if isinstance(problem, Definite) and draw and problem.lower == problem.upper:
            raise Unusable("degenerate", "Its bounds are equal.")
        solution = work_out(problem, timeout=self.timeout)
        if unknown := solution.unknown:
            is_unreal = unknown.cause in ("nowhere_real", "integrand_not_real")
            raise Unusable("degenerate" if is_unreal else "undecided", why_unknown(unknown))
        seed = hash_of(f"{self.seed} {problem.latex()}")
        if self.item.ask:
            for first in generate_questions(Posed(solution), seed=seed, kinds=self.item.ask):
                return Variant(figures_of(draw), first)
            raise Unusable("degenerate", "Its solution has too few steps to hide a slip in.")
        chosen = problem_question(solution, way="choice", seed=seed)
        question = chosen if choice else problem_question(solution, way="typed", seed=seed)
        if question is None:
            raise Unusable("undecided", "Its answer could not be checked against wrong ones.")
        return Variant(figures_of(draw), question, None if question.way == "choice" else chosen)

    def _of_function(self, draw: Draw, choice: bool) -> Variant:
        subject, ask = self._subject(draw), self.item.ask
        kind = kind_asked(ask)
        if kind is None:
            phrase = fill_claim(ask, draw)
            if not any(truth_of(claim, subject) for claim in read_claims(phrase, subject)):
                raise Unusable("undecided", f"The analysis cannot decide {phrase!r}.")
            kind = kind_for(phrase, subject)
        elif self.item.settings:
            subject = at_settings(kind, subject, fill_settings(self.item.settings, draw))
        # One seed keeps the students' questions alike. But where the options are words, it would
        # give them all the same answer.
        typed = None if choice else asked(kind, subject, self.seed, typed=True)
        seed = self.seed if typed else f"{self.seed} {described(draw)}"
        chosen = asked(kind, subject, seed, typed=False)
        if not (question := typed or chosen):
            features = (getattr(subject.features, name, None) for name in kind.features)
            if unknown := next((each.unknown for each in features if each and each.unknown), None):
                raise Unusable("undecided", why_unknown(unknown))
            raise Unusable("degenerate", f"No question on {ask!r} can be set on this function.")
        twin = _headed(chosen, subject) if typed and chosen else None
        variant = _about(subject, draw, _headed(question, subject), twin)
        if ask != SKETCH:
            return variant
        sketch = replace(question, prompt=f"Sketch the graph of ${subject.f}$.{question.given}")
        return replace(variant, sketch_prompt=_headed(sketch, subject).prompt)

    def _own(self, draw: Draw) -> Variant:
        fields = _filled(self.item.own, draw)
        if self.item.function:
            subject = self._subject(draw)
            question = _headed(check_question(fields, subject), subject)
        else:
            subject = Subject.of(analyze(_lettered_key(fields) or "x", timeout=self.timeout))
            question = _up_to_a_constant(check_question(fields, subject), subject)
        if self.item.unit:
            if question.box is None or question.way != "number":
                raise InputError("Only a typed number can have a unit.")
            question = replace(question, box=replace(question.box, unit=Measure.of(self.item.unit)))
        return _about(subject, draw, question, None)

    def _subject(self, draw: Draw) -> Subject:
        formula = self.item.function
        assert formula is not None
        values = {}
        if formula.units:
            # A number in the formula would have lost its unit, so the question states the values.
            values = {name: x for name, x in figures_of(draw).items() if name in formula.parameters}
        elif (tree := fill(formula.tree, draw)) != formula.tree:
            check_shape(formula.tree, draw, formula.variable)
            shown = {"source": to_text(tree), "latex": to_latex(tree)}
            formula = replace(formula, tree=tree, variables=symbols_of(tree), **shown)
        subject = Subject.of(analyze(formula, values=values, timeout=self.timeout))
        if not subject.has_questions:
            raise Unusable("degenerate", "It has no curve to ask about.")
        return subject


def _headed(question: Question, subject: Subject) -> Question:
    return replace(question, prompt=rf"Let $\displaystyle {subject.heading}$. {question.prompt}")


def _about(subject: Subject, draw: Draw, question: Question, twin: Question | None) -> Variant:
    curve = drawable(subject.tree, subject.variable)
    return Variant(figures_of(draw), question, twin, curve, subject.variable)


def _up_to_a_constant(question: Question, subject: Subject) -> Question:
    """A key that adds C is an antiderivative, unless the prompt gives C a meaning."""
    constant = CONSTANT_OF_INTEGRATION
    if isinstance(key := question.answer, int) or is_shown(constant, question.prompt):
        return question
    tree = parsed(key.spelling)
    holding = [term for _, term in terms(tree) if mentions(term, constant)]
    if holding != [Symbol(constant)] or subject.variable == constant:
        return question
    values = {name: value for name, value in question.values.items() if name != constant}
    return with_box(replace(question, values=values), subject, question.fixed, "antiderivative")


def _lettered_key(fields: Mapping[str, Any]) -> str:
    """A typed key that has letters. They are then the ones that an answer may use."""
    if not isinstance(key := fields["answer"], str) or fields.get("options"):
        return ""
    formula = key.replace("$", "").rpartition("=")[2].strip()
    letters = symbols_of(parsed(formula))
    for name in letters:
        # Or "Paris" would be a product, and "3 N" would need the N.
        if name not in _USUAL_LETTERS and not is_shown(name, str(fields.get("prompt"))):
            raise InputError(
                f"Its answer has the letter {name}, but its prompt has no ${name}$. A typed answer "
                'is a number or a formula: add "unit" for a unit, or "options" for a word.'
            )
    return formula if letters else ""


def _filled(own: Mapping[str, Any], draw: Draw) -> dict[str, Any]:
    def filled(key: str, value: object) -> object:
        if isinstance(value, list | tuple):
            return [filled(key, each) for each in value]
        if not isinstance(value, str) or not draw:
            return value
        if key == "claim":
            return fill_claim(value, draw)
        if key == "answer" and "options" not in own:
            return fill_key(value, draw)
        return fill_prose(value, draw, worked_out=key in ("options", "answer"))

    return {key: filled(key, value) for key, value in own.items()}
