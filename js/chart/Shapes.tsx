/** Drawn layers as SVG, with one path for each kind of shape in a layer, however many it has. */

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Frame } from "../math/frame";
import type { Drawn } from "./layers";
import { type Dragging, Handle } from "./layers/handle";
import type { Layer } from "./layers/layer";
import { marker, pathOf, SYMBOLS, shading, stroke } from "./paint";

interface Props {
  drawn: readonly Drawn[];
  frame: Frame;
}

interface ShapesProps extends Props {
  /** The layers whose lines something else is drawing. */
  elsewhere?: readonly Layer[];
  /** SVG that goes over the lines and under the points. */
  children?: ComponentChildren;
}

export function Shapes({ drawn, frame, elsewhere = [], children }: ShapesProps) {
  const bottomUp = drawn.toReversed();
  const outlines = (kind: "line" | "shading") =>
    bottomUp.map(
      (each, index) =>
        !elsewhere.includes(each.layer) && <Outline key={index} {...{ ...each, kind, frame }} />,
    );
  return (
    <svg class="ab-drawing" aria-hidden="true">
      <svg aria-hidden="true" width={frame.width} height={frame.height}>
        {outlines("shading")}
        {outlines("line")}
      </svg>
      {children}
      {drawn.map((each, index) => (
        <Symbols key={index} {...each} frame={frame} />
      ))}
    </svg>
  );
}

// Both keep their paths, as a layer of 10,000 points keeps its shapes through a slider's drag.

function Outline({
  layer,
  shapes,
  kind,
  frame,
}: Drawn & { kind: "line" | "shading"; frame: Frame }) {
  const d = useMemo(
    () => shapes.map((shape) => (shape.kind === kind ? pathOf(shape.points, frame) : "")).join(""),
    [shapes, kind, frame],
  );
  const look = (kind === "line" ? stroke : shading)(layer.style);
  // A contour is many short chords, which would show their joints.
  const cap = layer.kind === "contour" ? "round" : undefined;
  return d ? <path data-layer={layer.id} d={d} stroke-linecap={cap} {...look} /> : null;
}

function Symbols({ layer, shapes, frame }: Drawn & { frame: Frame }) {
  const paths = useMemo(() => {
    const bySymbol = new Map<keyof typeof SYMBOLS, string>();
    for (const shape of shapes) {
      if (shape.kind !== "marker") continue;
      const { symbol, at } = shape;
      bySymbol.set(symbol, (bySymbol.get(symbol) ?? "") + pathOf([at], frame) + SYMBOLS[symbol]);
    }
    return [...bySymbol];
  }, [shapes, frame]);
  return (
    <>
      {paths.map(([symbol, d]) => (
        <path key={symbol} data-layer={layer.id} d={d} {...marker(layer.style, symbol)} />
      ))}
    </>
  );
}

export function Handles({ drawn, frame, ...dragging }: Props & Dragging) {
  return (
    <>
      {drawn.flatMap(({ layer, shapes }) =>
        shapes.map(
          (shape, index) =>
            layer.kind === "handle" &&
            shape.kind === "handle" && (
              <Handle
                key={`${Object.keys(layer.sets)} ${index}`}
                {...{ layer, frame, ...shape, ...dragging }}
              />
            ),
        ),
      )}
    </>
  );
}
