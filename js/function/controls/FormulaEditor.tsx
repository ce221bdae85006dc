import { useLayoutEffect, useRef } from "preact/hooks";
import { useRequest } from "../../host/request";
import { Notice } from "../../ui/Notice";
import { usePage } from "../page";

/** A bad edit shows its error here, with the caret under the place, and the page stays as it was. */
export function FormulaEditor({ onClose }: { onClose(): void }) {
  const { model, content } = usePage();
  const edit = useRequest(model, "edit");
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
        aria-label="Formula to analyse"
        aria-invalid={edit.error !== null && !edit.pending}
        defaultValue={content.source.replaceAll("\n", " ")}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onKeyDown={({ key }) => key === "Escape" && onClose()}
      />
      <button type="submit" class="ab-button ab-primary" disabled={edit.pending}>
        {edit.pending ? "Analysing…" : "Analyse"}
      </button>
      <Notice level="error">{edit.error && <pre>{edit.error}</pre>}</Notice>
    </form>
  );
}
