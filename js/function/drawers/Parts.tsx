import { useRequest } from "../../host/request";
import { Notice } from "../../ui/Notice";
import { Prose, Tex } from "../../ui/Tex";
import { usePage } from "../page";
import { FIRST_DERIVATIVE, SECOND_DERIVATIVE } from "../series";

/** A ƒ button for each sub-expression and derivative, which makes it the page's function. */
export function Parts() {
  const { model, content, series, variable } = usePage();
  const analyse = useRequest(model, "analyse_part");
  const derivatives = series.filter(
    ({ id }) => id === FIRST_DERIVATIVE || id === SECOND_DERIVATIVE,
  );
  const varying = content.parts.filter(({ variables }) => variables.includes(variable));
  const parts = [...varying.map((drawable) => ({ label: "", drawable })), ...derivatives];
  return (
    <>
      <p class="ab-muted">
        Analyse one part of the formula, or a derivative, as a function in its own right.
      </p>
      <ul class="ab-parts">
        {parts.map(({ label, drawable: { text, latex } }) => (
          <li key={label + text}>
            <button
              type="button"
              class="ab-button"
              aria-label={`Analyse ${text}`}
              disabled={analyse.pending}
              onClick={() => analyse.run({ expression: text })}
            >
              ƒ
            </button>
            <span>
              {label && <Prose text={`${label} $=$ `} />}
              <Tex latex={`\\displaystyle ${latex}`} />
            </span>
          </li>
        ))}
      </ul>
      <Notice level="error">{analyse.error}</Notice>
    </>
  );
}
