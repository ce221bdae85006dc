"""Word a question on the claim that a teacher names, such as "tangent at 2"."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from algebench_widgets.cas.number import Number
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.claim_text import in_words, read_claims
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds import KINDS
from algebench_widgets.quiz.subject import WHOLE_LINE, Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.writing.numbers import Mistake, arithmetic_mistakes, numeric_options

_NO_NUMBER = {"inf": r"$\infty$", "-inf": r"$-\infty$", "none": "There is none"}
_SIGNS = (
    ("Positive", "Negative", "It changes sign"),
    ("Positive: increasing", "Negative: decreasing", "It changes sign"),
    ("Positive: concave up", "Negative: concave down", "It changes sign"),
)


def kind_for(phrase: str, subject: Subject) -> Kind[Any, Any]:
    """A kind that asks just this. Raises InputError if the phrase is no claim."""
    readings = read_claims(phrase, subject)
    truths = ((claim, truth_of(claim, subject)) for claim in readings)
    claim = next((claim for claim, truth in truths if truth and truth.amounts), readings[0])
    kind = _teacher_of(claim, subject)

    def write(subject: Subject, claim: claims.Claim, chance: Random) -> Draft | None:
        return (kind and kind.write(subject, claim, chance)) or _plainly(subject, claim, chance)

    name = kind.name if kind else str(claim.__struct_config__.tag)
    return Kind(name, lambda subject, chance: [claim], write)


def _teacher_of(claim: claims.Claim, subject: Subject) -> Kind[Any, Any] | None:
    """The quiz's kind whose explanation holds for this claim, if there is one."""
    truth, named = truth_of(claim, subject), {kind.name: kind for kind in KINDS}
    match claim:
        case claims.Value(order=order):
            return named["slope" if order else "value"]
        case claims.Tangent() | claims.AverageRate():
            return named[str(claim.__struct_config__.tag)]
        case claims.Expression():
            return named["derivative"]
        case claims.Location(feature, coordinate, within):
            is_sole = len(subject.points(feature, *subject.bounds(within))) == 1
            # Their prompts say "exactly one", which takes a search of the whole span.
            if not truth or truth.known != WHOLE_LINE or (coordinate == "y" and not is_sole):
                return None
            if coordinate == "x":
                return named["extremum-location"]
            has_height = feature in ("maximum", "minimum", "extremum", "inflection")
            return named["extremum-height"] if has_height else None
    # The others word only the claims that they would choose themselves.
    names = _CHOOSERS.get(type(claim), ())
    return next((named[n] for n in names if claim in named[n].claims(subject, Random(0))), None)


_CHOOSERS: dict[type, tuple[str, ...]] = {
    claims.Count: ("zero-count", "extremum-count", "inflection-count", "asymptote-count"),
    claims.Continuity: ("discontinuity",),
    claims.Turning: ("flat-place",),
    claims.LimitAt: ("end-behaviour", "limit-at-break"),
    claims.Slant: ("slant-asymptote",),
    claims.Symmetry: ("symmetry",),
    claims.Period: ("period",),
}


def _plainly(subject: Subject, claim: claims.Claim, chance: Random) -> Draft | None:
    """With no explanation, and no wrong answers but slips of arithmetic."""
    truth = truth_of(claim, subject)
    if isinstance(claim, claims.Extent):
        kind = next(kind for kind in KINDS if kind.name == claim.of)
        return kind.write(subject, claim, chance)
    if truth is None:
        return None
    prompt = f"Find {in_words(claim, subject)}."
    if truth.curve is not None:
        key = Number.of(truth.curve, 0.0)
        return Draft(prompt, Option(f"${key.latex}$", key.spelling), (), "", "", "formula")
    if truth.amounts:
        return _of_number(prompt, truth, chance)
    words = _words(claim)
    options = [Option(text, word) for word, text in words.items()]
    true = next((each for each in options if each.filler in truth.words), None)
    return Draft(prompt, true, (o for o in options if o is not true), "", "") if true else None


def _of_number(prompt: str, truth: Truth, chance: Random) -> Draft:
    key = truth.amounts[0]

    def mistakes() -> Iterator[Mistake]:
        yield from arithmetic_mistakes(key, chance)
        for step in chance.sample((-2, -1, 1, 2, 3), 5):
            yield Mistake(key + Number.exactly(step), "")

    draft = Draft(prompt, *numeric_options(key, mistakes()), "", "")
    is_sole = len({amount.approx for amount in truth.amounts}) == 1 and truth.known == WHOLE_LINE
    return replace(draft, way="formula" if key.is_symbolic else "number") if is_sole else draft


def _words(claim: claims.Claim) -> dict[str, str]:
    """The options of a claim whose answer is a word, by what they fill it with."""
    match claim:
        case claims.Sign(order):
            return dict(zip(("positive", "negative", "changes"), _SIGNS[order], strict=True))
        case claims.Continuity():
            breaks = {"hole": "A hole", "jump": "A jump", "asymptote": "A vertical asymptote"}
            return breaks | {"continuous": "No break"}
        case claims.Turning():
            turns = {"maximum": "A local maximum", "minimum": "A local minimum"}
            return turns | {"neither": "Neither"}
        case claims.LimitAt():
            return _NO_NUMBER | {"0": "$0$"}
    return {}
