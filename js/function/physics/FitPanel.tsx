import { useMemo, useState } from "preact/hooks";
import { useTrait } from "../../host/model";
import { useRequest } from "../../host/request";
import { Notice } from "../../ui/Notice";
import { Tex } from "../../ui/Tex";
import { symbolLatex, usePage, usePageState } from "../page";
import { stillHolds } from "../store";
import { pointsOf } from "./data";
import { useKinds } from "./LogSwitch";
import "./physics.css";
import { Residuals } from "./Residuals";

/** How many points there are, the button that fits them, and what the fit found. */
export function FitPanel() {
  const { model, store, content, physics, figure } = usePage();
  const [fit] = useTrait(model, "_fit");
  const fitting = useRequest(model, "fit_data");
  const holds = usePageState(({ values }) => !!fit && stillHolds(fit.values, values));
  const points = useMemo(() => pointsOf(figure), [physics, figure?.x.label]);
  const kinds = useKinds();
  // An export carries a fit that nobody has asked for yet.
  const [isAsked, setAsked] = useState(!model.exported);
  if (holds && !isAsked) setAsked(true);
  if (points.length === 0) return null;

  const hasSliders = Object.keys(content.lesson.values).length > physics.fixed.length;
  const hidden = points.filter(
    ({ x, y }) => (kinds.x === "log" && x <= 0) || (kinds.y === "log" && y <= 0),
  ).length;
  const run = () => (model.exported ? fit && store.set({ values: fit.values }) : fitting.run());
  return (
    <section class="ab-fit" aria-label="Data">
      <p class="ab-fit-head">
        {(model.exported ? fit : hasSliders) && (
          <button type="button" class="ab-button" disabled={fitting.pending} onClick={run}>
            {fitting.pending ? "Fitting…" : "Fit to the data"}
          </button>
        )}
        <span class="ab-muted">
          {counted(points.length, "point")}.
          {physics.skipped > 0 &&
            ` Skipped ${counted(physics.skipped, "row")} with a missing value.`}
          {hidden > 0 && ` A log axis cannot show ${hidden} at or below 0.`}
        </span>
      </p>
      <Notice level="error">{fitting.error}</Notice>
      {fit && isAsked && (
        <>
          <div role="status" data-stale={!holds}>
            <ul class="ab-fit-estimates">
              {Object.entries(fit.estimates).map(([name, estimate]) => (
                <li key={name}>
                  <Tex latex={symbolLatex(content, name)} /> = {estimate}
                </li>
              ))}
            </ul>
            <p class="ab-footnote">
              {fit.verdict} {!holds && "The sliders have moved since."}
            </p>
          </div>
          <Residuals points={points} />
        </>
      )}
    </section>
  );
}

const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
