import { useLayoutEffect, useRef } from "preact/hooks";
import type { Model } from "../../host/model";
import { useRequest } from "../../host/request";
import { Notice } from "../../ui/Notice";

interface Props<Traits> {
  model: Model<Traits>;
  source?: string;
  /** What is typed joins the lesson as another curve. These are its function and its variable. */
  adds?: readonly [string, string];
  onClose(): void;
}

/** A bad edit shows its error here, with the caret under the place, and the page stays as it was. */
export function FormulaEditor<Traits>({ model, source = "", adds, onClose }: Props<Traits>) {
  const edit = useRequest(model, adds ? "add_curve" : "edit");
  const [f = "", x] = adds ?? [];
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => box.current?.focus({ preventScroll: true }), []);
  const submit = (event: Event) => {
    event.preventDefault();
    void edit.run({ expression: box.current?.value ?? "" });
  };
  return (
    <form class="ab-editor" onSubmit={submit}>
      <input
        ref={box}
        class="ab-input"
        aria-label={adds ? "Formula of the new curve" : "Formula to analyse"}
        placeholder={
          adds && /^\w$/.test(f) ? `Such as 2${x} + 1, ${f}(${x} - 1) or ${f}'(${x})` : ""
        }
        aria-invalid={edit.error !== null && !edit.pending}
        defaultValue={source.replaceAll("\n", " ")}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onKeyDown={({ key }) => key === "Escape" && onClose()}
      />
      <button type="submit" class="ab-button ab-primary" disabled={edit.pending}>
        {edit.pending ? "Analysing…" : adds ? "Add" : "Analyse"}
      </button>
      <Notice level="error">{edit.error && <pre>{edit.error}</pre>}</Notice>
    </form>
  );
}
