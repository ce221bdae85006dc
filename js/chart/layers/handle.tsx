import type { Values } from "../../math/curve";
import { formatNumber } from "../../math/format";
import {
  clamp,
  type Frame,
  fromPixels,
  type Point,
  scalesOf,
  toPixels,
  within,
} from "../../math/frame";
import { mentions } from "../../math/guards";
import { run } from "../../math/program";
import { snapped } from "../../math/snap";
import { nudged } from "../../math/ticks";
import type { HandleLayer } from "../../types/figure/layers/handle";
import { ARROWS } from "../../ui/arrows";
import { useDrag } from "../../ui/useDrag";
import { paint } from "../paint";
import type { Shape, Sheet } from "./layer";

/** DRAGGED_X and DRAGGED_Y in figure/layers/handle.py. */
const DRAGGED = { x: "#x", y: "#y" };
/** Within this many pixels, the rounder number wins. */
const ROUNDING = 3;
const MOST_STEPS = 100;

export function drawHandle(layer: HandleLayer, { frame, values }: Sheet): Shape[] {
  const [x, y] = [run(layer.x, values), run(layer.y, values)];
  const at = { x, y: clamp(Number.isNaN(y) ? 0 : y, frame.y) };
  return within(x, frame.x) ? [{ kind: "handle", at, values }] : [];
}

export interface Dragging {
  onChange(values: Values): void;
  /** Told when a drag begins and ends. */
  onHold?(held: boolean): void;
  /** The places along x to snap to. */
  stops?(): readonly number[];
}

interface Props extends Dragging {
  layer: HandleLayer;
  at: Point;
  values: Values;
  frame: Frame;
}

export function Handle({ layer, at, values, frame, onChange, onHold, stops = () => [] }: Props) {
  const scales = scalesOf(frame);
  const sets = Object.entries(layer.sets);
  const axes = (["x", "y"] as const).filter((axis) =>
    sets.some(([, to]) => mentions(to, DRAGGED[axis])),
  );

  /** Whether a value changed. */
  const moveTo = ({ x, y }: Point): boolean => {
    const scope = { ...values, [DRAGGED.x]: x, [DRAGGED.y]: y };
    const changed = sets
      .map(([name, to]) => [name, Number(run(to, scope).toPrecision(15))] as const)
      .filter(([name, value]) => Number.isFinite(value) && value !== values[name]);
    if (changed.length) onChange(Object.fromEntries(changed));
    return changed.length > 0;
  };
  const pixel = toPixels(at, frame);
  const drag = useDrag(
    pixel,
    (to) => {
      const { x, y } = fromPixels(to, frame);
      moveTo({ x: snapped(scales.x, x, stops(), ROUNDING), y: snapped(scales.y, y, [], ROUNDING) });
    },
    onHold,
  );
  const press = (event: KeyboardEvent) => {
    const [right, up] = ARROWS[event.key] ?? [0, 0];
    if (!right && !up) return;
    event.preventDefault();
    const axis = axes.length === 1 && axes[0] ? axes[0] : right ? "x" : "y";
    const [scale, from, direction] = [scales[axis], at[axis], right + up];
    // A value that is rounded, as to a whole number, may need more than one step to change.
    for (let steps = event.shiftKey ? 10 : 1; steps <= MOST_STEPS; steps++) {
      const to = nudged(scale, from, direction * steps);
      const passed = (axis === "x" ? stops() : [])
        .filter((x) => (x - from) * direction > scale.pixel(from) / 100 && (to - x) * direction > 0)
        .sort((a, b) => (a - b) * direction);
      if ([...passed, to].some((place) => moveTo({ ...at, [axis]: place }))) return;
    }
  };
  const [main = "x"] = axes;
  const said = sets.map(([name]) => formatNumber(values[name] ?? Number.NaN));
  return (
    <div
      class="ab-handle"
      role="slider"
      tabIndex={0}
      aria-label={layer.label}
      aria-valuenow={at[main]}
      aria-valuemin={frame[main][0]}
      aria-valuemax={frame[main][1]}
      aria-valuetext={said.join(", ")}
      data-moves={axes.join("")}
      style={{ left: `${pixel.x}px`, top: `${pixel.y}px`, color: paint(layer.style.color) }}
      onKeyDown={press}
      {...drag}
    />
  );
}
