"""The first check: numbers that are not finite, ranges back to front, text without end."""

import math

from msgspec.structs import replace

from algebench_widgets.lesson.proposal import Proposal, ProposedView, Range
from algebench_widgets.lesson.request import MAX_TEXT
from algebench_widgets.lesson.trail import Note


def tidied(proposal: Proposal, notes: list[Note]) -> Proposal:
    """The proposal in a form that the other checks, and a JSON file, can hold."""

    def text(written: str) -> str:
        if len(written) <= MAX_TEXT:
            return written.strip()
        notes.append(Note("prose", "changed", None, f"Cut a text at {MAX_TEXT:,} characters."))
        return written[: MAX_TEXT - 1] + "…"

    def bounds(written: Range | None, number: int) -> Range | None:
        if written is None or (0 < written[1] - written[0] < math.inf):
            return written
        swapped = 0 < written[0] - written[1] < math.inf
        verdict = "ran backwards" if swapped else "was empty or endless, so the rules chose one"
        message = f"The range {written[0]:g} to {written[1]:g} of proposed view {number} {verdict}."
        notes.append(Note("view-ranges", "changed", None, message))
        return (written[1], written[0]) if swapped else None

    def storable(written: str | float) -> str | float:
        is_endless = isinstance(written, float) and not math.isfinite(written)
        return str(written) if is_endless else written

    def view(written: ProposedView, number: int) -> ProposedView:
        values = {name: float(v) for name, v in written.values.items() if math.isfinite(v)}
        for name in sorted(written.values.keys() - values.keys()):
            message = f"Dropped proposed view {number}'s value for {name}: it is not finite."
            notes.append(Note("values", "dropped", None, message))
        return ProposedView(
            label=text(written.label),
            rationale=text(written.rationale),
            x_var=written.x_var,
            x_range=bounds(written.x_range, number),
            y_range=bounds(written.y_range, number),
            values=values,
            companions=tuple(replace(c, label=text(c.label)) for c in written.companions),
            annotations=tuple(
                replace(
                    a,
                    at=storable(a.at),
                    to=a.to and storable(a.to),
                    label=text(a.label),
                    group=text(a.group),
                )
                for a in written.annotations
            ),
        )

    return replace(
        proposal,
        title=text(proposal.title),
        story=text(proposal.story),
        abstention=text(proposal.abstention),
        features=tuple(replace(each, reason=text(each.reason)) for each in proposal.features),
        views=tuple(view(each, number) for number, each in enumerate(proposal.views, 1)),
        glossary={name: text(gloss) for name, gloss in proposal.glossary.items()},
        questions=tuple(replace(q, answer=storable(q.answer)) for q in proposal.questions),
    )
