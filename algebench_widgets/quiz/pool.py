"""The questions of one kind, written only as they are needed and then kept for later rounds."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any

from algebench_widgets.errors import InputError
from algebench_widgets.quiz.claims import Claim
from algebench_widgets.quiz.draft import CheckedDraft, Kind, check_draft, question_id
from algebench_widgets.quiz.kinds import KINDS
from algebench_widgets.quiz.subject import Subject


class Pool:
    def __init__(self, kind: Kind[Any], subject: Subject, seed: int) -> None:
        self._kind, self._subject, self._seed = kind, subject, seed
        self._unread = self._all_claims()
        self._claims: list[tuple[str, Claim]] = []
        self._checked: dict[str, CheckedDraft | None] = {}

    def questions(self, is_wanted: Callable[[str, Claim], bool]) -> Iterator[CheckedDraft]:
        """Those that pass the checker. Wording is the slow part, so `is_wanted` is asked first."""
        for position in count():
            if position == len(self._claims):
                if (claim := next(self._unread, None)) is None:
                    return
                self._claims.append((question_id(self._kind.name, claim), claim))
            name, claim = self._claims[position]
            if is_wanted(name, claim):
                if name not in self._checked:
                    self._checked[name] = self._write(name, claim)
                if checked := self._checked[name]:
                    yield checked

    # Both give up on a number or a formula that is too large to write down.

    def _all_claims(self) -> Iterator[Claim]:
        try:
            yield from self._kind.claims(self._subject, Random(f"{self._seed} {self._kind.name}"))
        except (InputError, OverflowError):
            return

    def _write(self, name: str, claim: Claim) -> CheckedDraft | None:
        try:
            draft = self._kind.write(self._subject, claim, Random(f"{self._seed} {name}"))
            return check_draft(self._kind.name, claim, draft, self._subject) if draft else None
        except (InputError, OverflowError):
            return None


@lru_cache(maxsize=8)
def pools_of(subject: Subject, seed: int) -> dict[str, Pool]:
    return {kind.name: Pool(kind, subject, seed) for kind in KINDS}
