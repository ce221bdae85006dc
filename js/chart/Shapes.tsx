/** Drawn layers as SVG, with one path for each kind of shape in a layer, however many it has. */

import type { ComponentChildren } from "preact";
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
    bottomUp.map(({ layer, shapes }, index) => {
      if (elsewhere.includes(layer)) return null;
      const d = shapes
        .map((shape) => (shape.kind === kind ? pathOf(shape.points, frame) : ""))
        .join("");
      const look = (kind === "line" ? stroke : shading)(layer.style);
      return d && <path key={index} data-layer={layer.id} d={d} {...look} />;
    });
  const markers = ({ layer, shapes }: Drawn) => {
    const paths = new Map<keyof typeof SYMBOLS, string>();
    for (const shape of shapes) {
      if (shape.kind !== "marker") continue;
      const { symbol, at } = shape;
      paths.set(symbol, (paths.get(symbol) ?? "") + pathOf([at], frame) + SYMBOLS[symbol]);
    }
    return [...paths].map(([symbol, d]) => (
      <path key={symbol} data-layer={layer.id} d={d} {...marker(layer.style, symbol)} />
    ));
  };
  return (
    <svg class="ab-drawing" aria-hidden="true">
      <svg aria-hidden="true" width={frame.width} height={frame.height}>
        {outlines("shading")}
        {outlines("line")}
      </svg>
      {children}
      {drawn.map(markers)}
    </svg>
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
