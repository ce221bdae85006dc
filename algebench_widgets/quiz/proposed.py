"""Questions written by a teacher or a model, and the check that they must pass."""

import math
import numbers
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, combinations, count, islice
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas import Report
from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import Node, read_name, symbols_of
from algebench_widgets.notation.units import PURE, Measure, Unit
from algebench_widgets.quiz import claims
from algebench_widgets.quiz.answer_tests import agrees_to_three_figures, value_of
from algebench_widgets.quiz.boxes import with_box
from algebench_widgets.quiz.changes import truth_of
from algebench_widgets.quiz.checker import WORDS, are_equivalent, decide
from algebench_widgets.quiz.claim_text import in_words, read_claims, read_filler
from algebench_widgets.quiz.draft import Option, key_of, question_id
from algebench_widgets.quiz.facts import told_by
from algebench_widgets.quiz.fairness import is_fair
from algebench_widgets.quiz.kinds.locations import reveal_of
from algebench_widgets.quiz.question import Dot, Question, Reveal, Source
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth
from algebench_widgets.quiz.units import unit_endings, unit_of_answer
from algebench_widgets.quiz.writing.phrases import given_values
from algebench_widgets.records import Record

MAX_TEXT = 2_000


class QuestionError(InputError):
    """A proposed question is malformed, or the mathematics does not bear out its key."""


class ProposedQuestion(Record, frozen=True, forbid_unknown_fields=True):
    """A question before it is checked.

    With options, `answer` counts from 0, or is the text of the right one. With none, it is the
    number or formula to be typed. `claim` is a phrase from CLAIM_GUIDE.
    """

    prompt: str
    answer: int | float | str
    options: tuple[str, ...] = ()
    claim: str = ""
    explanation: str = ""
    hint: str = ""
    feedback: tuple[str, ...] = ()


def check_question(
    proposed: ProposedQuestion | Mapping[str, Any],
    about: Report | Subject,
    *,
    source: Source = "teacher",
) -> Question:
    """The question, ready to show. Raises QuestionError, with the reason, if it cannot be."""
    subject = Subject.of(about) if isinstance(about, Report) else about
    try:
        return _checked(_well_formed(proposed), subject, source)
    except InputError as error:
        raise QuestionError(str(error)) from None


def _well_formed(proposed: object) -> ProposedQuestion:
    if isinstance(proposed, Mapping):
        for name in proposed.keys() - set(ProposedQuestion.__struct_fields__):
            raise UnknownNameError.among("key", name, ProposedQuestion.__struct_fields__)
        fields = dict(proposed)
        if isinstance(options := fields.get("options"), list | tuple | range | np.ndarray):
            fields["options"] = [
                str(o) if isinstance(o, str | numbers.Number) else o for o in options
            ]
        if "answer" in fields:
            fields["answer"] = _plain(fields["answer"])
        try:
            proposed = msgspec.convert(fields, ProposedQuestion)
        except msgspec.ValidationError as error:
            raise InputError(f"{error}.".replace("`$.", "`")) from None
    if not isinstance(proposed, ProposedQuestion):
        raise InputError(
            f"A question is a dict of prompt, options and answer, not {type(proposed).__name__}."
        )
    options = proposed.options
    texts = (
        proposed.prompt,
        proposed.claim,
        proposed.explanation,
        proposed.hint,
        *options,
        *proposed.feedback,
    )
    if not proposed.prompt.strip():
        raise InputError("Its prompt is empty.")
    if any(len(text) > MAX_TEXT for text in texts):
        raise InputError(f"Each text may have at most {MAX_TEXT:,} characters.")
    if any(character in text for text in texts for character in "\a\b\f\v"):
        raise InputError(
            r'A backslash was lost from its LaTeX. Write r"\frac" with the r in front.'
        )
    if options and not 2 <= len(options) <= 4:
        raise InputError(f"A question takes 2 to 4 options, not {len(options)}.")
    if len({option.strip() for option in options} - {""}) < len(options):
        raise InputError("Its options must be different, and none may be empty.")
    if proposed.feedback and len(proposed.feedback) != len(options):
        raise InputError('Give one piece of feedback for each option, with "" for the right one.')
    return proposed


