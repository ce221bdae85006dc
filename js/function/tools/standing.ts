/** The open tools as they now stand. The chart and the cards share one working. No DOM here. */

import type { Layer } from "../../chart/layers/layer";
import type { Values } from "../../math/curve";
import type { Solved } from "../../types/lesson/tools/state";
import type { ToolContent } from "../../types/widgets/function/toolbox";
import { stillHolds, type Window } from "../store";
import { type Found, workOut } from "./quantities";
import { namedValues, type Settings } from "./settings";

export interface Standing extends Found {
  tool: ToolContent;
  settings: Settings;
  /** What the kernel found, if that was at these very settings and values. */
  solved: Solved | undefined;
  layers: readonly Layer[];
}

export interface Conditions {
  variable: string;
  sliders: Values;
  window: Window;
  solved: Solved | undefined;
}

const SIZE = { width: 600, height: 400 };

export const holdsAt = (solved: Solved | undefined, settings: Settings, sliders: Values): boolean =>
  !!solved &&
  stillHolds(solved.values, sliders) &&
  Object.entries(settings).every(
    ([name, value]) => JSON.stringify(value) === JSON.stringify(solved.settings[name]),
  );

const latest = new WeakMap<ToolContent, { from: unknown[]; standing: Standing }>();

export function standingOf(tool: ToolContent, settings: Settings, given: Conditions): Standing {
  const { variable, sliders, window } = given;
  const solved = holdsAt(given.solved, settings, sliders) ? given.solved : undefined;
  const from = [settings, sliders, window, solved];
  const last = latest.get(tool);
  if (last?.from.every((part, index) => part === from[index])) return last.standing;

  const exact = solved && {
    values: Object.fromEntries(Object.entries(solved.numbers).map(([k, x]) => [k, x ?? NaN])),
    lists: solved.lists,
  };
  const named = { ...sliders, ...namedValues(tool, settings, sliders) };
  const frame = { ...window, ...SIZE };
  const found = workOut(tool.sketch.quantities, named, { variable, frame, exact });
  const layers = tool.sketch.layers.map((layer) => filled(layer, found));
  const standing = { tool, settings, solved, layers, ...found };
  latest.set(tool, { from, standing });
  return standing;
}

/** With the lists that its columns name. */
function filled(layer: Layer, { lists }: Found): Layer {
  const columns = Object.entries(layer.columns);
  if (!columns.some(([name]) => name in lists)) return layer;
  const entries = columns.map(([name, column]) => [name, lists[name] ?? column]);
  return { ...layer, columns: Object.fromEntries(entries) };
}
