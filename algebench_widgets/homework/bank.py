"""Check an item's draws until it has enough variants, and count those that are dropped."""

import hashlib
import operator
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from algebench_widgets.analysis import check_timeout
from algebench_widgets.errors import InputError
from algebench_widgets.homework.draws import Draw, described
from algebench_widgets.homework.items import Item, read_item
from algebench_widgets.homework.questions import Setter
from algebench_widgets.homework.unusable import Unusable
from algebench_widgets.homework.worksheet import key_prose
from algebench_widgets.saved.homework import (
    Assignment,
    Bank,
    DropCause,
    Dropped,
    Variant,
)

MAX_ITEMS = 50
MAX_VARIANTS = 1_000
MAX_IN_ALL = 10_000
MAX_TITLE = 200
# An item is given up after this many draws in a row are dropped. A repeat costs little.
_PATIENCE: dict[DropCause, int] = {"undecided": 10, "degenerate": 60, "repeat": 200}

Progress = Callable[[str, float], None]


def set_homework(
    items: object,
    *,
    title: object,
    seed: object,
    variants: object,
    at_least: object,
    timeout: object,
    progress: Progress,
) -> Assignment:
    """Raises InputError, which names the item at fault."""
    if not isinstance(items, list | tuple) or not 0 < len(items) <= MAX_ITEMS:
        raise InputError(f"Give a list of 1 to {MAX_ITEMS} items.")
    if not isinstance(title, str) or not 0 < len(title.strip()) <= MAX_TITLE:
        raise InputError(f"title must be text of 1 to {MAX_TITLE} characters.")
    if not isinstance(seed, str) and not hasattr(seed, "__index__"):
        raise InputError(f"seed must be a whole number or text, not {seed!r:.40}.")
    fewest = check_count("at_least", at_least)
    most, budget = max(check_count("variants", variants), fewest), check_timeout(timeout)
    read: list[Item] = []
    banks: list[Bank] = []
    number = 0

    def report(share: float) -> None:
        progress(f"Checking item {number} of {len(items)}", (number - 1 + share) / len(items))

    try:
        for number, source in enumerate(items, 1):  # noqa: B007
            read.append(read_item(source))
            if sum(min(item.space.size, most) for item in read) > MAX_IN_ALL:
                raise InputError(f"That makes over {MAX_IN_ALL:,} variants. Lower variants=.")
        for number, item in enumerate(read, 1):
            banks.append(_bank(Setter(item, f"{seed} {number}", budget), most, fewest, report))
    except InputError as error:
        raise InputError(f"Item {number}: {error}") from None
    return Assignment(title.strip(), str(seed), _fingerprint(str(seed), banks), tuple(banks))


def check_count(name: str, count: Any) -> int:
    if hasattr(count, "__index__") and 0 < operator.index(count) <= MAX_VARIANTS:
        return operator.index(count)
    raise InputError(
        f"{name} must be a whole number from 1 to {MAX_VARIANTS:,}, not {count!r:.40}."
    )


def _bank(setter: Setter, most: int, fewest: int, report: Callable[[float], None]) -> Bank:
    item = setter.item
    bank = _drawn(setter, most, report, choice=item.choice)
    # Options for some students only would be unfair, and would hint at their answer.
    bank = bank or _drawn(setter, most, report, choice=True)
    assert bank is not None
    if len(bank.variants) < (fewest if item.space.size > 1 else 1):
        raise InputError(_too_few(item, bank, fewest))
    return bank


def _drawn(
    setter: Setter, most: int, report: Callable[[float], None], *, choice: bool
) -> Bank | None:
    """None if some variants would be typed and others chosen."""
    item = setter.item
    kept: dict[object, Variant] = {}
    dropped: dict[DropCause, Dropped] = {}
    streak = dict.fromkeys(_PATIENCE, 0)
    draws = item.space.draws(Random(setter.seed))
    for tried, draw in enumerate(draws):
        report(max(len(kept) / most, tried / item.space.size))
        try:
            variant = setter.variant(draw, choice=choice)
            _add(kept, variant, draw)
        except Unusable as fault:
            example = f"With {described(draw)}: {fault}" if draw else str(fault)
            so_far = dropped.get(fault.cause, Dropped(fault.cause, 0, example))
            dropped[fault.cause] = replace(so_far, count=so_far.count + 1)
            streak[fault.cause] += 1
            if streak[fault.cause] == _PATIENCE[fault.cause]:
                break
            continue
        streak = dict.fromkeys(_PATIENCE, 0)
        is_chosen = variant.question.way == "choice"
        if is_chosen != (next(iter(kept.values())).question.way == "choice"):
            return None
        choice = choice or is_chosen
        if len(kept) == most:
            break
    has_more = len(kept) == most and next(draws, None) is not None
    variants, counts = tuple(kept.values()), tuple(dropped.values())
    return Bank(variants, item.points, counts, has_more)


def _add(kept: dict[object, Variant], variant: Variant, draw: Draw) -> None:
    question = variant.question
    is_own = question.source == "teacher"
    shown = (question.prompt, frozenset(question.options if is_own else ()))
    if (earlier := kept.setdefault(shown, variant)) is variant:
        return
    if question.way != "choice" and key_prose(earlier.question) != key_prose(question):
        hidden = [name for name in draw if earlier.values[name] != variant.values[name]]
        raise InputError(
            f"Two variants read alike, but their keys differ. Show {' and '.join(hidden)} in the "
            f"prompt, as ${hidden[0]}$ or {{{hidden[0]}}}."
        )
    raise Unusable("repeat", "It is the same question as another.")


def _too_few(item: Item, bank: Bank, fewest: int) -> str:
    examples = " ".join(each.example for each in bank.dropped)
    if item.space.size == 1 and examples:
        return examples
    sizes = (f"{name} (now {len(values)})" for name, values in item.space.choices.items())
    loosen = ", or loosen where" if item.space.condition else ""
    advice = f"Give more values to {' or '.join(sizes)}{loosen}."
    if examples and not bank.variants:
        return f"No variant passed. {examples}\nIf the numbers are at fault: {advice}"
    return f"It has {bank.tally}, and needs {fewest}. {advice} {examples}".strip()


def _fingerprint(seed: str, banks: Sequence[Bank]) -> str:
    """Of what students see. It tells nothing of the keys, and survives the correction of one."""
    shown = [[(v.question.prompt, v.question.options) for v in bank.variants] for bank in banks]
    return hashlib.sha256(msgspec.json.encode((seed, shown))).hexdigest()[:16]