def _plain(answer: object) -> object:
    """NumPy's numbers as Python's, and a fraction or a decimal as its text."""
    if isinstance(answer, np.floating):
        return float(str(answer))  # the digits that it prints with, whatever its precision
    if isinstance(answer, np.generic):
        return answer.item()
    return str(answer) if isinstance(answer, Fraction | Decimal) else answer


def _options_worth(value: float, options: Sequence[str]) -> list[int]:
    """The positions of the options that are this number."""

    def is_worth(option: str) -> bool:
        try:
            return math.isclose(value_of(parsed(option.strip("$ ")), {}), value, rel_tol=1e-12)
        except InputError:
            return False

    return [position for position, option in enumerate(options) if is_worth(option)]


def _key_index(proposed: ProposedQuestion) -> int:
    answer, options = proposed.answer, proposed.options
    if isinstance(answer, str) and answer in options:
        return options.index(answer)
    if isinstance(answer, int) and 0 <= answer < len(options):
        return answer
    equal = [] if isinstance(answer, str) else _options_worth(answer, options)
    if isinstance(answer, float) and len(equal) == 1:
        return equal[0]
    advice = f" For the option {answer}, write answer={options[equal[0]]!r}." if equal else ""
    raise InputError(
        f"Its answer must be the text of an option, or a position from 0 to {len(options) - 1}, "
        f"not {answer!r}.{advice}"
    )


def _warn_of_position(proposed: ProposedQuestion) -> None:
    """With options=[1, 2, 3, 4], answer=2 keys the 3, which may not be what was meant."""
    answer, options = proposed.answer, proposed.options
    equal = _options_worth(answer, options) if isinstance(answer, int) else []
    if isinstance(answer, int) and equal and answer not in equal:
        warnings.warn(
            f"In {proposed.prompt!r:.60}, answer={answer} is a position counted from 0, so the key "
            f"is {options[answer]!r}. To be sure, write answer={options[answer]!r} for that "
            f"option, or answer={options[equal[0]]!r} for the other.",
            stacklevel=2,
        )


def with_own_id(question: Question, earlier: Iterable[Question]) -> Question:
    """A teacher may use one prompt twice. The second then has "-2" after its id, and so on."""
    taken = {each.id for each in earlier}
    ids = chain([question.id], (f"{question.id}-{n}" for n in count(2)))
    return replace(question, id=next(name for name in ids if name not in taken))


def _checked(proposed: ProposedQuestion, subject: Subject, source: Source) -> Question:
    options = proposed.options
    index = _key_index(proposed) if options else 0
    question = Question(
        id=question_id(source, (proposed.prompt, options)),
        kind="own",
        prompt=proposed.prompt.strip(),
        options=options,
        answer=index,
        explanation=proposed.explanation,
        checked=False,
        hint=proposed.hint,
        source=source,
        values=dict(subject.values),
        feedback=proposed.feedback,
        frame=subject.frame,
    )
    texts = options or (str(proposed.answer),)
    if not proposed.claim.strip():
        if source == "teacher":
            _warn_of_position(proposed)
        if options:
            return question
        amount, unit = _split_unit(texts[0], subject)
        return _typed(question, amount, subject, unit=unit)
    try:
        claim = _claim_meant(read_claims(proposed.claim, subject), texts[index], subject)
    except InputError as error:
        raise InputError(f"Its claim {proposed.claim!r} cannot be read. {error}") from None
    if source == "model" and not is_fair(claim, subject):
        raise InputError(
            "Books differ on its claim, or it is about values that make no sense here."
        )
    fillers = tuple(_filler(text, claim, subject) for text in texts)
    truth = truth_of(claim, subject)
    if truth is None:
        raise InputError(
            "The analysis cannot decide its claim. Leave the claim out to ask it unchecked."
        )
    _mark_options(claim, truth, texts, fillers, index, subject)
    holds_always = _is_general(fillers[index], truth, subject) and not any(map(_is_figure, fillers))
    given = "" if holds_always else given_values(subject)
    question = replace(
        question,
        kind=str(claim.__struct_config__.tag),
        prompt=question.prompt + given,
        given=given,
        checked=True,
        claim=claim,
        checked_as=in_words(claim, subject),
        tells=tuple(sorted(told_by(claim, subject))),
        fillers=fillers if options else (),
        reveal=_reveal(claim, fillers[index], subject),
    )
    if options:
        return question
    if fillers[0] in WORDS or truth.pieces is not None:
        raise InputError("Only a number or a formula can be typed. Give this question options.")
    if len(truth.amounts) > 1 or math.isfinite(truth.known[0]):
        raise InputError("It may have several right answers. Narrow its claim with 'on (A, B)'.")
    return _typed(question, fillers[0], subject, next(iter(truth.amounts), None))


