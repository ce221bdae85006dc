import { Fragment } from "preact";
import { useMemo, useState } from "preact/hooks";
import { within } from "../../math/frame";
import { run } from "../../math/program";
import { AskButton } from "../../tutor";
import type { Number as Figure } from "../../types/cas/number";
import type { Row, Section } from "../../types/wording/outline";
import { Tex } from "../../ui/Tex";
import { valueText } from "../chart/reading";
import { liveValue } from "../live";
import { useFindings, usePage, usePageState } from "../page";
import { unitOf } from "../physics/units";
import { CROSSINGS } from "../series";
import { type PageState, stillHolds } from "../store";
import { HowButton, HowSteps, useMethod } from "./How";
import { piecesOf } from "./pieces";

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
  const page = usePage();
  const { store, view, series, physics, curve = 0 } = page;
  const unitAfter = (latex: string) =>
    unitOf(
      page,
      latex.startsWith(`${physics.height_latex} `) ? physics.height_name : page.variable,
    );
  const { fresh } = useFindings();
  const now = (figure: Figure, { values }: PageState) =>
    fresh ? figure.approx : (liveValue(figure, values) ?? figure.approx);
  const [open, setOpen] = useState(false);
  const method = useMethod(section.feature, section.rows.indexOf(row), open);
  const pieces = useMemo(() => piecesOf(row), [row]);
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
    if (x === null || !view || row.is_family) return false;
    const y =
      section.feature === "singularities"
        ? Number.NaN
        : series[0] && run(series[0].y, { ...state.values, [view.x_var]: x });
    return (
      !within(x, state.window.x) ||
      (y !== undefined && Number.isFinite(y) && !within(y, state.window.y))
    );
  });
  return (
    <li
      data-stale={stale}
      onPointerEnter={() => store.set({ cursor: xNow(store.get()) })}
      onPointerLeave={() => store.set({ cursor: null })}
    >
      {!row.is_label_implied && <span class="ab-feature-label">{row.label} </span>}
      <span class="ab-feature-text">
        {pieces.map(({ kind, source, figure }, index) => (
          <Fragment key={index}>
            {kind === "text" ? source : <Tex latex={source} />}
            {figure && " "}
            {figure && <Decimal unit={unitAfter(source)} read={(state) => now(figure, state)} />}
          </Fragment>
        ))}{" "}
        {badged && <CertaintyBadge certainty={row.certainty} />}
        {method.isOffered && (
          <HowButton about={`${row.label} ${row.plain}`} open={open} onToggle={setOpen} />
        )}
      </span>
      <AskButton
        about={`this finding: ${row.label}`}
        message={`Explain this finding. ${row.label}: ${row.prose}`}
        topic={
          section.feature === CROSSINGS
            ? { kind: CROSSINGS }
            : { kind: "feature", name: section.feature, at: section.rows.indexOf(row), curve }
        }
      />
      {offChart && <span class="ab-decimals">(off-chart)</span>}
      {open && method.isOffered && <HowSteps method={method} />}
    </li>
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

function Decimal({ read, unit }: { unit: string; read(state: PageState): number }) {
  const value = usePageState(read);
  return <span class="ab-figures ab-decimals">{valueText(value, unit)}</span>;
}
