"""What a vision model said about a picture. None of it is evidence until it has been checked."""

from algebench_widgets.graphs.block import parse_evidence_block
from algebench_widgets.graphs.evidence import Evidence
from algebench_widgets.records import Record


class Testimony(Record, frozen=True):
    model: str
    block: str  # well-formed: a GRAPH_EVIDENCE block, or INVALID_GRAPH
    reason: str = ""  # why the model thinks that it is, or is not, a graph
    warnings: tuple[str, ...] = ()

    @property
    def claims(self) -> Evidence:
        return parse_evidence_block(self.block)
