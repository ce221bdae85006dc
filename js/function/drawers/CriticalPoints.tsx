import { numberLatex } from "../../math/format";
import type { CriticalPoint, Features } from "../../types/cas/report";
import { Tex } from "../../ui/Tex";
import { symbolLatex, usePage, usePageState } from "../page";
import { primed } from "../series";
import { briefLatex, MOST_ROWS, signSymbol } from "./signs";

/** The critical points, with the verdicts of the second- and first-derivative tests. */
export function CriticalPoints({ features, fresh }: { features: Features; fresh: boolean }) {
  const { content, variable } = usePage();
  const [lo, hi] = usePageState(({ window }) => window.x);
  const { points: all, status, searched } = features.critical_points;
  const inView = all.filter(({ location }) => lo <= location.approx && location.approx <= hi);
  const points = all.length > MOST_ROWS && inView.length > 0 ? inView : all;
  const isComplete = status === "resolved" && !searched && points.length === all.length;
  const hasLevel = features.monotonicity.spans.some(({ sign }) => sign === 0);
  const [first, second] = ["'", "''"].map((primes) => primed(content.name, primes));
  return (
    <>
      {points.length > 0 && (
        <table class="ab-table" aria-label="Critical points" data-stale={!fresh}>
          <thead>
            <tr>
              <th scope="col">Critical point</th>
              <th scope="col">
                <Tex latex={first ?? ""} />
              </th>
              <th scope="col">
                <Tex latex={second ?? ""} />
              </th>
              <th scope="col">Second-derivative test</th>
              <th scope="col">First-derivative test</th>
            </tr>
          </thead>
          <tbody>
            {points.map((point) => (
              <Row key={point.location.approx} point={point} x={symbolLatex(content, variable)} />
            ))}
          </tbody>
        </table>
      )}
      <p class="ab-footnote">{coverage(points.length > 0, isComplete, hasLevel)}</p>
    </>
  );
}

function Row({ point, x }: { point: CriticalPoint; x: string }) {
  const { location, is_level, second_derivative: second } = point;
  const exact = briefLatex(location.latex);
  return (
    <tr>
      <td>
        <Tex latex={exact ? `${x} = ${exact}` : `${x} \\approx ${numberLatex(location.approx)}`} />
      </td>
      <td>{is_level ? <Tex latex="0" /> : "none"}</td>
      <td>
        {second ? (
          <Tex latex={briefLatex(second.latex) ?? `\\approx ${numberLatex(second.approx)}`} />
        ) : (
          "none"
        )}
      </td>
      <td>{secondTest(point)}</td>
      <td>{firstTest(point)}</td>
    </tr>
  );
}

function secondTest({ second_derivative: second }: CriticalPoint): string {
  if (!second) return "does not apply";
  if (second.approx === 0) return "inconclusive";
  return second.approx > 0 ? "local minimum" : "local maximum";
}

function firstTest({ slopes }: CriticalPoint): string {
  if (!slopes) return "does not apply at a break";
  const [before, after] = slopes;
  if (before === null || after === null) return "unknown";
  const turn = before * after < 0 ? `local ${before > 0 ? "maximum" : "minimum"}` : "no turn";
  return `${signSymbol(before)} to ${signSymbol(after)}: ${turn}`;
}

function coverage(hasAny: boolean, isComplete: boolean, hasLevel: boolean): string {
  if (hasLevel) return `Every point of a level stretch is critical${hasAny ? " too" : ""}.`;
  if (isComplete) return `There are no ${hasAny ? "other " : ""}critical points.`;
  return hasAny ? "There may be more critical points." : "No critical point has been found.";
}
