"""Set one variant of an item, and check it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from dataclasses import replace as changed
from itertools import islice
from random import Random
from typing import Any

from msgspec.structs import replace

from algebench_widgets.analysis import analyze
from algebench_widgets.cas.number import parsed
from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import (
    Apply,
    Node,
    bottom_up,
    drawable,
    evaluate,
    negated,
    number,
    simplified,
    symbols_of,
    times,
    to_latex,
    to_text,
)
from algebench_widgets.formula.problems import Definite, Problem
from algebench_widgets.homework.claims import kind_for
from algebench_widgets.homework.draws import Draw, figures_of
from algebench_widgets.homework.items import Item
from algebench_widgets.homework.pictures import dots_of
from algebench_widgets.homework.students import hash_of
from algebench_widgets.homework.templates import (
    fill,
    fill_claim,
    fill_key,
    fill_problem,
    fill_prose,
)
from algebench_widgets.homework.worksheet import key_prose
from algebench_widgets.problems import work_out
from algebench_widgets.quiz import Question, Subject, check_question, mark_typed
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claim_text import read_claims
from algebench_widgets.quiz.draft import check_draft, finish
from algebench_widgets.quiz.facts import NOTHING
from algebench_widgets.quiz.fairness import is_fair
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds import KINDS
from algebench_widgets.quiz.problem_question import problem_question
from algebench_widgets.saved.homework import DropCause, Variant
from algebench_widgets.wording import why_unknown

SKETCH = "sketch"
# A kind chooses by chance how it is answered, and which of its claims it asks.
_TRIES, _CLAIMS_A_TRY = 16, 4
_TERMS = ("add", "sub", "neg", "mul", "div")


class Unusable(Exception):
    """This draw gives no question to set."""

    def __init__(self, cause: DropCause, reason: str) -> None:
        super().__init__(reason)
        self.cause: DropCause = cause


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
            return question if is_listed else _shuffled(question, self.seed)

        question = ready(variant.question)
        twin = variant.as_choice or _among_multiples(question, self.seed)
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
        _check_shape(template.tree, draw, problem.variable)
        if isinstance(problem, Definite) and draw and problem.lower == problem.upper:
            raise Unusable("degenerate", "Its bounds are equal.")
        solution = work_out(problem, timeout=self.timeout)
        if unknown := solution.unknown:
            is_unreal = unknown.cause in ("nowhere_real", "integrand_not_real")
            raise Unusable("degenerate" if is_unreal else "undecided", why_unknown(unknown))
        seed = hash_of(f"{self.seed} {problem.latex()}")
        chosen = problem_question(solution, way="choice", seed=seed)
        question = chosen if choice else problem_question(solution, way="typed", seed=seed)
        if question is None:
            raise Unusable("undecided", "Its answer could not be checked against wrong ones.")
        return Variant(figures_of(draw), question, None if question.way == "choice" else chosen)

    def _of_function(self, draw: Draw, choice: bool) -> Variant:
        subject, ask = self._subject(draw), self.item.ask
        kind = _kind_named("graph" if ask == SKETCH else ask)
        if kind is None:
            phrase = fill_claim(ask, draw)
            if not any(truth_of(claim, subject) for claim in read_claims(phrase, subject)):
                raise Unusable("undecided", f"The analysis cannot decide {phrase!r}.")
            kind = kind_for(phrase, subject)
        seed = f"{self.seed} {subject.heading}"
        typed = None if choice else _asked(kind, subject, seed, typed=True)
        chosen = _asked(kind, subject, seed, typed=False)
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
            # The key's own letters are those that a typed answer may use.
            is_typed = isinstance(key := fields["answer"], str) and not fields.get("options")
            formula = key.replace("$", "").rpartition("=")[2] if is_typed else "x"
            has_letters = bool(symbols_of(parsed(formula.strip())))
            subject = Subject.of(analyze(formula if has_letters else "x", timeout=self.timeout))
            question = check_question(fields, subject)
        return _about(subject, draw, question, None)

    def _subject(self, draw: Draw) -> Subject:
        formula = self.item.function
        assert formula is not None
        if (tree := fill(formula.tree, draw)) != formula.tree:
            _check_shape(formula.tree, draw, formula.variable)
            shown = {"source": to_text(tree), "latex": to_latex(tree)}
            formula = replace(formula, tree=tree, variables=symbols_of(tree), **shown)
        subject = Subject.of(analyze(formula, timeout=self.timeout))
        if not subject.has_questions:
            raise Unusable("degenerate", "It has no curve to ask about.")
        return subject


def check_ask(ask: str) -> None:
    """Refuse a misspelt kind before any work is done. A claim has words, or is a kind's name."""
    names = [kind.name for kind in KINDS if issubclass(Subject, kind.about)]
    if " " not in ask and ask not in (*names, "parity", "periodicity"):
        raise UnknownNameError.among("kind of question", ask, names)


