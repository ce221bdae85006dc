/** Axes with their grid, and layers drawn on them. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Values } from "../math/curve";
import { type Frame, scalesOf } from "../math/frame";
import type { Tick } from "../math/ticks";
import { useWidth } from "../ui/useSize";
import "./axes.css";
import { Captions } from "./Captions";
import { drawLayers } from "./layers";
import { sheetOf } from "./layers/curve";
import type { Layer } from "./layers/layer";
import { type Layout, layoutOf, type Scales } from "./layout";
import { Handles, Shapes } from "./Shapes";
import { TickLabels } from "./TickLabels";

interface AxesProps {
  scales: Scales;
  height: number;
  /** Mark x in multiples of π. */
  inPi?: boolean;
  /** What a screen reader says in place of the picture. */
  description: string;
  children(frame: Frame): ComponentChildren;
}

/** Axes that stay put, as wide as their parent. The lesson's chart adds zoom and readouts. */
export function Axes({ scales, height, inPi = false, description, children }: AxesProps) {
  const [box, width] = useWidth<HTMLDivElement>();
  const layout = useMemo(
    () => layoutOf(scales, { width, height }, { inPi }),
    [JSON.stringify(scales), width, height],
  );
  return (
    <div class="ab-axes" ref={box} style={{ height: `${height}px` }}>
      {width > 0 && (
        <Plane layout={layout}>
          <div class="ab-drawing" role="img" aria-label={description} />
          <TickLabels layout={layout} />
          {children(layout.frame)}
        </Plane>
      )}
    </div>
  );
}

/** The frame with its grid. Its children place themselves in its pixels. */
export function Plane({ layout, children }: { layout: Layout; children: ComponentChildren }) {
  const { frame, left, top, ticks } = layout;
  const { width, height } = frame;
  const { x, y } = scalesOf(frame);
  const grid = (wanted: (tick: Tick) => boolean) =>
    [
      ...ticks.x.filter(wanted).map(({ value }) => `M${x.place(value)} 0V${height}`),
      ...ticks.y.filter(wanted).map(({ value }) => `M0 ${height - y.place(value)}H${width}`),
    ].join("");
  return (
    <div
      class="ab-plane"
      style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
    >
      <svg class="ab-drawing" aria-hidden="true">
        <path class="ab-grid" d={grid(({ value }) => value !== 0)} />
        <path class="ab-zero" d={grid(({ value }) => value === 0)} />
      </svg>
      {children}
    </div>
  );
}

/** Layers at some named values, which their handles may then change. */
export function Layers(props: { layers: readonly Layer[]; values: Values; frame: Frame }) {
  const { layers, frame } = props;
  const [dragged, setDragged] = useState<Values>({});
  const values = { ...props.values, ...dragged };
  const drawn = useMemo(
    () => drawLayers(layers, sheetOf(layers, values, frame)),
    [layers, JSON.stringify(values), frame],
  );
  return (
    <>
      <Shapes drawn={drawn} frame={frame} />
      <Captions drawn={drawn} frame={frame} />
      <Handles drawn={drawn} frame={frame} onChange={(to) => setDragged({ ...dragged, ...to })} />
    </>
  );
}
