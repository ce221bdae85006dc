"""The title, story and glosses of a lesson with several curves."""

from collections.abc import Sequence

from msgspec.structs import replace

from algebench_widgets.cas import Point
from algebench_widgets.formula import symbol_latex
from algebench_widgets.lesson.curves.survey import Curves, Intersections
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.proposal import Proposal
from algebench_widgets.lesson.rules import propose_wording
from algebench_widgets.wording.curves import Story, Title, counted, places_of, turn_sentence

_MOST_PAIRS_TOLD = 3
_MOST_PLACES_TOLD = 3
_SAMENESS = {
    "same": (Title.SAME, Story.SAME),
    "other_domain": (Title.OTHER_DOMAIN, Story.OTHER_DOMAIN),
    "agree": (Title.AGREE, Story.AGREE),
}


def tell_curves(curves: Curves, each: Sequence[Findings]) -> Proposal:
    """`each` has the findings of each member. The ranking of features is the first one's."""
    told = [propose_wording(one) for one in each]
    glossary = {name: gloss for one in reversed(told) for name, gloss in one.glossary.items()}
    if len(curves.formulas) == 1:
        title, story = _of_family(curves, each, told)
    else:
        title, story = _title(curves), _story(curves)
    return replace(told[0], title=str(title), story=str(story), glossary=glossary)


def _title(curves: Curves) -> str:
    if len(curves.members) > 2:
        return Title.SEVERAL.format(count=counted(len(curves.members)).capitalize())
    found = curves.intersections[0]
    if found.relation in _SAMENESS:
        return _SAMENESS[found.relation][0].value
    if found.stretches:
        return Title.OVERLAP.value
    if found.families:
        return Title.ENDLESS.value
    if found.status != "resolved":
        return Title.SEVERAL.format(count="Two")
    count = len(found.points)
    return (Title.NEVER, Title.ONCE, Title.TWICE, Title.OFTEN)[min(count, 3)].format(
        count=counted(count)
    )


def _story(curves: Curves) -> str:
    """Of many pairs, only those that are one function are told. The panel lists them all."""
    pairs = curves.intersections
    if len(pairs) > _MOST_PAIRS_TOLD:
        pairs = tuple(each for each in pairs if each.relation != "other")[:_MOST_PAIRS_TOLD]
    story = " ".join(_of_pair(curves, each) for each in pairs)
    has_sliders = any(member.formula.parameters for member in curves.members)
    return Story.AT_THESE_VALUES.format(sentence=story) if story and has_sliders else story


def _of_pair(curves: Curves, found: Intersections) -> str:
    first, second = (curves.members[index] for index in found.pair)
    section = curves.section(found)
    slots = {"f": first.label.prose, "g": second.label.prose}
    if found.relation in _SAMENESS:
        one, other = (each.report.features.domain.latex for each in (first, second))
        sentence = _SAMENESS[found.relation][1].format(**slots, one=one, other=other)
    elif found.stretches:
        sentence = Story.OVERLAP.format(**slots)
    elif not section.rows:
        sentence = (Story.NEVER if found.status == "resolved" else Story.UNKNOWN).format(**slots)
    elif found.status == "resolved" and len(section.rows) + section.more <= _MOST_PLACES_TOLD:
        sentence = Story.MEET.format(**slots, places=places_of(found, first.report, second.report))
    else:
        told = Story.MEET_TIMES if found.status == "resolved" else Story.MEET_AT_LEAST
        told = Story.MEET_OFTEN if found.families else told
        sentence = told.format(**slots, count=counted(len(found.points)))
    return sentence


def _of_family(
    curves: Curves, each: Sequence[Findings], told: Sequence[Proposal]
) -> tuple[str, str]:
    first, count = curves.members[0], counted(len(curves.members))
    assert curves.family
    name, values = curves.family.parameter, curves.family.values
    is_one_shape = len({one.title for one in told}) == 1
    title = (Title.ONE_SHAPE if is_one_shape else Title.FAMILY).format(
        title=told[0].title, count=count, name=f"${symbol_latex(name)}$"
    )
    if turns := _lone_turns(each):
        return title, turn_sentence(first.report.formula, turns, name, values)
    return title, told[0].story and Story.FIRST.format(label=first.label.prose, story=told[0].story)


def _lone_turns(each: Sequence[Findings]) -> list[Point]:
    """Each curve's only turning point, if all have one of the same kind."""
    turns = [one.points("extrema") for one in each if one.is_complete("extrema")]
    found = [points[0] for points in turns if len(points) == 1 and points[0].value]
    return found if len(found) == len(each) and len({p.kind for p in found}) == 1 else []
