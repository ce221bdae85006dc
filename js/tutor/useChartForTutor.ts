import { useContext, useEffect } from "preact/hooks";
import type { Page } from "../function/page";
import type { ChartState } from "../types/llm/tutor/page";
import { TutorContext } from "./model";

/** Let the tutor see the zoom, the legend and the sliders as they are at a click. */
export function useChartForTutor({ store, content: { edition }, view }: Page): void {
  const tutor = useContext(TutorContext);
  useEffect(() => {
    if (!tutor || !view) return;
    const chart = (): ChartState => {
      const { window, shown } = store.get();
      return { edition, view: view.id, x_range: window.x, y_range: window.y, shown: [...shown] };
    };
    tutor.readChart = () => ({ values: store.get().values, chart: chart() });
    return () => {
      tutor.readChart = undefined;
    };
  }, [tutor, store]);
}
