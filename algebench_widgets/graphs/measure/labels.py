"""Find the row and the column of tick labels, and fit a scale to each by vote."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, islice, product

import numpy as np

from algebench_widgets.graphs.measure.arrays import Box, Floats
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.numerals import Numeral, read_numeral
from algebench_widgets.graphs.measure.words import Word

_MOST_READ = 16  # labels on one axis; the rest count by their position alone
_MOST_TRIED = 6  # rows, and columns


@dataclass(frozen=True)
class Labels:
    """The labels along one axis that agree on a scale."""

    horizontal: bool
    words: tuple[Word, ...]  # all that are lined up with them, read or not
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

    @property
    def support(self) -> float:
        return (len(self.values) - 1.5 - self.dissent / 2) * float(np.ptp(self.positions))


def find_labels(words: Sequence[Word]) -> tuple[Labels | None, Labels | None]:
    """The labels of the x axis and of the y axis. A table's numbers have no such partner."""
    found: dict[bool, list[Labels]] = {True: [], False: []}
    queues = {horizontal: _lined_up(words, horizontal) for horizontal in found}
    pairs: list[tuple[Labels, Labels]] = []
    for _ in range(_MOST_TRIED):
        for horizontal, queue in queues.items():
            for group in islice(queue, 1):
                if labels := read_labels(group, horizontal):
                    found[horizontal].append(labels)
        pairs = [pair for pair in product(found[True], found[False]) if _share_a_plot(*pair)]
        if any(len(x.values) > 2 and len(y.values) > 2 for x, y in pairs):
            break
    if pairs:
        return max(pairs, key=lambda pair: pair[0].support + pair[1].support)
    singles = [labels for labels in found[True] + found[False] if len(labels.values) > 2]
    best = max(singles, key=lambda labels: labels.support, default=None)
    return (best, None) if best and best.horizontal else (None, best)


def centre(word: Word, horizontal: bool) -> float:
    return word.outline.middle(horizontal)


def read_labels(words: Sequence[Word], horizontal: bool) -> Labels | None:
    """The scale that most of some lined-up words agree on."""
    read: list[tuple[Word, Numeral]] = []
    for tried, word in enumerate(_spread(words), start=1):
        if numeral := read_numeral(word):
            read.append((word, numeral))
        if tried - len(read) >= 3 + len(read) or len(read) == _MOST_READ:
            break
    return _vote(read, words, horizontal)


def read_from_origin(words: Sequence[Word], axis: Line, origin: float) -> Labels | None:
    """The scale that one or two labels beside an axis give, together with its origin."""
    horizontal = axis.horizontal
    read = []
    for word in words:
        position = centre(word, horizontal)
        gap = min(abs(side - axis.at) for side in word.outline.span(not horizontal))
        is_beside = gap < 1.5 * word.height and axis.reaches(position, 0)
        if is_beside and abs(position - origin) > 1.2 * word.height and len(read) < _MOST_READ:
            numeral = read_numeral(word)
            if numeral and numeral.size:
                read.append((word, numeral))
    if not read:
        return None
    positions = np.array([origin, *(centre(word, horizontal) for word, _ in read)])
    sizes = np.array([0, *(numeral.size for _, numeral in read)])
    values = np.copysign(sizes, (positions - origin) * (1 if horizontal else -1))
    slopes = values[1:] / (positions[1:] - origin)
    if np.ptp(slopes) > 0.15 * np.abs(slopes).max():
        return None
    has_pi = any(numeral.has_pi for _, numeral in read)
    return Labels(horizontal, tuple(w for w, _ in read), positions, values, 0, has_pi=has_pi)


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
    along = np.array([centre(word, horizontal) for word in words])
    edges = (top, (top + bottom) / 2, bottom) if horizontal else (left, (left + right) / 2, right)
    reach = (0.35 if horizontal else 0.5) * height[:, None]
    alike = np.abs(np.log(height / height[:, None])) < 0.42
    groups = {
        tuple(np.flatnonzero(row))
        for edge in edges
        for row in alike & (np.abs(edge - edge[:, None]) <= reach)
        if row.sum() > 1
    }

    def promise(group: tuple[int, ...]) -> float:
        gaps = np.diff(np.sort(along[list(group)]))
        regular = np.abs(gaps - np.median(gaps)) < 0.1 * np.median(gaps) + 0.3 * height[group[0]]
        size = np.median(height[list(group)])
        return float(gaps[regular].sum() * min(regular.sum(), 6) * size * regular.mean() ** 0.5)

    taken: set[int] = set()
    for group in sorted(groups, key=lambda group: (-promise(group), -len(group), group)):
        if len(taken.intersection(group)) <= len(group) / 2:
            taken.update(group)
            yield [words[i] for i in sorted(group, key=along.__getitem__)]


