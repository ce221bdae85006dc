/** The pointer and the keys on the chart. */

import { useGestures } from "../../chart/gestures";
import { moved, panned } from "../../chart/window";
import { fromPixels, type Point, scalesOf } from "../../math/frame";
import { nudged } from "../../math/ticks";
import { ARROWS } from "../../ui/arrows";
import { pixelOf } from "../../ui/pointer";
import { usePage } from "../page";
import type { Pins } from "./pins";
import { nextFeature, placeUnder } from "./reading";
import type { Scene } from "./scene";

export const KEYS =
  "Chart. Left and right arrows go from feature to feature, or in small steps with Shift. " +
  "Enter pins the readout. Plus and minus zoom, Control with an arrow pans, and 0 resets.";

export function useChartInput(
  scene: Scene,
  pins: Pins,
  goHome: () => void,
  onPanning: (panning: boolean) => void,
) {
  const { store } = usePage();
  const { frame } = scene;
  const placeAt = (pixel: Point) => placeUnder(scene, fromPixels(pixel, frame).x);
  const hide = () => store.set({ cursor: null });
  const gestures = useGestures(frame, {
    onWindow: (window) => store.set({ window, cursor: null }),
    onPanning,
    onPick: (pixel) => pins.add(placeAt(pixel)),
  });

  const press = (key: string, { ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean => {
    const { cursor } = store.get();
    const [right, up] = ARROWS[key] ?? [0, 0];
    const from = cursor ?? frame.x[right > 0 ? 0 : 1];
    if (ctrlKey || metaKey) {
      if (!right && !up) return false;
      store.set({ window: panned(frame, right / 10, up / 10) });
    } else if (right && shiftKey) store.set({ cursor: nudged(scalesOf(frame).x, from, right) });
    else if (right) store.set({ cursor: nextFeature(scene, from, right) });
    else if (key === "Home" || key === "End")
      store.set({ cursor: frame.x[key === "Home" ? 0 : 1] });
    else if ((key === "Enter" || key === " ") && cursor !== null) pins.add(cursor);
    else if ("+=-".includes(key)) store.set({ window: moved(frame, key === "-" ? 2 : 0.5) });
    else if (key === "0") goHome();
    else if (key === "Escape") hide();
    else return false;
    return true;
  };

  return {
    ...gestures,
    onPointerLeave: hide,
    onBlur: hide,
    onPointerMove(event: PointerEvent) {
      if (event.buttons) gestures.onPointerMove(event);
      else store.set({ cursor: placeAt(pixelOf(event, event)) });
    },
    onKeyDown(event: KeyboardEvent) {
      if (press(event.key, event)) event.preventDefault();
    },
  };
}
