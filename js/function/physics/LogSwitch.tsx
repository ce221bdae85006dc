import { useState } from "preact/hooks";
import { type Range, scalesOf, within } from "../../math/frame";
import type { ScaleKind } from "../../math/scale";
import type { Figure } from "../../types/figure/figure";
import { stopsOf } from "../chart/reading";
import type { Scene } from "../chart/scene";
import { usePage, usePageState } from "../page";
import { pointsOf } from "./data";
import { linearRange, logHeights, logPlaces } from "./logRange";
import "./physics.css";

type Axis = "x" | "y";

const SAMPLES = 100;

/** A range that reaches 0, as after a tool has zoomed out, cannot be on a log axis. */
export function useKinds(): Record<Axis, ScaleKind> {
  const x = usePageState(({ window, scales }) => (window.x[0] > 0 ? scales.x : "linear"));
  const y = usePageState(({ window, scales }) => (window.y[0] > 0 ? scales.y : "linear"));
  return { x, y };
}

export function LogSwitch({ axis, figure, scene }: { axis: Axis; figure: Figure; scene: Scene }) {
  const { store } = usePage();
  const isLog = useKinds()[axis] === "log";
  const [refused, setRefused] = useState(false);
  const flip = () => {
    const { window, scales } = store.get();
    const kind = isLog ? "linear" : "log";
    const other = () => (isLog ? linearRange(window[axis]) : logRange(axis, figure, scene));
    const range = kind === figure[axis].kind ? figure[axis].range : other();
    setRefused(!range);
    if (range)
      store.set({ window: { ...window, [axis]: range }, scales: { ...scales, [axis]: kind } });
  };
  return (
    <span class="ab-log-switch" data-axis={axis}>
      <button
        type="button"
        aria-label={`Log scale for the ${axis} axis`}
        aria-pressed={isLog}
        onClick={flip}
        onBlur={() => setRefused(false)}
      >
        log
      </button>
      {refused && (
        <span class="ab-tip ab-tip-problem" role="alert">
          Nothing here is above 0, so a log axis would be empty.
        </span>
      )}
    </span>
  );
}

function logRange(axis: Axis, figure: Figure, scene: Scene): Range | undefined {
  const { frame, curves } = scene;
  const data = pointsOf(figure).filter(({ x }) => within(x, frame.x));
  if (axis === "x") return logPlaces(frame.x, [...stopsOf(scene), ...data.map(({ x }) => x)]);
  if (data.some(({ y }) => y > 0)) return logHeights(data.map(({ y }) => y));
  // Evenly along the axis, since a trace crowds towards the poles and zeros that would add decades.
  const { value, length } = scalesOf(frame).x;
  const xs = Array.from({ length: SAMPLES }, (_, i) => value(((i + 0.5) * length) / SAMPLES));
  const heights = curves.flatMap(({ trace }) => xs.map((x) => trace.f(x)));
  const peaks = scene.marks("extrema").filter(({ kind }) => kind === "maximum");
  const inSight = heights.map((y) => Math.min(y, frame.y[1] > 0 ? 1e3 * frame.y[1] : y));
  return logHeights([...inSight, ...peaks.map(({ y }) => y)]);
}
