import type { Values } from "../../math/curve";
import type { Row, Section } from "../../types/cas/outline";
import { Prose } from "../../ui/Tex";
import { usePageState } from "../page";
import { spoken } from "../spoken";
import { stillHolds } from "../store";
import { FeatureRow } from "./FeatureRow";

const restsOnValues = ({ assumed }: Row | Section) => Object.keys(assumed).length > 0;

/** `reason` is why the lesson thinks this feature worth a look. */
export function FeatureSection({
  section,
  reason,
}: {
  section: Section;
  reason: string | undefined;
}) {
  const { title, rows, more, note } = section;
  const stale = usePageState(
    ({ values }: { values: Values }) => !stillHolds(section.assumed, values),
  );
  return (
    <div class="ab-feature" data-feature={section.feature}>
      <h4 title={reason && spoken(reason)}>
        {title}
        {[section, ...rows].some(restsOnValues) && " †"}
      </h4>
      {rows.length > 0 && (
        <ul>
          {rows.map((row, index) => (
            <FeatureRow key={index} row={row} section={section} />
          ))}
        </ul>
      )}
      {more > 0 && (
        <p class="ab-muted" data-stale={stale}>
          and {more} more
        </p>
      )}
      {note && (
        <p class="ab-muted" data-stale={stale}>
          <Prose text={note} />
        </p>
      )}
    </div>
  );
}
