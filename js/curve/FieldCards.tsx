/** A slope field's cards: its solutions, and Euler's steps from the last of them. */

import { overPlane } from "../chart/layers/layer";
import { NumberBox } from "../function/controls/NumberBox";
import { usePageState } from "../function/page";
import { Table } from "../function/tools/Table";
import { formatNumber, numberLatex } from "../math/format";
import { type Point, type Range, span } from "../math/frame";
import { euler, type Rate, solve } from "../math/ode";
import { IconButton } from "../ui/IconButton";
import { Prose } from "../ui/Tex";
import { CardBox, Setting } from "./Cards";
import { MOST_STEPS, STEP, STEPS, startsOf, withStarts } from "./marks";
import { type CurvePage, setNamed } from "./page";

export function FieldCards({ page }: { page: CurvePage }) {
  const { figure } = page.content;
  const values = usePageState((state) => state.values);
  const window = usePageState((state) => state.window);
  const hasEuler = usePageState(({ shown }) => shown.has("euler"));
  const field = figure.layers.find((layer) => layer.kind === "field");
  if (!field) return null;
  const rate = overPlane(field.rate, field.axes, values);
  const starts = startsOf(values);
  const set = (to: Point[]) => setNamed(page, withStarts(to));
  const [across, up] = [figure.x.label, figure.y.label];
  const last = starts.at(-1);
  const isCount = (n: number) => Number.isInteger(n) && n >= 1 && n <= MOST_STEPS;
  return (
    <>
      <CardBox title="Solutions">
        {starts.map((start, index) => (
          <div key={index}>
            <span class="ab-tool-setting">
              Through
              {(["x", "y"] as const).map((axis) => (
                <NumberBox
                  key={axis}
                  label={`Start ${index + 1}: ${field.axes[axis === "x" ? 0 : 1]}`}
                  value={start[axis]}
                  onChange={(to) => set(starts.with(index, { ...start, [axis]: to }))}
                />
              ))}
              <IconButton
                icon="close"
                label={`Remove solution ${index + 1}`}
                onClick={() => set(starts.toSpliced(index, 1))}
              />
            </span>
            <p class="ab-tool-sentence">
              <Prose text={endsOf(rate, start, window, across.slice(1, -1))} />
            </p>
          </div>
        ))}
        <p class="ab-footnote">Click or tap the chart for a solution through that point.</p>
      </CardBox>
      {hasEuler && last && (
        <CardBox title="Euler’s steps">
          <div class="ab-tool-settings">
            <Setting
              {...{ page, name: STEP, symbol: "h", label: "Step" }}
              refuse={(h) => (h ? undefined : "It must not be 0.")}
            />
            <Setting
              {...{ page, name: STEPS, symbol: "n", label: "Number of steps" }}
              refuse={(n) => (isCount(n) ? undefined : `Give a whole number up to ${MOST_STEPS}.`)}
            />
          </div>
          <Table
            head={[across, `Euler’s ${up}`, `True ${up}`, "Error"]}
            rows={rowsOf(rate, last, values[STEP] ?? 1, values[STEPS] ?? 0, span(window.y))}
          />
        </CardBox>
      )}
    </>
  );
}

/** Why a solution ends before the window does. */
function endsOf(rate: Rate, start: Point, window: Record<"x" | "y", Range>, x: string): string {
  if (Number.isNaN(rate(start.x, start.y))) return "The slope has no value there.";
  const height = span(window.y);
  const ends = [Math.min(start.x, window.x[0]), Math.max(start.x, window.x[1])].map((to) => {
    const { points, end } = solve(rate, start, to, height);
    const last = points.at(-1) ?? start;
    const at = `$${x} \\approx ${numberLatex(Math.round(last.x * 1e6) / 1e6, 4)}$`;
    if (end === "reached") return "";
    // Only a solution that outruns every step has blown up. One that overflows may merely be large.
    const size = Math.abs(last.y - start.y) / height;
    if (end === "stopped" && size > 100 && size < 1e100) return `It blows up near ${at}.`;
    return `It could not be followed past ${at}.`;
  });
  return ends.join(" ");
}

function rowsOf(rate: Rate, start: Point, step: number, count: number, height: number) {
  let truth: Point | undefined = start;
  return euler(rate, start, step, count).map(({ x, y }) => {
    const path = truth && solve(rate, truth, x, height);
    truth = path?.end === "reached" ? path.points.at(-1) : undefined;
    const error = truth && (Math.abs(y - truth.y) < 1e-8 * height ? 0 : y - truth.y);
    return [Number(x.toFixed(12)), y, truth?.y, error].map((size, column) =>
      size === undefined ? "—" : formatNumber(size, column === 3 ? 2 : 5),
    );
  });
}
