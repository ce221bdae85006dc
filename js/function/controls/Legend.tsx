import type { ComponentChildren } from "preact";
import { LegendKey } from "../../chart/LegendKey";
import { SYMBOLS } from "../../chart/paint";
import type { Figure } from "../../types/figure/figure";
import { Prose } from "../../ui/Tex";
import { FAMILY_SYMBOLS } from "../chart/Markers";
import { Keep } from "../curves/Keep";
import { usePageState, useStore } from "../page";
import { FIRST_DERIVATIVE, MARKER_FAMILIES, type MarkerFamily, TANGENT } from "../series";
import { spoken } from "../spoken";

/** For each layer, its switch if it is the first to have that one. */
export function togglesOf({ layers }: Figure) {
  return layers.map(
    (layer) =>
      layer.switch &&
      layer === layers.find((first) => first.switch?.id === layer.switch?.id) && (
        <Toggle key={layer.switch.id} id={layer.switch.id} label={layer.switch.label}>
          <LegendKey layer={layer} />
        </Toggle>
      ),
  );
}

export function Legend({ figure }: { figure: Figure }) {
  const { layers } = figure;
  const toggles = togglesOf(figure);
  const curves = layers.findLastIndex(({ kind }) => kind === "curve") + 1;
  return (
    <div class="ab-legend">
      <fieldset aria-label="Curves and guides">
        {toggles.slice(0, curves)}
        {layers.some(({ id }) => id === FIRST_DERIVATIVE) && (
          <Toggle id={TANGENT} label="Tangent">
            <path class="ab-tangent" d="M-9 5L9 -5" />
          </Toggle>
        )}
        {toggles.slice(curves)}
      </fieldset>
      <fieldset aria-label="Markers">
        {(Object.keys(MARKER_FAMILIES) as MarkerFamily[]).map((family) => (
          <Toggle key={family} id={family} label={MARKER_FAMILIES[family]}>
            <path
              class="ab-marker"
              data-family={family}
              d={`M0 0${SYMBOLS[FAMILY_SYMBOLS[family]]}`}
            />
          </Toggle>
        ))}
      </fieldset>
      <Keep figure={figure} />
    </div>
  );
}

function Toggle({
  id,
  label,
  children,
}: {
  id: string;
  label: string;
  children: ComponentChildren;
}) {
  const store = useStore();
  const on = usePageState(({ shown }) => shown.has(id));
  const toggle = () => {
    const shown = new Set(store.get().shown);
    if (!shown.delete(id)) shown.add(id);
    store.set({ shown });
  };
  return (
    <button
      type="button"
      aria-pressed={on}
      aria-label={spoken(label)}
      data-toggle={id}
      onClick={toggle}
    >
      <svg viewBox="-11 -8 22 16" aria-hidden="true">
        {children}
      </svg>
      <span>
        <Prose text={label} />
      </span>
    </button>
  );
}
