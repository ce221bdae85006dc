import { useRequest } from "../../host/request";
import { numberLatex } from "../../math/format";
import { useIsPresenting } from "../../present";
import { Notice } from "../../ui/Notice";
import { Tex } from "../../ui/Tex";
import { ValuesTex } from "../findings/ValuesTex";
import { symbolLatex, usePage, usePageState } from "../page";
import "./physics.css";

/** The parameters that have no slider, in one line. */
export function FixedConstants() {
  const { physics, content } = usePage();
  const values = usePageState((state) => state.values);
  const fixed = Object.entries(values).filter(
    ([name]) => physics.fixed.includes(name) && name !== content.family,
  );
  if (fixed.length === 0) return null;
  return (
    <p class="ab-footnote ab-constants">
      Fixed: <ValuesTex values={Object.fromEntries(fixed)} />
    </p>
  );
}

/** A symbol that may be a constant of nature takes its real value only when it is asked to. */
export function ConstantOffers() {
  const { model, content, physics, variable } = usePage();
  const use = useRequest(model, "use_real");
  const isPresenting = useIsPresenting();
  const offers = Object.entries(physics.offers).filter(([name]) => name !== variable);
  if (offers.length === 0 || model.exported || isPresenting) return null;
  const button = (names: string[]) =>
    ({
      type: "button",
      class: "ab-button",
      disabled: use.pending,
      onClick: () => use.run({ names }),
    }) as const;
  return (
    <fieldset class="ab-offers" aria-label="Real values">
      <span class="ab-muted">Use the real value:</span>
      {offers.map(([name, { title, value, unit }]) => (
        <button key={name} title={title} {...button([name])}>
          <Tex latex={`${symbolLatex(content, name)} = ${numberLatex(value, 4)}`} /> {unit}
        </button>
      ))}
      {offers.length > 1 && <button {...button(offers.map(([name]) => name))}>All of them</button>}
      <Notice level="error">{use.error}</Notice>
    </fieldset>
  );
}
