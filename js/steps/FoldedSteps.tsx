import { useState } from "preact/hooks";
import type { WorkedSolution } from "../types/wording/worked";
import { Steps } from "./Steps";

/** A whole solution behind one click. Nothing is typeset until then. */
export function FoldedSteps({ solution }: { solution: WorkedSolution }) {
  const [open, setOpen] = useState(false);
  return (
    <details class="ab-steps-folded" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Show the steps</summary>
      {open && <Steps solution={solution} opens="all" />}
    </details>
  );
}
