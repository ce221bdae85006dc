/** A plane curve's layers as they now stand, and what a drag or a click does to its marks. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Drawn, drawLayers } from "../chart/layers";
import { sheetOf } from "../chart/layers/curve";
import { type Layer, overPlane } from "../chart/layers/layer";
import { usePageState } from "../function/page";
import { stillHolds } from "../function/store";
import type { Values } from "../math/curve";
import { type Frame, type Point, span } from "../math/frame";
import { run } from "../math/program";
import { roundest } from "../math/search";
import { pointNear, timeNear } from "./following";
import { startsOf, withStarts, X, Y } from "./marks";
import { type CurvePage, setNamed } from "./page";

/** These read no mark, so they are not drawn again while the point moves. */
const RESTING = ["curve", "direction", "field", "grid"];
/** In pixels. A key's step is smaller than a drag's snap, and must not fall back into it. */
const SNAP = { pointer: 7, key: 0.5 };

export function useScene(page: CurvePage, frame: Frame) {
  const { figure, kind, over, stops } = page.content;
  const values = usePageState((state) => state.values);
  const shown = usePageState((state) => state.shown);
  const sliders = String(Object.keys(figure.values).map((name) => values[name]));
  const draw = (layers: readonly Layer[]) => drawLayers(layers, sheetOf(layers, values, frame));
  const resting = useMemo(
    () => draw(figure.layers.filter(({ id }) => RESTING.includes(id))),
    [figure, frame, sliders],
  );
  const drawn = figure.layers
    .filter((layer) => !layer.switch || shown.has(layer.switch.id))
    .flatMap((layer) => resting.find((each) => each.layer === layer) ?? draw([layer]))
    .map(withItsPlace);

  const curve = resting.find(({ layer }) => layer.id === "curve");
  const known = stillHolds(figure.values, values) ? stops : [];
  const marksNear = (to: Point, snap: number): Values => {
    const layer = curve?.layer;
    if (layer?.kind === "path" && over) {
      const path = (t: number) => {
        const at = { ...values, [layer.variable]: t };
        return { x: run(layer.x, at), y: run(layer.y, at) };
      };
      const now = values[layer.variable] ?? 0;
      const t = timeNear(path, over, to, { frame, stops: known.flat(), snap, now });
      return t === undefined ? {} : { [layer.variable]: t };
    }
    if (!curve || layer?.kind !== "contour") return {};
    const lines = curve.shapes.flatMap((shape) => (shape.kind === "line" ? [shape.points] : []));
    const places = known.map(([x = 0, y = 0]) => ({ x, y }));
    const f = overPlane(layer.height, layer.axes, values);
    const point = pointNear(f, lines, to, { frame, stops: places, snap });
    return point ? { [X]: point.x, [Y]: point.y } : {};
  };

  // A slider takes the curve from under the point, which then follows it.
  const followed = useRef(sliders);
  useLayoutEffect(() => {
    if (kind === "implicit" && followed.current !== sliders && !isOnCurve(curve, values))
      setNamed(page, marksNear({ x: values[X] ?? 0, y: values[Y] ?? 0 }, SNAP.key));
    followed.current = sliders;
  }, [sliders]);

  const handle = drawn.flatMap(({ shapes }) => shapes).find((shape) => shape.kind === "handle");
  return {
    drawn,
    isEmpty: curve?.shapes.length === 0,
    drag(change: Values) {
      if (kind === "slope_field" || !handle) return setNamed(page, change);
      const to = { x: change[X] ?? handle.at.x, y: change[Y] ?? handle.at.y };
      setNamed(page, marksNear(to, page.store.get().held ? SNAP.pointer : SNAP.key));
    },
    pick(at: Point) {
      const x = roundest(at.x, (4 * span(frame.x)) / frame.width);
      const y = roundest(at.y, (4 * span(frame.y)) / frame.height);
      const isField = kind === "slope_field";
      setNamed(
        page,
        isField ? withStarts([...startsOf(values), { x, y }]) : marksNear(at, SNAP.pointer),
      );
    },
  };
}

/** A path's handle has only a time among the values, and a screen reader wants its place. */
const withItsPlace = ({ layer, shapes }: Drawn): Drawn => ({
  layer,
  shapes:
    layer.id === "point"
      ? shapes.map((shape) =>
          shape.kind === "handle"
            ? { ...shape, values: { [X]: shape.at.x, [Y]: shape.at.y, ...shape.values } }
            : shape,
        )
      : shapes,
});

export function isOnCurve(curve: { layer: Layer } | undefined, values: Values): boolean {
  if (curve?.layer.kind !== "contour") return true;
  const f = overPlane(curve.layer.height, curve.layer.axes, values);
  const [x = Number.NaN, y = Number.NaN] = [values[X], values[Y]];
  const aside = 1e-6 * (Math.hypot(x, y) || 1);
  const nearby = [f(x + aside, y + 0.6 * aside), f(x - 0.6 * aside, y + aside)];
  return f(x, y) === 0 || nearby.some((size) => Math.abs(f(x, y)) <= Math.abs(size - f(x, y)));
}
