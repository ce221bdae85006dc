/** The open tools, for the chart and the cards, and kept in step with the kernel. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { useTrait } from "../../host/model";
import { request } from "../../host/request";
import { unpack } from "../../host/unpack";
import type { Values } from "../../math/curve";
import type { Figure } from "../../types/figure/figure";
import type { ToolContent } from "../../types/widgets/function/toolbox";
import { type Page, usePage, usePageState } from "../page";
import { SEND_EVERY_MS } from "../sync";
import { dragged } from "./settings";
import { holdsAt, type Standing, standingOf } from "./standing";

const NONE: readonly ToolContent[] = [];
const toolboxes = new WeakMap<object, { packed: string; tools: ToolContent[] }>();

/** There are none on a view that sweeps a parameter. */
export const hasTools = ({ view, content }: Page) => view?.x_var === content.lesson.variable;

/** Every tool, once the kernel has been asked for them. */
export function useToolbox(): readonly ToolContent[] {
  const page = usePage();
  const { model } = page;
  const [packed] = useTrait(model, "_toolbox");
  if (toolboxes.get(model)?.packed !== packed)
    toolboxes.set(model, { packed, tools: unpack(packed) });
  return (hasTools(page) && toolboxes.get(model)?.tools) || NONE;
}

export function useStandings(): readonly Standing[] {
  const { model, variable } = usePage();
  const toolbox = useToolbox();
  const [solved] = useTrait(model, "_solved");
  const open = usePageState((state) => state.tools);
  const isIdle = Object.keys(open).length === 0;
  const sliders = usePageState((state) => (isIdle ? undefined : state.values));
  const window = usePageState((state) => (isIdle ? undefined : state.window));
  return useMemo(
    () =>
      Object.entries(open).flatMap(([name, settings]) => {
        const tool = toolbox.find((each) => each.name === name);
        if (!tool || !sliders || !window) return [];
        return [standingOf(tool, settings, { variable, sliders, window, solved: solved[name] })];
      }),
    [toolbox, open, sliders, window, solved, variable],
  );
}

/** The figure with the open tools on it, and what a handle of theirs calls. */
export function useToolsOn(bare: Figure): [Figure, (change: Values) => void] {
  const { store } = usePage();
  const standings = useStandings();
  const figure = useMemo(
    (): Figure => ({
      ...bare,
      layers: [...bare.layers, ...standings.flatMap(({ layers }) => layers)],
      values: Object.assign({}, bare.values, ...standings.map(({ values }) => values)),
      equal: bare.equal || standings.some(({ tool }) => tool.sketch.equal),
    }),
    [bare, standings],
  );
  const drag = (change: Values) => {
    for (const { tool } of standings) {
      const { tools, values } = store.get();
      const before = tools[tool.name];
      const after = before && dragged(tool, before, change, values);
      if (after && after !== before) store.set({ tools: { ...tools, [tool.name]: after } });
    }
  };
  return [figure, drag];
}

/** Ask for the exact results whenever all is at rest. Returns why they have not come. */
export function useSolving({ model, store }: Page): string | null {
  const [failure, setFailure] = useState<string | null>(null);
  useEffect(() => {
    if (model.exported) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let seen: readonly unknown[] = [];
    const solve = () => {
      const { tools, values, held } = store.get();
      const solved = model.get("_solved");
      setFailure(null);
      if (held || Object.entries(tools).every(([name, s]) => holdsAt(solved[name], s, values)))
        return;
      request(model, "refresh", {}, { onWait: setFailure }).catch((e) => setFailure(e.message));
    };
    const wait = () => {
      const { tools, values, held } = store.get();
      const now = [tools, values, held, model.get("_solved")];
      if (now.every((part, index) => part === seen[index])) return;
      seen = now;
      clearTimeout(timer);
      // The request must follow the settings that it is about.
      timer = setTimeout(solve, SEND_EVERY_MS * 1.5);
    };
    wait();
    const unsubscribe = store.subscribe(wait);
    model.on("change:_solved", wait);
    return () => {
      clearTimeout(timer);
      unsubscribe();
      model.off("change:_solved", wait);
    };
  }, [model, store]);
  return failure;
}
