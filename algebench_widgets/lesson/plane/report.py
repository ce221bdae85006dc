"""A curve's report as a user gets it: it prints, displays, and gives plain data."""

from typing import Any

from msgspec.structs import asdict

from algebench_widgets.cas.plane.report import CurvePoints, CurveReport, Measure
from algebench_widgets.figure.text import plain_prose
from algebench_widgets.formula.plane.curve import kind_of
from algebench_widgets.wording.plane.sections import describe_curve
from algebench_widgets.wording.unknowns import why_unknown


class WordedCurveReport(CurveReport, frozen=True):
    def to_dict(self) -> dict[str, Any]:
        """As JSON data. A length, an area or a list of equilibria that is not known is left out.

        `status` says how far each feature is known.
        """
        features = {name: each for name, each in asdict(self.features).items() if each}
        data: dict[str, Any] = {
            "kind": kind_of(self.curve),
            "latex": self.curve.latex(),
            "values": dict(self.values),
            "window": [list(span) for span in self.window],
            "status": {name: each.status for name, each in features.items()},
            "length": None,
            "area": None,
        }
        for name, each in features.items():
            data[name] = each.to_dict() | {"reason": each.unknown and why_unknown(each.unknown)}
            if isinstance(each, CurvePoints):
                data[name]["details"] = details = data[name]["points"]
                data[name]["points"] = [[point["x"], point["y"]] for point in details]
            elif isinstance(each, Measure) or name == "equilibria":
                data[name] = data[name]["value" if isinstance(each, Measure) else "levels"]
                if each.status == "unresolved" and not data[name]:
                    del data[name]
        return data

    def _repr_markdown_(self) -> str:
        lines = [f"$${self.curve.latex()}$$", ""]
        for section in describe_curve(self):
            rows = "; ".join(f"{row.label} {row.prose}".strip() for row in section.rows)
            lines.append(f"- **{section.title}:** {rows}{'. ' * bool(rows)}{section.note}".strip())
        return "\n".join(lines)

    def __str__(self) -> str:
        lines = self._repr_markdown_().replace("$$", "$").replace("**", "").splitlines()
        return "\n".join(plain_prose(line.removeprefix("- ")) for line in lines if line)

    def __repr__(self) -> str:
        return str(self)
