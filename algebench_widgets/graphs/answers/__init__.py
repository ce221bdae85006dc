"""Answer questions about a graph from its measurements, or say what is unclear."""

import re
from decimal import ROUND_HALF_UP, Decimal

from algebench_widgets.errors import InputError
from algebench_widgets.graphs.answers.alternative import if_misread
from algebench_widgets.graphs.answers.answer import Answer, Outcome, Step, UnclearError
from algebench_widgets.graphs.answers.outline import Outline
from algebench_widgets.graphs.answers.outlining import outline_of
from algebench_widgets.graphs.answers.question import NotUnderstoodError, Question, recognise
from algebench_widgets.graphs.answers.sets import Solution
from algebench_widgets.graphs.answers.wordings import Part
from algebench_widgets.graphs.confidence import CONFIDENT
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.reading import Doubt

MAX_QUESTION_LENGTH = 4000
UNCLEAR = "unclear"
UNSUPPORTED = "This question cannot be answered from the measurements."

_REPERTOIRE = (
    "Measurements can give the domain, range, intercepts, f(a), where f(x) = b, extrema, where the "
    "graph rises, falls or is positive, asymptotes, limits and continuity."
)


def check_question(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"A question must be text, not {type(text).__name__}.")
    if len(text) > MAX_QUESTION_LENGTH:
        raise InputError(f"The question is longer than {MAX_QUESTION_LENGTH:,} characters.")
    return text.strip().encode(errors="replace").decode()


def answer(state: Corrected | None, text: str) -> Answer:
    """The answer that the measurements give. `state` is None when there is no picture."""
    try:
        question = recognise(text)
    except NotUnderstoodError as error:
        return Answer(text, (Step(str(error)), Step(_REPERTOIRE)), UNSUPPORTED, "unsupported")
    try:
        if state is None:
            raise UnclearError("There is no picture yet. Paste, drop or choose one.")
        return _solve(state, question, text)
    except UnclearError as error:
        return Answer(text, (error.step,), UNCLEAR, "unclear")


def _solve(state: Corrected, question: Question, text: str) -> Answer:
    outline = outline_of(state)
    is_checked = bool(state.touched_fields or state.touched_pixels)
    steps: list[Step] = []
    finals: list[str] = []
    warnings: list[str] = []
    for part in question.parts:
        work, final = _attempt(part, outline)
        doubts = [] if final == UNCLEAR else _doubts_behind(state, part, final)
        final = _rounded(final, question.decimals, text)
        if doubts and is_checked:
            warnings.append(f"{_reasons(doubts)} Check the overlay.")
        elif doubts:
            advice = (
                f"As read, this gives {final}. {_reasons(doubts)} Check the overlay, and either "
                "correct it or choose “The overlay is right”."
            )
            work, final = [*work, Step(advice, tuple(d.at for d in doubts if d.at))], UNCLEAR
        steps += [step for step in work if step not in steps]
        finals.append(final)
    outcome: Outcome = "unclear" if UNCLEAR in finals else "answered"
    if len(finals) > 1:
        labels = (f"{part.label}: " if part.label else "" for part in question.parts)
        finals = [label + final for label, final in zip(labels, finals, strict=True)]
    final = "; ".join(dict.fromkeys(finals))
    numbers = set(re.findall(r"-?[\d.π/]+", final))
    if estimates := outline.x.estimates(numbers) + outline.y.estimates(numbers):
        steps.append(Step(f"Between grid lines, values are estimates: {', '.join(estimates)}."))
    return Answer(text, tuple(steps), final, outcome).with_warnings(*warnings)


def _attempt(part: Part, outline: Outline) -> Solution:
    try:
        return part.solve(outline)
    except UnclearError as error:
        return [error.step], UNCLEAR


def _doubts_behind(state: Corrected, part: Part, final: str) -> list[Doubt]:
    """The doubts that would change this answer if they came true."""

    def matters(doubt: Doubt) -> bool:
        other = if_misread(state, doubt)
        try:
            return other is None or part.solve(outline_of(other))[1] != final
        except UnclearError:
            return True

    return [doubt for doubt in state.doubts if doubt.factor < CONFIDENT and matters(doubt)]


def _reasons(doubts: list[Doubt]) -> str:
    return " ".join(dict.fromkeys(d.note or "The picture was hard to read." for d in doubts))


def _rounded(final: str, decimals: int | None, asked: str) -> str:
    """Halves go away from zero, as at school. Where the question names x, that stays as given."""
    if decimals is None:
        return final
    given = re.findall(r"\d+\.\d+", asked)

    def rounded(match: re.Match[str]) -> str:
        if match["place"] and match["number"].lstrip("-") in given:
            return match[0]
        value = Decimal(match["number"]).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
        return f"{match['place'] or ''}{float(value) + 0.0:.12g}"

    return re.sub(r"(?P<place>[a-z]\(|at x = )?(?P<number>-?\d+\.\d+)(?![\de])", rounded, final)
