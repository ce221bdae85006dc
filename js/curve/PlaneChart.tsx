import { useMemo, useRef, useState } from "preact/hooks";
import { Axes, Layers } from "../chart/Axes";
import { Captions } from "../chart/Captions";
import { ChartFrame, useChartSize } from "../chart/ChartFrame";
import { useGestures } from "../chart/gestures";
import { type Layout, layoutOf } from "../chart/layout";
import { Handles, Shapes } from "../chart/Shapes";
import { TickLabels } from "../chart/TickLabels";
import { moved, panned } from "../chart/window";
import { usePageState } from "../function/page";
import { fromPixels, middle } from "../math/frame";
import type { Figure } from "../types/figure/figure";
import { ARROWS } from "../ui/arrows";
import { IconButton } from "../ui/IconButton";
import { Prose } from "../ui/Tex";
import { isInPi } from "./following";
import type { CurvePage } from "./page";
import { useScene } from "./scene";

const KEYS = "The arrow keys pan, plus and minus zoom, and 0 resets.";

export function PlaneChart({ page }: { page: CurvePage }) {
  const { store, content } = page;
  const { figure } = content;
  const window = usePageState((state) => state.window);
  const size = useChartSize(0.68, [300, 500]);
  const { width, height } = size;
  const [panning, setPanning] = useState(false);
  const last = useRef<Layout>(undefined);
  const layout = useMemo(() => {
    // On a narrow screen, equal scales would otherwise shrink the curve to keep its wide margins.
    const isHome = String(window.x) === String(figure.x.range) && figure.equal;
    const scales = { x: { range: window.x }, y: { range: window.y }, equal: figure.equal };
    const across = isHome && content.narrow ? { range: content.narrow } : scales.x;
    const left = panning ? last.current?.left : undefined;
    return layoutOf({ ...scales, x: across }, { width, height }, { left });
  }, [window, width, height, panning, figure.equal]);
  last.current = layout;
  const { frame } = layout;
  const scene = useScene(page, frame);

  const home = () => store.set({ window: { x: figure.x.range, y: figure.y.range } });
  const zoom = (factor: number) => store.set({ window: moved(frame, factor) });
  const gestures = useGestures(frame, {
    onWindow: (window) => store.set({ window }),
    onPanning: setPanning,
    onPick: (pixel) => scene.pick(fromPixels(pixel, frame)),
  });
  const press = (event: KeyboardEvent) => {
    const [right, up] = ARROWS[event.key] ?? [0, 0];
    if (event.ctrlKey || event.metaKey) return;
    if (right || up) store.set({ window: panned(frame, right / 10, up / 10) });
    else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 2 : 0.5);
    else if (event.key === "0") home();
    else if (event.key === "Enter") scene.pick({ x: middle(frame.x), y: middle(frame.y) });
    else return;
    event.preventDefault();
  };
  const enter = content.kind === "slope_field" ? "starts a solution" : "brings the point";
  return (
    <ChartFrame
      size={size}
      layout={layout}
      titles={{ x: <Prose text={figure.x.label} />, y: <Prose text={figure.y.label} /> }}
      onZoom={zoom}
      buttons={<IconButton icon="reset" label="Reset the view" onClick={home} />}
    >
      <Shapes drawn={scene.drawn} frame={frame} />
      <div
        class="ab-chart-input"
        role="application"
        aria-label={`Chart. ${KEYS} Enter ${enter} near the middle.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys in its label
        tabIndex={0}
        onKeyDown={press}
        {...gestures}
      />
      <TickLabels layout={layout} />
      <Captions drawn={scene.drawn} frame={frame} />
      <Handles
        drawn={scene.drawn}
        frame={frame}
        onChange={scene.drag}
        onHold={(held) => store.set({ held })}
      />
      <p class="ab-chart-message" role="status">
        {scene.isEmpty && "No curve was found in this window."}
      </p>
    </ChartFrame>
  );
}

/** A polar curve's r against θ. */
export function SideChart({ figure }: { figure: Figure }) {
  const values = usePageState((state) => state.values);
  return (
    <figure class="ab-curve-side">
      <figcaption class="ab-muted">
        <Prose text={`${figure.y.label} against ${figure.x.label}`} />
      </figcaption>
      <Axes
        scales={figure}
        height={150}
        inPi={isInPi(figure.x.range)}
        description="The graph of r against the angle."
      >
        {(frame) => <Layers layers={figure.layers} values={values} frame={frame} />}
      </Axes>
    </figure>
  );
}
