import { useMemo } from "preact/hooks";
import { CopyButton } from "../../ui/CopyButton";
import { useFindings, usePage } from "../page";

/** The lesson and the report that the page is drawn from. */
export function Artifact() {
  const { lesson } = usePage().content;
  const report = useFindings().findings?.report;
  const json = useMemo(() => JSON.stringify({ lesson, report }, null, 2), [lesson, report]);
  return (
    <div class="ab-artifact">
      <CopyButton text={json} />
      <pre>{json}</pre>
    </div>
  );
}
