"""The names by which a teacher chooses what a quiz asks: of a kind, or of a topic."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds import KINDS_BY_FILE
from algebench_widgets.quiz.kinds.tools import TOOL_NAMES, kinds_of


def _by_file() -> dict[str, tuple[Kind[Any, Any], ...]]:
    return KINDS_BY_FILE | {f"tools.{tool}": kinds_of(tool) for tool in TOOL_NAMES}


def kind_names() -> list[str]:
    return sorted(kind.name for kinds in _by_file().values() for kind in kinds)


def topics() -> dict[str, list[str]]:
    """Each topic's kinds. A kind belongs to its folder, file, features and own `topics`."""
    found: dict[str, list[str]] = {}
    for file, kinds in _by_file().items():
        for kind in kinds:
            for topic in dict.fromkeys(
                map(_spelt, (*file.split("."), *kind.features, *kind.topics))
            ):
                found.setdefault(topic, []).append(kind.name)
    return found


def kinds_named(names: object) -> list[tuple[str, ...]]:
    """For each name, the kinds that it stands for. Raises InputError for an unknown one."""
    listed = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not listed:
        raise InputError("kinds is empty. Name a kind of question or a topic, or leave it out.")
    known = topics() | {_spelt(name): [name] for name in kind_names()}
    for name in listed:
        if not isinstance(name, str) or _spelt(name) not in known:
            raise _unknown(name, known)
    return [tuple(known[_spelt(str(name))]) for name in listed]


def check_kinds(names: object) -> tuple[str, ...]:
    """All the kinds that one name or several stand for."""
    return tuple(dict.fromkeys(kind for kinds in kinds_named(names) for kind in kinds))


def _spelt(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def _unknown(name: object, known: Iterable[str]) -> UnknownNameError:
    kinds = kind_names()
    guess = "".join(f" Did you mean {near!r}?" for near in get_close_matches(str(name), known, 1))
    return UnknownNameError(
        f"Unknown kind of question {name!r}.{guess}\n"
        f"Topics: {', '.join(sorted(topics().keys() - kinds))}.\nKinds: {', '.join(kinds)}."
    )
