"""Answer questions about a graph from its measurements, or say what is unclear."""

import re
from decimal import ROUND_HALF_UP, Decimal

from algebench_widgets.errors import InputError
from algebench_widgets.graphs.answers.answer import Answer, Step, UnclearError
from algebench_widgets.graphs.answers.outlining import outline_of
from algebench_widgets.graphs.answers.question import Question, recognise
from algebench_widgets.graphs.corrections import Corrected

MAX_QUESTION_LENGTH = 4000
CONFIDENT = 0.8
UNCLEAR = "unclear"
UNSUPPORTED = "This question cannot be answered from the measurements."

_MOST_PARTS = 12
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
    question = recognise(text)
    if question is None or len(question.parts) > _MOST_PARTS:
        return Answer(text, (Step(_REPERTOIRE),), UNSUPPORTED, "unsupported")
    try:
        if state is None:
            raise UnclearError("There is no picture yet. Paste, drop or choose one.")
        return _solve(state, question, text)
    except UnclearError as error:
        return Answer(text, (error.step,), UNCLEAR, "unclear")


def _solve(state: Corrected, question: Question, text: str) -> Answer:
    outline = outline_of(state)
    steps: list[Step] = []
    finals: list[str] = []
    for part in question.parts:
        try:
            work, final = part.solve(outline)
        except UnclearError as error:
            work, final = [error.step], UNCLEAR
        steps += [step for step in work if step not in steps]
        finals.append(_rounded(final, question.decimals, text))
    is_unclear = UNCLEAR in finals
    if len(finals) > 1:
        labels = (f"{part.label}: " if part.label else "" for part in question.parts)
        finals = [label + final for label, final in zip(labels, finals, strict=True)]
    final = "; ".join(dict.fromkeys(finals))
    numbers = set(re.findall(r"-?[\d.π/]+", final))
    if estimates := outline.x.estimates(numbers) + outline.y.estimates(numbers):
        steps.append(Step(f"Between grid lines, values are estimates: {', '.join(estimates)}."))
    if is_unclear:
        return Answer(text, tuple(steps), final, "unclear")
    return _hedged(state, Answer(text, tuple(steps), final))


def _hedged(state: Corrected, answer: Answer) -> Answer:
    """A doubtful reading gives no final answer until someone has looked at the overlay."""
    confidence = state.evidence.confidence
    if confidence >= CONFIDENT:
        return answer
    doubt = f"The picture was hard to read (confidence {confidence:g})"
    if state.touched_fields or state.touched_pixels:
        return answer.with_warnings(f"{doubt}: check the overlay.")
    advice = Step(
        f"As read, this gives {answer.final}. {doubt}, so check the overlay, and either correct "
        "it or choose “The overlay is right”."
    )
    return Answer(answer.question, (*answer.steps, advice), UNCLEAR, "unclear")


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
