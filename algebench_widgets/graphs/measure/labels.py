"""Find the row and the column of tick labels, and fit a scale to each by vote."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from heapq import nlargest
from itertools import combinations, compress, islice, product, zip_longest
from typing import NamedTuple

import numpy as np

from algebench_widgets.graphs.measure.arrays import Box, Floats, Plane
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.numerals import Numeral, read_numeral
from algebench_widgets.graphs.measure.words import Word

_MOST_READ = 16  # labels on one axis; the rest count by their position alone
_MOST_PROPOSERS = 8
_MOST_WORDS = 1000
_MOST_TRIED = 6  # rows, and columns

Read = tuple[Word, Numeral]


@dataclass(frozen=True)
class Labels:
    """The labels along one axis that agree on a scale."""

    horizontal: bool
    words: tuple[Word, ...]  # all that are lined up with them, read or not
    read: tuple[Word, ...]  # those that agree
    positions: Floats
    values: Floats  # on a log axis, their logarithms
    dissent: int  # how many were read as some other number
    log: bool = False
    has_pi: bool = False

    @property
    def box(self) -> Box:
        return reduce(Box.joined, (word.outline for word in self.words))

    @property
    def text_height(self) -> float:
        return float(np.median([word.height for word in self.words]))

    @property
    def span(self) -> tuple[float, float]:
        return float(self.positions.min()), float(self.positions.max())


def find_labels(words: Sequence[Word]) -> Iterator[Labels]:
    """Each row or column of numbers that makes a scale, the likeliest axes first."""
    words = nlargest(_MOST_WORDS, words, key=lambda word: word.boldness)
    rows, columns = (islice(_lined_up(words, way), _MOST_TRIED) for way in (True, False))
    for groups in zip_longest(rows, columns, fillvalue=()):
        for group, horizontal in zip(groups, (True, False), strict=True):
            if labels := read_labels(group, horizontal):
                yield labels


def centre(word: Word, horizontal: bool) -> float:
    return word.outline.middle(horizontal)


def read_labels(words: Sequence[Word], horizontal: bool) -> Labels | None:
    """The scale that most of some lined-up words agree on."""
    read: list[Read] = []
    for tried, word in enumerate(_spread(words), start=1):
        if numeral := read_numeral(word):
            read.append((word, numeral))
        if tried - len(read) >= 3 + len(read) or len(read) == _MOST_READ:
            break
    return _vote(read, words, horizontal)


def read_from_origin(words: Sequence[Word], axis: Line, origin: float) -> Labels | None:
    """The scale that one or two labels beside an axis give, together with its origin."""
    horizontal = axis.horizontal
    read: list[Read] = []
    for word in words:
        position = centre(word, horizontal)
        gap = min(abs(side - axis.at) for side in word.outline.span(not horizontal))
        is_beside = axis.width / 2 + 0.2 * word.height < gap < 1.8 * word.height
        is_beside &= axis.reaches(position, -word.height / 2) and word.height > 3 * axis.width
        if is_beside and abs(position - origin) > 1.2 * word.height and len(read) < _MOST_READ:
            numeral = read_numeral(word)
            if numeral and numeral.size:
                read.append((word, numeral))
    if not read:
        return None
    offsets = np.array([centre(word, horizontal) for word, _ in read]) - origin
    values = np.copysign([numeral.size for _, numeral in read], offsets * (1 if horizontal else -1))
    slopes = values / offsets
    agree = max((np.abs(slopes / slope - 1) < 0.14 for slope in slopes), key=np.sum)
    if agree.mean() <= 0.5:
        return None
    own, numerals = zip(*compress(read, agree), strict=True)
    has_pi = any(numeral.has_pi for numeral in numerals)
    positions, values = origin + np.r_[0, offsets[agree]], np.r_[0, values[agree]]
    return Labels(horizontal, own, own, positions, values, int((~agree).sum()), has_pi=has_pi)


def as_bounds(labels: Labels, frame: Box) -> Labels | None:
    """A calculator writes only the bounds of its window, pushed in from the two ends of an axis."""
    if len(labels.read) != 2 or labels.values.min() * labels.values.max() >= 0:
        return None
    horizontal = labels.horizontal
    first, last = sorted(labels.read, key=lambda word: centre(word, horizontal))
    low, high = frame.span(horizontal)
    start = first.outline.joined(first.minus or first.outline).span(horizontal)[0]
    margins = np.array([start - low, high - last.outline.span(horizontal)[1]]) / labels.text_height
    if margins.min() < -0.1 or margins.max() > 0.7:
        return None
    positions = np.where(labels.positions < labels.positions[0], low, high)
    return replace(labels, positions=np.r_[labels.positions[0], positions[1:]])


def _spread(words: Sequence[Word]) -> list[Word]:
    """The words in an order that samples the whole axis early."""
    golden_ratio = 0.618
    return [words[i] for i in np.argsort(np.arange(len(words)) * golden_ratio % 1)]


def _lined_up(words: Sequence[Word], horizontal: bool) -> Iterator[list[Word]]:
    """Rows or columns of words of one size, the likeliest axes first."""
    if not words:
        return
    left, top, right, bottom = np.array([word.outline for word in words]).T
    height = np.array([word.height for word in words])
    boldness = np.array([word.boldness for word in words])
    along = np.array([centre(word, horizontal) for word in words])
    edges = (top, (top + bottom) / 2, bottom) if horizontal else (left, (left + right) / 2, right)
    reach = (0.35 if horizontal else 0.5) * height[:, None]
    alike = np.abs(np.log(height / height[:, None])) < 0.42
    aligned = alike & np.any([np.abs(edge - edge[:, None]) <= reach for edge in edges], axis=0)
    groups = {tuple(np.flatnonzero(row).tolist()) for row in aligned if row.sum() > 1}

    def promise(group: tuple[int, ...]) -> float:
        gaps = np.diff(np.sort(along[list(group)]))
        regular = np.abs(gaps - np.median(gaps)) < 0.1 * np.median(gaps) + 0.3 * height[group[0]]
        size = np.median(boldness[list(group)])
        return float(gaps[regular].sum() * size * regular.sum() ** 0.5 * regular.mean() ** 0.5)

    taken: set[int] = set()
    for group in sorted(groups, key=lambda group: (-promise(group), -len(group), group)):
        if len(taken.intersection(group)) <= len(group) / 2:
            kin = (other for other in groups if len(set(other) & set(group)) > 0.7 * len(group))
            widest = max(kin, key=lambda other: (len(other), other))
            taken.update(group, widest)
            yield [words[i] for i in sorted(widest, key=along.__getitem__)]


def _vote(read: Sequence[Read], words: Sequence[Word], horizontal: bool) -> Labels | None:
    best = max(_proposals(read, horizontal), key=lambda proposal: proposal.score, default=None)
    if best is None or best.agree.sum() < np.clip(0.4 * len(read), 2, 5):
        return None
    agreed, numerals = zip(*compress(read, best.agree), strict=True)
    values = best.values[best.agree]
    if not best.log and values.max() <= 0 and not any(numeral.has_minus for numeral in numerals):
        values = -values  # no minus anywhere, so the axis runs backwards
    positions = np.array([centre(word, horizontal) for word in agreed])
    # The origin's label is often moved aside, so it is no dissenter.
    dissent = sum(numeral.size > 0 for _, numeral in compress(read, ~best.agree))
    has_pi = any(numeral.has_pi for numeral in numerals)
    kept = _on_scale(words, horizontal, positions)
    return Labels(horizontal, kept, agreed, positions, values, dissent, best.log, has_pi)


class _Proposal(NamedTuple):
    score: tuple[float, ...]
    values: Floats  # each label's size, with the sign that its position calls for
    agree: Plane
    log: bool


def _proposals(read: Sequence[Read], horizontal: bool) -> Iterator[_Proposal]:
    """Each pair of labels proposes some scales, and the others vote by their size alone."""
    if len(read) < 2:
        return
    positions = np.array([centre(word, horizontal) for word, _ in read])
    sizes = np.array([numeral.size for _, numeral in read])
    logs = np.log10(np.where(sizes > 0, sizes, np.nan))
    minus = np.array([numeral.has_minus for _, numeral in read])
    height = float(np.median([word.height for word, _ in read]))
    tolerance, rising = (0.6 * height, 1) if horizontal else (0.35 * height, -1)
    log_odds = 0.5 if any(numeral.is_power for _, numeral in read) else -1.5

    for i, j in combinations(range(min(len(read), _MOST_PROPOSERS)), 2):
        linear = [(False, a * sizes[i], b * sizes[j]) for a, b in product((1, -1), repeat=2)]
        for log, first, second in [*linear, (True, logs[i], logs[j])]:
            gap = positions[j] - positions[i]
            if abs(gap) < height or not (second - first) * gap * rising > 0:
                continue
            slope = (second - first) / gap
            expected = first + slope * (positions - positions[i])
            values = logs if log else np.copysign(sizes, expected)
            errors = np.abs((values - expected) / slope)
            agree = errors <= tolerance
            signs_kept = np.sum(minus[agree] == ((values[agree] < 0) & (not log)))
            score = len(set(values[agree])) + log * log_odds, signs_kept, -errors[agree].sum()
            yield _Proposal(score, values, agree, log)


def _on_scale(words: Sequence[Word], horizontal: bool, positions: Floats) -> tuple[Word, ...]:
    """Without the words that only happen to be in line, far beyond the labels."""
    reach = 1.2 * np.diff(np.sort(positions)).max()
    return tuple(w for w in words if np.abs(positions - centre(w, horizontal)).min() <= reach)


def share_a_plot(x: Labels, y: Labels) -> bool:
    """Whether a row and a column of labels could be the two axes of one plot."""
    if not x.horizontal or y.horizontal or len(x.values) + len(y.values) < 5:
        return False

    def is_beside(labels: Labels, other: Labels) -> bool:
        low, high = labels.box.span(labels.horizontal)
        reach = 2 * np.diff(np.sort(labels.positions)).max() + 4 * labels.text_height
        return bool(low - reach <= other.box.middle(labels.horizontal) <= high + reach)

    return is_beside(x, y) and is_beside(y, x) and 0.6 < x.text_height / y.text_height < 1.7
