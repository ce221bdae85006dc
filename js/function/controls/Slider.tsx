import { useEffect, useId, useState } from "preact/hooks";
import { editableNumber, formatNumber } from "../../math/format";
import type { Range } from "../../math/frame";
import { withUnit } from "../../math/units";
import { AskButton } from "../../tutor";
import type { Variable } from "../../types/lesson/lesson";
import type { Track } from "../../types/lesson/sliders";
import type { Measure } from "../../types/notation/units";
import { IconButton } from "../../ui/IconButton";
import { Prose, Tex } from "../../ui/Tex";
import { ModelBadge } from "../Heading";
import { usePageState, useStore } from "../page";
import { NumberBox } from "./NumberBox";
import { including, roomFor, trackOf } from "./track";

const SWEEP_MS = 5000;

interface Props {
  parameter: Variable;
  start: number;
  unit?: Measure | undefined;
  given?: Track | undefined;
  /** The value that a fit found, for which the track leaves room. */
  fitted?: number | undefined;
  /** It plays forwards only, and starts again from the beginning. */
  isTime?: boolean;
  /** What to show in place of a decimal, such as π/3. */
  spell?: ((value: number) => string | undefined) | undefined;
}

export function Slider({ parameter, start, unit, given, fitted, isTime, spell }: Props) {
  const { name, latex, gloss } = parameter;
  const store = useStore();
  const usual: Range = given ? [given.lo, given.hi] : roomFor(start, fitted);
  const value = usePageState(({ values }) => values[name] ?? start);
  const chosenLimits = usePageState((state) => state.limits[name]);
  const limits = including(chosenLimits ?? usual, value);
  const setLimits = (to: Range) => store.set({ limits: { ...store.get().limits, [name]: to } });
  // A track that was widened for a value stays wide, or it would shrink under the pointer.
  useEffect(() => {
    const [lo, hi] = store.get().limits[name] ?? usual;
    if (value < lo || value > hi) setLimits(including([lo, hi], value));
  }, [value]);
  const track = trackOf(limits, given);
  const [playing, setPlaying] = useState(false);
  const tip = useId();
  // All of a fitted value's digits would push its power of ten out of the box.
  const text = value === fitted ? editableNumber(value, 4) : undefined;

  const move = (to: number) => store.set({ values: { ...store.get().values, [name]: to } });
  const set = (to: number) => {
    setPlaying(false);
    move(to);
  };
  const relimit = ([lo, hi]: Range) => {
    setLimits([lo, hi]);
    if (value < lo || value > hi) set(value < lo ? lo : hi);
  };
  const hold = () => {
    store.set({ held: true });
    const release = new AbortController();
    for (const type of ["pointerup", "pointercancel"]) {
      const letGo = () => {
        release.abort();
        store.set({ held: false });
      };
      addEventListener(type, letGo, { capture: true, signal: release.signal });
    }
  };

  useEffect(() => {
    if (!playing) return;
    const began = performance.now() - (track.notchOf(value) / track.notches) * SWEEP_MS;
    let frame = requestAnimationFrame(function advance() {
      const sweeps = (performance.now() - began) / SWEEP_MS;
      const share = isTime ? sweeps % 1 : 1 - Math.abs((sweeps % 2) - 1);
      const next = track.valueAt(Math.round(share * track.notches));
      if (next !== store.get().values[name]) {
        store.set({ held: true, values: { ...store.get().values, [name]: next } });
      }
      frame = requestAnimationFrame(advance);
    });
    return () => {
      cancelAnimationFrame(frame);
      store.set({ held: false });
    };
  }, [playing, limits[0], limits[1]]);

  return (
    <div class="ab-slider">
      <span class="ab-slider-name">
        <Tex latex={latex} />
        {gloss && (
          <span class="ab-tip" role="tooltip" id={tip}>
            <Prose text={gloss} /> <ModelBadge source={parameter.gloss_source} />
          </span>
        )}
      </span>
      <NumberBox
        label={`Value of ${name}`}
        value={value}
        text={text ?? spell?.(value)}
        unit={unit}
        onChange={set}
      />
      <span class="ab-slider-unit">{unit?.text}</span>
      <NumberBox
        class="ab-limit ab-limit-lower"
        label={`Lower limit of ${name}`}
        value={limits[0]}
        text={spell?.(limits[0])}
        unit={unit}
        refuse={(lo) => (lo < limits[1] ? undefined : "It must be below the upper limit.")}
        onChange={(lo) => relimit([lo, limits[1]])}
      />
      <input
        type="range"
        aria-label={name}
        aria-valuetext={withUnit(formatNumber(value), unit?.text)}
        aria-describedby={gloss ? tip : undefined}
        min={0}
        max={track.notches}
        value={track.notchOf(value)}
        onPointerDown={hold}
        onInput={({ currentTarget }) => set(track.valueAt(currentTarget.valueAsNumber))}
      />
      <NumberBox
        class="ab-limit"
        label={`Upper limit of ${name}`}
        value={limits[1]}
        text={spell?.(limits[1])}
        unit={unit}
        refuse={(hi) => (hi > limits[0] ? undefined : "It must be above the lower limit.")}
        onChange={(hi) => relimit([limits[0], hi])}
      />
      <span class="ab-slider-buttons">
        <IconButton
          icon={playing ? "pause" : "play"}
          label={`${playing ? "Pause" : "Play"} ${name}`}
          onClick={() => setPlaying(!playing)}
        />
        <IconButton
          icon="reset"
          label={`Reset ${name}`}
          onClick={() => {
            set(start);
            setLimits(usual);
          }}
        />
        <AskButton
          about={name}
          message={`How does $${latex}$ change the curve?`}
          topic={{ kind: "slider", name }}
        />
      </span>
    </div>
  );
}
