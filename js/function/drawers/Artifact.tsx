import { useMemo } from "preact/hooks";
import { useTrait } from "../../host/model";
import { CopyButton } from "../../ui/CopyButton";
import { useFindings, usePage } from "../page";

/** The lesson and the report that the page is drawn from. */
export function Artifact() {
  const { model, content } = usePage();
  const report = useFindings().findings?.report;
  const questions = useTrait(model, "_quiz")[0]?.questions;
  const json = useMemo(
    () => JSON.stringify({ lesson: { ...content.lesson, questions }, report }, null, 2),
    [content, questions, report],
  );
  return (
    <div class="ab-artifact">
      <CopyButton text={json} />
      <pre>{json}</pre>
    </div>
  );
}
