/** The lines and markers of one thread, as Plotly traces. */
import type { Data } from "plotly.js";
import { plotText } from "../ui/Plot";
import type { Theme } from "../ui/theme";
import { heightOf, ofKind } from "./resets";
import { type Range, type Scale, visible } from "./scale";
import type { Drop, Pickable, Read, Thread } from "./session";
import { bytes, contextChange, KIND_NAMES, STATE_NAMES, splitPath, tokens } from "./words";

export interface Scene {
  thread: Thread;
  resets: readonly Drop[];
  scale: Scale;
  range: Range;
  theme: Theme;
  picked: Pickable | undefined;
}

const MOST_READ_ROWS = 5;
const CROWD = 40;
const MOST_MARKERS = 240;
const MARK_SYMBOLS = {
  compaction: "square",
  microcompaction: "square-open",
  full_cache_miss: "x",
  rewind: "triangle-left",
  model_change: "star",
};

export function kindColor({ kind }: Drop, { series, colors }: Theme): string {
  return { real_fall: series[1], cache_miss: series[0], rewind: series[3], unclear: colors.axis }[
    kind
  ];
}

/** What a clickable point carries, so that the click can be traced back. */
export function tagOf({ type, index }: Pickable): string {
  return `${type}:${index}`;
}

export function eventTagged(thread: Thread, tag: unknown): Pickable | undefined {
  const [type, index] = String(tag).split(":");
  return (type === "read" ? thread.reads : thread.drops)[Number(index)];
}

export function resetsInView({ resets, scale, range }: Scene): Drop[] {
  return visible(resets, scale, range, Infinity);
}

/** Among many resets, lines and markers are drawn finer and labels are left out. */
export function isCrowded(scene: Scene): boolean {
  return resetsInView(scene).length > CROWD;
}

export function seriesTraces(scene: Scene): Data[] {
  const { thread, resets, scale, theme } = scene;
  const tags = new Map(resets.map((reset) => [reset.line, tagOf(reset)]));
  const shared = {
    x: thread.points.map(scale.at),
    customdata: thread.points.map((point) => tags.get(point.line) ?? ""),
    text: thread.points.map(
      ({ line, total, cacheRead }) =>
        `Line ${line}<br>Total ${tokens(total)}, cache read ${tokens(cacheRead)}`,
    ),
    hoverinfo: "text",
    mode: thread.points.length > 1 ? "lines" : "markers",
  } as const;
  return [
    {
      ...shared,
      name: "total",
      y: thread.points.map((point) => point.total),
      line: { color: theme.colors.axis, width: isCrowded(scene) ? 0.4 : 1.5, shape: "hv" },
      fill: "tozeroy",
      fillcolor: `${theme.colors.axis}1f`,
    },
    {
      ...shared,
      name: "cache read",
      y: thread.points.map((point) => point.cacheRead),
      line: { color: theme.series[0], width: isCrowded(scene) ? 0.4 : 2, shape: "hv" },
    },
  ];
}

/** Every reset is drawn, however many there are. */
export function resetTraces(scene: Scene): Data[] {
  const { resets, scale, theme } = scene;
  const falls = ofKind("real_fall", resets);
  const crowded = isCrowded(scene);
  const ring = (color: string) => ({
    size: crowded ? 6 : 11,
    color: theme.colors.background,
    line: { color, width: crowded ? 1 : 2 },
  });
  const markers = (name: string, chosen: readonly Drop[], marker: object): Data => ({
    name,
    mode: "markers",
    x: chosen.map(scale.at),
    y: chosen.map(heightOf),
    customdata: chosen.map(tagOf),
    text: chosen.map(
      (reset) =>
        `${KIND_NAMES[reset.kind]} at line ${reset.line}` +
        `<br>Cache read ${tokens(reset.before)} → ${tokens(reset.after)}` +
        `<br>Total context ${contextChange(reset)}`,
    ),
    hoverinfo: "text",
    marker,
  });
  return [
    {
      name: "context lost",
      mode: "lines",
      x: falls.flatMap((fall) => [scale.at(fall), scale.at(fall), null]),
      y: falls.flatMap((fall) => [fall.totalBefore, fall.totalAfter, null]),
      line: { color: theme.series[1], width: 5 },
      visible: !crowded,
      hoverinfo: "skip",
    },
    markers("cache misses", ofKind("cache_miss", resets), ring(theme.series[0])),
    markers("rewinds", ofKind("rewind", resets), ring(theme.series[3])),
    markers("unclear resets", ofKind("unclear", resets), ring(theme.colors.axis)),
    markers("real falls", falls, {
      symbol: "triangle-down",
      size: crowded ? 8 : 15,
      color: theme.series[1],
    }),
  ];
}

export function markTraces({ thread, scale, range, theme }: Scene): Data[] {
  return Object.entries(MARK_SYMBOLS).map(([kind, symbol]) => {
    const all = thread.marks.filter((mark) => mark.kind === kind);
    const marks = visible(all, scale, range, MOST_MARKERS);
    return {
      name: kind,
      mode: "markers",
      x: marks.map(scale.at),
      y: marks.map(() => 0),
      text: marks.map((mark) => `${KIND_NAMES[mark.kind]} at line ${mark.line}`),
      hoverinfo: "text",
      cliponaxis: false,
      marker: {
        symbol,
        size: 9,
        color: theme.series[3],
        line: { width: kind === "microcompaction" ? 2 : 0 },
      },
    };
  });
}

/** Reads of one turn are stacked, so that none hides another. */
export function readRows(reads: readonly Read[]): number[] {
  let row = 0;
  return reads.map((read, index) => {
    row = reads[index - 1]?.turn === read.turn ? (row + 1) % MOST_READ_ROWS : 0;
    return row;
  });
}

function diameter({ size }: Read): number {
  return Math.min(6 + Math.sqrt(size ?? 0) / 24, 18);
}

export function readTraces(scene: Scene, rows: readonly number[]): Data[] {
  const { thread, scale, range, theme } = scene;
  return [false, true].map((lost) => {
    const all = thread.reads.filter((read) => (read.state === "lost") === lost);
    const reads = visible(all, scale, range, MOST_MARKERS, (read) => read.size ?? 0);
    const shrink = reads.length > MOST_MARKERS / 2 ? 0.6 : 1;
    return {
      name: lost ? "lost reads" : "reads",
      mode: "markers",
      yaxis: "y2",
      x: reads.map(scale.at),
      y: reads.map((read) => rows[read.index] ?? 0),
      customdata: reads.map(tagOf),
      text: reads.map(
        ({ file, size, line, state }) =>
          `${plotText(splitPath(file).name.slice(0, 80))}<br>Line ${line}, ${bytes(size)}` +
          `<br>${STATE_NAMES[state]}`,
      ),
      hoverinfo: "text",
      marker: {
        symbol: lost ? "diamond" : "circle",
        size: reads.map((read) => diameter(read) * shrink),
        color: lost ? theme.series[1] : theme.colors.axis,
        opacity: lost ? 1 : 0.55,
        line: { color: theme.colors.background, width: 1 },
      },
    };
  });
}

export function pickedTrace({ picked, scale, theme }: Scene, rows: readonly number[]): Data {
  return {
    name: "picked",
    mode: "markers",
    yaxis: picked?.type === "read" ? "y2" : "y",
    x: picked ? [scale.at(picked)] : [],
    y: picked ? [picked.type === "read" ? (rows[picked.index] ?? 0) : heightOf(picked)] : [],
    hoverinfo: "skip",
    cliponaxis: false,
    marker: { symbol: "circle-open", size: 26, color: theme.colors.text, line: { width: 2 } },
  };
}
