import { scalesOf } from "../math/frame";
import type { Tick } from "../math/ticks";
import { ARROWS } from "../ui/arrows";
import { type Layout, labelPlace } from "./layout";

/** What a click on a tick does, and the words that come before its label to say so. */
interface Action {
  words: string;
  onPick(value: number): void;
}

type Side = "x" | "y";

export function TickLabels({ layout, ...actions }: { layout: Layout; x?: Action; y?: Action }) {
  return (
    <>
      <Axis side="x" layout={layout} action={actions.x} />
      <Axis side="y" layout={layout} action={actions.y} />
    </>
  );
}

/** With an action it is one stop for the Tab key, and the arrow keys move along it. */
function Axis({
  side,
  layout,
  action,
}: {
  side: Side;
  layout: Layout;
  action: Action | undefined;
}) {
  const { frame } = layout;
  const styleOf = (tick: Tick) =>
    side === "x"
      ? { left: `${labelPlace(tick, frame)}px` }
      : { bottom: `${scalesOf(frame).y.place(tick.value)}px` };
  const ticks = layout.ticks[side]
    .filter(({ label }) => label)
    .map((tick) => ({ ...tick, style: styleOf(tick) }));
  if (!action) {
    return (
      <div class={`ab-ticks ab-ticks-${side}`} aria-hidden="true">
        {ticks.map(({ value, label, style }) => (
          <span key={value} style={style}>
            {label}
          </span>
        ))}
      </div>
    );
  }
  const move = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const { nextElementSibling, previousElementSibling } = event.target as HTMLElement;
    const next = arrow[0] + arrow[1] > 0 ? nextElementSibling : previousElementSibling;
    (next as HTMLElement | null)?.focus();
  };
  return (
    <div
      class={`ab-ticks ab-ticks-${side}`}
      role="toolbar"
      aria-label={`${side} axis`}
      onKeyDown={move}
    >
      {ticks.map(({ value, label, style }, index) => (
        <button
          key={value}
          type="button"
          style={style}
          tabIndex={index === 0 ? 0 : -1}
          aria-label={`${action.words} ${label}`}
          title={`${action.words} ${label}`}
          onClick={() => action.onPick(value)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
