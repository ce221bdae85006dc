/** Keeping the zoom, the switches, the sliders' limits and kept curves in the `_arranged` trait. */

import { useLayoutEffect } from "preact/hooks";
import { type Model, setTrait } from "../host/model";
import type { Range } from "../math/frame";
import type { Arrangement } from "../types/lesson/arrangement";
import type { View } from "../types/lesson/lesson";
import type { Arranged as ArrangedTrait } from "../types/widgets/function/payload";
import type { Page } from "./page";
import type { PageState } from "./store";
import { SEND_EVERY_MS } from "./sync";

const UNTOUCHED: Arrangement = {
  x_range: null,
  y_range: null,
  switches: {},
  limits: {},
  values: {},
  pinned: [],
  kept: [],
  x_scale: null,
  y_scale: null,
};

const ARRANGED = ["window", "scales", "shown", "limits", "kept"] as const;
type Arranged = Pick<PageState, (typeof ARRANGED)[number]>;

function applied(atFirst: Arranged, arrangement: Arrangement): Arranged {
  const { x_range, y_range, x_scale, y_scale, switches, limits, kept } = arrangement;
  const ids = [...atFirst.shown, ...Object.keys(switches)];
  return {
    window: { x: x_range ?? atFirst.window.x, y: y_range ?? atFirst.window.y },
    scales: { x: x_scale ?? atFirst.scales.x, y: y_scale ?? atFirst.scales.y },
    shown: new Set(ids.filter((id) => switches[id] ?? true)),
    limits,
    kept,
  };
}

function changesFrom(atFirst: Arranged, { window, scales, shown, limits, kept }: Arranged) {
  const ifMoved = (now: Range, first: Range) => (String(now) === String(first) ? null : now);
  const flipped = [...atFirst.shown, ...shown].filter(
    (id) => shown.has(id) !== atFirst.shown.has(id),
  );
  return {
    x_range: ifMoved(window.x, atFirst.window.x),
    y_range: ifMoved(window.y, atFirst.window.y),
    x_scale: scales.x === atFirst.scales.x ? null : scales.x,
    y_scale: scales.y === atFirst.scales.y ? null : scales.y,
    switches: Object.fromEntries(flipped.map((id) => [id, shown.has(id)])),
    limits,
    kept: [...kept],
  };
}

/** As much of a page as keeps an arrangement. */
interface Keeper extends Pick<Page, "store" | "view"> {
  model: Model<{ _arranged: ArrangedTrait }>;
  content: { edition: number };
}

const arrangementOf = ({ model }: Keeper, view: View | undefined): Arrangement =>
  model.get("_arranged").views[view?.id ?? ""] ?? UNTOUCHED;

/** The trait, with a change to the open view. */
function rearranged(page: Keeper, change: Partial<Arrangement>) {
  const { edition, views } = page.model.get("_arranged");
  const changed = { ...arrangementOf(page, page.view), ...change };
  return { edition, views: { ...views, [page.view?.id ?? ""]: changed } };
}

/** Bind a new store, which must still be as its view starts, to the trait. */
export function useArrangement(page: Keeper): void {
  const { model, store, view, content } = page;
  useLayoutEffect(() => {
    const atFirst = store.get();
    let agreed = atFirst;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const isCurrent = () => model.get("_arranged").edition === content.edition;
    const asText = (state: Arranged) => JSON.stringify(changesFrom(atFirst, state));
    const send = () => {
      timer = undefined;
      agreed = store.get();
      if (isCurrent()) setTrait(model, "_arranged", rearranged(page, changesFrom(atFirst, agreed)));
    };
    const receive = () => {
      const next = applied(atFirst, arrangementOf(page, view));
      if (!isCurrent() || asText(next) === asText(agreed)) return;
      agreed = { ...agreed, ...next };
      store.set(next);
    };
    receive();
    const unsubscribe = store.subscribe(() => {
      if (ARRANGED.some((part) => store.get()[part] !== agreed[part]))
        timer ??= setTimeout(send, SEND_EVERY_MS);
    });
    model.on("change:_arranged", receive);
    return () => {
      unsubscribe();
      model.off("change:_arranged", receive);
      if (timer === undefined) return;
      clearTimeout(timer);
      send();
    };
  }, [model, store]);
}

/** Open another tab as it was left. Pins go along with a tab that sweeps the same variable. */
export function openView(page: Page, next: View): void {
  const { model, store, content, variable } = page;
  const { values, pinned } = arrangementOf(page, next);
  const left = { values: store.get().values, pinned: model.get("pinned") };
  model.set("_arranged", rearranged(page, left));
  if (next.x_var !== variable) model.set("pinned", [...pinned]);
  const start = Object.entries({ ...content.lesson.values, ...next.values });
  model.set("values", Object.fromEntries(start.map(([name, at]) => [name, values[name] ?? at])));
  setTrait(model, "_view", next.id);
}
