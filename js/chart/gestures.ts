/** Panning and zooming. The plain wheel and a single finger are left to scroll the page. */

import { useRef } from "preact/hooks";
import { clamp, type Frame, type Point } from "../math/frame";
import { pixelOf } from "../ui/pointer";
import { moved } from "./window";

const CLICK_PIXELS = 5;

interface Handlers {
  onWindow(window: Pick<Frame, "x" | "y">): void;
  onPanning(panning: boolean): void;
  /** A click or a tap, at this pixel, that moved nothing. */
  onPick(at: Point): void;
}

/** The point between two fingers, and how far apart they are. */
function pinchOf(event: TouchEvent) {
  const [a, b] = [...event.touches].map((touch) => pixelOf(event, touch));
  if (!a || !b) return undefined;
  const at = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  return { at, apart: Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)) };
}

/** The handlers of an element that covers the frame exactly. */
export function useGestures(frame: Frame, { onWindow, onPanning, onPick }: Handlers) {
  const start = useRef<{ frame: Frame; at: Point; apart: number }>(undefined);
  /** Where a press began that has not become a pan. A click has only whole pixels. */
  const pressed = useRef<Point>(undefined);
  const follow = (at: Point, apart = 1) => {
    if (!start.current) return;
    pressed.current = undefined;
    onPanning(true);
    onWindow(moved(start.current.frame, start.current.apart / apart, start.current.at, at));
  };
  const end = () => {
    start.current = undefined;
    onPanning(false);
  };
  return {
    onPointerDown(event: PointerEvent) {
      pressed.current = pixelOf(event, event);
      if (event.pointerType === "touch" || event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      start.current = { frame, at: pixelOf(event, event), apart: 1 };
    },
    onPointerMove(event: PointerEvent) {
      if (event.pointerType === "touch" || !start.current) return;
      const [from, at] = [start.current.at, pixelOf(event, event)];
      if (!pressed.current || Math.hypot(at.x - from.x, at.y - from.y) >= CLICK_PIXELS) follow(at);
    },
    onLostPointerCapture: (event: PointerEvent) => event.pointerType !== "touch" && end(),
    onClick: () => pressed.current && onPick(pressed.current),
    // Only a touch event, not a pointer event, can keep a second finger from the browser.
    onTouchStart(event: TouchEvent) {
      const pinch = pinchOf(event);
      if (!pinch || !event.cancelable) return;
      event.preventDefault();
      start.current = { frame, ...pinch };
    },
    onTouchMove(event: TouchEvent) {
      const pinch = pinchOf(event);
      if (!pinch || !event.cancelable) return;
      event.preventDefault();
      follow(pinch.at, pinch.apart);
    },
    onTouchEnd: end,
    onTouchCancel: end,
    // A pinch on a trackpad also sets ctrlKey.
    onWheel(event: WheelEvent) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      onWindow(moved(frame, Math.exp(clamp(event.deltaY, [-30, 30]) / 120), pixelOf(event, event)));
    },
  };
}
