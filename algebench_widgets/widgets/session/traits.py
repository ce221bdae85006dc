"""Checks on what users assign to a SessionTimeline's traits."""

from collections.abc import Collection, Mapping
from numbers import Integral
from typing import get_args

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.sessions import checked_threshold
from algebench_widgets.widgets.session.view import Axis

MAX_DANGER_ZONE = 10_000


def checked_trait(name: str, value: object, sessions: Collection[str]) -> object:
    match name:
        case "threshold":
            return checked_threshold(value)
        case "axis":
            return _one_of("axis", value, get_args(Axis))
        case "shown":
            return None if value is None and not sessions else _one_of("session", value, sessions)
        case "danger_zone":
            return _danger_zone(value)
        case "labels":
            return _labels(value, sessions)
    return _affected(value, sessions)


def _danger_zone(value: object) -> int:
    if isinstance(value, Integral) and 1 <= int(value) <= MAX_DANGER_ZONE:
        return int(value)
    raise InputError(
        f"danger_zone must be a whole number of lines from 1 to {MAX_DANGER_ZONE:,}, not {value!r}."
    )


def _labels(value: object, sessions: Collection[str]) -> dict[str, str]:
    labels = _by_session("labels", value, sessions, '{"session.jsonl": "bad"}')
    return {name: _one_of("label", label, ("good", "bad")) for name, label in labels.items()}


def _affected(value: object, sessions: Collection[str]) -> dict[str, list[str]]:
    affected = {}
    example = '{"session.jsonl": ["/repo/a.md"]}'
    for name, paths in _by_session("affected", value, sessions, example).items():
        if not isinstance(paths, list | tuple | set) or not all(isinstance(p, str) for p in paths):
            raise InputError(f"affected takes a list of paths for each session, as in {example}.")
        affected[name] = list(paths)
    return affected


def _by_session(
    trait: str, value: object, sessions: Collection[str], example: str
) -> dict[str, object]:
    if not isinstance(value, Mapping):
        raise InputError(f"{trait} must be a dict by session name, such as {example}.")
    return {_one_of("session", name, sessions): entry for name, entry in value.items()}


def _one_of(what: str, value: object, known: Collection[str]) -> str:
    if not isinstance(value, str) or value not in known:
        raise UnknownNameError.among(what, value, known)
    return value
