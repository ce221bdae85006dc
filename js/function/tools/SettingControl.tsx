import { useMemo } from "preact/hooks";
import { curveAt } from "../../chart/layers/curve";
import { type Range, span } from "../../math/frame";
import { IconButton } from "../../ui/IconButton";
import { Tex } from "../../ui/Tex";
import { NumberBox } from "../controls/NumberBox";
import { readAmount, readTyped } from "../controls/typedNumber";
import { type Page, usePage } from "../page";
import { MAIN } from "../series";
import {
  faultOf,
  letterOf,
  numberOf,
  partsOf,
  placeOf,
  type Setting,
  type SettingValue,
  withPart,
} from "./settings";
import { sighted } from "./sights";
import type { Standing } from "./standing";

const PLAIN_NUMBER = /^[-+−]?[\d.,]+(e[-+]?\d+)?$/i;

export function SettingControl({ setting, standing }: { setting: Setting; standing: Standing }) {
  const page = usePage();
  const { store } = page;
  const { tool, settings, values } = standing;
  const value = settings[setting.name] ?? Number.NaN;
  const unit = tool.units[setting.name];
  const set = (to: SettingValue) => {
    const { tools, values: sliders } = store.get();
    if (faultOf(setting, to, sliders)) return;
    const next = { ...tools[tool.name], [setting.name]: to };
    store.set({ tools: { ...tools, [tool.name]: next } });
    if (setting.kind === "axis")
      store.set({ window: sighted(tool, next, sliders, store.get().window) });
  };

  /** Text such as pi/2 is kept, so that the kernel's result is exact. */
  const take = (text: string, suffix: string): string | undefined => {
    const [sliders, read] = [
      store.get().values,
      unit && !unit.zero ? readAmount(text, unit) : readTyped(text),
    ];
    const asText = numberOf(text, sliders);
    const isText = !PLAIN_NUMBER.test(text) && Number.isFinite(asText);
    if (typeof read === "string" && !isText) return read;
    const size = isText ? asText : Number(read);
    const next = withPart(value, suffix, isText && setting.kind !== "whole" ? text : size);
    const fault = faultOf(setting, next, sliders);
    if (fault) return fault;
    set(next);
    if (setting.kind === "bounds" || (setting.kind === "amount" && setting.is_place))
      bringIntoView(page, size);
    return undefined;
  };

  if (setting.kind === "choice") {
    return (
      <select
        class="ab-input"
        aria-label={setting.words}
        value={String(value)}
        onChange={({ currentTarget }) => set(currentTarget.value)}
      >
        {setting.options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    );
  }
  const parts = partsOf(setting, value);
  return (
    <span class="ab-tool-setting" data-kind={setting.kind}>
      {setting.kind === "axis" ? (
        <select
          class="ab-input"
          aria-label={`${setting.words}: direction`}
          value={letterOf(value)}
          onChange={({ currentTarget }) => set(`${currentTarget.value}=${placeOf(String(value))}`)}
        >
          {setting.letters.map((letter) => (
            <option key={letter} value={letter}>{`about ${letter} =`}</option>
          ))}
        </select>
      ) : (
        <Tex latex={`${setting.symbol} =`} />
      )}
      {parts.map(([suffix, typed], index) => (
        <NumberBox
          key={suffix}
          label={parts.length > 1 ? `${setting.words}: ${index ? "to" : "from"}` : setting.words}
          value={values[`${tool.name}.${setting.name}${suffix}`] ?? Number.NaN}
          text={typeof typed === "string" ? typed : undefined}
          take={(text) => take(text.trim(), suffix)}
        />
      ))}
      {unit && <span>{unit.text}</span>}
      {setting.kind === "whole" && <Stepper setting={setting} value={Number(value)} set={set} />}
    </span>
  );
}

interface StepperProps {
  setting: Extract<Setting, { kind: "whole" }>;
  value: number;
  set(to: number): void;
}

function Stepper({ setting: { words, least, most }, value, set }: StepperProps) {
  const notches = useMemo(() => notchesOf(least, most), [least, most]);
  return (
    <>
      <IconButton icon="minus" label={`${words}: one fewer`} onClick={() => set(value - 1)} />
      <input
        type="range"
        aria-label={`${words}: slider`}
        aria-valuetext={String(value)}
        min={0}
        max={notches.length - 1}
        value={notches.findLastIndex((notch) => notch <= value)}
        onInput={({ currentTarget }) => set(notches[currentTarget.valueAsNumber] ?? least)}
      />
      <IconButton icon="plus" label={`${words}: one more`} onClick={() => set(value + 1)} />
    </>
  );
}

/** Every number up to 30 and then fewer, so that 4 and 1,000 are both easy to reach. */
function notchesOf(least: number, most: number): number[] {
  const notches = [];
  for (let n = least; n < most; n += n < 30 ? 1 : n < 100 ? 10 : 50) notches.push(n);
  return [...notches, most];
}

/** Zoom out, if need be, until the curve is in sight at x. As in lesson/tools/drawing.py. */
function bringIntoView({ store, series }: Page, x: number): void {
  const { window, scales, values } = store.get();
  const including = (axis: "x" | "y", at: number): Range => {
    const range = window[axis];
    if (scales[axis] === "log" && at > 0)
      return [at < range[0] ? at / 2 : range[0], at > range[1] ? at * 2 : range[1]];
    const margin = 0.08 * span([Math.min(range[0], at), Math.max(range[1], at)]);
    if (!Number.isFinite(margin * 100)) return range;
    return [at < range[0] ? at - margin : range[0], at > range[1] ? at + margin : range[1]];
  };
  if (window.x[0] <= x && x <= window.x[1]) return;
  const main = series.find(({ id }) => id === MAIN);
  const y = (main && curveAt(main, values)?.f(x)) ?? Number.NaN;
  store.set({ window: { x: including("x", x), y: including("y", y) } });
}
