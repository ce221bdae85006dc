"""Paper: a sheet for each student, or the key. sheets.typ lays them out."""

from collections.abc import Sequence
from importlib.resources import files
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
from algebench_widgets.paper.typeset import typeset
from algebench_widgets.saved.homework import Assignment, Variant

_PAPERS = {"a4": "a4", "letter": "us-letter"}


def to_pdf(
    assignment: Assignment,
    students: Sequence[Student],
    progress: Progress,
    *,
    key: bool,
    paper: object,
    two_sided: bool,
) -> bytes:
    """Each variant that was dealt is typeset once, however many students have it."""
    if str(paper).lower() not in _PAPERS:
        raise UnknownNameError.among("paper", paper, _PAPERS)
    banks, seed = assignment.banks, assignment.seed
    dealt = [
        [variant_index(seed, student.id, n, len(bank.variants)) for n, bank in enumerate(banks)]
        for student in students
    ]
    items = []
    for n, bank in enumerate(banks):
        progress("Typesetting", n / (len(banks) + 1))
        used = sorted({indices[n] for indices in dealt})
        variants = {str(index + 1): _variant(bank.variants[index], key) for index in used}
        points = f"{bank.points:g} point{'s' * (bank.points != 1)}"
        items.append({"points": points, "variants": variants})
    data = {
        "title": prose(assignment.title),
        "paper": _PAPERS[str(paper).lower()],
        "key": key,
        "two-sided": two_sided,
        "items": items,
        "students": [
            {"name": student.label, "variants": [str(index + 1) for index in indices]}
            for student, indices in zip(students, dealt, strict=True)
        ],
    }
    return typeset(files(__package__).joinpath("sheets.typ").read_text("utf-8"), data)


def _variant(variant: Variant, with_key: bool) -> dict[str, Any]:
    question, right = variant.question, variant.question.answer
    graphs, picture = option_figures(variant, question), posed_figure(variant, question)
    key = key_prose(question)
    if variant.sketch_prompt and isinstance(right, int):
        picture = graphs[right] if with_key else replace(graphs[right], layers=())
        graphs, key = [], "a sketch"
    elif with_key and isinstance(right, int):
        picture, graphs = graphs[right] if graphs else picture, []
    is_blank = bool(variant.sketch_prompt) and not with_key
    shown = {
        "prompt": prose(variant.sketch_prompt or question.prompt),
        "picture": picture and (chart if is_blank else small_chart)(picture),
        "unit": maths(question.box.unit.latex) if question.box and question.box.unit else None,
        "has-working": question.checked and not question.graphs,
        "is-sketch": is_blank,
    }
    if not with_key:
        options = () if question.graphs else question.options
        return shown | {"options": [*map(prose, options)], "graphs": [*map(small_chart, graphs)]}
    lines = [
        line._asdict() | {"text": prose(line.text), "latex": line.latex and maths(line.latex)}
        for line in solution_lines(question)
    ]
    return shown | {"key": prose(key), "lines": lines}
