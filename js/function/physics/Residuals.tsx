import { useMemo } from "preact/hooks";
import { Axes } from "../../chart/Axes";
import { curveAt } from "../../chart/layers/curve";
import { marker, pathOf, SYMBOLS, stroke } from "../../chart/paint";
import { formatNumber } from "../../math/format";
import { type Frame, within } from "../../math/frame";
import { usePage, usePageState } from "../page";
import { MAIN } from "../series";
import type { pointsOf } from "./data";
import { useKinds } from "./LogSwitch";
import { curveUnit, inBrackets } from "./units";

const HEIGHT = 150;
/** More than this are drawn again only when a slider is let go. */
const MOST_LIVE = 500;

/** Data minus model at the sliders' values, over the chart's own stretch of x. */
export function Residuals({ points }: { points: ReturnType<typeof pointsOf> }) {
  const page = usePage();
  const range = usePageState(({ window }) => window.x);
  const values = usePageState(({ values, held }) =>
    held && points.length > MOST_LIVE ? null : values,
  );
  const kind = useKinds().x;
  const residuals = useMemo(() => {
    const main = page.series.find(({ id }) => id === MAIN);
    const f = main && values && curveAt(main, values)?.f;
    const inView = points.filter(({ x }) => within(x, range));
    return (f ? inView.map((at) => ({ ...at, y: at.y - f(at.x) })) : []).filter(({ y }) =>
      Number.isFinite(y),
    );
  }, [points, values, range]);
  const largest = residuals.reduce((most, { y, error }) => Math.max(most, Math.abs(y) + error), 0);
  const reach = 1.1 * largest || 1;
  const [dots, bars] = page.physics.data;
  const draw = (frame: Frame) => (
    <svg class="ab-drawing" aria-hidden="true">
      {bars && (
        <path
          {...stroke(bars.style)}
          d={residuals
            .map(({ x, y, error }) =>
              pathOf(
                [
                  { x, y: y - error },
                  { x, y: y + error },
                ],
                frame,
              ),
            )
            .join("")}
        />
      )}
      {dots && (
        <path
          {...marker(dots.style, "speck")}
          data-layer="residuals"
          d={residuals.map((at) => pathOf([at], frame) + SYMBOLS.speck).join("")}
        />
      )}
    </svg>
  );
  return (
    <figure class="ab-residuals">
      <figcaption>Residuals: data minus model{inBrackets(curveUnit(page, MAIN))}</figcaption>
      <Axes
        scales={{ x: { range, kind }, y: { range: [-reach, reach] } }}
        height={HEIGHT}
        description={`Residuals, none further than ${formatNumber(largest, 2)} from zero.`}
      >
        {draw}
      </Axes>
    </figure>
  );
}
