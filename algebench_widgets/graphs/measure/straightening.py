"""Set right a photograph that was taken at a slant, or a picture that lies on its side."""

import math
from itertools import combinations, compress

import cv2
import numpy as np
from PIL import Image

from algebench_widgets.graphs.image import Warp
from algebench_widgets.graphs.measure.arrays import Floats
from algebench_widgets.graphs.measure.canvas import LARGEST_SIDE, MAX_TILT
from algebench_widgets.graphs.measure.layout import Layout

_SEARCH_SIDE = 800
_WIDEST_SLANT = math.tan(math.radians(25))
_AGREEMENT = math.radians(0.5)
_NOTICEABLE = math.radians(0.9)

Straightening = tuple[Warp, tuple[int, int]]  # with the size of the result


def is_on_its_side(layout: Layout) -> bool:
    """Whether lone digits are wider than they are tall, along both axes."""
    shapes = [[word.box.width / word.height for word in labels.read] for labels in layout.labels]
    has_digits = all(
        np.isin(abs(labels.values), range(2, 10)).mean() > 0.5 for labels in layout.labels
    )
    return len(shapes) == 2 and has_digits and all(np.median(each) > 1.1 for each in shapes)


def is_upside_down(layout: Layout) -> bool:
    """Digits can be read any way up, but upside down no minus stands before those left of zero."""
    if (labels := layout.x.labels) is None:
        return False
    negative = list(compress(labels.read, labels.values[-len(labels.read) :] < 0))
    return len(negative) > 1 and not any(word.minus for word in negative)


def quarter_turns(picture: Image.Image) -> list[Straightening]:
    width, height = picture.size
    return [
        ((0, sign / width, sign < 0, -sign / height, 0, sign > 0, 0, 0), (height, width))
        for sign in (1, -1)
    ]


def perspective(picture: Image.Image) -> Straightening | None:
    """The warp that makes the two sets of lines parallel and square, unless they already are."""
    small = picture.convert("L").reduce(math.ceil(max(picture.size) / _SEARCH_SIDE))
    found = cv2.createLineSegmentDetector().detect(np.asarray(small))[0]
    if found is None:
        return None
    # From here on the picture's middle is at zero, and its longer side is 1.
    half = np.array(small.size) / max(small.size) / 2
    segments = found.reshape(-1, 2, 2) / max(small.size) - half
    level, upright = _fan(segments), _fan(segments[..., ::-1])
    if level is None or upright is None:
        return None
    (a, b), (c, d) = level, upright
    if max(abs(b), abs(d), abs(a + c)) < _NOTICEABLE and abs(a) < MAX_TILT:
        return None
    # Its first two columns are the vanishing points.
    to_picture = np.array([[1, c, 0], [a, 1, 0], [-b, -d, 1]])
    corners = np.array([[(x, y) for x in (-1, 1) for y in (-1, 1)] * half])
    [spread] = cv2.perspectiveTransform(corners, np.linalg.inv(to_picture)).clip(-1, 1)
    low, extent = spread.min(axis=0), np.ptp(spread, axis=0)
    step = 1 / min(max(picture.size), LARGEST_SIDE)
    to_shares = np.array([[0.5 / half[0], 0, 0.5], [0, 0.5 / half[1], 0.5], [0, 0, 1]])
    warp = to_shares @ to_picture @ np.array([[step, 0, low[0]], [0, step, low[1]], [0, 0, 1]])
    width, height = np.ceil(extent / step).astype(int).tolist()
    return tuple((warp / warp[2, 2]).ravel()[:8].tolist()), (width, height)


def _fan(segments: Floats) -> tuple[float, float] | None:
    """For the nearly level lines y = mx + c that meet in one point, the a and b of m = a + bc."""
    across, down = (segments[:, 1] - segments[:, 0]).T
    is_level = (np.abs(down) < _WIDEST_SLANT * np.abs(across)) & (np.abs(across) > 0.025)
    if not is_level.any():
        return None
    slopes, weights = down[is_level] / across[is_level], np.abs(across[is_level]) ** 1.5
    heights = segments[is_level, 0, 1] - slopes * segments[is_level, 0, 0]

    def agree(fan: tuple[float, float]) -> Floats:
        return np.asarray(weights * (np.abs(slopes - fan[0] - fan[1] * heights) < _AGREEMENT))

    longest = np.argsort(-weights)[:25]
    parallel = max(((slopes[i], 0.0) for i in longest), key=lambda fan: agree(fan).sum())
    fans = [
        (slopes[i] - spread * heights[i], spread)
        for i, j in combinations(longest, 2)
        if abs(heights[i] - heights[j]) > 0.15
        if abs(spread := (slopes[i] - slopes[j]) / (heights[i] - heights[j])) < 0.6
    ]
    best = max(fans, key=lambda fan: agree(fan).sum(), default=parallel)
    # Any two lines meet somewhere, so a fan needs lines in at least three places.
    places = len(np.unique(np.round(heights[agree(best) > 0] / 0.08)))
    if places < 3 or agree(best).sum() < 1.2 * agree(parallel).sum():
        return float(np.average(slopes, weights=agree(parallel))), 0.0
    b, a = np.polyfit(heights, slopes, 1, w=np.sqrt(agree(best)))
    return float(a), float(b)
