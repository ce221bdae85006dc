"""What a model writes: one `key: text` to a line, so that LaTeX needs no escaping.

A malformed item is dropped with a note, and the rest stand. The model counts from 1.
"""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from algebench_widgets.errors import InputError
from algebench_widgets.formula import evaluate, parse_expression, symbols_of
from algebench_widgets.lesson import (
    Note,
    Proposal,
    ProposedAnnotation,
    ProposedCompanion,
    ProposedView,
    RankedFeature,
)
from algebench_widgets.lesson.trail import Stage
from algebench_widgets.llm import instructions
from algebench_widgets.quiz import ProposedQuestion

Item = TypeVar("Item")

_ALONE = ("title", "story", "abstain", "gloss", "rank")
_OVERLAYS = ("vline", "hline", "band")
_PARTS = {
    "view": ("why", "sweep", "values", "companion", *_OVERLAYS),
    "question": ("claim", "option", "feedback", "answer", "hint", "explanation"),
}
_KEYS = "|".join([*_ALONE, *_PARTS, *_PARTS["view"], *_PARTS["question"]])
# Models dress a key in Markdown, however they are told not to.
_LINE = re.compile(
    rf"[-*#>\s]*(?P<key>{_KEYS})(?P<label>(?: [^\s:*]{{1,40}}){{0,2}})"
    r" ?\**[:：](?:\*\*)?(?P<text>.*)",
    re.IGNORECASE,
)
_OPTIONAL = ("claim", "companion", *_OVERLAYS)
_CLAIM_WORDS = {"concavedown", "concaveup"}
_TAKES_NAME = ("gloss", "rank")
_MAY_RUN_ON = ("story", "why", "question", "explanation")
_SWEEP = re.compile(r"(.+?) from (.+?) to (.+)")
_WITH_UNIT = re.compile(r"([-−]?[\d.]+(?:[eE][-+]?\d+)?) +\(?[^\W\d][^=]{0,20}")
_NOTHING = ("none", "n/a", "-")
_ASSIGNMENT_BREAK = re.compile(r";|,(?=[^,=]*=)")


@dataclass
class _Line:
    key: str
    label: str
    text: str
    # The lines of a view or a question.
    parts: list["_Line"] = field(default_factory=list)

    def all(self, *keys: str) -> list["_Line"]:
        return [part for part in self.parts if part.key in keys]

    def first(self, key: str) -> str:
        return next((part.text for part in self.all(key)), "")


def read_proposal(reply: str, cut_short: bool = False) -> tuple[Proposal, list[Note]]:
    """The proposal in a reply, and a note for each item that could not be read."""
    notes: list[Note] = []
    whole = _outline(reply, cut_short, notes)
    proposal = Proposal(
        title=whole.first("title"),
        story=whole.first("story"),
        features=_each(whole.all("rank"), _feature, "ranking", notes),
        views=_each(whole.all("view"), lambda line: _view(line, notes), "view-symbols", notes),
        glossary=dict(_each(whole.all("gloss"), _gloss, "glossary", notes)),
        questions=_each(whole.all("question"), _question, "questions", notes),
        source="model",
    )
    # Some models fill in every key that they were shown, as in "abstain: no".
    if whole.all("abstain") and not (proposal.views or proposal.story):
        return Proposal(abstention=whole.first("abstain") or "No reason.", source="model"), notes
    return proposal, notes


def _outline(reply: str, cut_short: bool, notes: list[Note]) -> _Line:
    whole, block = _Line("", "", ""), None
    for line in _lines(reply):
        if _gist(line.text) in _example_texts():
            notes.append(_dropped(line, "It copies the example.", "proposal"))
            line.text = ""
            if line.key not in _PARTS:
                continue
        if line.key in _OPTIONAL and line.text.lower().strip(".") in _NOTHING:
            continue
        if line.key in _ALONE or line.key in _PARTS:
            whole.parts.append(line)
            block = line if line.key in _PARTS else block
        elif block and line.key in _PARTS[block.key]:
            block.parts.append(line)
        else:
            notes.append(_dropped(line, "It belongs to no view or question.", "proposal"))
    if cut_short and whole.parts:
        notes.append(_dropped(whole.parts.pop(), "The reply was cut short there.", "proposal"))
    return whole


@cache
def _example_texts() -> set[str]:
    """Small models hand the example back. Only claims, their words and keys suit any reply."""
    lines = _lines(instructions.EXAMPLE)
    return {
        _gist(line.text) for line in lines if line.key not in ("claim", "answer")
    } - _CLAIM_WORDS


