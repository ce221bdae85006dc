/** The typeset layer: the pinned notes and the layers' labels, placed clear of each other. */

import { useState } from "preact/hooks";
import { Captions, inkOf, placedAt } from "../../chart/Captions";
import { clamp, type Point, toPixels, within } from "../../math/frame";
import { type Box, placeLabels } from "../../math/labels";
import { useSizes } from "../../ui/useSize";
import { PinnedNote } from "./PinnedNote";
import type { Pins } from "./pins";
import { valueAt } from "./reading";
import type { Scene } from "./scene";

/** Keeps a note off its own pin. */
const CLEARANCE = 7;

export function Notes({ scene, pins }: { scene: Scene; pins: Pins }) {
  const { frame } = scene;
  const { sizeOf, measure } = useSizes();
  /** From a pin to its note, for the notes that have been dragged. */
  const [offsets, setOffsets] = useState<readonly (Point | undefined)[]>([]);
  if (offsets.length > pins.all.length) setOffsets(offsets.slice(0, pins.all.length));

  const notes = pins.all
    .map((x, index) => ({ key: `pin ${index}`, x, index, anchor: pinAnchor(scene, x) }))
    .filter(({ x }) => within(x, frame.x));

  const boxes = new Map<string, Box>();
  for (const { key, index, anchor } of notes) {
    const [offset, size] = [offsets[index], sizeOf(key)];
    if (!offset) continue;
    const x = clamp(anchor.x + offset.x, [0, frame.width - size.width]);
    boxes.set(key, { ...size, x, y: clamp(anchor.y + offset.y, [0, frame.height - size.height]) });
  }
  const floating = notes
    .filter(({ key }) => !boxes.has(key))
    .map(({ key, anchor }) => ({ key, anchors: [anchor], gap: 2 * CLEARANCE, ...sizeOf(key) }));
  const handles = notes.map(({ anchor }) => ({
    x: anchor.x - CLEARANCE,
    y: anchor.y - CLEARANCE,
    width: 2 * CLEARANCE,
    height: 2 * CLEARANCE,
  }));
  const ink = floating.length ? inkOf(scene.drawn, frame) : [];
  placeLabels(floating, frame, ink, [...boxes.values(), ...handles]).forEach((box, index) => {
    boxes.set(floating[index]?.key ?? "", box);
  });
  const boxOf = (key: string) => boxes.get(key) as Box;

  return (
    <>
      <Captions drawn={scene.drawn} frame={frame} taken={[...boxes.values(), ...handles]} />
      {notes.map(({ key, x, index, anchor }) => (
        <PinnedNote
          key={key}
          card={{ ref: measure, "data-key": key, style: placedAt(boxOf(key)) }}
          {...{ scene, x, anchor }}
          box={boxOf(key)}
          onMove={(to) => pins.move(index, to)}
          onOffset={(offset) =>
            setOffsets(pins.all.map((_, i) => (i === index ? offset : offsets[i])))
          }
          onRemove={() => {
            setOffsets(offsets.toSpliced(index, 1));
            pins.remove(index);
          }}
        />
      ))}
    </>
  );
}

/** On the first visible curve, or at the edge of the chart where that is out of sight. */
function pinAnchor({ curves, frame }: Scene, x: number): Point & { onCurve: boolean } {
  const [curve] = curves;
  const y = curve ? valueAt(curve.trace, x) : Number.NaN;
  const height = clamp(Number.isNaN(y) ? 0 : y, frame.y);
  return { ...toPixels({ x, y: height }, frame), onCurve: height === y };
}
