"""Ask a model for a lesson, or for more questions. Nothing that it says is trusted yet."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from threading import Event, Lock

from msgspec.structs import replace

from algebench_widgets.cas import Report
from algebench_widgets.lesson import BuiltLesson, Context, Note, Proposal, adopt_proposal
from algebench_widgets.lesson.checks.prose import NumberCheck
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.trail import summarise
from algebench_widgets.llm import instructions
from algebench_widgets.llm.giveaway import Key
from algebench_widgets.llm.model import LanguageModel
from algebench_widgets.llm.prompt import Completion, ModelError, Prompt
from algebench_widgets.llm.reply_format import read_proposal
from algebench_widgets.quiz import Question, QuestionError, Subject, check_question
from algebench_widgets.wording import describe

CACHED_PROPOSALS = 32
# A learner is waiting for these, and the rules can stand in at once.
QUESTIONS_DEADLINE_SECONDS = 90.0


@dataclass(frozen=True)
class Suggestion:
    """A model's proposal, the notes on reading it, and the reply that it was read from."""

    proposal: Proposal
    notes: tuple[Note, ...]
    reply: Completion


class RejectedError(ModelError):
    """A reply came, and none of it can be used. The notes say why."""

    def __init__(self, message: str, notes: Sequence[Note]) -> None:
        super().__init__(message)
        self.notes = [note for note in notes if note.level == "dropped"]


_cache: OrderedDict[Hashable, Suggestion] = OrderedDict()
_cache_lock = Lock()


def propose(
    model: LanguageModel, built: BuiltLesson, cancelled: Event
) -> tuple[Suggestion, BuiltLesson]:
    """A suggestion and its checked lesson, from one call or from the cache. Raises ModelError."""
    if built.lesson.outcome == "analysis_failed":
        raise ModelError("The analysis resolved nothing, so there was nothing to send.")
    prompt = lesson_prompt(built)
    key = (model.identity, prompt.message)
    with _cache_lock:
        cached = _cache.get(key)
    suggestion = cached or read_suggestion(model.complete(prompt, cancelled))
    checked = check_suggestion(built, suggestion)
    if not suggestion.reply.cut_short:
        with _cache_lock:
            _cache[key] = suggestion
            _cache.move_to_end(key)
            if len(_cache) > CACHED_PROPOSALS:
                _cache.popitem(last=False)
    return suggestion, checked


def check_suggestion(built: BuiltLesson, suggestion: Suggestion) -> BuiltLesson:
    """The lesson that the checks make of it. After an abstention, the lesson as it was."""
    if suggestion.proposal.abstention:
        return built
    checked = adopt_proposal(built, suggestion.proposal, suggestion.notes)
    lesson = checked.lesson
    sources = [lesson.title_source, lesson.story_source, lesson.ranking_source, lesson.views_source]
    sources += [variable.gloss_source for variable in lesson.variables]
    sources += [question.source for question in lesson.questions]
    if "model" not in sources:
        raise RejectedError("Nothing that it wrote passed the checks.", lesson.construction.notes)
    check = NumberCheck([Findings(checked.report)], lesson.views)
    notes = list(lesson.construction.notes)
    kept = (_without_giveaway(question, checked.report, notes) for question in lesson.questions)
    questions = tuple(_with_numbers_flagged(question, check) for question in kept)
    trail = summarise(notes, len(lesson.views))
    return replace(checked, lesson=replace(lesson, questions=questions, construction=trail))


def _without_giveaway(question: Question, report: Report, notes: list[Note]) -> Question:
    key = Key.of(question, report.values, report.variable)
    if question.source != "model" or not key.is_in(question.hint):
        return question
    message = "Dropped a hint: it gives the answer."
    notes.append(Note("questions", "dropped", None, message, {"prompt": question.prompt}))
    return replace(question, hint="")


