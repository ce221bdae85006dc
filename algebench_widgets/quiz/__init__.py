"""Questions whose keys the mathematics decides."""

from algebench_widgets.quiz.claims import Claim
from algebench_widgets.quiz.proposed import ProposedQuestion, QuestionError, check_question
from algebench_widgets.quiz.question import Attempt, Question, QuizState
from algebench_widgets.quiz.rounds import generate_questions

__all__ = [
    "Attempt",
    "Claim",
    "ProposedQuestion",
    "Question",
    "QuestionError",
    "QuizState",
    "check_question",
    "generate_questions",
]
