import { useState } from "preact/hooks";
import type { Row, Section } from "../../types/wording/outline";
import { Prose } from "../../ui/Tex";
import { usePage, usePageState } from "../page";
import { spoken } from "../spoken";
import { stillHolds } from "../store";
import { CertaintyBadge, FeatureRow } from "./FeatureRow";
import { isOutside, splitRows } from "./order";

const restsOnValues = ({ assumed }: Row | Section) => Object.keys(assumed).length > 0;

/** `reason` is why the lesson thinks this feature worth a look. */
export function FeatureSection({ section, reason }: { section: Section; reason?: string }) {
  const { title, rows, more, note } = section;
  const { view } = usePage();
  // By the view's own range, so that panning does not shuffle the list.
  const { shown, folded } = splitRows(rows, view?.x_range);
  const [opened, setOpened] = useState(false);
  const allOutside = usePageState(({ window }) => folded.every((row) => isOutside(row, window.x)));
  const stale = usePageState(({ values }) => !stillHolds(section.assumed, values));
  const [certainty = null, ...others] = new Set(rows.map((row) => row.certainty));
  const list = (some: Row[]) => (
    <ul>
      {some.map((row, index) => (
        <FeatureRow key={index} row={row} section={section} badged={others.length > 0} />
      ))}
    </ul>
  );
  const unlisted = more > 0 && (
    <p class="ab-muted" data-stale={stale}>
      And {more} more.
    </p>
  );
  return (
    <div class="ab-feature" data-feature={section.feature}>
      <div class="ab-feature-head">
        <h4 title={reason && spoken(reason)}>
          <Prose text={title} />
          {[section, ...rows].some(restsOnValues) && " †"}
        </h4>
        {others.length === 0 && <CertaintyBadge certainty={certainty} />}
      </div>
      {shown.length > 0 && list(shown)}
      {folded.length === 0 && unlisted}
      {folded.length > 0 && (
        <details open={opened} onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
          <summary data-stale={stale}>
            {foldLabel(folded.length + more, shown.length > 0, allOutside && more === 0)}
          </summary>
          {opened && list(folded)}
          {unlisted}
        </details>
      )}
      {note && (
        <p class="ab-muted" data-stale={stale}>
          <Prose text={note} />
        </p>
      )}
    </div>
  );
}

function foldLabel(count: number, afterOthers: boolean, offChart: boolean): string {
  if (afterOthers) return offChart ? `${count} more, off the chart` : `${count} more`;
  return offChart ? `${count} off the chart` : `${count} found`;
}
