import { useContext, useEffect } from "preact/hooks";
import type { Page } from "../function/page";
import { setTrait } from "../host/model";
import type { ChartState } from "../types/llm/tutor/page";
import { TutorContext } from "./model";

const SETTLE_MS = 300;

/** Let the tutor see the zoom, the legend and the sliders: at a click, and from `fa.ask`. */
export function useChartForTutor({ model, store, content: { edition }, view }: Page): void {
  const tutor = useContext(TutorContext);
  useEffect(() => {
    if (!tutor || !view) return;
    const chart = (): ChartState => {
      const { window, shown } = store.get();
      return { edition, view: view.id, x_range: window.x, y_range: window.y, shown: [...shown] };
    };
    tutor.readChart = () => ({ values: store.get().values, chart: chart() });

    let timer: ReturnType<typeof setTimeout> | undefined;
    let seen = store.get();
    const send = () => setTrait(model, "_chart", chart());
    // A tab opens afresh, whatever was zoomed the last time that it was open.
    if (model.get("_chart")) send();
    const unsubscribe = store.subscribe(() => {
      const now = store.get();
      if (now.window === seen.window && now.shown === seen.shown) return;
      seen = now;
      clearTimeout(timer);
      timer = setTimeout(send, SETTLE_MS);
    });
    return () => {
      tutor.readChart = undefined;
      clearTimeout(timer);
      unsubscribe();
    };
  }, [tutor, store]);
}
