"""A QTI 1.2 package, as Canvas reads it: through QTIMigrationTool, then its qti_exporter gem."""

import html
import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote
from xml.etree.ElementTree import Element

from algebench_widgets.figure.text import plain_prose
from algebench_widgets.homework.bank import Progress
from algebench_widgets.homework.platforms import (
    Answer,
    Group,
    Html,
    Platform,
    Posted,
    document,
    groups_for,
    tag,
)
from algebench_widgets.saved.homework import Assignment

_RESPONSE = "response1"


def _equation(latex: str) -> str:
    """As Canvas's own editor writes one."""
    source, address = html.escape(latex), f"/equation_images/{quote(latex, safe='')}?scale=1"
    return (
        f'<img class="equation_image" title="{source}" src="{address}" alt="LaTeX: {source}" '
        f'data-equation-content="{source}">'
    )


# Canvas keeps four decimals of a number.
CANVAS = Platform("Canvas", _equation, "%24IMS-CC-FILEBASE%24/images/", smallest=0.01)


def to_qti(assignment: Assignment, variants: object, progress: Progress) -> bytes:
    groups = groups_for(CANVAS, assignment, variants, progress)
    # Canvas knows a quiz by its name here, and may write a second import over the first.
    name, title = f"homework_{assignment.fingerprint}", plain_prose(assignment.title)
    sections = (_section(f"{name}_{n}", group) for n, group in enumerate(groups, 1))
    assessment = tag(
        "assessment", tag("section", *sections, ident="root_section"), ident=name, title=title
    )
    quiz = tag("questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    pictures = {
        f"images/{file}": png
        for group in groups
        for question in group.questions
        for part in (question.prompt, *(answer.option for answer in question.answers))
        for file, png in part.pictures.items()
    }
    return _zipped(
        {
            "imsmanifest.xml": document(_manifest(name, pictures)),
            f"{name}/{name}.xml": document(quiz),
            f"{name}/assessment_meta.xml": document(_settings(name, title, groups)),
            **pictures,
        }
    )


def _section(ident: str, group: Group) -> Element:
    points = tag("selection_extension", tag("points_per_item", f"{group.points:g}"))
    draw = tag("selection_ordering", tag("selection", tag("selection_number", "1"), points))
    items = (_item(f"{ident}_{n}", q, group.points) for n, q in enumerate(group.questions, 1))
    return tag("section", draw, *items, ident=ident, title=group.name)


def _item(ident: str, question: Posted, points: float) -> Element:
    # Canvas takes every number that is listed for a right one, so the slips stay out.
    listed = question.answers[:1] if question.is_number else question.answers
    answers = {f"{ident}_{n}": answer for n, answer in enumerate(listed, 1)}
    feedback = {"general_fb": question.solution}
    feedback |= {f"{label}_fb": answer.feedback for label, answer in answers.items()}
    fields = {
        "question_type": f"{'numerical' if question.is_number else 'multiple_choice'}_question",
        "points_possible": f"{points:g}",
        "original_answer_ids": ",".join(answers),
        "assessment_question_identifierref": f"{ident}_ref",
    }
    metadata = (
        tag("qtimetadatafield", tag("fieldlabel", label), tag("fieldentry", entry))
        for label, entry in fields.items()
    )
    score = tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return tag(
        "item",
        tag("itemmetadata", tag("qtimetadata", *metadata)),
        tag("presentation", _material(question.prompt), _response(question, answers)),
        tag("resprocessing", tag("outcomes", score), *_conditions(question, answers)),
        *(
            tag("itemfeedback", tag("flow_mat", _material(content)), ident=label)
            for label, content in feedback.items()
            if content.text
        ),
        ident=ident,
        title=question.name,
    )


def _material(content: Html) -> Element:
    return tag("material", tag("mattext", content.text, texttype="text/html"))


def _response(question: Posted, answers: Mapping[str, Answer]) -> Element:
    if question.is_number:
        blank = tag("render_fib", tag("response_label", ident="answer1"), fibtype="Decimal")
        return tag("response_str", blank, ident=_RESPONSE, rcardinality="Single")
    labels = (tag("response_label", _material(a.option), ident=n) for n, a in answers.items())
    options = tag("render_choice", *labels)
    return tag("response_lid", options, ident=_RESPONSE, rcardinality="Single")


def _conditions(question: Posted, answers: Mapping[str, Answer]) -> Iterator[Element]:
    def compared(relation: str, value: str) -> Element:
        return tag(relation, value, respident=_RESPONSE)

    def shows(test: Element, feedback: str) -> Element:
        display = tag("displayfeedback", feedbacktype="Response", linkrefid=feedback)
        return tag("respcondition", tag("conditionvar", test), display, continue_="Yes")

    if question.solution.text:
        yield shows(tag("other"), "general_fb")
    for label, answer in answers.items():
        if answer.feedback.text:
            yield shows(compared("varequal", label), f"{label}_fb")
    label, key = next(each for each in answers.items() if each[1].is_right)
    test = compared("varequal", label)
    if question.is_number:
        lo, hi = (f"{key.value + sign * key.tolerance:f}" for sign in (-1, 1))
        between = tag("and", compared("vargte", lo), compared("varlte", hi))
        test = tag("or", compared("varequal", f"{key.value:f}"), between)
    full_marks = tag("setvar", "100", action="Set", varname="SCORE")
    yield tag("respcondition", tag("conditionvar", test), full_marks, continue_="No")


def _settings(name: str, title: str, groups: Iterable[Group]) -> Element:
    """A graded quiz of one attempt, which is not yet published."""
    points = f"{sum(group.points for group in groups):g}"
    assignment = tag(
        "assignment",
        tag("title", title),
        tag("workflow_state", "unpublished"),
        tag("quiz_identifierref", name),
        tag("points_possible", points),
        tag("grading_type", "points"),
        tag("submission_types", "online_quiz"),
        identifier=f"{name}_assignment",
    )
    return tag(
        "quiz",
        tag("title", title),
        tag("shuffle_answers", "false"),
        tag("quiz_type", "assignment"),
        tag("points_possible", points),
        tag("show_correct_answers", "true"),
        tag("allowed_attempts", "1"),
        tag("available", "false"),
        assignment,
        identifier=name,
        xmlns="http://canvas.instructure.com/xsd/cccv1p0",
    )


def _manifest(name: str, pictures: Iterable[str]) -> Element:
    settings = f"{name}/assessment_meta.xml"
    resources = [
        tag(
            "resource",
            tag("file", href=f"{name}/{name}.xml"),
            tag("dependency", identifierref=f"{name}_settings"),
            identifier=name,
            type="imsqti_xmlv1p2",
        ),
        tag(
            "resource",
            tag("file", href=settings),
            identifier=f"{name}_settings",
            type="associatedcontent/imscc_xmlv1p1/learning-application-resource",
            href=settings,
        ),
    ]
    for n, path in enumerate(pictures):
        file, identifier = tag("file", href=path), f"{name}_picture_{n}"
        resources.append(tag("resource", file, identifier=identifier, type="webcontent", href=path))
    return tag(
        "manifest",
        tag("metadata", tag("schema", "IMS Content"), tag("schemaversion", "1.1.3")),
        tag("organizations"),
        tag("resources", *resources),
        identifier=f"{name}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def _zipped(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
