import { useRef } from "preact/hooks";
import type { Point } from "../math/frame";
import { zoomOf } from "./pointer";

function at({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const zoom = zoomOf(currentTarget as Element);
  return { x: clientX / zoom, y: clientY / zoom };
}

/** The handlers that drag an element from `position`, in pixels, by mouse, pen or finger. */
export function useDrag(
  position: Point,
  onDrag: (to: Point) => void,
  onHold?: (held: boolean) => void,
) {
  const grip = useRef<Point>({ x: 0, y: 0 });
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || (event.target as Element).closest("button")) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      grip.current = { x: position.x - at(event).x, y: position.y - at(event).y };
      onHold?.(true);
    },
    onPointerMove(event: PointerEvent) {
      if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
      onDrag({ x: grip.current.x + at(event).x, y: grip.current.y + at(event).y });
    },
    onLostPointerCapture: () => onHold?.(false),
  };
}
