"""What Moodle and Canvas share: questions in HTML, each either a number or a choice."""

import hashlib
import html
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import ROUND_UP, Context, Decimal
from xml.etree.ElementTree import Element, indent, tostring

from algebench_widgets.errors import InputError
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.text import printable, split_prose
from algebench_widgets.homework.bank import Progress, check_count
from algebench_widgets.homework.feedback import Line, solution_lines
from algebench_widgets.homework.pictures import option_figures, posed_figure
from algebench_widgets.homework.worksheet import LETTERS, key_prose
from algebench_widgets.quiz import Question
from algebench_widgets.quiz.answer_tests import half_unit
from algebench_widgets.saved.homework import Assignment, Bank, Variant

# A platform reads no fractions or roots.
_AS_DECIMAL = "Give a decimal, to at least 3 significant figures."
_PICTURE_WIDTH = 360


@dataclass(frozen=True)
class Platform:
    name: str
    # LaTeX as HTML, and what goes before the name of a picture.
    maths: Callable[[str], str]
    picture_root: str
    # It cannot tell a number any nearer to 0 to three figures.
    smallest: float = 0.0


@dataclass(frozen=True)
class Html:
    text: str = ""
    # The PNG files that it shows, by name.
    pictures: dict[str, bytes] = field(default_factory=dict)

    def __add__(self, other: "Html") -> "Html":
        return Html(self.text + other.text, self.pictures | other.pictures)


@dataclass(frozen=True)
class Answer:
    """An option, or a number with its tolerance."""

    is_right: bool
    feedback: Html
    option: Html = field(default_factory=Html)
    value: Decimal = Decimal()
    tolerance: Decimal = Decimal()


@dataclass(frozen=True)
class Posted:
    name: str
    prompt: Html
    is_number: bool
    answers: list[Answer]
    solution: Html


@dataclass(frozen=True)
class Group:
    """An item, from which the platform draws one variant."""

    name: str
    points: float
    questions: list[Posted]


def groups_for(
    platform: Platform, assignment: Assignment, variants: object, progress: Progress
) -> list[Group]:
    most, banks = check_count("variants", variants), assignment.banks
    groups, notes = [], list[str]()
    for number, bank in enumerate(banks, 1):
        pairs, posted = _postable(platform, bank, most, number, notes), []
        for n, (variant, question) in enumerate(pairs):
            progress(f"Writing item {number}", (number - 1 + n / len(pairs)) / len(banks))
            name = f"Question {number}, variant {n + 1:0{len(str(len(pairs)))}}"
            posted.append(_Writer(platform).posted(name, variant, question))
        groups.append(Group(f"Question {number:0{len(str(len(banks)))}}", bank.points, posted))
    if notes:
        warnings.warn(" ".join(notes), stacklevel=4)
    return groups


def _postable(
    platform: Platform, bank: Bank, most: int, number: int, notes: list[str]
) -> list[tuple[Variant, Question]]:
    def is_markable(question: Question) -> bool:
        if isinstance(question.answer, int):
            return True
        return question.way == "number" and not 0 < abs(question.answer.approx) < platform.smallest

    if bank.has_more and most > len(bank.variants):
        notes.append(
            f"Item {number} has {len(bank.variants)} variants. For more, set it with "
            f"Homework(..., variants={most})."
        )
    variants = bank.variants[:most]
    if all(is_markable(each.question) for each in variants):
        return [(each, each.question) for each in variants]
    # All of them, so that no student has the easier form.
    pairs = [(each, each.as_choice) for each in bank.variants if each.as_choice][:most]
    is_formula = any(each.question.way == "formula" for each in variants)
    cause = f"{platform.name} cannot mark {'a formula' if is_formula else 'so small a number'}"
    if not pairs:
        raise InputError(f"Item {number}: {cause}, and it has no wrong answers to offer.")
    notes.append(f"Item {number} goes as a choice, since {cause}.")
    return pairs


@dataclass(frozen=True)
class _Writer:
    platform: Platform

    def posted(self, name: str, variant: Variant, question: Question) -> Posted:
        prompt, key = self.paragraph(question.prompt), question.answer
        if figure := posed_figure(variant, question):
            prompt += self.picture(figure, "The graph for this question")
        solution = sum(map(self.line, solution_lines(question)), Html())
        if isinstance(key, int):
            return Posted(name, prompt, False, list(self.options(variant, question)), solution)
        answers = [
            self.number(True, key.approx, question.tolerance, ""),
            *(self.number(False, each.key.approx, 0, each.feedback) for each in question.slips),
        ]
        solution = self.paragraph(f"The answer is {key_prose(question)}.") + solution
        unit = question.box and question.box.unit
        form = _AS_DECIMAL + (
            f" Give it in ${unit.latex}$, and leave the unit out." if unit else ""
        )
        return Posted(name, prompt + self.paragraph(form), True, answers, solution)

    def options(self, variant: Variant, question: Question) -> Iterator[Answer]:
        figures = option_figures(variant, question)
        for n, text in enumerate(question.options):
            shown = (
                self.picture(figures[n], f"Graph {LETTERS[n]}") if figures else self.paragraph(text)
            )
            feedback = question.feedback[n] if question.feedback else ""
            yield Answer(n == question.answer, self.paragraph(feedback), shown)

    def number(self, is_right: bool, value: float, tolerance: float, feedback: str) -> Answer:
        allowed = Decimal(f"{max(half_unit(value), tolerance):.9g}")
        return Answer(
            is_right,
            self.paragraph(feedback),
            value=Decimal(f"{value + 0.0:.12g}"),
            tolerance=Context(3, ROUND_UP).plus(allowed),
        )

    def prose(self, text: str) -> str:
        return "".join(
            html.escape(source, quote=False).replace("\n", "<br>")
            if kind == "text"
            else self.platform.maths(r"\displaystyle " * (kind == "display") + source)
            for kind, source in split_prose(printable(text))
        )

    def paragraph(self, text: str) -> Html:
        return Html(f"<p>{self.prose(text)}</p>" if text else "")

    def line(self, line: Line) -> Html:
        name = line.name and f"<strong>{self.prose(line.name)}</strong> "
        latex = line.latex and self.platform.maths(rf"\displaystyle {line.latex}")
        body = "<br>".join(filter(None, (name + self.prose(line.text), latex)))
        style = f' style="margin-left: {2 * line.depth}em"' if line.depth else ""
        return Html(f"<p{style}>{body}</p>")

    def picture(self, figure: Figure, description: str) -> Html:
        from algebench_widgets.paper.chart import to_thumbnail

        png = to_thumbnail(figure)
        # Named by its pixels, so that the name says nothing of which is the key.
        name = f"{hashlib.sha256(png).hexdigest()[:16]}.png"
        source = self.platform.picture_root + name
        tag = f'<p><img src="{source}" alt="{description}" width="{_PICTURE_WIDTH}"></p>'
        return Html(tag, {name: png})


def tag(name: str, /, *content: Element | str, **attributes: str) -> Element:
    """An XML element, with either its children or its text."""
    element = Element(name, {key.rstrip("_"): value for key, value in attributes.items()})
    element.extend(each for each in content if isinstance(each, Element))
    element.text = printable("".join(each for each in content if isinstance(each, str))) or None
    return element


def document(root: Element) -> bytes:
    indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode").encode() + b"\n"