def _vote(
    read: Sequence[tuple[Word, Numeral]], words: Sequence[Word], horizontal: bool
) -> Labels | None:
    """Each pair of labels proposes a scale, and the others vote by their size alone."""
    if len(read) < 2:
        return None
    positions = np.array([centre(word, horizontal) for word, _ in read])
    sizes = np.array([numeral.size for _, numeral in read])
    minus = np.array([numeral.has_minus for _, numeral in read])
    height = float(np.median([word.height for word, _ in read]))
    tolerance = (0.6 if horizontal else 0.35) * height
    rising = 1 if horizontal else -1
    logs = np.log10(np.where(sizes > 0, sizes, np.nan))

    best: tuple[tuple[float, ...], Floats, Floats, bool] | None = None
    for (i, j), sign_i, sign_j, log in product(
        combinations(range(min(len(read), 8)), 2), (1, -1), (1, -1), (False, True)
    ):
        first, second = logs[[i, j]] if log else (sign_i * sizes[i], sign_j * sizes[j])
        gap = positions[j] - positions[i]
        if abs(gap) < height or not (second - first) * gap * rising > 0:
            continue
        slope = (second - first) / gap
        expected = first + slope * (positions - positions[i])
        values = logs if log else np.copysign(sizes, expected)
        errors = np.abs((values - expected) / slope)
        agree = errors <= tolerance
        signs_kept = np.sum(minus[agree] == (~log & (values[agree] < 0)))
        score = (len(set(values[agree])) - 1.5 * log, signs_kept, -errors[agree].sum())
        if best is None or score > best[0]:
            best = score, positions[agree], values[agree], log
            voters = agree
    if best is None or len(best[1]) < max(2, 0.4 * len(read)):
        return None
    _, positions, values, log = best
    if not log and values.max() <= 0 and not minus[voters].any():
        values = -values  # no minus anywhere, so the axis runs backwards
    has_pi = any(numeral.has_pi for (_, numeral), vote in zip(read, voters, strict=True) if vote)
    kept = _on_scale(words, horizontal, positions)
    dissent = int(np.sum(~voters & (sizes > 0)))  # the origin's label is often moved aside
    return Labels(horizontal, kept, positions, values, dissent, log, has_pi)


def _on_scale(words: Sequence[Word], horizontal: bool, positions: Floats) -> tuple[Word, ...]:
    """Without the words that only happen to be in line, far beyond the labels."""
    reach = 1.2 * np.diff(np.sort(positions)).max()
    return tuple(w for w in words if np.abs(positions - centre(w, horizontal)).min() <= reach)


def _share_a_plot(x: Labels, y: Labels) -> bool:
    def is_beside(labels: Labels, other: Labels) -> bool:
        low, high = labels.box.span(labels.horizontal)
        reach = 2 * np.diff(np.sort(labels.positions)).max() + 4 * labels.text_height
        return bool(low - reach <= other.box.middle(labels.horizontal) <= high + reach)

    return is_beside(x, y) and is_beside(y, x) and 0.6 < x.text_height / y.text_height < 1.7
