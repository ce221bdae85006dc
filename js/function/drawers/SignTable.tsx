import { Tex } from "../../ui/Tex";
import { ValuesTex } from "../findings/ValuesTex";
import { symbolLatex, useFindings, usePage, usePageState } from "../page";
import { inBrackets, unitOf } from "../physics/units";
import { primed } from "../series";
import { CriticalPoints } from "./CriticalPoints";
import { MOST_ROWS, signRows, signSymbol } from "./signs";

/** The words for a negative, zero and positive f, f′ and f″. */
const MEANINGS = [
  ["below the axis", "on the axis", "above the axis"],
  ["falling", "level", "rising"],
  ["concave down", "straight", "concave up"],
];

export function SignTable() {
  const page = usePage();
  const { content, variable } = page;
  const { findings, fresh } = useFindings();
  const [lo, hi] = usePageState(({ window }) => window.x);
  if (!findings) return <p class="ab-muted">The signs are not known yet.</p>;
  const { features, values } = findings.report;
  const all = signRows(features);
  if (all.length === 0)
    return <p class="ab-muted">The signs are unknown. {features.sign.reason}</p>;
  const inView = all.filter(({ from, to }) => to.x > lo && from.x < hi);
  const rows = all.length > MOST_ROWS && inView.length > 0 ? inView : all;
  return (
    <>
      <table class="ab-table" aria-label="Signs" data-stale={!fresh}>
        <thead>
          <tr>
            <th scope="col">
              Interval of <Tex latex={symbolLatex(content, variable)} />
              {inBrackets(unitOf(page, variable))}
            </th>
            {["", "'", "''"].map((primes) => (
              <th key={primes} scope="col">
                <Tex latex={primed(content.name, primes)} />
              </th>
            ))}
            <th scope="col">The curve is</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ from, to, signs }) => (
            <tr key={from.x}>
              <td>
                <Tex latex={`\\left(${from.latex},\\ ${to.latex}\\right)`} />
              </td>
              {signs.map((sign, order) => (
                <td key={order} class="ab-sign">
                  {signSymbol(sign)}
                </td>
              ))}
              <td>
                {signs
                  .flatMap((sign, order) => (sign === undefined ? [] : MEANINGS[order]?.[sign + 1]))
                  .join(", ")}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="ab-footnote">
        Each sign holds but for isolated points.
        {rows.some(({ signs }) => signs.includes(undefined)) && " A question mark means unknown."}
        {rows.length < all.length && " Only the intervals on the chart are listed."}
        {Object.keys(values).length > 0 && (
          <>
            {fresh ? " Found for " : " Stale: found for "}
            <ValuesTex values={values} />.
          </>
        )}
      </p>
      <CriticalPoints features={features} fresh={fresh} />
    </>
  );
}
