import { clamp } from "../math/frame";
import type { GraphView, Handle } from "../types/widgets/graph/view";
import type { Pixel } from "./traits";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The part of the picture on show. `unit` of its pixels make one on the screen. */
export interface Viewport {
  box: Box;
  unit: number;
  angle: number;
  /** The points that labels keep clear of. */
  curve: readonly Pixel[];
}

const LABEL_GAP = 9; // on the screen
// Where a label is tried, in order of preference.
const SIDES = [-1, 1].flatMap((down) => [1, -1, 0].map((across) => [across, down] as const));
const POINTS_ON_A_RULE = 60;
const MARGIN = 0.12; // of the graph, for its tick labels
const WORTH_ZOOMING = 0.55; // of the picture's area

export function wholePicture({ size: [width, height] }: Pick<GraphView, "size">): Box {
  return { left: 0, top: 0, width, height };
}

/** The part of the picture around the graph, or null if the graph nearly fills it anyway. */
export function closeUp(view: Pick<GraphView, "size" | "frame">): Box | null {
  if (!view.frame) return null;
  const [[x0, y0], [x1, y1]] = view.frame;
  const margin = MARGIN * Math.max(x1 - x0, y1 - y0);
  const [left, top] = [Math.max(0, x0 - margin), Math.max(0, y0 - margin)];
  const width = Math.min(view.size[0], x1 + margin) - left;
  const height = Math.min(view.size[1], y1 + margin) - top;
  const share = (width * height) / (view.size[0] * view.size[1]);
  return width > 0 && height > 0 && share < WORTH_ZOOMING ? { left, top, width, height } : null;
}

export function within(box: Box, [x, y]: Pixel): Pixel {
  return [clamp(x, [box.left, box.left + box.width]), clamp(y, [box.top, box.top + box.height])];
}

/** The centre of a label beside one of its anchors: inside the box, and clear of the curve. */
export function labelCentre(
  { box, unit, curve }: Viewport,
  anchors: readonly Pixel[],
  text: string,
): Pixel {
  const [halfWidth, halfHeight] = [(3.7 * text.length + 3) * unit, 8 * unit];
  const room = {
    left: box.left + halfWidth,
    top: box.top + halfHeight,
    width: box.width - 2 * halfWidth,
    height: box.height - 2 * halfHeight,
  };
  const clearance = ([x, y]: Pixel) =>
    [...curve, ...anchors].reduce(
      (least, [u, v]) =>
        Math.min(least, Math.max(Math.abs(u - x) - halfWidth, Math.abs(v - y) - halfHeight)),
      LABEL_GAP * unit * 0.99,
    );
  return anchors
    .flatMap(([x, y]) =>
      SIDES.map(([across, down]) =>
        within(room, [
          x + across * (halfWidth + LABEL_GAP * unit),
          y + down * (halfHeight + LABEL_GAP * unit),
        ]),
      ),
    )
    .reduce((best, next) => (clearance(next) > clearance(best) ? next : best));
}

/** Points along the trace and the asymptotes, for labels to keep clear of. */
export function drawnPoints(view: GraphView): Pixel[] {
  const [width, height] = view.size;
  const along = (point: (share: number) => Pixel) =>
    Array.from({ length: POINTS_ON_A_RULE }, (_, index) => point(index / POINTS_ON_A_RULE));
  const rules = view.handles.flatMap(({ kind, pixel: [x, y] }) => {
    if (kind === "vertical") return along((share) => [x, share * height]);
    return kind === "horizontal" ? along((share) => [share * width, y]) : [];
  });
  return [...(view.curves[view.curve]?.paths.flat() ?? []), ...rules];
}

/** Points along the middle of a mark's label, for other labels to keep clear of. */
export function labelFootprint(viewport: Viewport, at: Pixel, text: string): Pixel[] {
  const [x, y] = labelCentre(viewport, [at], text);
  return [...text].map((_, index) => [x + (index - text.length / 2) * 7.4 * viewport.unit, y]);
}

export function handleText({ kind, x, y }: Pick<Handle, "kind" | "x" | "y">): string {
  if (kind === "vertical") return x && `x = ${x}`;
  if (kind === "horizontal") return y && `y = ${y}`;
  return x && y && `(${x}, ${y})`;
}

export function pathData(points: readonly Pixel[]): string {
  return points.map(([x, y], index) => `${index ? "L" : "M"}${x} ${y}`).join("");
}

/** Hyphens that stand for minus signs, as true minus signs. */
export function typeset(text: string): string {
  return text.replace(/(?<![\w)])-(?=[\d∞π.])/g, "−");
}