def _kind_named(name: str) -> Kind[Any, Any] | None:
    return next((k for k in KINDS if k.name == name and issubclass(Subject, k.about)), None)


def _check_shape(template: Node, draw: Draw, variable: str) -> None:
    """A term may drop out, but e^(0x) or x^0 would make another, easier question of it."""

    def varies(tree: Node) -> bool:
        return variable in symbols_of(simplified(tree))

    if (tree := fill(template, draw)) == template:
        return
    numbers = (part for part in bottom_up(tree) if not symbols_of(part))
    if not all(math.isfinite(evaluate(part, {})) for part in numbers):
        raise Unusable("degenerate", f"A number in {to_text(tree)} is not real.")
    for part in bottom_up(template):
        is_function = isinstance(part, Apply) and part.operation not in _TERMS
        if (is_function or part == template) and varies(part) and not varies(fill(part, draw)):
            raise Unusable("degenerate", f"{to_text(part)} no longer depends on {variable}.")


def _asked(kind: Kind[Any, Any], subject: Subject, seed: str, *, typed: bool) -> Question | None:
    """The first of the kind's questions that passes the checker, answered in the wanted way."""
    for attempt in range(_TRIES):
        chance = Random(f"{seed} {attempt}")
        for claim in islice(kind.claims(subject, chance), _CLAIMS_A_TRY):
            truth = kind.truth(claim, subject) if is_fair(claim, subject) else None
            draft = truth and kind.write(subject, claim, chance)
            if not truth or not draft or draft.way in ("click", "sketch"):
                continue
            if typed == (draft.way == "choice"):
                # Written as a choice, its options look alike. So it is forced only at the last.
                if typed or attempt < _TRIES // 2:
                    continue
                draft = changed(draft, way="choice")
            if checked := check_draft(kind.name, claim, truth, draft, subject):
                return finish(checked, NOTHING, 0)
    return None


def _headed(question: Question, subject: Subject) -> Question:
    return replace(question, prompt=rf"Let $\displaystyle {subject.heading}$. {question.prompt}")


def _about(subject: Subject, draw: Draw, question: Question, twin: Question | None) -> Variant:
    curve = drawable(subject.tree, subject.variable)
    return Variant(figures_of(draw), question, twin, curve, subject.variable)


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


def _among_multiples(question: Question, seed: str) -> Question | None:
    """The key among its doubles or halves, of either sign, so that it does not stand out."""
    key = question.answer
    if isinstance(key, int):
        return None
    tree = parsed(key.spelling)
    scaled = times(number(2 if hash_of(seed + question.id) % 2 else 0.5), tree)

    def options() -> Iterator[str]:
        for each in map(simplified, (tree, negated(tree), scaled, negated(scaled))):
            verdict = mark_typed(question, to_text(each)).verdict
            if verdict == ("correct" if each == simplified(tree) else "incorrect"):
                other = replace(question, answer=replace(key, latex=to_latex(each)))
                yield key_prose(other, with_decimal=False)

    texts = tuple(dict.fromkeys(options()))
    if len(texts) < 4:
        return None
    return replace(question, way="choice", options=texts, answer=0, box=None, probes=())


def _shuffled(question: Question, seed: str) -> Question:
    """In an order that follows from the options alone, and so says nothing of the key."""
    options, key = question.options, question.answer
    if not isinstance(key, int):
        return question
    if all(each.strip("$").isdecimal() for each in options) and question.source == "rules":
        order = sorted(range(len(options)), key=lambda n: int(options[n].strip("$")))
    else:
        salt = f"{seed} {question.prompt}"
        order = sorted(range(len(options)), key=lambda n: hash_of(f"{options[n]} {salt}"))
    parallel = {
        name: tuple(column[n] for n in order)
        for name in ("options", "feedback", "fillers", "graphs")
        if (column := getattr(question, name))
    }
    return replace(question, answer=order.index(key), **parallel)
