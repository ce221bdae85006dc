/** Keeping the store, the `values` trait and the kernel's analysis in step. */

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Model, setTrait } from "../host/model";
import { request } from "../host/request";
import { findingsFor, type Page } from "./page";
import { type PageState, type Store, stillHolds } from "./store";

/** Often enough for a linked widget to follow a drag, and seldom enough to keep the drag light. */
export const SEND_EVERY_MS = 100;
const SETTLE_MS = 250;
const RETRY_MS = 1000;
const TRIES = 3;

/** Bind a part of the store to a trait, by default the one of the same name. */
export function useStoredTrait<Part extends "values" | "tools", Trait extends string = Part>(
  model: Model<Record<NoInfer<Trait>, PageState[NoInfer<Part>]>>,
  store: Store,
  name: Part,
  trait = name as string as Trait,
): void {
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let agreed = store.get()[name];
    const send = () => {
      timer = undefined;
      agreed = store.get()[name];
      setTrait(model, trait, agreed);
    };
    const receive = () => {
      if (model.get(trait) === agreed) return;
      agreed = model.get(trait);
      store.set({ [name]: agreed });
    };
    const unsubscribe = store.subscribe(() => {
      if (store.get()[name] !== agreed) timer ??= setTimeout(send, SEND_EVERY_MS);
    });
    model.on(`change:${trait}`, receive);
    return () => {
      clearTimeout(timer);
      unsubscribe();
      model.off(`change:${trait}`, receive);
    };
  }, [model, store]);
}

/** Ask for a new analysis whenever the sliders come to rest. Returns why the last one failed. */
export function useReanalysis(page: Page): string | null {
  return useRefreshing(page, [page], (values) => {
    const findings = findingsFor(page, values);
    const { story_source, values: toldAt } = page.content.lesson;
    const told = story_source !== "rules" || stillHolds(toldAt, values);
    const isFresh = !!findings && stillHolds(findings.report.values, values);
    return { isFresh, isDone: isFresh && (told || !!page.model.exported) };
  });
}

/** `judge` says whether the findings hold, and whether all else does. It reads only `heard`. */
export function useRefreshing<Traits>(
  { model, store }: { model: Model<Traits>; store: Store },
  heard: readonly unknown[],
  judge: (values: PageState["values"]) => { isFresh: boolean; isDone: boolean },
): string | null {
  const [failure, setFailure] = useState<string | null>(null);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let seen: readonly unknown[] = [];
    const analyse = async (triesLeft: number) => {
      const { values, held } = store.get();
      const { isFresh, isDone } = judge(values);
      if (isFresh) setFailure(null);
      if (held || isDone) return;
      if (triesLeft === 0) return setFailure("The kernel has other values. Move a slider again.");
      const asked = timer;
      try {
        await request(model, "refresh", {}, { onWait: setFailure });
        // New findings restart this effect. If none came, the request overtook the values.
        if (timer === asked) timer = setTimeout(analyse, RETRY_MS, triesLeft - 1);
      } catch (error) {
        if (timer === asked) setFailure((error as Error).message);
      }
    };
    const wait = () => {
      const { values, held } = store.get();
      if (seen[0] === values && seen[1] === held) return;
      seen = [values, held];
      clearTimeout(timer);
      timer = setTimeout(analyse, SETTLE_MS, TRIES);
    };
    wait();
    const unsubscribe = store.subscribe(wait);
    return () => {
      clearTimeout(timer);
      timer = undefined;
      unsubscribe();
    };
  }, heard);
  return failure;
}
