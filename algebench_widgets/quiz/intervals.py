"""Sets of real numbers in interval notation."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from algebench_widgets import cas
from algebench_widgets.errors import InputError
from algebench_widgets.quiz.amount import Amount

_ALL_REALS = re.compile(r"(all )?(the )?reals?( numbers)?|\\mathbb\s*\{?r\}?|ℝ|r", re.IGNORECASE)
_UNION = re.compile(r"(?<=[)\]])\s*(?:U|u|∪|\\cup|or)\s*(?=[(\[])")
_INFINITY = re.compile(r"([-−+]?)\s*(?:inf|infinity|oo|∞|\\infty)")


@dataclass(frozen=True)
class Piece:
    """One interval. None is an infinite end."""

    lo: Amount | None = None
    hi: Amount | None = None
    lo_closed: bool = False
    hi_closed: bool = False

    @classmethod
    def found(cls, interval: cas.Interval) -> "Piece":
        def end(approx: float | None, exact: cas.Number | None) -> Amount | None:
            return None if approx is None else Amount.found(exact or cas.Number(approx))

        lo, hi = end(interval.lo, interval.lo_number), end(interval.hi, interval.hi_number)
        return cls(lo, hi, interval.lo_closed, interval.hi_closed)

    @property
    def bounds(self) -> tuple[float, float]:
        return self.lo.approx if self.lo else -math.inf, self.hi.approx if self.hi else math.inf

    def spelt(self, spell: Callable[[Amount], str], infinity: str) -> tuple[str, str, str]:
        lo, hi = (
            spell(self.lo) if self.lo else f"-{infinity}",
            spell(self.hi) if self.hi else infinity,
        )
        return "[" if self.lo_closed else "(", f"{lo}, {hi}", "]" if self.hi_closed else ")"


RealSet = tuple[Piece, ...]
ALL_REALS: RealSet = (Piece(),)


def set_text(pieces: RealSet) -> str:
    return " U ".join("".join(piece.spelt(lambda end: end.text, "inf")) for piece in pieces)


def set_latex(pieces: RealSet) -> str:
    def written(piece: Piece) -> str:
        if piece.lo and piece.bounds[0] == piece.bounds[1]:
            return rf"\{{{piece.lo.latex}\}}"
        opening, ends, closing = piece.spelt(lambda end: end.latex, r"\infty")
        return (
            rf"\left{opening}{ends}\right{closing}" if "frac" in ends else opening + ends + closing
        )

    return r" \cup ".join(map(written, pieces))


def complement(pieces: RealSet) -> RealSet:
    gaps = [Piece(a.hi, b.lo, not a.hi_closed, not b.lo_closed) for a, b in pairwise(pieces)]
    first, last = pieces[0], pieces[-1]
    before = [Piece(None, first.lo, False, not first.lo_closed)] if first.lo else []
    after = [Piece(last.hi, None, not last.hi_closed, False)] if last.hi else []
    return (*before, *gaps, *after)


def merged(pieces: Sequence[Piece]) -> RealSet:
    """In order, with intervals that touch or overlap made one."""
    result: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: (piece.bounds[0], not piece.lo_closed)):
        last = result[-1] if result else None
        gap = piece.bounds[0] - last.bounds[1] if last else 1
        if last is None or gap > 0 or (gap == 0 and not (last.hi_closed or piece.lo_closed)):
            result.append(piece)
        elif (piece.bounds[1], piece.hi_closed) > (last.bounds[1], last.hi_closed):
            result[-1] = Piece(last.lo, piece.hi, last.lo_closed, piece.hi_closed)
    return tuple(result)


def read_set(text: str, read_amount: Callable[[str], Amount]) -> RealSet:
    plain = re.sub(r"\\(left|right|[,; ])", "", text).strip()
    if _ALL_REALS.fullmatch(plain):
        return ALL_REALS
    pieces = []
    for part in _UNION.split(plain):
        match = re.fullmatch(r"([(\[])([^,]+),([^,]+)([)\]])", part.strip())
        if not match:
            raise InputError("Write a set in interval notation, such as (-inf, 0) U [1, 2].")
        lo, hi = (
            None if _is_infinite(end, negative) else read_amount(end.strip())
            for end, negative in ((match[2], True), (match[3], False))
        )
        pieces.append(Piece(lo, hi, bool(lo) and match[1] == "[", bool(hi) and match[4] == "]"))
    return merged(pieces)


def _is_infinite(end: str, negative: bool) -> bool:
    match = _INFINITY.fullmatch(end.strip())
    if match and (match[1] in ("-", "−")) != negative:
        raise InputError("An interval runs from its lower end to its upper end.")
    return match is not None
