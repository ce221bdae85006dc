"""Paper: a sheet for each student, or the key. sheets.typ lays them out."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import chain
from typing import Any

from msgspec.structs import replace

from algebench_widgets.errors import UnknownNameError
from algebench_widgets.homework.bank import Progress
from algebench_widgets.homework.feedback import solution_lines
from algebench_widgets.homework.pictures import option_figures, posed_figure
from algebench_widgets.homework.roster import Student
from algebench_widgets.homework.students import variant_index
from algebench_widgets.homework.worksheet import key_prose
from algebench_widgets.paper.chart import chart, small_chart
from algebench_widgets.paper.prose import maths, prose
from algebench_widgets.paper.typeset import typeset_in_parts
from algebench_widgets.saved.homework import Assignment, Variant

_PAPERS = {"a4": "a4", "letter": "us-letter"}
_IN_A_PART = 30

# An item and one of its variants, both counted from 0.
Place = tuple[int, int]


def to_pdf(
    assignment: Assignment,
    students: Sequence[Student],
    progress: Progress,
    *,
    key: bool,
    paper: object,
    two_sided: bool,
) -> bytes:
    """The key lists each student's answers, and then solves once each variant that was dealt."""
    if str(paper).lower() not in _PAPERS:
        raise UnknownNameError.among("paper", paper, _PAPERS)
    banks, seed = assignment.banks, assignment.seed
    dealt = [
        [(n, variant_index(seed, student.id, n, len(b.variants))) for n, b in enumerate(banks)]
        for student in students
    ]
    solved = sorted({place for places in dealt for place in places}) if key else []
    common = {
        "title": prose(assignment.title),
        "paper": _PAPERS[str(paper).lower()],
        "two-sided": two_sided,
        "points": [f"{bank.points:g} point{'s' * (bank.points != 1)}" for bank in banks],
    }

    def part(section: str, start: int, places: Iterable[Place]) -> dict[str, object]:
        write = {"sheets": _asked, "keys": _keyed, "solutions": _solved}[section]
        variants = {_label((n, index)): write(banks[n].variants[index]) for n, index in places}
        return common | {"section": section, "is-first": not start, "variants": variants}

    def parts() -> Iterator[dict[str, object]]:
        total = len(students) + len(solved)
        for start in range(0, len(students), _IN_A_PART):
            progress("Typesetting", start / total)
            rows = dealt[start : start + _IN_A_PART]
            listed = [
                {"name": student.label, "variants": [*map(_label, places)]}
                for student, places in zip(students[start:], rows, strict=False)
            ]
            used = sorted(set(chain(*rows)))
            yield part("keys" if key else "sheets", start, used) | {"students": listed}
        for start in range(0, len(solved), _IN_A_PART):
            progress("Typesetting", (len(students) + start) / total)
            yield part("solutions", start, solved[start : start + _IN_A_PART])

    return typeset_in_parts(files(__package__).joinpath("sheets.typ").read_text("utf-8"), parts())


def _label(place: Place) -> str:
    return f"{place[0] + 1}.{place[1] + 1}"


def _asked(variant: Variant) -> dict[str, Any]:
    question, posed = variant.question, posed_figure(variant, variant.question)
    graphs = option_figures(variant, question)
    unit = question.box.unit if question.box else None
    if variant.sketch_prompt:
        return {
            "prompt": prose(variant.sketch_prompt),
            "axes": chart(replace(graphs[0], layers=())),
        }
    return {
        "prompt": prose(question.prompt),
        "picture": small_chart(posed) if posed else None,
        "graphs": [*map(small_chart, graphs)],
        "options": [] if graphs else [*map(prose, question.options)],
        "has-working": question.checked and not graphs,
        "unit": maths(unit.latex) if unit else None,
    }


def _keyed(variant: Variant) -> dict[str, Any]:
    return {"key": prose("a sketch" if variant.sketch_prompt else key_prose(variant.question))}


def _solved(variant: Variant) -> dict[str, Any]:
    question, right = variant.question, variant.question.answer
    graphs = option_figures(variant, question)
    picture = posed_figure(variant, question, answered=True)
    if graphs and isinstance(right, int):
        picture = graphs[right]
    return _keyed(variant) | {
        "prompt": prose(variant.sketch_prompt or question.prompt),
        "picture": small_chart(picture) if picture else None,
        "lines": [
            line._asdict() | {"text": prose(line.text), "latex": line.latex and maths(line.latex)}
            for line in solution_lines(question)
        ],
    }
