import { paint } from "../../chart/paint";
import { Prose, Tex } from "../../ui/Tex";
import { symbolLatex, usePage, usePageState } from "../page";
import { curveUnit, unitOf } from "../physics/units";
import { FIRST_DERIVATIVE, TANGENT } from "../series";
import { type Reading, slopeAt, valueText } from "./reading";
import type { Scene } from "./scene";

/** The body of a readout. Only the names are typeset, so that a drag never waits for KaTeX. */
export function ReadingRows({ scene, reading }: { scene: Scene; reading: Reading }) {
  const page = usePage();
  const { content, variable, series } = page;
  const withTangent = usePageState(({ shown }) => shown.has(TANGENT));
  const derivative = series.find(({ id }) => id === FIRST_DERIVATIVE);
  const slope = withTangent && scene.main ? slopeAt(scene, derivative, reading.x) : undefined;
  return (
    <div class="ab-reading-rows">
      {reading.kinds.length > 0 && (
        <div class="ab-reading-kinds">
          <Prose text={reading.kinds.join(", ")} />
        </div>
      )}
      <div>
        <Tex latex={symbolLatex(content, variable)} />{" "}
        <span class="ab-figures">{valueText(reading.x, unitOf(page, variable))}</span>
      </div>
      {reading.rows.map(({ series: { id, label, style }, y }) => (
        <div key={id} data-series={id}>
          {reading.rows.length > 1 && (
            <span class="ab-key" style={{ background: paint(style.color) }} />
          )}
          <Prose text={label} /> <span class="ab-figures">{valueText(y, curveUnit(page, id))}</span>
        </div>
      ))}
      {slope !== undefined && (
        <div class="ab-figures">
          {Number.isNaN(slope)
            ? "no tangent slope here"
            : `slope ${valueText(slope, curveUnit(page, FIRST_DERIVATIVE))}`}
        </div>
      )}
    </div>
  );
}
