/** The steps to a finding. A kernel works them when they are wanted; an export holds them all. */

import { useEffect, useState } from "preact/hooks";
import { request } from "../../host/request";
import { Steps } from "../../steps";
import type { WorkedSolution } from "../../types/wording/worked";
import { Notice } from "../../ui/Notice";
import { useFindings, usePage } from "../page";

export interface Method {
  /** False where there are no steps to be had. */
  isOffered: boolean;
  solution?: WorkedSolution | undefined;
  failure?: string | null;
}

/** For a row of a feature, or for the "derivative" of that order. */
export function useMethod(feature: string, index: number, isWanted: boolean): Method {
  const { model, curve = 0 } = usePage();
  const { findings, fresh } = useFindings();
  const [reply, setReply] = useState<Partial<Method> & { about?: unknown }>({});
  const isAsked = isWanted && fresh && !model.exported && reply.about !== findings;
  useEffect(() => {
    if (!isAsked) return;
    let isCurrent = true;
    const take = (part: typeof reply) => isCurrent && setReply(part);
    const asked = { feature, index, curve, values: findings?.report.values };
    request<WorkedSolution | null, object>(model, "how", asked, {
      onWait: (failure) => take({ failure }),
    }).then(
      (solution) => solution && take({ solution, about: findings }),
      (error: Error) => take({ failure: error.message }),
    );
    return () => {
      isCurrent = false;
    };
  }, [isAsked, findings, feature, index]);
  if (!model.exported) return { ...reply, isOffered: feature !== "crossings" };
  const solution = findings?.how[`${feature} ${index}`];
  return { solution, isOffered: Boolean(solution) };
}

interface ButtonProps {
  /** What it is beside, for a screen reader. */
  about: string;
  open: boolean;
  onToggle(open: boolean): void;
}

export function HowButton({ about, open, onToggle }: ButtonProps) {
  return (
    <button
      type="button"
      class="ab-quiet ab-how-button"
      aria-label={`How? ${about}`}
      aria-expanded={open}
      onClick={() => onToggle(!open)}
    >
      How?
    </button>
  );
}

export function HowSteps({ method: { solution, failure } }: { method: Method }) {
  const { fresh } = useFindings();
  return (
    <div class="ab-how" data-stale={!fresh}>
      {solution && <Steps solution={solution} opens="first" />}
      {!solution && !failure && <p class="ab-muted">Working…</p>}
      <Notice level="warning">{failure}</Notice>
    </div>
  );
}
