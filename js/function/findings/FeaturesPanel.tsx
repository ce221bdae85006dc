import { useState } from "preact/hooks";
import { useRequest } from "../../host/request";
import { Reveal, useIsPresenting } from "../../present";
import type { PanelContent } from "../../types/widgets/function/payload";
import type { Section } from "../../types/wording/outline";
import { Notice } from "../../ui/Notice";
import { Prose } from "../../ui/Tex";
import { useFindings, usePage } from "../page";
import { Derivatives } from "./Derivatives";
import { FeatureSection } from "./FeatureSection";
import "./findings.css";
import { strikingFirst } from "./order";
import { ValuesTex } from "./ValuesTex";

/** These are in sight from the start, unless there are none. The rest are one click away. */
const MAIN_FEATURES = ["zeros", "extrema", "inflections", "singularities", "limits_at_infinity"];
const WORTH_SHOWING = 4;

/** `failure` says why the kernel could not bring the findings up to date. */
export function FeaturesPanel({ failure }: { failure: string | null }) {
  const { content, model, view } = usePage();
  const { findings, fresh } = useFindings();
  const [opened, setOpened] = useState<boolean>();
  const isPresenting = useIsPresenting();
  if (!findings) {
    return <div class="ab-features ab-muted">{failure ?? "Finding the features…"}</div>;
  }
  const { features } = content.lesson;
  const ranked = (section: Section) => features.find(({ feature }) => feature === section.feature);
  const hasCurve = findings.report.degenerate === null;
  const isMain = (section: Section) =>
    hasCurve &&
    section.rows.length > 0 &&
    (MAIN_FEATURES.includes(section.feature) ||
      (ranked(section)?.usefulness ?? 0) >= WORTH_SHOWING);
  const main = strikingFirst(findings.sections.filter(isMain), features, view?.x_range);
  const rest = findings.sections.filter((section) => !isMain(section));
  const showsRest =
    opened ?? (hasCurve && main.length === 0 && rest.some(({ rows }) => rows.length > 0));
  const unknown = rest.filter(({ status }) => status === "unresolved").length;
  const reasonFor = (section: Section) => {
    const reason = ranked(section)?.reason;
    const badge = content.lesson.ranking_source === "model" ? " (model-written)" : "";
    return reason && reason + badge;
  };
  const list = (sections: Section[]) =>
    sections.map((section) => (
      <Reveal key={section.feature}>
        <FeatureSection section={section} reason={reasonFor(section)} />
      </Reveal>
    ));
  const assumed = Object.assign(
    {},
    ...findings.sections.flatMap(({ assumed, rows }) => [
      assumed,
      ...rows.map((row) => row.assumed),
    ]),
  );
  const staleNotice = !fresh && (failure || model.exported) && (
    <Notice level="warning">
      What is grey is stale: it was found for <ValuesTex values={findings.report.values} />.{" "}
      {model.exported ? "Reset the sliders for findings that hold." : failure}
    </Notice>
  );
  const footnote = Object.keys(assumed).length > 0 && (
    <p class="ab-footnote">
      † Found for <ValuesTex values={assumed} />; other values may differ.
    </p>
  );
  if (isPresenting) {
    // What is unknown is listed too, or it would pass for absent.
    const unsettled = rest.filter(
      ({ status, feature }) => status === "unresolved" && MAIN_FEATURES.includes(feature),
    );
    return (
      <section class="ab-features" aria-label="Features">
        {staleNotice}
        {list([...main, ...unsettled])}
        {footnote}
      </section>
    );
  }
  return (
    <section class="ab-features" aria-label="Features">
      {staleNotice}
      <Unknowns findings={findings} />
      <div class="ab-feature-list">{list(main)}</div>
      {hasCurve && <Derivatives />}
      {rest.length > 0 && (
        <details open={showsRest} onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
          <summary>
            {main.length ? "More features" : "Features"}
            {unknown > 0 && ` (${unknown} unknown)`}
          </summary>
          {showsRest && <div class="ab-feature-list">{list(rest)}</div>}
        </details>
      )}
      {footnote}
    </section>
  );
}

function Unknowns({ findings }: { findings: PanelContent }) {
  const { model } = usePage();
  const longer = useRequest(model, "try_longer");
  const unknown = findings.sections.filter(({ status }) => status === "unresolved");
  // A lesser feature that more time would not settle is explained under "More features".
  const matters = unknown.some(({ feature }) => MAIN_FEATURES.includes(feature));
  if (!matters && !findings.report.timed_out) return null;
  const groups = new Map<string, { verdict: string; reason: string; titles: string[] }>();
  for (const { reason, title, rows } of unknown) {
    const verdict = rows.length > 0 ? "Incomplete" : "Unknown";
    const group = groups.get(verdict + reason) ?? { verdict, reason: reason ?? "", titles: [] };
    group.titles.push(title.toLowerCase());
    groups.set(verdict + reason, group);
  }
  return (
    <div class="ab-unknowns">
      {[...groups].map(([key, { verdict, reason, titles }]) => (
        <p key={key}>
          <strong>{verdict}:</strong> {titles.join(", ")}. <Prose text={reason} />
        </p>
      ))}
      {unknown.length === 0 && <p>The time ran out, so some exact forms may be missing.</p>}
      {findings.longer_timeout !== null && !model.exported && (
        <button
          type="button"
          class="ab-button"
          disabled={longer.pending}
          onClick={() => longer.run()}
        >
          {longer.pending ? "Trying…" : `Try longer (up to ${findings.longer_timeout} s)`}
        </button>
      )}
      <Notice level="error">{longer.error}</Notice>
    </div>
  );
}
