/** A card in decimals. The numbers are plain text, as typesetting each would slow a drag. */

import { Fragment } from "preact";
import type { Values } from "../../math/curve";
import { formatNumber } from "../../math/format";
import { type Program, run } from "../../math/program";
import type { Readout } from "../../types/lesson/tools/readouts";
import type { Sketch } from "../../types/lesson/tools/tool";
import { Prose, Tex } from "../../ui/Tex";
import type { Found } from "./quantities";
import { Table } from "./Table";

type Standing = Found & { tool: { sketch: Sketch } };

const INDEX = "#";
const DIGITS = 6;
const MOST_ROWS = 60;
const MOST_LINES = 6;

export function Readouts({ standing }: { standing: Standing }) {
  const { readouts, table, remarks } = standing.tool.sketch;
  const remark = remarks.find(({ when }) => run(when, standing.values) > 0);
  const rows = table ? rowsOf(standing, table.each, table.repeat) : [];
  return (
    <div class="ab-tool-result ab-tool-decimals">
      {readouts.map((readout, index) => {
        const lines = rowsOf(standing, readout.each, 1).filter((row) => run(readout.when, row) > 0);
        return lines.slice(0, MOST_LINES).map((values, row) => (
          <p key={`${index} ${row}`} class="ab-tool-line">
            <Tex latex={readout.label} /> <Terms readout={readout} values={values} />
            {readout.unit && <Tex latex={readout.unit} />}
            {row === MOST_LINES - 1 && lines.length > MOST_LINES && ", and more"}
          </p>
        ));
      })}
      {table && rows.length > 0 && (
        <Table
          head={table.head}
          rows={rows.map((row) => table.cells.map((cell) => decimal(run(cell, row), table.digits)))}
        />
      )}
      {remark && (
        <p class="ab-tool-sentence">
          <Prose text={remark.text} />
        </p>
      )}
    </div>
  );
}

function rowsOf({ values, lists }: Standing, each: string | null, repeat: Program): Values[] {
  const count = each === null ? run(repeat, values) : (lists[each]?.length ?? 0);
  return Array.from({ length: Math.min(count, MOST_ROWS) }, (_, index) => ({
    ...values,
    [INDEX]: index,
    ...(each !== null && { [each]: lists[each]?.[index] ?? Number.NaN }),
  }));
}

const decimal = (value: number, digits = DIGITS) => (
  <span class="ab-decimal">{Number.isNaN(value) ? "—" : formatNumber(value, digits)}</span>
);

function Terms({ readout, values }: { readout: Readout; values: Values }) {
  const all = readout.terms
    .filter(({ when }) => run(when, values) > 0)
    .map(({ coefficient, times }) => ({ size: run(coefficient, values), times }));
  // Finding no value does not show that there is none.
  if (all.some(({ size }) => Number.isNaN(size))) return <span class="ab-muted">not found</span>;
  const terms = all.filter(({ size }) => size !== 0);
  return (
    <>
      <span class="ab-decimal">≈ {terms.length === 0 && "0"}</span>
      {terms.map(({ size, times }, index) => (
        <Fragment key={times}>
          {index > 0 && <span class="ab-decimal">{size < 0 ? " − " : " + "}</span>}
          <span class="ab-punctuated">
            {decimal(index > 0 ? Math.abs(size) : size)}
            {times && <Tex latex={`\\,${times}`} />}
          </span>
        </Fragment>
      ))}
    </>
  );
}
