import type { PlotlyHTMLElement } from "plotly.js";
import { useMemo, useRef, useState } from "preact/hooks";
import { Plot } from "../ui/Plot";
import { useTheme } from "../ui/theme";
import { threadFigure } from "./figure";
import { dropsShown, ofKind, resetsAt } from "./resets";
import { largest, paddedRange, type Range, type Scale } from "./scale";
import { type Pickable, peakOf, type Thread } from "./session";
import { eventTagged } from "./traces";
import { counted } from "./words";

const CONFIG = { doubleClick: false, showAxisDragHandles: false } as const;

export function highestOf(threads: readonly Thread[]): number {
  return largest(threads.map(peakOf), 1000);
}

interface Props {
  thread: Thread;
  scale: Scale;
  threshold: number;
  picked: Pickable | undefined;
  onPick(event: Pickable): void;
  /** The extent that a lane shares with its neighbours. A chart that is no lane can be zoomed. */
  lane?: { end: number; highest: number };
}

export function ThreadPlot({ thread, scale, threshold, picked, onPick, lane }: Props) {
  const theme = useTheme();
  const [width, setWidth] = useState(800);
  const [zoom, setZoom] = useState<Range | null>(null);
  const latest = useRef({ thread, onPick });
  latest.current = { thread, onPick };

  // A larger threshold keeps a subset, so the count tells whether the resets have changed.
  const resetCount = dropsShown(thread, threshold).length;
  const resets = useMemo(() => dropsShown(thread, threshold), [thread, resetCount]);
  const [isLane, end, laneHeight] = [lane !== undefined, lane?.end ?? scale.end, lane?.highest];
  const figure = useMemo(
    () =>
      threadFigure(
        { thread, resets, scale, range: zoom ?? paddedRange(end), theme, picked },
        { width, isLane, highest: laneHeight ?? highestOf([thread]) },
      ),
    [thread, resets, scale, zoom, end, theme, picked, width, isLane, laneHeight],
  );

  const listen = (plot: PlotlyHTMLElement) => {
    const pick = (tag: unknown) => {
      const event = eventTagged(latest.current.thread, tag);
      if (event) latest.current.onPick(event);
    };
    plot.on("plotly_click", ({ points }) => pick(points[0]?.customdata));
    plot.on("plotly_clickannotation", ({ annotation }) => pick(Reflect.get(annotation, "name")));
    plot.on("plotly_relayout", (change) => {
      const [from, to] = [change["xaxis.range[0]"], change["xaxis.range[1]"]];
      if (from !== undefined && to !== undefined) setZoom([Number(from), Number(to)]);
    });
  };

  const description =
    `Tokens over ${counted(thread.turns, "response")}, with ` +
    `${counted(resetsAt(thread, threshold).length, "reset")}, ` +
    `${counted(ofKind("real_fall", resets).length, "real fall")} and ${counted(thread.reads.length, "read")}`;
  return (
    <div class="ab-session-plot">
      <Plot
        {...figure}
        config={CONFIG}
        description={description}
        onCreated={listen}
        onDrawn={(plot) => setWidth(plot.clientWidth)}
      />
      {zoom && (
        <button type="button" class="ab-button" onClick={() => setZoom(null)}>
          Zoom out
        </button>
      )}
    </div>
  );
}
