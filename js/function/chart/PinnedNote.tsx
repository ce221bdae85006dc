import { formatNumber, numberLatex } from "../../math/format";
import { clamp, fromPixels, type Point, scalesOf } from "../../math/frame";
import type { Box } from "../../math/labels";
import { nudged } from "../../math/ticks";
import { AskButton } from "../../tutor";
import { ARROWS } from "../../ui/arrows";
import { IconButton } from "../../ui/IconButton";
import { useDrag } from "../../ui/useDrag";
import { symbolLatex, usePage } from "../page";
import { ReadingRows } from "./ReadingRows";
import { placeUnder, readingAt, sayReading } from "./reading";
import type { Scene } from "./scene";

const KEY_PIXELS = 12;

interface Props {
  scene: Scene;
  x: number;
  anchor: Point & { onCurve: boolean };
  box: Box;
  /** Attributes that place and measure the note. */
  card: object;
  onMove(x: number): void;
  onOffset(offset: Point): void;
  onRemove(): void;
}

/** Drag the pin along the curve, or the note out of the way. */
export function PinnedNote({ scene, x, anchor, box, card, onMove, onOffset, onRemove }: Props) {
  const page = usePage();
  const { content, variable } = page;
  const reading = readingAt(scene, x);
  const dragPin = useDrag(anchor, (to) => onMove(placeUnder(scene, fromPixels(to, scene.frame).x)));
  const moveNote = (to: Point) => onOffset({ x: to.x - anchor.x, y: to.y - anchor.y });
  const dragNote = useDrag(box, moveNote);
  const keys = (onArrow: (right: number, up: number) => void) => (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (arrow) onArrow(...arrow);
    else if (event.key === "Delete" || event.key === "Backspace") onRemove();
    else return;
    event.preventDefault();
  };
  const nearest = {
    x: clamp(anchor.x, [box.x, box.x + box.width]),
    y: clamp(anchor.y, [box.y, box.y + box.height]),
  };
  return (
    <>
      <svg class="ab-drawing" aria-hidden="true">
        <path class="ab-leader" d={`M${anchor.x} ${anchor.y}L${nearest.x} ${nearest.y}`} />
      </svg>
      <div
        class="ab-pin"
        role="slider"
        tabIndex={0}
        aria-label="Pin"
        aria-valuenow={x}
        aria-valuemin={scene.frame.x[0]}
        aria-valuemax={scene.frame.x[1]}
        aria-valuetext={sayReading(reading, page)}
        data-on-curve={anchor.onCurve}
        style={{ left: `${anchor.x}px`, top: `${anchor.y}px` }}
        onKeyDown={keys((right, up) => onMove(nudged(scalesOf(scene.frame).x, x, right + up)))}
        {...dragPin}
      />
      <div
        class="ab-card ab-note"
        role="note"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move it, as a drag does
        tabIndex={0}
        aria-label={`Note at ${variable} = ${formatNumber(x)}`}
        onKeyDown={keys((right, up) =>
          moveNote({ x: box.x + right * KEY_PIXELS, y: box.y - up * KEY_PIXELS }),
        )}
        {...card}
        {...dragNote}
      >
        <ReadingRows scene={scene} reading={reading} />
        <span class="ab-note-buttons">
          <IconButton icon="close" label="Remove the pin" onClick={onRemove} />
          <AskButton
            about="this point"
            message={`What is happening at $${symbolLatex(content, variable)} = ${numberLatex(x)}$?`}
            topic={{ kind: "pin", at: x }}
          />
        </span>
      </div>
    </>
  );
}
