import type { GraphView, Handle } from "../types/widgets/graph_view";
import type { Pixel } from "./traits";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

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
  return [clamp(x, box.left, box.left + box.width), clamp(y, box.top, box.top + box.height)];
}

/** The centre of a label beside a mark: on the side that `degrees` points to, and inside the box. */
export function labelCentre(
  box: Box,
  at: Pixel,
  degrees: number,
  text: string,
  unit: number,
): Pixel {
  const [halfWidth, halfHeight] = [(3.4 * text.length + 3) * unit, 8 * unit];
  const turn = (degrees * Math.PI) / 180;
  const x = at[0] + Math.cos(turn) * (halfWidth + 12 * unit);
  const rise = (Math.sin(turn) > 0.2 ? 1 : -1) * (halfHeight + 11 * unit);
  const fits = (y: number) => y > box.top + halfHeight && y < box.top + box.height - halfHeight;
  return [
    clamp(x, box.left + halfWidth, box.left + box.width - halfWidth),
    fits(at[1] + rise) ? at[1] + rise : at[1] - rise,
  ];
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

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
