"""Whether a question would help with a later one in its round, by its topics or what it draws."""

from dataclasses import dataclass

from algebench_widgets.quiz import claims
from algebench_widgets.quiz.facts import TOPIC_OF_ORDER, topic_of
from algebench_widgets.quiz.question import InputType, Reveal

Topics = frozenset[str]

# What can be read off the graph, or off the sign table.
SHAPE: Topics = frozenset(
    {"zeros", "extrema", "inflections", "breaks", "ends", "symmetry", "period", "values"}
)


@dataclass(frozen=True)
class Exposure:
    """What a question must not have been told, and what it tells."""

    asks: Topics
    tells: Topics
    reveal: Reveal

    @classmethod
    def of(cls, claim: claims.Claim | None, way: InputType, reveal: Reveal) -> "Exposure":
        asks, also = _topics(claim, way) if claim else (set(), set())
        # Working that is about slopes shows the formula for f′.
        worked = {"derivative"} if (asks | also) & {"extrema", "inflections", "slopes"} else set()
        return cls(frozenset(asks), frozenset(asks | also | worked), reveal)

    def spoils(self, later: "Exposure", same_kind: bool = False) -> bool:
        """Two of one kind share their topic, so only what is drawn can spoil the later."""
        return bool(self.tells & later.asks and not same_kind) or (
            bool(later.asks & SHAPE) and self._covers(later)
        )

    def _covers(self, later: "Exposure") -> bool:
        places = [*(dot.x for dot in later.reveal.dots), *later.reveal.walls, *later.reveal.edges]
        for lo, hi in self.reveal.stretches:
            if any(lo <= x <= hi for x in places):
                return True
            if any(min(hi, b) - max(lo, a) > 0.3 * (b - a) for a, b in later.reveal.stretches):
                return True
        return False


def _topics(claim: claims.Claim, way: InputType = "choice") -> tuple[set[str], set[str]]:
    """What the claim asks about, and what else its wording and explanation mention."""
    match claim:
        case claims.Location(feature) | claims.Count(feature):
            return {topic_of(feature)}, set()
        case claims.Turning() | claims.Absolute():
            return {"extrema"}, set()
        case claims.Sign(order):
            return {TOPIC_OF_ORDER[order]}, set()
        case claims.LimitAt("inf" | "-inf") | claims.Slant():
            return {"ends"}, set()
        case claims.Continuity() | claims.LimitAt() | claims.Extent("domain"):
            return {"breaks"}, set()
        case claims.Extent():
            return {"extrema", "ends"}, {"zeros"}
        case claims.Result(name):
            return {name}, set()
        case claims.Symmetry():
            return {"symmetry"}, set()
        case claims.Period():
            return {"period"}, {"ends"}
        case claims.Value(order=0) | claims.AverageRate():
            return {"values"}, set()
        case claims.Value() | claims.Tangent():
            return {"slopes"}, {"values"}
        case claims.Expression(0):
            return ({"graph"}, {*SHAPE}) if way == "sketch" else ({"graph", *SHAPE}, set())
        case claims.Expression():
            return {"derivative"}, {"extrema", "inflections"}
        case claims.ParameterEffect(quantity=quantity):
            return {"parameters"}, _topics(quantity)[0]
        case claims.Transformed(quantity=claims.Expression()):
            return {"transforms", "graph"}, set(SHAPE)
        case claims.Transformed(quantity=quantity):
            return {"transforms"}, _topics(quantity)[0]
