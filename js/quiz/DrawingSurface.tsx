/** Takes a click or a sketch on the axes, by pointer or by keyboard. */

import { useRef, useState } from "preact/hooks";
import { formatNumber } from "../math/format";
import { clamp, type Frame, fromPixels, middle, type Point, span, toPixels } from "../math/frame";
import { ARROWS } from "../ui/arrows";
import { pixelOf } from "../ui/pointer";
import { isTouchScreen } from "../ui/touch";
import { drawTo, isNewColumn } from "./sketch";

const HOW = {
  mouse: {
    click: "Click the axes, or use the arrow keys.",
    sketch: "Drag to draw, or add points with a click, or with the arrow keys and Space.",
  },
  finger: { click: "Tap the axes.", sketch: "Draw with a finger, or tap to add points." },
};
const MARKING = {
  click: "Only the horizontal position is marked, to within 4% of the width.",
  sketch: "Keep within 5% of the axes' size of the curve, and of each turning point.",
};

export const instructionsFor = (way: Props["way"]) =>
  `${HOW[isTouchScreen() ? "finger" : "mouse"][way]} ${MARKING[way]}`;

interface Props {
  way: "click" | "sketch";
  frame: Frame;
  points: readonly Point[];
  onChange(points: readonly Point[]): void;
  onCommit(): void;
}

export function DrawingSurface({ way, frame, points, onChange, onCommit }: Props) {
  const [cursor, setCursor] = useState({ x: middle(frame.x), y: middle(frame.y) });
  const pen = useRef<{ at: Point; sketch: readonly Point[] } | null>(null);
  const inside = ({ x, y }: Point) => ({ x: clamp(x, frame.x), y: clamp(y, frame.y) });

  const pointAt = (event: PointerEvent) => inside(fromPixels(pixelOf(event, event), frame));
  const put = (at: Point, sketch: readonly Point[], from = at) => {
    const drawn = way === "click" ? [at] : drawTo(sketch, at, frame, from);
    setCursor(at);
    onChange(drawn);
    return { at, sketch: drawn };
  };
  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    pen.current = put(pointAt(event), points);
  };
  const drag = (event: PointerEvent) => {
    const at = pointAt(event);
    if (pen.current && (way === "click" || isNewColumn(pen.current.at, at, frame))) {
      pen.current = put(at, pen.current.sketch, pen.current.at);
    }
  };
  const lift = () => {
    pen.current = null;
  };
  const type = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const step = event.shiftKey ? 0.1 : 0.02;
      const at = inside({
        x: cursor.x + arrow[0] * step * span(frame.x),
        y: cursor.y + arrow[1] * step * span(frame.y),
      });
      if (way === "click") put(at, points);
      else setCursor(at);
    } else if (event.key === " ") put(cursor, points);
    else if (event.key === "Enter") onCommit();
    else return;
    event.preventDefault();
  };

  const pixel = toPixels(cursor, frame);
  return (
    <div
      class="ab-quiz-surface"
      data-way={way}
      role="application"
      aria-label={`${instructionsFor(way)} Shift takes longer steps. Enter checks your answer.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application region takes its own keys
      tabIndex={0}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={lift}
      onPointerCancel={lift}
      onKeyDown={type}
    >
      <span class="ab-quiz-cursor" style={{ left: `${pixel.x}px`, top: `${pixel.y}px` }} />
      <span class="ab-visually-hidden" aria-live="polite">
        {formatNumber(cursor.x, 3)}, {formatNumber(cursor.y, 3)}
      </span>
    </div>
  );
}
