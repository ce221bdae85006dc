import { CertaintyBadge } from "../function/findings/FeatureRow";
import { Reveal } from "../present";
import type { CurveRow } from "../types/wording/plane/sections";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Tex";
import { X, Y } from "./marks";
import { type CurvePage, setNamed, useIsStale } from "./page";

/** `failure` says why the kernel could not bring the findings up to date. */
export function Findings({ page, failure }: { page: CurvePage; failure: string | null }) {
  const { content, model } = page;
  const isStale = useIsStale(page);
  const time = content.over && content.sliders[0]?.name;
  const row = ({ label, prose, certainty, at: [first, second = 0] }: CurveRow) => {
    const text = (
      <>
        {label && <span class="ab-feature-label">{label} </span>}
        <Prose text={prose} />
      </>
    );
    const go = (at: number) => setNamed(page, time ? { [time]: at } : { [X]: at, [Y]: second });
    return (
      <li key={prose}>
        {first === undefined || isStale ? (
          text
        ) : (
          <button type="button" title="Move the point here" onClick={() => go(first)}>
            {text}
          </button>
        )}{" "}
        <CertaintyBadge certainty={certainty} />
      </li>
    );
  };
  if (content.sections.length === 0) return null;
  return (
    <section class="ab-features ab-curve-findings" aria-label="Features">
      {isStale && (failure || model.exported) && (
        <Notice level="warning">
          What is grey is stale. {failure ?? "Reset the sliders for findings that hold."}
        </Notice>
      )}
      <div class="ab-feature-list" data-stale={isStale}>
        {content.sections.map(({ feature, title, rows, note }) => (
          <Reveal key={feature}>
            <div class="ab-feature" data-feature={feature}>
              <div class="ab-feature-head">
                <h4>
                  <Prose text={title} />
                </h4>
              </div>
              {rows.length > 0 && <ul>{rows.map(row)}</ul>}
              {note && (
                <p class="ab-muted">
                  <Prose text={note} />
                </p>
              )}
            </div>
          </Reveal>
        ))}
      </div>
    </section>
  );
}