def _split_unit(text: str, subject: Subject) -> tuple[str, Unit]:
    """A plain number and the unit after it, in a lesson with units. "2 g" is twice g, if any."""
    has_units = bool(subject.report.formula.units)
    for amount, unit in islice(unit_endings(text.replace("$", "")), int(has_units)):
        is_symbol = text.strip("$ ").removeprefix(amount).strip() in subject.values
        if _is_figure(amount.rpartition("=")[2].replace("e", "")) and not is_symbol:
            return amount, unit
    return text, PURE


def _filler(text: str, claim: claims.Claim, subject: Subject) -> str:
    """What an option stands for, as a plain number of the claim's unit if it names one."""
    filler, wanted = read_filler(text, claim), unit_of_answer(claim, subject)
    amount, unit = _split_unit(filler, subject) if wanted else (filler, PURE)
    if not unit or unit.dimension != wanted.dimension:
        return filler
    size = Measure.of(unit).into(Measure.of(wanted), subject.amount(amount).approx)
    return amount if unit == wanted else repr(size)


def _claim_meant(readings: Sequence[claims.Claim], key: str, subject: Subject) -> claims.Claim:
    """The first reading that bears the key out, or else the first that has any answer."""

    def merit(claim: claims.Claim) -> tuple[bool, bool]:
        truth = truth_of(claim, subject)
        if truth is None:
            return False, False
        try:
            return bool(decide(truth, _filler(key, claim, subject), subject)), bool(truth.amounts)
        except InputError:
            return False, bool(truth.amounts)

    return max(readings, key=merit)


def _is_general(key: str, truth: Truth, subject: Subject) -> bool:
    """Whether a true key stays true at other values: 4x is the slope of a x² only at a = 2."""
    if not truth.general or key in WORDS:
        return truth.general

    def has_parameters(tree: Node) -> bool:
        return not subject.values.keys().isdisjoint(symbols_of(tree))

    # The checker has tried a key that holds parameters at other values of them.
    is_tried = has_parameters(subject.parse(key))
    forms = [truth.curve] if truth.curve else [amount.tree for amount in truth.amounts]
    return all(form is not None and (is_tried or not has_parameters(form)) for form in forms)


def _is_figure(filler: str) -> bool:
    return filler not in WORDS and not any(character.isalpha() for character in filler)


