// The shared model's own code. It unpacks the bundle while the kernel builds the first widget.
import { type BundleModel, bundleIn } from "./host/sharedBundle";

export default {
  initialize({
    model,
  }: {
    model: BundleModel & { widget_manager?: { restoredStatus?: boolean } };
  }) {
    // After a reload, JupyterLab gives its widgets 2 s to come back, and this would take a part.
    if (model.widget_manager?.restoredStatus !== false)
      void bundleIn(model).then((bundle) => bundle.warmUp());
  },
};
