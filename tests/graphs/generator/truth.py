"""The evidence that a scene should yield, and how far some evidence is from it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from algebench_widgets.graphs.geometry import evenly_spaced
from tests.graphs.generator.scenes import Floats, Scene

Json = dict[str, Any]

_CLOSE = 0.15  # of a tick step
_ROUGHLY = 0.5  # where an arrow or the frame ends the curve


def truth_of(scene: Scene, steps: tuple[float, float]) -> Json:
    """In the form of `Evidence.to_dict()`, less any field that a picture leaves open to doubt."""
    x_step, y_step = steps
    first, last = scene.pieces[0], scene.pieces[-1]

    def endpoint(point: Floats, marker: str) -> Json:
        return {"x": point[0] * x_step, "y": point[1] * y_step, "marker": marker}

    intercepts = {"x": _intercepts(scene, 1), "y": _intercepts(scene, 0)}
    asymptotes = {"vertical": [x * x_step for x in scene.vertical]}
    tail_gap = min(
        abs(y - end.points[i, 1])
        for y in scene.horizontal or [0]
        for end, i in ((first, 0), (last, -1))
    )
    if not scene.horizontal or scene.guided or tail_gap < 0.4:
        asymptotes["horizontal"] = [y * y_step for y in scene.horizontal]
    return {
        "is_graph": True,
        "scale": {"x_tick": x_step, "y_tick": y_step},
        "left_endpoint": endpoint(first.points[0], first.start),
        "right_endpoint": endpoint(last.points[-1], last.end),
        "asymptotes": asymptotes,
        "discontinuities": [{"x": x * x_step, "kind": kind} for x, kind in scene.breaks],
        "intercepts": {
            name: [value * step for value in found]
            for (name, found), step in zip(intercepts.items(), steps, strict=True)
            if found is not None
        },
        "key_points": [[x * x_step, y * y_step] for x, y in sorted(scene.dots + scene.measured)],
        "trace": [(piece.points * steps).tolist() for piece in scene.pieces],
    }


def _intercepts(scene: Scene, normal: int) -> list[float] | None:
    """Where the scene meets one axis, or None if it grazes that axis or ends close to it."""
    found = [dot[1 - normal] for dot in scene.dots if abs(dot[normal]) < 1e-9]
    for piece in scene.pieces:
        along, offset = piece.points[:, 1 - normal], piece.points[:, normal]
        near = np.flatnonzero(np.abs(offset) < 0.2)
        for run in np.split(near, np.flatnonzero(np.diff(near) > 1) + 1) if near.size else []:
            nearest = run[np.abs(offset[run]).argmin()]
            if run[0] == 0 or run[-1] == len(offset) - 1:
                index, marker = (0, piece.start) if run[0] == 0 else (-1, piece.end)
                if abs(offset[index]) > 1e-9 or marker in ("arrow", "edge"):
                    return None
                found += [] if marker == "open" else [along[index]]
            elif offset[run[0]] * offset[run[-1]] < 0 or abs(offset[nearest]) < 1e-3:
                found.append(along[nearest])
            else:
                return None
    # A dot on the curve is found twice: as a dot, and as the curve's nearest sample.
    places = np.sort(found)
    return places[np.diff(places, prepend=-np.inf) > 0.05].tolist()


def faults(truth: Json, found: Json) -> dict[str, str]:
    """Each field that differs from the truth, as "unclear" or "wrong"."""
    if not truth["is_graph"] or not found["is_graph"]:
        return {} if truth["is_graph"] == found["is_graph"] else {"is_graph": "wrong"}
    return {
        name: "unclear" if got is None else "wrong"
        for name, got, agrees in _comparisons(truth, found)
        if not agrees
    }


def _comparisons(truth: Json, found: Json) -> Iterator[tuple[str, Any, bool]]:
    steps = np.array([truth["scale"][key] or 1 for key in ("x_tick", "y_tick")])
    step = dict(zip(("x", "y", "vertical", "horizontal"), [*steps, *steps], strict=True))
    for group in ("scale", "left_endpoint", "right_endpoint", "asymptotes", "intercepts"):
        is_rough = truth.get(group, {}).get("marker") in ("arrow", "edge")
        for key, want in truth.get(group, {}).items():
            got = found[group][key]
            if want is None or got is None or key == "marker":
                agrees = got == want
            elif group == "scale":
                agrees = abs(got / want - 1) < 0.02
            else:
                agrees = _match(want, got, (_ROUGHLY if is_rough else _CLOSE) * step[key])
            yield f"{group}.{key}", got, agrees
    if "trace" not in truth:
        return
    want, got = truth["discontinuities"], found["discontinuities"]
    places = [[item["x"] or 0 for item in items] for items in (want, got)]
    same_kinds = [item["kind"] for item in want] == [item["kind"] for item in got]
    yield "discontinuities", got, same_kinds and _match(places[0], places[1], _CLOSE * steps[0])
    got = found["key_points"]
    yield "key_points", got, got is not None and _match(truth["key_points"], got, _CLOSE * steps)
    got = found["trace"]
    curve = np.concatenate([evenly_spaced(piece / steps, 0.02) for piece in truth["trace"]])
    yield "trace", got, bool(got) and _follows(curve, got / steps)


def _match(want: Any, got: Any, tolerance: Any) -> bool:
    if np.shape(want) != np.shape(got):
        return False
    return not np.size(want) or bool(np.all(np.abs(np.subtract(want, got)) <= tolerance))


def _follows(curve: Floats, trace: Floats) -> bool:
    on_curve = np.mean(KDTree(curve).query(trace)[0] <= _CLOSE)
    covered = np.mean(KDTree(trace).query(curve)[0] <= 2 * _CLOSE)
    return bool(on_curve >= 0.95 and covered >= 0.9)