def _mark_options(
    claim: claims.Claim,
    truth: Truth,
    texts: Sequence[str],
    fillers: Sequence[str],
    key: int,
    subject: Subject,
) -> None:
    """Each option is marked on its own, with no regard to which one is said to be right."""
    verdicts = []
    for text, filler in zip(texts, fillers, strict=True):
        try:
            if filler not in WORDS and isinstance(
                claim, claims.Sign | claims.Symmetry | claims.Turning | claims.Continuity
            ):
                raise InputError("It is not one of the words that this claim takes.")
            verdicts.append(decide(truth, filler, subject))
        except InputError as error:
            raise InputError(
                f"{text!r} cannot be read as an answer to its claim. {error}"
            ) from None
        if verdicts[-1] is None:
            raise InputError(f"The analysis cannot tell whether {text!r} is right for all values.")
    true = [repr(text) for text, verdict in zip(texts, verdicts, strict=True) if verdict]
    if not verdicts[key]:
        found = true or [f"{amount.approx:.6g}" for amount in truth.amounts[:4]] or truth.words[:1]
        instead = f" The analysis gives {' or '.join(found)}." if found else ""
        raise InputError(f"Its key {texts[key]!r} is wrong.{instead}")
    if len(true) > 1:
        raise InputError(f"More than one option is right: {' and '.join(true)}.")
    for (a, first), (b, second) in combinations(zip(texts, fillers, strict=True), 2):
        if are_equivalent(truth, first, second, subject):
            raise InputError(f"The options {a!r} and {b!r} are equivalent.")


def _typed(
    question: Question, text: str, subject: Subject, exact: Number | None = None, unit: Unit = PURE
) -> Question:
    """A key given as 2.82 is marked against the true 2.8214..., where that is known."""
    name, _, text = (side.strip() for side in text.replace("$", "").rpartition("="))
    names = set(symbols_of(subject.parse(text)))
    for unknown in names - {*subject.report.variables}:
        raise UnknownNameError.among("symbol", unknown, subject.report.variables)
    fixed = _stated_values(question)
    if subject.variable in names or (question.checked and exact is None):
        question = replace(question, way="formula", answer=key_of(Option(text, text), subject))
        return with_box(question, subject, fixed, "equation" if name in subject.heights else None)
    amount = subject.amount(text) if names or exact is None else subject.in_figures(exact)
    if not math.isfinite(amount.approx):
        raise InputError(f"Its answer {text!r} is not a real number.")
    if not names and exact is None:
        amount = replace(amount, approx=value_of(subject.parse(text), {}))
    # Whatever the teacher would type must pass.
    tolerance = 1.001 * abs(value_of(subject.parse(text), subject.values) - amount.approx)
    question = replace(
        question,
        way="formula" if names else "number",
        answer=key_of(Option(text, text, amount=amount), subject),
        tolerance=0.0
        if agrees_to_three_figures(amount.approx + tolerance, amount.approx)
        else tolerance,
    )
    return with_box(question, subject, fixed, unit=unit)


def _stated_values(question: Question) -> list[str]:
    """The parameters whose values the prompt gives, as in "g = 9.8"."""
    if question.given:
        return list(question.values)
    stated = re.findall(r"([^\s$(,=]+)\s*=\s*(-?\d*\.?\d+(?:e-?\d+)?)", question.prompt)
    found = {(read_name(spelling), float(value)) for spelling, value in stated}
    return [name for name, value in question.values.items() if (name, value) in found]


def _reveal(claim: claims.Claim, filler: str, subject: Subject) -> Reveal:
    """The part of the curve that the claim is about, where it has one."""
    match claim:
        case claims.Location(feature, coordinate, within) if filler not in WORDS:
            points = subject.points(feature, *subject.bounds(within))
            if coordinate == "x":
                points.sort(key=lambda p: abs(p.location.approx - subject.amount(filler).approx))
            return reveal_of(subject, points[0])
        case claims.Absolute(feature, _, on):
            truth = truth_of(claims.Absolute(feature, "x", on), subject)
            xs = [place.approx for place in truth.amounts] if truth else []
            dots = tuple(Dot(x, subject.height(x)) for x in xs)
            return Reveal(tuple(map(subject.stretch_around, xs)), dots)
        case claims.Sign(within=within):
            (lo, hi), (left, right) = subject.bounds(within), subject.frame.x_range
            return Reveal(((max(lo, left), min(hi, right)),))
        case (
            claims.Continuity(at)
            | claims.Turning(at)
            | claims.Value(at)
            | claims.Tangent(at)
            | claims.LimitAt(at)
        ) if at not in ("inf", "-inf"):
            return Reveal((subject.stretch_around(subject.amount(at).approx),))
    return Reveal()
