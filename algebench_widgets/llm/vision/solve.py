"""Put a question to a model, with the evidence first, and check what it replies."""

import re
from collections.abc import Iterator
from threading import Event

from algebench_widgets.graphs.answers.answer import Answer, Step
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.study import Study
from algebench_widgets.graphs.witness.contradictions import contradictions
from algebench_widgets.llm.model import LanguageModel
from algebench_widgets.llm.prompt import Prompt
from algebench_widgets.llm.vision import prompts

PICTURE_QUESTION = "The question in the pasted picture"

_TRACE_POINTS = 40
_MOST_STEPS = 60
_HEADING = r"[#*_ \t]*{}[*_ \t]*(?::[*_]*|$)"
_FINAL = re.compile(_HEADING.format("final answer"), re.IGNORECASE | re.MULTILINE)
_WORK = re.compile("^" + _HEADING.format("work"), re.IGNORECASE | re.MULTILINE)
_BULLET = re.compile(r"^(?:[-*•]|(?:step )?\d{1,2}[.):])\s+", re.IGNORECASE)


def solve(
    model: LanguageModel,
    cancelled: Event,
    question: str,
    *,
    study: Study | None,
    with_evidence: bool = True,
    reference_text: str = "",
    question_picture: Picture | None = None,
) -> Answer:
    is_measured = study and with_evidence and study.evidence.is_graph
    inputs = {
        "evidence": "\n".join(_describe(study)) if study and is_measured else "",
        "reference text": reference_text,
        "question": question,
    }
    pictures = {
        "reference picture": study.picture if study else None,
        "question picture": question_picture,
    }
    urls = {name: picture.url_for_model() for name, picture in pictures.items() if picture}
    reply = model.whole_reply(Prompt(prompts.SOLVING, inputs, pictures=urls), cancelled)

    work, final = split_reply(reply)
    warnings = [] if final else ["The model did not mark a final answer; this is its last line."]
    final = final or (work.pop() if work else "unclear")
    if study:
        # "What is the domain?" followed by a bare "[1, 2]" is a statement about the domain too.
        topics = re.findall(r"domain|range|vertex", question.lower())
        is_of_graph = len(topics) == 1 and not re.search(r"[-+*/^'\d]|inverse|deriv", question)
        stated = f"{topics[0]} is {final}" if is_of_graph else final
        warnings += contradictions(study.state, "\n".join([*work, final, stated]))
    steps = tuple(map(Step, work[:_MOST_STEPS])) or (Step("The model showed no work."),)
    name = model.name
    return Answer(question or PICTURE_QUESTION, steps, final, "answered", name, tuple(warnings))


def split_reply(reply: str) -> tuple[list[str], str]:
    """The lines of work, and the final answer, which is empty if none is marked."""
    reply = re.sub(r"<think>.*?</think>", "", reply, flags=re.DOTALL)
    reply = re.sub(r"[#*_ \t]{20,}", " ", reply)  # a long rule would make the headings slow to find
    *before, last = _FINAL.split(reply)
    work, final = ("\n".join(before), last) if before else (last, "")
    lines = (_BULLET.sub("", line.strip()) for line in _WORK.sub("", work).splitlines())
    steps = [line.replace("**", "") for line in lines if line.strip("`*-_ ")]
    return steps, " ".join(final.replace("```", "").split()).strip("* ")


def _describe(study: Study) -> Iterator[str]:
    evidence = study.evidence
    yield evidence.to_block()
    if trace := evidence.trace:
        sample = trace[:: max(1, len(trace) // _TRACE_POINTS)]
        yield "Points measured on the curve: " + " ".join(f"({x:.4g}, {y:.4g})" for x, y in sample)
    yield from evidence.notes
