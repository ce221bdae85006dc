/** The typeset layer: the guides' labels and the pinned notes, placed clear of each other. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { clamp, type Point, within } from "../../math/frame";
import { type Box, placeLabels, type Size } from "../../math/labels";
import { Prose } from "../../ui/Tex";
import { guideAnchors, inkOf, pinAnchor } from "./anchors";
import { PinnedNote } from "./PinnedNote";
import type { Pins } from "./pins";
import type { Scene } from "./scene";

/** Keeps a note off its own pin. */
const CLEARANCE = 7;

export function Notes({ scene, pins }: { scene: Scene; pins: Pins }) {
  const { frame } = scene;
  const { sizeOf, measure } = useSizes();
  /** From a pin to its note, for the notes that have been dragged. */
  const [offsets, setOffsets] = useState<readonly (Point | undefined)[]>([]);
  if (offsets.length > pins.all.length) setOffsets(offsets.slice(0, pins.all.length));

  const labels = scene.guides
    .filter(({ annotation }) => annotation.label)
    .map((guide, index) => ({ key: `${index} ${guide.annotation.label}`, guide }));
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
  const floating = [
    ...notes
      .filter(({ key }) => !boxes.has(key))
      .map(({ key, anchor }) => ({ key, anchors: [anchor], gap: 2 * CLEARANCE })),
    ...labels.map(({ key, guide }) => ({ key, anchors: guideAnchors(guide, frame) })),
  ].map((label) => ({ ...label, ...sizeOf(label.key) }));
  const handles = notes.map(({ anchor }) => ({
    x: anchor.x - CLEARANCE,
    y: anchor.y - CLEARANCE,
    width: 2 * CLEARANCE,
    height: 2 * CLEARANCE,
  }));
  const ink = floating.length ? inkOf(scene) : [];
  placeLabels(floating, frame, ink, [...boxes.values(), ...handles]).forEach((box, index) => {
    boxes.set(floating[index]?.key ?? "", box);
  });
  const boxOf = (key: string) => boxes.get(key) as Box;

  return (
    <>
      {labels.map(({ key, guide }) => (
        <div
          key={key}
          ref={measure}
          data-key={key}
          class="ab-guide-label"
          style={placedAt(boxOf(key))}
        >
          <Prose text={guide.annotation.label} />
        </div>
      ))}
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

const placedAt = ({ x, y }: Point) => ({
  transform: `translate(${Math.round(x)}px, ${Math.round(y)}px)`,
});

/** Sizes by `data-key`, reported by the browser, so that a drag never forces a layout. */
function useSizes() {
  const [sizes, setSizes] = useState<Record<string, Size>>({});
  const { observer, measure } = useMemo(() => {
    const observer = new ResizeObserver((entries) => {
      const measured = entries.flatMap(({ target }) => {
        const {
          dataset,
          offsetWidth: width,
          offsetHeight: height,
          isConnected,
        } = target as HTMLElement;
        if (!isConnected) observer.unobserve(target);
        return width ? [[dataset.key, { width, height }]] : [];
      });
      setSizes((known) => ({ ...known, ...Object.fromEntries(measured) }));
    });
    const measure = (element: Element | null) => {
      if (element) observer.observe(element);
    };
    return { observer, measure };
  }, []);
  useLayoutEffect(() => () => observer.disconnect(), [observer]);
  return { measure, sizeOf: (key: string) => sizes[key] ?? { width: 90, height: 22 } };
}
