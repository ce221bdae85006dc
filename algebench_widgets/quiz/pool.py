"""The questions of one kind, written only as they are needed and then kept for later rounds."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any

from algebench_widgets.errors import InputError
from algebench_widgets.quiz.claims import Claim
from algebench_widgets.quiz.draft import CheckedDraft, check_draft, question_id
from algebench_widgets.quiz.fairness import is_fair
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.kinds import KINDS
from algebench_widgets.quiz.kinds.tools import kinds_of
from algebench_widgets.quiz.scope import Scope
from algebench_widgets.quiz.subject import Subject


class Pool:
    def __init__(self, kind: Kind[Any, Any], scope: Scope, seed: int) -> None:
        self.kind, self.scope, self._seed = kind, scope, seed
        self._unread = self._all_claims()
        self._claims: list[Claim] = []
        self._checked: dict[Claim, CheckedDraft | None] = {}

    def questions(self, is_wanted: Callable[[Claim], bool]) -> Iterator[CheckedDraft]:
        """Those that pass the checker. Wording is the slow part, so `is_wanted` is asked first."""
        for position in count():
            if position == len(self._claims):
                if (claim := next(self._unread, None)) is None:
                    return
                self._claims.append(claim)
            claim = self._claims[position]
            if is_wanted(claim):
                if claim not in self._checked:
                    self._checked[claim] = self._write(claim)
                if checked := self._checked[claim]:
                    yield checked

    # Both give up on a number or a formula that is too large to write down.

    def _all_claims(self) -> Iterator[Claim]:
        try:
            scope = self.scope
            for claim in self.kind.claims(scope, Random(f"{self._seed} {self.kind.name}")):
                if not isinstance(scope, Subject) or is_fair(claim, scope):
                    yield claim
        except (InputError, OverflowError):
            return

    def _write(self, claim: Claim) -> CheckedDraft | None:
        kind, scope = self.kind, self.scope
        try:
            draft = kind.write(
                scope, claim, Random(f"{self._seed} {question_id(kind.name, claim)}")
            )
            truth = kind.truth(claim, scope) if draft else None
            return check_draft(kind.name, claim, truth, draft, scope) if draft and truth else None
        except (InputError, OverflowError):
            return None


@lru_cache(maxsize=8)
def pools_of(scope: Scope, seed: int) -> tuple[Pool, ...]:
    kinds = scope.own_kinds or KINDS
    return tuple(Pool(kind, scope, seed) for kind in kinds if isinstance(scope, kind.about))


@lru_cache(maxsize=32)
def pools_of_tool(tool: str, scope: Scope, seed: int) -> tuple[Pool, ...]:
    return tuple(
        Pool(kind, scope, seed) for kind in kinds_of(tool) if isinstance(scope, kind.about)
    )
