import { useMemo, useRef, useState } from "preact/hooks";
import { ChartFrame, useChartSize } from "../../chart/ChartFrame";
import { type Layout, layoutOf } from "../../chart/layout";
import { Handles, Shapes } from "../../chart/Shapes";
import { TickLabels } from "../../chart/TickLabels";
import { fittedHeights, moved } from "../../chart/window";
import type { Values } from "../../math/curve";
import { scaled } from "../../math/frame";
import { dotsOf } from "../../math/line";
import type { Figure } from "../../types/figure/figure";
import { IconButton } from "../../ui/IconButton";
import { Prose } from "../../ui/Tex";
import { useKeptOn } from "../curves/kept";
import { useHearing } from "../hearing/useHearing";
import { landmarksOf, repeatsInPi } from "../live";
import { useFindings, usePage, usePageState } from "../page";
import { LogSwitch, useKinds } from "../physics/LogSwitch";
import { isPeer } from "../series";
import { useToolsOn } from "../tools/useTools";
import { Backdrop } from "./Backdrop";
import "./chart.css";
import { KEYS, useChartInput } from "./input";
import { Markers } from "./Markers";
import { Notes } from "./Notes";
import { PinsOutOfView } from "./PinsOutOfView";
import { usePins } from "./pins";
import { Readout } from "./Readout";
import { stopsOf, whyEmpty } from "./reading";
import { type Scene, sceneOf } from "./scene";

export function Chart(props: { figure: Figure }) {
  const { store, variable } = usePage();
  const [figure, dragTools] = useToolsOn(useKeptOn(props.figure));
  const [values, setValues] = useNamedValues(props.figure, figure, dragTools);
  const window = usePageState((state) => state.window);
  const kinds = useKinds();
  const shown = usePageState((state) => state.shown);
  const held = usePageState((state) => state.held);
  const report = useFindings().findings?.report;
  const size = useChartSize(0.62, [310, 480]);
  const { width, height } = size;
  const [panning, setPanning] = useState(false);

  // The margin and the kind of tick hold still while the learner drags.
  const inPi = useMemo(() => repeatsInPi(report), [store]);
  const last = useRef<Layout>(undefined);
  const layout = useMemo(() => {
    const scales = {
      equal: figure.equal && kinds.x === "linear" && kinds.y === "linear",
      x: { ...figure.x, range: window.x, kind: kinds.x },
      y: { ...figure.y, range: window.y, kind: kinds.y },
    };
    return layoutOf(
      scales,
      { width, height },
      { inPi, left: panning ? last.current?.left : undefined },
    );
  }, [window, width, height, panning, inPi, kinds.x, kinds.y, figure.equal]);
  last.current = layout;
  const { frame } = layout;
  const scene = useMemo(
    () => sceneOf({ figure, report, values, shown, frame }),
    [figure, report, values, shown, frame],
  );

  const pins = usePins(scene);
  const home = () =>
    store.set({
      window: { x: figure.x.range, y: figure.y.range },
      scales: { x: figure.x.kind, y: figure.y.kind },
    });
  const zoom = (factor: number) => store.set({ window: moved(frame, factor) });
  const fit = () =>
    scene.main && store.set({ window: { ...window, y: fittedHeights(scene.main.trace) } });
  const input = useChartInput(scene, pins, home, setPanning);
  const hearing = useHearing(scene);
  const [plotted, setPlotted] = useState<Scene>();
  const resting = plotted === scene ? scene.curves.map(({ series }) => series) : [];
  const title = (axis: "x" | "y") => (
    <>
      <Prose text={figure[axis].label} /> <LogSwitch axis={axis} figure={figure} scene={scene} />
    </>
  );
  return (
    <ChartFrame
      size={size}
      layout={layout}
      titles={{ x: title("x"), y: title("y") }}
      onZoom={zoom}
      buttons={
        <>
          <IconButton icon="fit" label="Fit the height to the curve" onClick={fit} />
          <IconButton icon="reset" label="Reset the view" onClick={home} />
          {hearing.button}
        </>
      }
      foot={<PinsOutOfView pins={pins.all} frame={frame} />}
      isMoving={plotted !== scene}
    >
      <Backdrop scene={scene} held={held || panning} onPlotted={setPlotted} />
      <Shapes drawn={scene.drawn} frame={frame} elsewhere={resting}>
        <Markers scene={scene} shown={shown} />
      </Shapes>
      <div
        class="ab-chart-input"
        role="application"
        aria-label={KEYS}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys in its label
        tabIndex={0}
        {...input}
      />
      <TickLabels
        layout={layout}
        x={{ words: `Pin at ${variable} =`, onPick: pins.moveCurrent }}
        y={{ words: "Solve for the height", onPick: pins.solve }}
      />
      <Handles
        drawn={scene.drawn}
        frame={frame}
        stops={() => [...landmarksOf(report, values), ...stopsOf(scene)]}
        onChange={setValues}
        onHold={(held) => store.set({ held })}
      />
      {hearing.needle}
      <Readout scene={scene} pinned={pins.all} />
      <Notes scene={scene} pins={pins} />
      <p class="ab-chart-message" role="status">
        {pins.message ?? outOfSight(scene)}
      </p>
    </ChartFrame>
  );
}

/** The named values as they now stand. A handle moves a slider, one of `bare`'s or a tool's. */
function useNamedValues(bare: Figure, figure: Figure, dragTools: (change: Values) => void) {
  const { store } = usePage();
  const sliders = usePageState((state) => state.values);
  const [own, setOwn] = useState<Values>({});
  const values = useMemo(() => ({ ...figure.values, ...own, ...sliders }), [figure, own, sliders]);
  const setValues = (change: Values) => {
    for (const [name, value] of Object.entries(change))
      if (name in sliders) store.set({ values: { ...store.get().values, [name]: value } });
      else if (name in bare.values) setOwn((others) => ({ ...others, [name]: value }));
    dragTools(change);
  };
  return [values, setValues] as const;
}

function outOfSight({ main, frame, curves }: Scene): string | null {
  if (
    !main ||
    curves.filter(({ series }) => isPeer(series)).length > 1 ||
    dotsOf(main.trace).length > 0
  )
    return null;
  const { pieces } = main.trace;
  if (pieces.length === 0) return whyEmpty(main.trace);
  const [lo, hi] = scaled(frame.y, 1.001);
  const misses = pieces.every(
    (piece) => piece.every(({ y }) => y > hi) || piece.every(({ y }) => y < lo),
  );
  return misses ? "The curve is off the chart. Fit the height, or zoom out, to see it." : null;
}
