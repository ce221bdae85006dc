import { useState } from "preact/hooks";
import { Notice } from "../../ui/Notice";
import { Prose, Tex } from "../../ui/Tex";
import { useFindings, usePage, usePageState } from "../page";
import { FIRST_DERIVATIVE, SECOND_DERIVATIVE } from "../series";
import { HowButton, HowSteps, useMethod } from "./How";

/** The formulas of f′ and f″. They come with their curves, as the quiz may ask for them. */
export function Derivatives() {
  const { view } = usePage();
  const [opened, setOpened] = useState<boolean>();
  const isDrawn = usePageState(
    ({ shown }) => shown.has(FIRST_DERIVATIVE) || shown.has(SECOND_DERIVATIVE),
  );
  if (!view) return null;
  const open = opened ?? isDrawn;
  return (
    <details
      class="ab-feature ab-derivatives"
      open={open}
      onToggle={({ currentTarget }) => currentTarget.open !== open && setOpened(!open)}
    >
      <summary>First and second derivatives</summary>
      {open && (
        <ul>
          <Derivative order={1} />
          <Derivative order={2} />
        </ul>
      )}
    </details>
  );
}

function Derivative({ order }: { order: number }) {
  const [open, setOpen] = useState(false);
  const { fresh } = useFindings();
  const method = useMethod("derivative", order, true);
  const { solution, failure, isOffered } = method;
  if (!isOffered) return null;
  if (!solution) return <li>{failure ? <Notice level="warning">{failure}</Notice> : "…"}</li>;
  return (
    <li data-stale={!fresh && solution.remarks.length > 0}>
      <span class="ab-derivative">
        <Tex latex={`\\displaystyle ${solution.result}`} />
      </span>
      {solution.calculation.steps.length > 0 && (
        <HowButton
          about={order === 1 ? "First derivative" : "Second derivative"}
          open={open}
          onToggle={setOpen}
        />
      )}
      {open ? (
        <HowSteps method={method} />
      ) : (
        solution.remarks.map((remark) => (
          <p key={remark} class="ab-footnote">
            <Prose text={remark} />
          </p>
        ))
      )}
    </li>
  );
}
