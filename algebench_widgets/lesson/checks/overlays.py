"""Companions and annotations: one that cannot be drawn is dropped, and the rest stand."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from algebench_widgets.errors import InputError
from algebench_widgets.formula import Drawable, Node, drawable, to_latex
from algebench_widgets.formula.algebra.structure import mentions
from algebench_widgets.formula.units.measuring import on_axis
from algebench_widgets.lesson.checks.labels import misnamed_feature, names_a_feature
from algebench_widgets.lesson.checks.names import first_line, read_expression
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.guides import feature_along, feature_at
from algebench_widgets.lesson.lesson import Annotation, AnnotationKind, Companion
from algebench_widgets.lesson.proposal import (
    MAX_ANNOTATIONS,
    MAX_COMPANIONS,
    ProposedAnnotation,
    ProposedCompanion,
    Source,
)
from algebench_widgets.lesson.trail import Note, Stage

Proposed = TypeVar("Proposed", ProposedCompanion, ProposedAnnotation)
Checked = TypeVar("Checked")

_KINDS: dict[str, AnnotationKind] = {
    "vline": "vline",
    "vertical": "vline",
    "hline": "hline",
    "horizontal": "hline",
    "band": "band",
}


def check_companions(
    proposed: Sequence[ProposedCompanion],
    findings: Findings,
    source: Source,
    view: str,
    notes: list[Note],
) -> tuple[Companion, ...]:
    curve = findings.curve

    def check(companion: ProposedCompanion) -> Companion:
        tree = read_expression(companion.expression, {curve.variable, *curve.values})
        drawn = drawable(_measured(tree, "y", findings, source), curve.variable)
        claims = source == "rules" or names_a_feature(companion.label)
        marks = feature_along(drawn, findings.report) if claims else None
        return Companion(companion.label or f"${to_latex(tree)}$", drawn, marks)

    return _survivors(proposed, check, MAX_COMPANIONS, "companions", view, notes)


def check_annotations(
    proposed: Sequence[ProposedAnnotation],
    findings: Findings,
    source: Source,
    view: str,
    notes: list[Note],
) -> tuple[Annotation, ...]:
    def check(annotation: ProposedAnnotation) -> Annotation:
        kind = _KINDS.get(annotation.kind.lower().replace("_", " ").removesuffix(" line"))
        if kind is None:
            raise InputError(f"Its kind is {annotation.kind!r}, not vline, hline or band.")
        if kind == "band" and {annotation.at, annotation.to} & {None, ""}:
            raise InputError("A band needs both edges.")
        axis = "y" if kind == "hline" else "x"
        at, place = _position(annotation.at, axis, findings, source)
        to = _position(annotation.to, axis, findings, source)[0] if kind == "band" else None
        label = annotation.label
        if not to and (name := misnamed_feature(label, kind == "vline", place, findings)):
            message = f"The line {label!r} is at {place:.4g}, where the curve has no {name}."
            # A teacher's "Maximum load" may be a fact that the formula does not hold.
            if source == "model":
                raise InputError(message)
            notes.append(Note("annotations", "warning", view, message, annotation.to_dict()))
        group = annotation.group or "Annotations"
        # Any other line of a teacher's or a model's may lie on a feature by chance.
        claims = not to and (source == "rules" or names_a_feature(f"{label} {group}"))
        feature_of = feature_at if kind == "vline" else feature_along
        marks = feature_of(at, findings.report) if claims else None
        return Annotation(kind, label, group, at, to, marks)

    return _survivors(proposed, check, MAX_ANNOTATIONS, "annotations", view, notes)


def _measured(tree: Node, axis: str, findings: Findings, source: Source) -> Node:
    """In the unit of the axis, which the rules' own expressions are in already."""
    formula = findings.report.formula
    name = formula.variable if axis == "x" else formula.height_name
    return tree if source == "rules" else on_axis(tree, name, formula)


def _position(
    written: str | float | None, axis: str, findings: Findings, source: Source
) -> tuple[Drawable, float]:
    curve = findings.curve
    if written is None:
        raise InputError("It has no position.")
    tree = read_expression(written, {curve.variable, *curve.values})
    tree = _measured(tree, axis, findings, source)
    if mentions(tree, curve.variable):
        raise InputError(f"Its position depends on {curve.variable}, which the view sweeps.")
    if not math.isfinite(place := curve.of(tree).at(0.0)):
        raise InputError("Its position has no real value at this view's values.")
    return drawable(tree, curve.variable), place


def _survivors(
    proposed: Sequence[Proposed],
    check: Callable[[Proposed], Checked],
    ceiling: int,
    stage: Stage,
    view: str,
    notes: list[Note],
) -> tuple[Checked, ...]:
    kept: list[Checked] = []
    for number, item in enumerate(proposed, 1):
        try:
            if len(kept) == ceiling:
                raise InputError(f"A view has room for {ceiling}.")
            kept.append(check(item))
        except InputError as error:
            message = f"Dropped {stage[:-1]} {number}. {first_line(error)}"
            notes.append(Note(stage, "dropped", view, message, item.to_dict()))
    return tuple(kept)
