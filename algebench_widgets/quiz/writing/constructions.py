"""What the tools' kinds share: where to set a question, and options that are words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from algebench_widgets.cas import Unknown, ask
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.query import Answer, Query
from algebench_widgets.formula import Node, number
from algebench_widgets.quiz.claims import Result
from algebench_widgets.quiz.draft import Draft, Option
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.truth import Truth

# A tool's own names. Bounds are a pair, or "lo" and "hi" once they are in a claim.
Settings = Mapping[str, Any]

# Each may cost a query.
_MOST_TRIED = 8


def tool_kind(
    name: str,
    tool: str,
    settings: Callable[[Subject, Random], Iterable[Settings]],
    truth: Callable[[Result, Subject], Truth | None],
    write: Callable[[Subject, Result, Random], Draft | None],
    *,
    reads: tuple[str, ...],
    between: bool = False,
    **more: Any,
) -> Kind[Subject, Result]:
    """A kind whose claim is the result `name`, at the settings that it `reads`.

    The teacher's own settings come first, unless the tool's card is in sight with the answer on it.
    With `between`, the claim holds any second curve too, as "other" and its "other_name".
    """

    def claim_of(other: Mapping[str, str], given: Settings) -> Result:
        texts = {key: _text(given[key]) for key in reads if key != "on"}
        if "on" in reads:
            texts["lo"], texts["hi"] = map(_text, given["on"])
        return Result.of(name, **texts, **other)

    def claims(subject: Subject, chance: Random) -> Iterator[Result]:
        if subject.report.timed_out:  # so would each of these queries
            return
        second = subject.tools.second if between else None
        claim = partial(claim_of, {"other_name": second[0], "other": second[1]} if second else {})
        own = subject.tools.settings.get(tool)
        taken = [claim(own)] if own and own.keys() >= set(reads) else []
        yield from () if subject.tools.in_sight else taken
        for each in map(claim, islice(settings(subject, chance), _MOST_TRIED)):
            if each not in taken:
                taken.append(each)
                yield each

    return Kind(name, claims, write, derived=True, truth=truth, tool=tool, **more)


def _text(setting: object) -> str:
    if isinstance(setting, float):
        setting = Number.exactly(setting)
    return setting.spelling if isinstance(setting, Number) else str(setting)


def tree_at(subject: Subject, text: str) -> Node:
    """A claim's number, for a query."""
    amount = subject.amount(text)
    return amount.tree or number(amount.approx)


def found(query: Query[Answer]) -> Answer | None:
    answer = ask(query)
    return None if isinstance(answer, Unknown) else answer


def one_of(true: str | None, words: Iterable[str]) -> Truth | None:
    """Just one of the words is true. None if that is not known."""
    if true is None:
        return None
    return Truth(words=(true,), false_words=tuple(word for word in words if word != true))


def word_options(true: str, options: Mapping[str, tuple[str, str]]) -> tuple[Option, list[Option]]:
    """The key and the others, from each word's text and its feedback as a wrong answer."""
    others = [Option(text, word, why) for word, (text, why) in options.items() if word != true]
    return Option(options[true][0], true), others
