/** The layers' typeset labels, placed clear of each other and of the curves. */

import { beadsAlong, clamp, type Frame, type Point, toPixels } from "../math/frame";
import { type Box, placeLabels } from "../math/labels";
import { Prose } from "../ui/Tex";
import { useSizes } from "../ui/useSize";
import type { Drawn } from "./layers";
import { paint } from "./paint";

const MOST_CAPTIONS = 40;
const MOST_INK = 2000;
const INK_PIXELS = 10;

interface Props {
  drawn: readonly Drawn[];
  frame: Frame;
  taken?: readonly Box[];
}

export function Captions({ drawn, frame, taken }: Props) {
  const { sizeOf, measure } = useSizes();
  const captions = drawn
    .flatMap(({ layer, shapes }) => {
      const color = layer.kind === "label" && layer.coloured ? paint(layer.style.color) : undefined;
      return shapes.flatMap((shape) => (shape.kind === "caption" ? [{ ...shape, color }] : []));
    })
    .slice(0, MOST_CAPTIONS)
    .map((caption, index) => ({ ...caption, key: `${index} ${caption.text}` }));
  const sized = captions.map((caption) => ({ ...caption, ...sizeOf(caption.key) }));
  const boxes = placeLabels(sized, frame, sized.length ? inkOf(drawn, frame) : [], taken);
  return (
    <>
      {captions.map(({ key, text, color }, index) => (
        <div
          key={key}
          ref={measure}
          data-key={key}
          class="ab-caption"
          style={{ ...placedAt(boxes[index] as Box), color }}
          data-coloured={color && true}
        >
          <Prose text={text} />
        </div>
      ))}
    </>
  );
}

export const placedAt = ({ x, y }: Point) => ({
  transform: `translate(${Math.round(x)}px, ${Math.round(y)}px)`,
});

/** Points every few pixels along the curves and paths. */
export function inkOf(drawn: readonly Drawn[], frame: Frame): Point[] {
  const lines = drawn
    .filter(({ layer }) => layer.kind === "curve" || layer.kind === "path")
    .flatMap(({ shapes }) =>
      shapes.flatMap((shape) => (shape.kind === "line" ? [shape.points] : [])),
    );
  const pixels = (line: readonly Point[]) =>
    line.map(({ x, y }) => toPixels({ x, y: clamp(y, frame.y) }, frame));
  return lines.flatMap((line) => beadsAlong(pixels(line), INK_PIXELS, MOST_INK));
}
