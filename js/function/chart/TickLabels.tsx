import { type Frame, toPixels } from "../../math/frame";
import type { Tick } from "../../math/ticks";
import { usePage } from "../page";
import type { Axes } from "./axes";

interface Props {
  frame: Frame;
  axes: Axes;
  onX(x: number): void;
  onY(y: number): void;
}

export function TickLabels({ frame, axes, onX, onY }: Props) {
  const { variable } = usePage();
  return (
    <>
      <Axis
        side="x"
        ticks={axes.x.ticks}
        place={(x) => ({ left: `${toPixels({ x, y: 0 }, frame).x}px` })}
        action={`Pin at ${variable} =`}
        onPick={onX}
      />
      <Axis
        side="y"
        ticks={axes.y.ticks}
        place={(y) => ({ top: `${toPixels({ x: 0, y }, frame).y}px` })}
        action="Solve for the height"
        onPick={onY}
      />
    </>
  );
}

interface AxisProps {
  side: "x" | "y";
  ticks: Tick[];
  action: string;
  place(value: number): Record<string, string>;
  onPick(value: number): void;
}

/** One stop for the Tab key, and the arrow keys move along it. */
function Axis({ side, ticks, action, place, onPick }: AxisProps) {
  const move = (event: KeyboardEvent) => {
    const forward = ["ArrowRight", "ArrowUp"].includes(event.key);
    if (!forward && !["ArrowLeft", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    const { nextElementSibling, previousElementSibling } = event.target as HTMLElement;
    ((forward ? nextElementSibling : previousElementSibling) as HTMLElement | null)?.focus();
  };
  return (
    <div
      class={`ab-ticks ab-ticks-${side}`}
      role="toolbar"
      aria-label={`${side} axis`}
      onKeyDown={move}
    >
      {ticks.map(({ value, label }, index) => (
        <button
          key={value}
          type="button"
          style={place(value)}
          tabIndex={index === 0 ? 0 : -1}
          aria-label={`${action} ${label}`}
          title={`${action} ${label}`}
          onClick={() => onPick(value)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
