import { useRequest } from "../../host/request";
import { Notice } from "../../ui/Notice";
import { Tex } from "../../ui/Tex";
import { usePage } from "../page";

/** A button for each symbol, which makes the lesson again along it. */
export function VariableChoice({ onChoose }: { onChoose(): void }) {
  const { model, content } = usePage();
  const { variables, variable } = content.lesson;
  const sweep = useRequest(model, "sweep");
  if (variables.length < 2 || model.exported) return null;
  const choose = (name: string) => {
    if (name === variable || sweep.pending) return;
    onChoose();
    void sweep.run({ variable: name });
  };
  return (
    <>
      <fieldset class="ab-variables" aria-label="Plot against" aria-busy={sweep.pending}>
        <span class="ab-muted">Plot against</span>
        {variables
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map(({ name, latex }) => (
            <button
              key={name}
              type="button"
              class="ab-button"
              aria-label={name}
              aria-pressed={name === variable}
              onClick={() => choose(name)}
            >
              <Tex latex={latex} />
            </button>
          ))}
      </fieldset>
      <Notice level="error">{sweep.error}</Notice>
    </>
  );
}
