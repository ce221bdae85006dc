"""Whose words the lesson uses: the caller's, then the proposer's, then the rules'."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from algebench_widgets.formula import Formula, symbol_latex
from algebench_widgets.lesson.checks.names import symbol_name
from algebench_widgets.lesson.checks.prose import NumberCheck, tells_hole_as_blow_up
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.lesson import Annotation, Lesson, Variable, View
from algebench_widgets.lesson.proposal import Proposal, Source
from algebench_widgets.lesson.trail import Note

# A gloss and whose it is, by the name of its symbol.
Glosses = dict[str, tuple[str, Source]]

_LONGEST_AXIS_GLOSS = 40


def check_glossaries(
    glossaries: Sequence[tuple[Mapping[str, str], Source]], formula: Formula, notes: list[Note]
) -> Glosses:
    """The glosses of the symbols that exist. A later glossary wins over an earlier one."""
    known = {
        formula.variable,
        *formula.variables,
        formula.height_name,
        formula.name or formula.variable,
    }
    glosses: Glosses = {}
    for glossary, source in glossaries:
        for written, gloss in glossary.items():
            if (name := symbol_name(written, known)) not in known:
                message = f"Dropped the gloss for {written!r}: the formula has no such symbol."
                notes.append(Note("glossary", "dropped", None, message, {"symbol": written}))
            elif gloss:
                glosses[name] = gloss, source
    return glosses


def glossed_variables(
    formula: Formula, glosses: Glosses, given: Mapping[str, float]
) -> tuple[Variable, ...]:
    return tuple(
        Variable(
            name,
            symbol_latex(name),
            gloss=glosses[name][0],
            chosen=name != formula.variable and name not in given,
            gloss_source=glosses[name][1],
        )
        for name in (formula.variable, *formula.parameters)
    )


def with_axis_labels(view: View, formula: Formula, glosses: Glosses) -> View:
    """A short gloss from a teacher or a model, such as "time (s)", also titles the axis."""

    if formula.name in glosses:  # the first of several curves says what their heights are
        glosses = {formula.height_name: glosses[formula.name]} | glosses

    def label(name: str) -> str:
        gloss, source = glosses.get(name, ("", "rules"))
        fits = source != "rules" and len(gloss) <= _LONGEST_AXIS_GLOSS
        text = f"${symbol_latex(name)}$" + f", {gloss}" * fits
        unit = formula.unit_of(name)
        return f"{text.removesuffix(f' ({unit.text})')} ({unit.text})" if unit else text

    return replace(view, x_label=label(view.x_var), y_label=label(formula.height_name))


def without_false_alarms(proposal: Proposal, findings: Findings, notes: list[Note]) -> Proposal:
    """The proposal, less any title, story or reason that tells a hole as a blow-up."""

    def kept(text: str, what: str) -> str:
        if not tells_hole_as_blow_up(text, findings):
            return text
        message = f"Dropped {what}: it speaks of a blow-up, but the curve has only a hole."
        notes.append(Note("prose", "dropped", None, message, {"text": text}))
        return ""

    return replace(
        proposal,
        title=kept(proposal.title, "the title"),
        story=kept(proposal.story, "the story"),
        features=tuple(replace(f, reason=kept(f.reason, "a reason")) for f in proposal.features),
        views=tuple(replace(v, rationale=kept(v.rationale, "a rationale")) for v in proposal.views),
    )


def _without_own_place(annotation: Annotation) -> str:
    """The label with 0 for a number that only says where the line is, as "100 °C" at 100 does."""
    label = annotation.label
    for edge in filter(None, (annotation.at, annotation.to)):
        label = re.sub(rf"(?<![\w.]){re.escape(edge.text.removesuffix('.0'))}(?![\d.])", "0", label)
    return label


def flag_numbers(
    proposal: Proposal, lesson: Lesson, surveyed: Sequence[Findings], notes: list[Note]
) -> tuple[str, ...]:
    """The numbers in the proposer's prose that nothing bears out, each with a warning."""
    texts: list[tuple[str, str | None, str]] = [
        ("title", None, proposal.title),
        ("story", None, proposal.story),
    ]
    texts += [(f"reason for {f.feature}", None, f.reason) for f in proposal.features]
    texts += [(f"gloss for {name}", None, gloss) for name, gloss in proposal.glossary.items()]
    for view in lesson.views if proposal.views else ():
        texts += [("rationale", view.id, view.rationale)]
        texts += [("label", view.id, each.label) for each in view.companions]
        texts += [("label", view.id, _without_own_place(each)) for each in view.annotations]
    check = NumberCheck(surveyed, lesson.views)
    flagged: list[str] = []
    for what, view_id, text in texts:
        # A view may speak of its own edges.
        edges = {f"{end:g}" for view in lesson.views if view.id == view_id for end in view.x_range}
        if numbers := [number for number in check.unsupported(text) if number not in edges]:
            message = (
                f"The {what} quotes {', '.join(numbers)}, which the analysis does not bear out."
            )
            notes.append(Note("prose", "warning", view_id, message, {"numbers": numbers}))
            flagged += numbers
    return tuple(dict.fromkeys(flagged))
