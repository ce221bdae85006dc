import { useRequest } from "../../host/request";
import { Notice } from "../../ui/Notice";
import { Tex } from "../../ui/Tex";
import { symbolLatex, usePage } from "../page";

/** For y′ = y(1 − y), the plot against y is the one that shows the equilibria. */
export function UnknownOffer() {
  const { model, content } = usePage();
  const sweep = useRequest(model, "sweep");
  const { unknown } = content;
  if (unknown === null || model.exported) return null;
  return (
    <div class="ab-variables">
      <button
        type="button"
        class="ab-button"
        aria-label={`Plot the rate against ${unknown}`}
        disabled={sweep.pending}
        onClick={() => sweep.run({ variable: unknown })}
      >
        Plot the rate against <Tex latex={symbolLatex(content, unknown)} />
      </button>
      <Notice level="error">{sweep.error}</Notice>
    </div>
  );
}
