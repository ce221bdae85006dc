import { formatNumber } from "../../math/format";
import { type Frame, type Range, scaled, within } from "../../math/frame";
import { Tex } from "../../ui/Tex";
import { symbolLatex, usePage } from "../page";

const MOST_LISTED = 3;

/** Says where the pins are that the chart's window leaves out, and offers to widen it. */
export function PinsOutOfView({ pins, frame }: { pins: readonly number[]; frame: Frame }) {
  const { store, content, variable } = usePage();
  const hidden = pins.filter((x) => !within(x, frame.x)).sort((a, b) => a - b);
  if (hidden.length === 0) return null;
  const places = hidden.slice(0, MOST_LISTED).map((x) => formatNumber(x));
  if (hidden.length > MOST_LISTED) places.push("…");
  const show = () => {
    const all = [...frame.x, ...hidden.filter((x) => frame.xKind !== "log" || x > 0)];
    const tight: Range = [Math.min(...all), Math.max(...all)];
    const roomy = scaled(tight, 1.1);
    const x = frame.xKind === "log" ? ([tight[0] / 1.5, tight[1] * 1.5] as const) : roomy;
    store.set({ window: { x, y: frame.y } });
  };
  return (
    <span class="ab-pins-away ab-muted" role="status">
      {hidden.length === 1 ? "A pin is" : `${hidden.length} pins are`} out of view, at{" "}
      <Tex latex={symbolLatex(content, variable)} /> = {places.join(", ")}.{" "}
      <button type="button" class="ab-button" onClick={show}>
        Show {hidden.length === 1 ? "it" : "them"}
      </button>
    </span>
  );
}
