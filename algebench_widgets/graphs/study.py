"""One picture with its measurements, the user's corrections and a model's reading."""

from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import structs

from algebench_widgets.graphs import answers
from algebench_widgets.graphs.answers.answer import Answer
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.kinds import Correction
from algebench_widgets.graphs.evidence import Evidence
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.reading import Reading
from algebench_widgets.graphs.witness.findings import Finding, findings
from algebench_widgets.graphs.witness.gaps import with_gaps_filled
from algebench_widgets.graphs.witness.testimony import Testimony

_CONFIDENCE_ON_A_MODELS_WORD = 0.7

# What the user did in one go, and so what one undo takes back.
Action = tuple[Correction, ...]


@dataclass(frozen=True)
class Study:
    picture: Picture
    reading: Reading
    actions: tuple[Action, ...] = ()
    testimony: Testimony | None = None

    @cached_property
    def corrected(self) -> Corrected:
        return Corrected.of(self.reading, (each for action in self.actions for each in action))

    @cached_property
    def state(self) -> Corrected:
        """The corrected reading, with its gaps filled by the model."""
        if self.testimony is None:
            return self.corrected
        return with_gaps_filled(self.corrected, self.testimony.claims)

    @cached_property
    def evidence(self) -> Evidence:
        evidence = self.state.evidence
        if self._borrowed is None:
            return evidence
        confidence = min(evidence.confidence, _CONFIDENCE_ON_A_MODELS_WORD)
        return structs.replace(
            evidence, confidence=confidence, notes=(*evidence.notes, self._borrowed)
        )

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return findings(self.corrected, self.state, self.testimony)

    def after(self, *action: Correction) -> "Study":
        """Raises CorrectionError, and changes nothing, unless every correction can be made."""
        self.corrected.after(action)
        return replace(self, actions=(*self.actions, action))

    def answer(self, question: str) -> Answer:
        answer = answers.answer(self.state, question)
        if answer.outcome != "answered":
            return answer
        disputed = [row.label.lower() for row in self.findings if row.status == "disputed"]
        dispute = f"The model reads these differently: {', '.join(disputed)}. The pixels were used."
        return answer.with_warnings(*filter(None, (self._borrowed, dispute if disputed else None)))

    @property
    def _borrowed(self) -> str | None:
        if self.state is self.corrected:
            return None
        what = (
            "The scale" if self.state.calibration != self.corrected.calibration else "Part of this"
        )
        return f"{what} comes from the model alone: the pixels left it unclear."
