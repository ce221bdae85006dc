import { LegendKey } from "../../chart/LegendKey";
import { useRequest } from "../../host/request";
import { Notice } from "../../ui/Notice";
import { Tex } from "../../ui/Tex";
import { FormulaLine } from "../FormulaLine";
import { usePage } from "../page";
import "./curves.css";

/** The lesson's formula; or each of several, with the key to its curve. */
export function Formulas({ canRemove }: { canRemove?: boolean }) {
  const { model, content, series } = usePage();
  const remove = useRequest(model, "remove_curve");
  if (content.definitions.length === 0) {
    return (
      <FormulaLine>
        <Tex latex={`\\displaystyle ${content.latex}`} />
      </FormulaLine>
    );
  }
  return (
    <>
      <FormulaLine>
        <ul class="ab-definitions">
          {content.definitions.map(({ name, latex, written_out, layer }, index) => {
            const curve = series.find(({ id }) => id === layer);
            return (
              <li key={name}>
                <svg viewBox="-11 -8 22 16" aria-hidden="true">
                  {curve && <LegendKey layer={curve} />}
                </svg>
                <Tex latex={`\\displaystyle ${latex}`} />
                {written_out && (
                  <span class="ab-muted">
                    <Tex latex={`\\displaystyle {} = ${written_out}`} />
                  </span>
                )}
                {canRemove && (
                  <button
                    type="button"
                    class="ab-quiet"
                    aria-label={`Remove the curve ${name}`}
                    disabled={remove.pending}
                    onClick={() => remove.run({ index })}
                  >
                    ×
                  </button>
                )}
              </li>
            );
          })}
        </ul>
      </FormulaLine>
      <Notice level="error">{remove.error}</Notice>
    </>
  );
}
