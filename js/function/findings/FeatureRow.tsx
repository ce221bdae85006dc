import { within } from "../../math/frame";
import { AskButton } from "../../tutor";
import type { Row, Section } from "../../types/cas/outline";
import type { Number as Figure, Report } from "../../types/cas/report";
import { Prose, Tex } from "../../ui/Tex";
import { valueText } from "../chart/reading";
import { liveValue } from "../live";
import { useFindings, usePage, usePageState } from "../page";
import { type PageState, stillHolds } from "../store";

const MEANINGS = {
  certified: "It has no short exact form, but it is proved to lie here.",
  numeric: "It was seen at high precision, but is not proved.",
};

interface Props {
  row: Row;
  section: Section;
  /** False where the section's heading already says how certain its rows are. */
  badged: boolean;
}

export function FeatureRow({ row, section, badged }: Props) {
  const { store, view, series } = usePage();
  const { findings, fresh } = useFindings();
  const now = (figure: Figure, { values }: PageState) =>
    fresh ? figure.approx : (liveValue(figure, values) ?? figure.approx);
  const [, first] = row.numbers[0] ?? [];

  const stale = usePageState(
    ({ values }) => !stillHolds(section.assumed, values) || !stillHolds(row.assumed, values),
  );
  const xNow = (state: PageState) => {
    if (first?.approx === row.x) return now(first, state);
    return stale ? null : row.x;
  };
  const offChart = usePageState((state) => {
    const x = xNow(state);
    if (x === null || !view || isFamily(row, section, findings?.report)) return false;
    const y = section.feature === "singularities" ? Number.NaN : series[0]?.at(state.values).f(x);
    return (
      !within(x, state.window.x) ||
      (y !== undefined && Number.isFinite(y) && !within(y, state.window.y))
    );
  });
  const repeatsHeading = section.title.startsWith(row.label) && row.prose.startsWith("$");
  return (
    <li
      data-stale={stale}
      onPointerEnter={() => store.set({ cursor: xNow(store.get()) })}
      onPointerLeave={() => store.set({ cursor: null })}
    >
      {!repeatsHeading && <span class="ab-feature-label">{row.label} </span>}
      <span class="ab-feature-text">
        <Prose text={row.prose} /> {badged && <CertaintyBadge certainty={row.certainty} />}
      </span>
      <AskButton
        about={`this finding: ${row.label}`}
        message={`Explain this finding. ${row.label}: ${row.prose}`}
        topic={{ kind: "feature", name: section.feature, at: section.rows.indexOf(row) }}
      />
      {(row.numbers.length > 0 || offChart) && (
        <span class="ab-decimals">
          {row.numbers.map(([name, figure], index) => (
            <span key={index}>
              <Tex latex={name} /> <Decimal read={(state) => now(figure, state)} />
            </span>
          ))}
          {offChart && <span>(off-chart)</span>}
        </span>
      )}
    </li>
  );
}

/** A row that stands for a whole family of points has no one place to be off the chart. */
export function isFamily({ x }: Row, { feature }: Section, report: Report | undefined): boolean {
  const found = report?.features[feature as keyof Report["features"]];
  return (
    !!found &&
    "families" in found &&
    found.families.some(({ first }) => first.location.approx === x)
  );
}

export function CertaintyBadge({ certainty }: { certainty: Row["certainty"] }) {
  if (!certainty || certainty === "exact") return null;
  return (
    <span class="ab-badge" title={MEANINGS[certainty]}>
      {certainty}
    </span>
  );
}

function Decimal({ read }: { read(state: PageState): number }) {
  const value = usePageState(read);
  return <span class="ab-figures">{valueText(value)}</span>;
}
