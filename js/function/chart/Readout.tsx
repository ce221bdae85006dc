import { lineThrough } from "../../chart/layers/line";
import { paint, pathOf } from "../../chart/paint";
import {
  clamp,
  type Frame,
  inFrame,
  type Point,
  scalesOf,
  toPixels,
  within,
} from "../../math/frame";
import { usePage, usePageState } from "../page";
import { FIRST_DERIVATIVE, TANGENT } from "../series";
import { ReadingRows } from "./ReadingRows";
import { readingAt, sayReading, slopeAt } from "./reading";
import type { Scene } from "./scene";

/** The readout that follows the pointer or the arrow keys, and the tangents. */
export function Readout({ scene, pinned }: { scene: Scene; pinned: readonly number[] }) {
  const page = usePage();
  const { frame } = scene;
  const cursor = usePageState((state) => state.cursor);
  const withTangent = usePageState(({ shown }) => shown.has(TANGENT));
  const reading = cursor !== null && within(cursor, frame.x) ? readingAt(scene, cursor) : undefined;
  const places = reading ? [...pinned, reading.x] : pinned;
  const at = reading && toPixels({ x: reading.x, y: reading.rows[0]?.y ?? Number.NaN }, frame);
  return (
    <>
      <svg class="ab-drawing ab-drawing-clipped" aria-hidden="true">
        {withTangent &&
          (places.length ? places : [scalesOf(frame).x.value(frame.width / 2)]).map((x, index) => (
            <Tangent key={index} scene={scene} x={x} />
          ))}
        {at && <path class="ab-hairline" d={`M${at.x} 0V${frame.height}`} />}
        {reading?.rows.map(({ series, y }) => {
          const point = { x: reading.x, y };
          const fill = paint(series.style.color);
          return (
            inFrame(point, frame) && (
              <circle key={series.id} r={4} fill={fill} {...centre(point, frame)} />
            )
          );
        })}
      </svg>
      {reading && at && !pinned.includes(reading.x) && (
        <div
          class="ab-card ab-hover-card"
          data-side={at.x > frame.width / 2 ? "left" : "right"}
          data-below={at.y < frame.height / 2}
          style={{
            left: `${at.x}px`,
            maxWidth: `${Math.max(at.x, frame.width - at.x)}px`,
            top: `${clamp(Number.isNaN(at.y) ? frame.height / 2 : at.y, [0, frame.height])}px`,
          }}
          aria-hidden="true"
        >
          <ReadingRows scene={scene} reading={reading} />
        </div>
      )}
      <span class="ab-visually-hidden" aria-live="polite">
        {reading && sayReading(reading, page)}
      </span>
    </>
  );
}

function centre(point: Point, frame: Frame) {
  const { x, y } = toPixels(point, frame);
  return { cx: x, cy: y };
}

function Tangent({ scene, x }: { scene: Scene; x: number }) {
  const { frame } = scene;
  const slope = slopeAt(
    scene,
    usePage().series.find(({ id }) => id === FIRST_DERIVATIVE),
    x,
  );
  const point = { x, y: scene.main?.trace.f(x) ?? Number.NaN };
  if (Number.isNaN(slope) || !inFrame(point, frame)) return null;
  return (
    <>
      <path class="ab-tangent" d={pathOf(lineThrough(point, slope, frame), frame)} />
      <circle {...centre(point, frame)} r={3} fill="var(--ab-text)" />
    </>
  );
}
