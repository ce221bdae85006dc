import type { Config, Data, Layout, LayoutAxis, PlotlyHTMLElement } from "plotly.js";
import type PlotlyModule from "plotly.js-basic-dist-min";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { installPlotlyStyles } from "../host/styles";
import type { Theme } from "./theme";
import { useWidth } from "./useSize";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };

/** Plotly reads a subset of HTML in every label, so outside text goes through this first. */
export function plotText(text: string): string {
  return text.replace(/[&<>$%]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function themedAxis({ colors }: Theme): Partial<LayoutAxis> {
  return { gridcolor: colors.grid, zerolinecolor: colors.axis, linecolor: colors.border };
}

export function themedLayout({ colors }: Theme): Partial<Layout> {
  return {
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    font: { color: colors.muted, family: "system-ui, sans-serif", size: 13 },
    hoverlabel: {
      bgcolor: colors.surface,
      bordercolor: colors.border,
      font: { color: colors.text },
    },
    showlegend: false,
  };
}

interface Props {
  /** Memoise `data`, `layout` and `config`: a new object redraws the plot. */
  data: Data[];
  layout: Partial<Layout>;
  config?: Partial<Config>;
  height: number;
  /** What a screen reader says in place of the picture. */
  description: string;
  /** Called once, after the first drawing: the place to attach Plotly's event handlers. */
  onCreated?(plot: PlotlyHTMLElement): void;
  onDrawn?(plot: PlotlyHTMLElement): void;
}

let loaded: typeof PlotlyModule | undefined;

/** Plotly takes longer to start than all the rest, so the page is painted first. */
function usePlotly(): typeof PlotlyModule | undefined {
  const [, setLoaded] = useState(false);
  useEffect(() => {
    if (loaded) return setLoaded(true);
    const load = async () => {
      loaded = (await import("plotly.js-basic-dist-min")).default;
      setLoaded(true);
    };
    // An effect may run before the first frame.
    requestAnimationFrame(() => requestAnimationFrame(load));
  }, []);
  return loaded;
}

/** A Plotly chart as wide as its parent. It waits while hidden, as in a closed tab. */
export function Plot({ data, layout, config, height, description, ...handlers }: Props) {
  const [element, width] = useWidth<HTMLDivElement>();
  const Plotly = usePlotly();
  const created = useRef(false);
  const latest = useRef(handlers);
  latest.current = handlers;

  useLayoutEffect(() => {
    const div = element.current;
    return () => void (div && loaded?.purge(div));
  }, []);

  useLayoutEffect(() => {
    if (!Plotly || !element.current || width === 0) return;
    installPlotlyStyles(element.current);
    const sized = { ...layout, width, height };
    void Plotly.react(element.current, data, sized, { ...CONFIG, ...config }).then((plot) => {
      if (!element.current) return;
      if (!created.current) latest.current.onCreated?.(plot);
      created.current = true;
      latest.current.onDrawn?.(plot);
    });
  }, [Plotly, data, layout, config, width, height]);

  return (
    <div class="ab-plot" style={{ height: `${height}px` }} role="img" aria-label={description}>
      <div ref={element} />
    </div>
  );
}
