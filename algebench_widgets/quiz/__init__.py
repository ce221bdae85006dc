"""Questions whose keys the mathematics decides.

A kind of question (kinds/) drafts a claim with candidate options. The checker marks each option
against the report, and rounds.py orders what passes so that no question gives another away.
"""

from algebench_widgets.quiz.claim_text import CLAIM_GUIDE
from algebench_widgets.quiz.claims import Claim
from algebench_widgets.quiz.marking import Mark, mark_typed
from algebench_widgets.quiz.proposed import (
    ProposedQuestion,
    QuestionError,
    check_question,
    with_own_id,
)
from algebench_widgets.quiz.question import Attempt, Frame, Question
from algebench_widgets.quiz.rounds import (
    ROUND_SIZE,
    generate_questions,
    identity_of,
    join_round,
    number_rounds,
)
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.state import QuizState
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.topics import check_kinds

__all__ = [
    "CLAIM_GUIDE",
    "ROUND_SIZE",
    "Attempt",
    "Claim",
    "Frame",
    "Mark",
    "ProposedQuestion",
    "Question",
    "QuestionError",
    "QuizState",
    "Scope",
    "Subject",
    "check_kinds",
    "check_question",
    "generate_questions",
    "identity_of",
    "join_round",
    "mark_typed",
    "number_rounds",
    "with_own_id",
]
