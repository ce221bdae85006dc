"""The first round of questions: the proposer's that pass, then the rules'."""

from algebench_widgets.lesson.proposal import MAX_QUESTIONS, Proposal
from algebench_widgets.lesson.request import LessonRequest
from algebench_widgets.lesson.trail import Note
from algebench_widgets.quiz import (
    Question,
    QuestionError,
    check_question,
    identity_of,
    join_round,
    with_own_id,
)
from algebench_widgets.quiz.source import FunctionQuestions


def first_round(
    proposal: Proposal, source: FunctionQuestions, request: LessonRequest, notes: list[Note]
) -> tuple[Question, ...]:
    kept: list[Question] = []
    for number, proposed in enumerate(proposal.questions, 1):
        try:
            if len(kept) == MAX_QUESTIONS:
                raise QuestionError(f"The first round has room for {MAX_QUESTIONS}.")
            question = check_question(proposed, source.subject, source=proposal.source)
            if proposal.source == "teacher":
                question = with_own_id(question, kept)
            if identity_of(question) in map(identity_of, kept):
                raise QuestionError("It repeats an earlier one.")
            kept.insert(
                _slot(question, kept) if proposal.source == "model" else len(kept), question
            )
        except QuestionError as error:
            message = f"Dropped question {number}. {error}"
            notes.append(Note("questions", "dropped", None, message, {"prompt": proposed.prompt}))
        else:
            if not question.checked:
                message = f"Could not check question {number}: it makes no claim to check."
                notes.append(Note("questions", "warning", None, message, {"checked": False}))
    if len(kept) < MAX_QUESTIONS:
        others = source.generate(kept, MAX_QUESTIONS, request.seed, request.in_sight)
        return join_round(kept, others, ())[:MAX_QUESTIONS]
    return tuple(kept)


def _slot(new: Question, kept: list[Question]) -> int:
    """The latest place in the round where a prediction neither is spoilt nor spoils."""
    for slot in range(len(kept), -1, -1):
        before, after = kept[:slot], kept[slot:]
        if new in join_round(before, [new], ()) and join_round([new], after, ()) == (new, *after):
            return slot
    raise QuestionError("It and an earlier one would give each other away.")
