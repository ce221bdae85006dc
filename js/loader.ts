// All that travels with each widget. The bundle itself sits in one model that the widgets share.
import type { RenderContext } from "./host/model";

interface Bundle {
  default: { render(context: RenderContext): () => void };
}

interface SharingModel {
  get(name: "_bundle"): string;
  widget_manager: { get_model(id: string): Promise<{ get(name: "gzipped" | "digest"): string }> };
}

const page = globalThis as { algebenchBundles?: Record<string, Promise<Bundle>> };

async function unpack(base64: string): Promise<Bundle> {
  const packed = atob(base64);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const code = await new Response(stream).arrayBuffer();
  return import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
}

async function load(model: SharingModel): Promise<Bundle> {
  const shared = await model.widget_manager.get_model(
    model.get("_bundle").replace("IPY_MODEL_", ""),
  );
  const digest = shared.get("digest");
  page.algebenchBundles ??= {};
  page.algebenchBundles[digest] ??= unpack(shared.get("gzipped"));
  return page.algebenchBundles[digest];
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
