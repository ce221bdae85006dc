import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useBeat } from "../present";
import type { WorkedSolution } from "../types/wording/worked";
import { CopyButton } from "../ui/CopyButton";
import { Prose } from "../ui/Tex";
import { plan } from "./beats";
import { Line, Lines } from "./Lines";
import { NextRule } from "./NextRule";
import "./steps.css";

interface Props {
  solution: WorkedSolution;
  /** How much is shown at first: the problem alone, its first step, or everything. */
  opens?: "start" | "first" | "all";
  /** The learner chooses each rule before it is shown, and cannot skip to the end. */
  predict?: boolean;
  /** Told whether the result is on the page. */
  onFinished?(finished: boolean): void;
}

const KEYS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };

/** A worked solution, one step at a time. Give it a `key` to start afresh for another problem. */
export function Steps({ solution, opens = "start", predict = false, onFinished }: Props) {
  const { timed, beats } = useMemo(() => plan(solution.calculation), [solution]);
  const [wanted, setWanted] = useState({ start: 0, first: 1, all: Infinity }[opens]);
  const shown = Math.min(wanted, beats.length);
  const finished = shown === beats.length;
  const choice = predict ? beats[shown]?.choice : undefined;
  const section = useRef<HTMLElement>(null);
  useEffect(() => onFinished?.(finished), [finished]);

  const go = (beat: number) => {
    // The end stays the end when new values make the solution longer.
    setWanted(beat >= beats.length ? Infinity : Math.max(0, beat));
    // The button that was pressed may go, and the arrow keys must keep working.
    const isLeaving = beat <= 0 || beat >= beats.length || predict;
    if (isLeaving) section.current?.focus({ preventScroll: true });
  };
  const turn = (beat: number) => () => {
    const isThere = beat >= 0 && beat <= beats.length;
    if (isThere) go(beat);
    return isThere;
  };
  useBeat(section, { next: turn(shown + 1), back: turn(shown - 1) });
  const onKeyDown = (event: KeyboardEvent) => {
    const isOwn = event.target === section.current;
    const move = isOwn && [" ", "Enter"].includes(event.key) ? 1 : KEYS[event.key];
    if (!move || event.altKey || event.metaKey || (move > 0 && choice)) return;
    event.preventDefault();
    go(shown + move);
  };
  return (
    <section class="ab-steps" aria-label="Steps" tabIndex={-1} ref={section} onKeyDown={onKeyDown}>
      <div aria-live="polite">
        <Lines timed={timed} shown={shown} />
        {finished && <Ending solution={solution} />}
      </div>
      {choice && <NextRule key={shown} choice={choice} onRight={() => go(shown + 1)} />}
      <div class="ab-steps-buttons" data-newest>
        {!finished && (
          <button
            type="button"
            class={choice ? "ab-button" : "ab-button ab-primary"}
            aria-keyshortcuts="ArrowRight"
            onClick={() => go(shown + 1)}
          >
            {choice ? "Show me" : shown ? "Next step" : "First step"}
          </button>
        )}
        {shown > 0 && <Button label="Back" onClick={() => go(shown - 1)} />}
        {!finished && !predict && <Button label="Show all" onClick={() => go(Infinity)} />}
        {finished && shown > 1 && <Button label="Start again" onClick={() => go(0)} />}
        {(finished || !predict) && <CopyButton text={solution.document} label="Copy as LaTeX" />}
      </div>
    </section>
  );
}

function Button({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" class="ab-button" onClick={onClick}>
      {label}
    </button>
  );
}

function Ending({ solution: { result, remarks } }: { solution: WorkedSolution }) {
  if (!result && !remarks.length) return null;
  return (
    <div class="ab-steps-result">
      {result && <Line latex={result} />}
      {remarks.map((remark) => (
        <p key={remark}>
          <Prose text={remark} />
        </p>
      ))}
    </div>
  );
}
