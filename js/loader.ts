// All that travels with each widget. The bundle itself sits in one model that the widgets share.
import type { RenderContext } from "./host/model";
import { type BundleModel, bundleIn } from "./host/sharedBundle";

interface SharingModel {
  get(name: "_bundle"): string;
  widget_manager: { get_model(id: string): Promise<BundleModel> };
}

async function load(model: SharingModel) {
  const id = model.get("_bundle").replace("IPY_MODEL_", "");
  return bundleIn(await model.widget_manager.get_model(id));
}

export default {
  // Not in `initialize`: when that takes over 2 s, the widget ignores the kernel from then on.
  async render(context: RenderContext & { model: SharingModel }) {
    try {
      return (await load(context.model)).default.render(context);
    } catch (error) {
      context.el.textContent =
        "This widget's code did not load. Restart the kernel and run the cell again. If this " +
        "host cannot share code between widgets, set ALGEBENCH_INLINE=1 before the import.";
      throw error;
    }
  },
};
