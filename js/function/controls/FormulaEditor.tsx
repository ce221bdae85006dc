import { useLayoutEffect, useRef } from "preact/hooks";
import { useRequest } from "../../host/request";
import { Notice } from "../../ui/Notice";
import { usePage } from "../page";

interface Props {
  /** It starts empty, and what is typed joins the lesson as another curve. */
  adds?: boolean;
  onClose(): void;
}

/** A bad edit shows its error here, with the caret under the place, and the page stays as it was. */
export function FormulaEditor({ adds, onClose }: Props) {
  const { model, content } = usePage();
  const edit = useRequest(model, adds ? "add_curve" : "edit");
  const [f, x] = [content.name, content.lesson.variable];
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
        defaultValue={adds ? "" : content.source.replaceAll("\n", " ")}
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
