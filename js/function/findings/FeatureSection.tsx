import { within } from "../../math/frame";
import type { Row, Section } from "../../types/wording/outline";
import { Prose } from "../../ui/Tex";
import { usePage, usePageState } from "../page";
import { spoken } from "../spoken";
import { stillHolds } from "../store";
import { CertaintyBadge, FeatureRow } from "./FeatureRow";

const restsOnValues = ({ assumed }: Row | Section) => Object.keys(assumed).length > 0;

/** `reason` is why the lesson thinks this feature worth a look. */
export function FeatureSection({ section, reason }: { section: Section; reason?: string }) {
  const { title, more, note } = section;
  const { view } = usePage();
  // By the view's own range, so that panning does not shuffle the list.
  const outside = (row: Row) =>
    !!view && row.x !== null && !within(row.x, view.x_range) && !row.is_family;
  const rows = section.rows.toSorted((a, b) => Number(outside(a)) - Number(outside(b)));
  const stale = usePageState(({ values }) => !stillHolds(section.assumed, values));
  const [certainty = null, ...others] = new Set(rows.map((row) => row.certainty));
  return (
    <div class="ab-feature" data-feature={section.feature}>
      <div class="ab-feature-head">
        <h4 title={reason && spoken(reason)}>
          {title}
          {[section, ...rows].some(restsOnValues) && " †"}
        </h4>
        {others.length === 0 && <CertaintyBadge certainty={certainty} />}
      </div>
      {rows.length > 0 && (
        <ul>
          {rows.map((row, index) => (
            <FeatureRow key={index} row={row} section={section} badged={others.length > 0} />
          ))}
        </ul>
      )}
      {(more > 0 || note) && (
        <p class="ab-muted" data-stale={stale}>
          {more > 0 && `And ${more} more. `}
          <Prose text={note ?? ""} />
        </p>
      )}
    </div>
  );
}