def _with_numbers_flagged(question: Question, check: NumberCheck) -> Question:
    """Its prose may quote the prompt and a checked key, and feedback may quote its own option."""
    if question.source != "model":
        return question
    key = question.options[question.answer] if isinstance(question.answer, int) else ""
    given = f"{question.prompt} ; {key if question.checked else ''}"
    texts = [(question.hint, ""), (question.explanation, "")]
    texts += zip(question.feedback, question.options, strict=False)
    flagged = [
        number
        for text, option in texts
        for number in check.unsupported(text)
        if number not in check.unsupported(f"{given} ; {option}")
    ]
    return replace(question, unsupported_numbers=tuple(dict.fromkeys(flagged)))


def lesson_prompt(built: BuiltLesson) -> Prompt:
    request, report = built.request, built.report
    settled = [f"{name} = {value:g}" for name, value in request.values.items()]
    settled += [f"{name} is {gloss}" for name, gloss in request.glossary.items()]
    if request.window:
        settled.append(
            f"{report.variable} runs from {request.window[0]:g} to {request.window[1]:g}"
        )
    if request.title:
        settled.append(f"the title is {request.title}")
    names = [
        f"Symbols: {', '.join(report.variables)}",
        f"Features: {', '.join(section.feature for section in describe(report))}",
    ]
    inputs = {
        "expression": built.formula.source,
        "report": "\n".join([str(report), "", *names]),
        "context": str(request.context),
        "settled_by_the_teacher": "\n".join(settled),
        "task": instructions.BEGIN_PROPOSAL,
    }
    example = _example(instructions.BEGIN_PROPOSAL, instructions.EXAMPLE, inputs)
    return Prompt(instructions.PROPOSE, inputs, (example,), reasoning=False)


def _example(task: str, reply: str, fields: Iterable[str]) -> tuple[str, str]:
    """Small models follow a format that they seem to have used, and not one that is described."""
    inputs = {name: instructions.EXAMPLE_INPUTS.get(name, "") for name in fields}
    return Prompt("", inputs | {"task": task}).message, reply


def more_questions(
    model: LanguageModel,
    subject: Subject,
    context: Context,
    asked: Sequence[Question],
    count: int,
    cancelled: Event,
) -> tuple[list[Question], list[Note]]:
    """The model's new questions that pass the check, and a note on each that does not."""
    report = subject.report
    inputs = {
        "report": str(report),
        "context": str(context),
        "already_asked": "\n".join(f"- {question.prompt}" for question in asked),
        "task": instructions.BEGIN_QUESTIONS.format(count=count),
    }
    example = _example(
        instructions.BEGIN_QUESTIONS.format(count=2), instructions.EXAMPLE_QUESTIONS, inputs
    )
    prompt = Prompt(instructions.MORE_QUESTIONS, inputs, (example,), reasoning=False)
    suggestion = read_suggestion(
        model.complete(prompt, cancelled, seconds=QUESTIONS_DEADLINE_SECONDS)
    )
    kept: list[Question] = []
    notes = list(suggestion.notes)
    for proposed in suggestion.proposal.questions[: 2 * count]:
        try:
            question = check_question(proposed, subject, source="model")
            if any(_repeats(question, earlier) for earlier in (*asked, *kept)):
                raise QuestionError("It repeats an earlier one.")
        except QuestionError as error:
            message = f"Dropped a further question. {error}".partition("\n")[0]
            notes.append(Note("questions", "dropped", None, message, {"prompt": proposed.prompt}))
        else:
            kept.append(_without_giveaway(question, report, notes))
    check = NumberCheck([Findings(report)], ())
    return [_with_numbers_flagged(question, check) for question in kept[:count]], notes


def _repeats(question: Question, earlier: Question) -> bool:
    same_claim = question.claim is not None and question.claim == earlier.claim
    return same_claim or question.prompt.casefold() == earlier.prompt.casefold()


def read_suggestion(reply: Completion) -> Suggestion:
    """Raises ModelError if nothing in the reply can be used."""
    proposal, notes = read_proposal(reply.text, reply.cut_short)
    if proposal == Proposal(source="model"):
        raise RejectedError(
            "The reply was cut short before anything usable."
            if reply.cut_short
            else "Nothing in the reply was in the format asked for.",
            notes,
        )
    return Suggestion(proposal, tuple(notes), reply)
