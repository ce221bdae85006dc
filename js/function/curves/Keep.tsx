import { LegendKey } from "../../chart/LegendKey";
import type { Values } from "../../math/curve";
import type { Figure } from "../../types/figure/figure";
import { ValuesTex } from "../findings/ValuesTex";
import { usePage, usePageState } from "../page";
import { stillHolds } from "../store";
import "./curves.css";
import { ghostsOf, MOST_KEPT } from "./kept";

/** The Keep button, and a key for each ghost, which removes it. */
export function Keep({ figure }: { figure: Figure }) {
  const { store, physics } = usePage();
  const kept = usePageState((state) => state.kept);
  const isKept = usePageState(({ values }) => kept.some((each) => stillHolds(each, values)));
  const told = usePageState(({ values }) => tellingNames([...kept, values]).join(" ")).split(" ");
  const sliders = Object.keys(store.get().values).filter((name) => !physics.fixed.includes(name));
  if (sliders.length === 0) return null;
  const shownOf = (values: Values) => {
    const names = told.some(Boolean) ? told : sliders;
    return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
  };
  return (
    <fieldset class="ab-kept" aria-label="Kept curves">
      <button
        type="button"
        title="Leave a ghost of the present curve, to compare with as the sliders move"
        disabled={isKept || kept.length === MOST_KEPT}
        onClick={() => store.set({ kept: [...kept, store.get().values] })}
      >
        Keep
      </button>
      {kept.map((values, index) => {
        const [ghost] = ghostsOf(figure, values, index);
        return (
          <button
            key={JSON.stringify(values)}
            type="button"
            aria-label={`Remove the curve kept at ${inWords(shownOf(values))}`}
            onClick={() => store.set({ kept: kept.filter((each) => each !== values) })}
          >
            <svg viewBox="-11 -8 22 16" aria-hidden="true">
              {ghost && <LegendKey layer={ghost} />}
            </svg>
            <span>
              <ValuesTex values={shownOf(values)} /> ×
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}

/** The sliders in which the curves differ. */
function tellingNames([first = {}, ...others]: Values[]): string[] {
  return Object.keys(first).filter((name) => others.some((each) => each[name] !== first[name]));
}

const inWords = (values: Values) =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${value}`)
    .join(", ");
