import { formatNumber, relation } from "../../math/format";
import { within } from "../../math/frame";
import type { Row, Section } from "../../types/cas/outline";
import { Prose, Tex } from "../../ui/Tex";
import { liveValue } from "../live";
import { useFindings, usePage, usePageState } from "../page";
import { type PageState, stillHolds } from "../store";

type Figure = Row["numbers"][number][1];

const CERTAINTY = {
  certified: "It has no short exact form, but it is proved to lie here.",
  numeric: "It was seen at high precision, but is not proved.",
};

/** An exact form that is already a plain decimal needs no second one. */
const needsDecimal = ({ latex }: Figure) => latex !== null && !/^-?\s*[\d.]+$/.test(latex);

export function FeatureRow({ row, section }: { row: Row; section: Section }) {
  const { store, view } = usePage();
  const { fresh } = useFindings();
  const now = (figure: Figure, { values }: PageState) =>
    fresh ? figure.approx : (liveValue(figure, values) ?? figure.approx);
  const place = row.numbers.find(([, figure]) => figure.approx === row.x)?.[1];
  const height = row.numbers.find(([, figure]) => figure !== place)?.[1];
  const xNow = (state: PageState) => (place ? now(place, state) : row.x);

  const stale = usePageState(
    ({ values }) => !stillHolds({ ...section.assumed, ...row.assumed }, values),
  );
  const offChart = usePageState((state) => {
    const x = xNow(state);
    if (x === null || !view) return false;
    return !within(x, state.window.x) || (!!height && !within(now(height, state), state.window.y));
  });
  const decimals = row.numbers.filter(([, figure]) => needsDecimal(figure));
  return (
    <li
      data-stale={stale}
      onPointerEnter={() => !stale && store.set({ cursor: xNow(store.get()) })}
      onPointerLeave={() => store.set({ cursor: null })}
    >
      {row.label && <span class="ab-feature-label">{row.label} </span>}
      <Prose text={row.prose} />
      {row.certainty && row.certainty !== "exact" && (
        <span class="ab-badge" title={CERTAINTY[row.certainty]}>
          {row.certainty}
        </span>
      )}
      {(decimals.length > 0 || offChart) && (
        <div class="ab-decimals">
          {decimals.map(([name, figure], index) => (
            <span key={index}>
              <Tex latex={name} /> <Decimal read={(state) => now(figure, state)} />
            </span>
          ))}
          {offChart && <span>(off-chart)</span>}
        </div>
      )}
    </li>
  );
}

function Decimal({ read }: { read(state: PageState): number }) {
  const value = usePageState(read);
  return (
    <span class="ab-figures">
      {Number.isFinite(value) ? `${relation(value)} ${formatNumber(value)}` : "is undefined"}
    </span>
  );
}
