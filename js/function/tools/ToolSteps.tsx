import { useEffect, useState } from "preact/hooks";
import { useRequest } from "../../host/request";
import { Steps } from "../../steps";
import { Notice } from "../../ui/Notice";
import { usePage } from "../page";
import type { Standing } from "./standing";

/** The worked steps behind a card. The kernel works them only while they are open. */
export function ToolSteps({ standing: { solved, settings } }: { standing: Standing }) {
  const { model } = usePage();
  const [open, setOpen] = useState(false);
  const { run, error } = useRequest(model, "work_steps");
  const hasSteps = !!solved && (!!solved.card.problem || solved.card.method.length > 0);
  const isWanted = open && hasSteps && !solved.steps;
  useEffect(() => void (isWanted && run()), [isWanted, settings]);
  if (!hasSteps) return null;
  return (
    <div class="ab-tool-steps">
      <button type="button" class="ab-quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
        {open ? "Hide the steps" : "Show the steps"}
      </button>
      {open && solved.steps && <Steps solution={solved.steps} opens="first" />}
      {isWanted && !error && <p class="ab-muted">Working…</p>}
      {isWanted && error && <Notice level="warning">{error}</Notice>}
    </div>
  );
}
