import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { scaled } from "../../math/frame";
import type { View } from "../../types/lesson/lesson";
import { Prose } from "../../ui/Tex";
import { IconButton } from "../IconButton";
import { repeatsInPi } from "../live";
import { useFindings, usePage, usePageState } from "../page";
import { axesOf, chartHeight, frameFor, marginsFor } from "./axes";
import { Backdrop } from "./Backdrop";
import "./chart.css";
import { Drawing } from "./Drawing";
import { useChartInput } from "./input";
import { Notes } from "./Notes";
import { usePins } from "./pins";
import { Readout } from "./Readout";
import { whyEmpty } from "./reading";
import { type Scene, sceneOf } from "./scene";
import { TickLabels } from "./TickLabels";
import { fittedHeights, zoomed } from "./window";

const KEYS =
  "Chart. Left and right arrows go from feature to feature, or in small steps with Shift. " +
  "Enter pins the readout. Plus and minus zoom, Control with an arrow pans, and 0 resets.";

export function Chart({ view }: { view: View }) {
  const { store, series } = usePage();
  const values = usePageState((state) => state.values);
  const window = usePageState((state) => state.window);
  const shown = usePageState((state) => state.shown);
  const report = useFindings().findings?.report;
  const [element, width] = useWidth();
  const [panning, setPanning] = useState(false);

  // Margins and the kind of tick hold still while the learner drags.
  const margins = useRef(marginsFor(window, width));
  const wanted = useMemo(() => marginsFor(window, width), [window, width]);
  if (!panning) margins.current = wanted;
  const inPi = useMemo(() => repeatsInPi(report), [store]);
  const frame = useMemo(
    () => frameFor(window, width, margins.current),
    [window, width, margins.current],
  );
  const axes = useMemo(() => axesOf(frame, inPi), [frame, inPi]);
  const scene = useMemo(
    () => sceneOf({ view, series, report, values, shown, frame }),
    [view, series, report, values, shown, frame],
  );

  const pins = usePins(scene);
  const home = () => store.set({ window: { x: view.x_range, y: view.y_range } });
  const input = useChartInput(scene, margins.current, pins, home);
  const [plotted, setPlotted] = useState<Scene>();
  const fit = () =>
    scene.main && store.set({ window: { ...window, y: fittedHeights(scene.main.trace) } });
  const { left, top } = margins.current;
  return (
    <figure class="ab-chart" ref={element}>
      <div class="ab-chart-top">
        <span class="ab-axis-title">
          <Prose text={view.y_label} />
        </span>
        <span class="ab-chart-tools">
          <IconButton
            icon="plus"
            label="Zoom in"
            onClick={() => store.set({ window: zoomed(window, 0.5) })}
          />
          <IconButton
            icon="minus"
            label="Zoom out"
            onClick={() => store.set({ window: zoomed(window, 2) })}
          />
          <IconButton icon="fit" label="Fit the height to the curve" onClick={fit} />
          <IconButton icon="reset" label="Reset the view" onClick={home} />
        </span>
      </div>
      <div
        class="ab-chart-area"
        style={{ height: `${chartHeight(width)}px` }}
        data-moving={plotted !== scene}
      >
        {width > 0 && (
          <>
            <div
              class="ab-chart-input"
              role="application"
              aria-label={KEYS}
              // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys in its label
              tabIndex={0}
              {...input}
            >
              <Backdrop
                scene={scene}
                axes={axes}
                margins={margins.current}
                panning={panning}
                onPanning={setPanning}
                onPlotted={setPlotted}
              />
            </div>
            <div
              class="ab-chart-layer"
              style={{
                left: `${left}px`,
                top: `${top}px`,
                width: `${frame.width}px`,
                height: `${frame.height}px`,
              }}
            >
              <Drawing scene={scene} shown={shown} withLines={plotted !== scene} />
              <TickLabels frame={frame} axes={axes} onX={pins.moveCurrent} onY={pins.solve} />
              <Readout scene={scene} pinned={pins.all} />
              <Notes scene={scene} pins={pins} />
              <p class="ab-chart-message" role="status">
                {pins.message ?? outOfSight(scene)}
              </p>
            </div>
          </>
        )}
      </div>
      <div class="ab-axis-title ab-axis-title-x">
        <Prose text={view.x_label} />
      </div>
    </figure>
  );
}

function outOfSight({ main, frame }: Scene): string | null {
  if (!main || main.dots.length > 0) return null;
  const { pieces } = main.trace;
  if (pieces.length === 0) return whyEmpty(main.trace);
  const [lo, hi] = scaled(frame.y, 1.001);
  const misses = pieces.every(
    (piece) => piece.every(({ y }) => y > hi) || piece.every(({ y }) => y < lo),
  );
  return misses ? "The curve is off the chart. Fit the height, or zoom out, to see it." : null;
}

function useWidth() {
  const element = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const figure = element.current;
    if (!figure) return;
    // A hidden chart has no width, and keeps its last one.
    const measure = () => setWidth((last) => figure.clientWidth || last);
    // The height follows the width, and must not change inside the observer's own callback.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(figure);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width] as const;
}
