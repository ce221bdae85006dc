import { useState } from "preact/hooks";
import { sheetOf } from "../../chart/layers/curve";
import { formatNumber } from "../../math/format";
import { span } from "../../math/frame";
import { roundStep, ticksOf } from "../../math/ticks";
import { Prose, Tex } from "../../ui/Tex";
import { valueAt } from "../chart/reading";
import { NumberBox } from "../controls/NumberBox";
import { symbolLatex, usePage, usePageState } from "../page";
import { curveUnit, inBrackets, unitOf } from "../physics/units";
import { MAIN } from "../series";

const ROWS = 11;

/** The curves that are switched on, at evenly spaced places. It follows the chart until edited. */
export function ValuesTable() {
  const page = usePage();
  const { content, variable, series } = page;
  const values = usePageState((state) => state.values);
  const window = usePageState((state) => state.window);
  const shown = usePageState((state) => state.shown);
  const [chosen, choose] = useState<{ start?: number; step?: number }>({});
  const [first] = ticksOf(window.x, ROWS - 1);
  const { start = first?.value ?? 0, step = roundStep(span(window.x) / (ROWS - 1)) } = chosen;

  const places = Array.from({ length: ROWS }, (_, row) => {
    const x = start + row * step;
    return Math.abs(x) < step * 1e-12 ? 0 : Number(x.toPrecision(15));
  });
  // Traced, so that a hole or a pole in a row reads as undefined and not as a rounding error.
  const frame = {
    x: [start - step, start + ROWS * step],
    y: window.y,
    width: 200,
    height: 200,
  } as const;
  const sheet = sheetOf(series, values, frame);
  const columns = series
    .filter(({ id }) => id === MAIN || shown.has(id))
    .map((each) => ({ ...each, trace: sheet.trace(each) }));
  return (
    <>
      <div class="ab-table-controls">
        From{" "}
        <NumberBox
          label="First value in the table"
          value={start}
          onChange={(to) => choose({ start: to, step })}
        />
        in steps of
        <NumberBox
          label="Step of the table"
          value={step}
          refuse={(to) => (to > 0 ? undefined : "The step must be more than 0.")}
          onChange={(to) => choose({ start, step: to })}
        />
      </div>
      <table class="ab-table ab-figures">
        <thead>
          <tr>
            <th scope="col">
              <Tex latex={symbolLatex(content, variable)} />
              {inBrackets(unitOf(page, variable))}
            </th>
            {columns.map(({ id, label }) => (
              <th key={id} scope="col">
                <Prose text={label} />
                {inBrackets(curveUnit(page, id))}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {places.map((x, row) => (
            <tr key={row}>
              <td>{formatNumber(x, 10)}</td>
              {columns.map(({ id, trace }) => {
                const y = trace ? valueAt(trace, x) : Number.NaN;
                return (
                  <td key={id}>{Math.abs(y) === Infinity ? "overflow" : formatNumber(y, 6)}</td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
