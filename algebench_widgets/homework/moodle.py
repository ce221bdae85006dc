"""Moodle XML, as question/format/xml/format.php in Moodle reads it."""

import base64
import html
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from algebench_widgets.figure.text import plain_prose
from algebench_widgets.homework.bank import Progress
from algebench_widgets.homework.platforms import Html, Platform, Posted, document, groups_for, tag
from algebench_widgets.saved.homework import Assignment

# Its MathJax filter, which is on by default, typesets \(...\).
MOODLE = Platform(
    "Moodle", lambda latex: rf"\({html.escape(latex, quote=False)}\)", "@@PLUGINFILE@@/"
)


def to_moodle(assignment: Assignment, variants: object, progress: Progress) -> bytes:
    # A slash in a category's name is doubled, and spaced from the one between categories.
    title = plain_prose(assignment.title).replace("/", "//")
    entries = []
    for group in groups_for(MOODLE, assignment, variants, progress):
        path = tag("text", f"$course$/top/ {title} /{group.name}")
        entries.append(tag("question", tag("category", path), type="category"))
        entries += [_question(each, group.points) for each in group.questions]
    return document(tag("quiz", *entries))


def _question(question: Posted, points: float) -> Element:
    return tag(
        "question",
        tag("name", tag("text", question.name)),
        _rich("questiontext", question.prompt),
        _rich("generalfeedback", question.solution),
        tag("defaultgrade", f"{points:g}"),
        *(_numbers(question) if question.is_number else _options(question)),
        type="numerical" if question.is_number else "multichoice",
    )


def _numbers(question: Posted) -> Iterator[Element]:
    """The first answer that matches counts, so the key comes before the known slips."""
    for answer in question.answers:
        yield tag(
            "answer",
            tag("text", f"{answer.value:f}"),
            _rich("feedback", answer.feedback),
            tag("tolerance", f"{answer.tolerance:f}"),
            fraction=str(100 * answer.is_right),
        )


def _options(question: Posted) -> Iterator[Element]:
    yield tag("single", "true")
    yield tag("shuffleanswers", "false")
    yield tag("answernumbering", "ABCD")
    for answer in question.answers:
        option = _rich("answer", answer.option, fraction=str(100 * answer.is_right))
        option.append(_rich("feedback", answer.feedback))
        yield option


def _rich(name: str, content: Html, **attributes: str) -> Element:
    files = (
        tag("file", base64.b64encode(png).decode(), name=file, path="/", encoding="base64")
        for file, png in content.pictures.items()
    )
    return tag(name, tag("text", content.text), *files, format="html", **attributes)