def _gist(text: str) -> str:
    return re.sub(r"[\s$*]", "", text).rstrip(".?").casefold()


def _lines(reply: str) -> Iterator[_Line]:
    line = None
    for written in reply.split("\n"):
        match = _LINE.fullmatch(written.rstrip())
        key, label = (match["key"].lower(), match["label"].strip()) if match else ("", "")
        # "Why it peaks: ..." is prose that runs on, not the key "why".
        if match and (key in _TAKES_NAME or not label or label.isalnum()):
            line = _Line(key, label, match["text"].strip())
            yield line
        elif line and line.key in _MAY_RUN_ON and written.strip(" `\t"):
            line.text = f"{line.text} {written.strip()}".strip()
        else:
            line = None


def _each(
    lines: list[_Line], read: Callable[[_Line], Item], stage: Stage, notes: list[Note]
) -> tuple[Item, ...]:
    items = []
    for line in lines:
        try:
            items.append(read(line))
        except InputError as error:
            notes.append(_dropped(line, str(error).partition("\n")[0], stage))
    return tuple(items)


def _dropped(line: _Line, reason: str, stage: Stage) -> Note:
    name = f"{line.key} {line.label}".strip()
    message = f"Dropped the model's {name}. {reason}"
    return Note(stage, "dropped", None, message, {"text": line.text[:200]})


def _gloss(line: _Line) -> tuple[str, str]:
    if not line.label:
        raise InputError("It names no symbol.")
    return line.label, line.text


def _feature(line: _Line) -> RankedFeature:
    match = re.fullmatch(r"(\S+) \(?([0-9]{1,2})\)?", line.label)
    if not match:
        raise InputError("It needs a feature and a whole number.")
    return RankedFeature(match[1], int(match[2]), line.text)


def _view(line: _Line, notes: list[Note]) -> ProposedView:
    sweep = _SWEEP.fullmatch(line.first("sweep").replace("$", "").rstrip("."))
    if not sweep:
        raise InputError('Its sweep is not written as "x from A to B".')
    assignments = [
        _Line("value", "", assignment)
        for part in line.all("values")
        for assignment in _ASSIGNMENT_BREAK.split(part.text.replace("$", ""))
        if "=" in assignment
    ]
    values = dict(_each(assignments, _assignment, "values", notes))
    return ProposedView(
        label=line.text,
        rationale=line.first("why"),
        x_var=sweep[1].strip(),
        x_range=(_number(sweep[2], values), _number(sweep[3], values)),
        values=values,
        companions=tuple(ProposedCompanion(*_labelled(part)) for part in line.all("companion")),
        annotations=tuple(map(_annotation, line.all(*_OVERLAYS))),
    )


def _assignment(line: _Line) -> tuple[str, float]:
    name, _, value = line.text.partition("=")
    try:
        return name.strip(), _number(value, {})
    except InputError:
        if with_unit := _WITH_UNIT.fullmatch(value.strip()):
            return name.strip(), _number(with_unit[1], {})
        raise


def _number(text: str, values: dict[str, float]) -> float:
    tree = parse_expression(text.strip())
    known = set(symbols_of(tree)) <= values.keys()
    if not known or not math.isfinite(value := float(evaluate(tree, values))):
        raise InputError(f"{text.strip()!r:.60} is not a number.")
    return value


def _labelled(line: _Line) -> tuple[str, str]:
    expression, _, label = line.text.partition("::")
    return expression.strip(), label.strip()


def _annotation(line: _Line) -> ProposedAnnotation:
    place, label = _labelled(line)
    at, _, to = place.replace("$", "").removeprefix("from ").partition(" to ")
    return ProposedAnnotation(line.key, at, to or None, label, group=label)


def _question(line: _Line) -> ProposedQuestion:
    if not line.text:
        raise InputError("It asks nothing.")
    options = line.all("option")
    numbers = [str(number) for number in range(1, len(options) + 1)]
    if not options or [option.label for option in options] != numbers:
        raise InputError("Its options must be numbered from 1.")
    answer = line.first("answer").lower().removeprefix("option").strip(" .")
    if answer not in numbers:
        raise InputError(f"Its answer must be a number from 1 to {len(options)}.")
    feedback = {part.label: part.text for part in line.all("feedback") if part.label != answer}
    return ProposedQuestion(
        prompt=line.text,
        answer=numbers.index(answer),
        options=tuple(option.text for option in options),
        claim=line.first("claim"),
        explanation=line.first("explanation"),
        hint=line.first("hint"),
        feedback=tuple(feedback.get(number, "") for number in numbers),
    )
