/** The pointer and the keys on the chart. Plotly handles dragging it about. */

import { useRef } from "preact/hooks";
import { clamp, fromPixels, inFrame, span } from "../../math/frame";
import { multiple, roundStep } from "../../math/ticks";
import { ARROWS } from "../../ui/arrows";
import { usePage } from "../page";
import type { Margins } from "./axes";
import type { Pins } from "./pins";
import { nextFeature, snapped } from "./reading";
import type { Scene } from "./scene";
import { panned, zoomed } from "./window";

const CLICK_PIXELS = 5;

/** One small, round step along the x axis. */
export function nudged({ frame }: Scene, x: number, direction: number): number {
  const step = roundStep(span(frame.x) / 100);
  return clamp(multiple(Math.round(x / step) + direction, step), frame.x);
}

export function useChartInput(scene: Scene, margins: Margins, pins: Pins, goHome: () => void) {
  const { store } = usePage();
  const latestPins = useRef(pins);
  latestPins.current = pins;
  const { frame } = scene;

  const pointAt = (event: MouseEvent) => {
    const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const point = fromPixels(
      { x: event.clientX - left - margins.left, y: event.clientY - top - margins.top },
      frame,
    );
    return inFrame(point, frame) ? point : undefined;
  };
  const hide = () => store.set({ cursor: null });

  const press = (key: string, { ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean => {
    const { cursor, window } = store.get();
    const [right, up] = ARROWS[key] ?? [0, 0];
    const from = cursor ?? frame.x[right > 0 ? 0 : 1];
    if (ctrlKey || metaKey) {
      if (!right && !up) return false;
      store.set({ window: panned(window, right / 10, up / 10) });
    } else if (right) store.set({ cursor: (shiftKey ? nudged : nextFeature)(scene, from, right) });
    else if (key === "Home" || key === "End")
      store.set({ cursor: frame.x[key === "Home" ? 0 : 1] });
    else if ((key === "Enter" || key === " ") && cursor !== null) pins.add(cursor);
    else if ("+=-".includes(key)) store.set({ window: zoomed(window, key === "-" ? 2 : 0.5) });
    else if (key === "0") goHome();
    else if (key === "Escape") hide();
    else return false;
    return true;
  };

  return {
    onPointerLeave: hide,
    onBlur: hide,
    onPointerMove(event: PointerEvent) {
      const point = event.buttons ? undefined : pointAt(event);
      store.set({ cursor: point ? snapped(scene, point.x) : null });
    },
    onPointerDown(down: PointerEvent) {
      const point = pointAt(down);
      if (!point || down.button !== 0) return;
      // Plotly cancels the press, and with it the focus that the keys need.
      (down.currentTarget as HTMLElement).focus({ preventScroll: true });
      // Plotly covers the whole document while a button is down, so the release lands elsewhere.
      const release = (up: PointerEvent) => {
        const moved = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
        if (moved < CLICK_PIXELS) latestPins.current.add(snapped(scene, point.x));
      };
      addEventListener("pointerup", release, { capture: true, once: true });
    },
    // The plain wheel is left to scroll the notebook. A pinch on a trackpad also sets ctrlKey.
    onWheel(event: WheelEvent) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const factor = Math.exp(clamp(event.deltaY, [-30, 30]) / 120);
      store.set({ window: zoomed(store.get().window, factor, pointAt(event)) });
    },
    onKeyDown(event: KeyboardEvent) {
      if (press(event.key, event)) event.preventDefault();
    },
  };
}
