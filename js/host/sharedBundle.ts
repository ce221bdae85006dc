import type { RenderContext } from "./model";

interface Bundle {
  default: { render(context: RenderContext): () => void };
  warmUp(): void;
}

/** The one model that carries the bundle for every widget of a kernel. */
export interface BundleModel {
  get(name: "digest"): string;
  get(name: "gzipped"): DataView<ArrayBuffer>;
}

const page = globalThis as { algebenchBundles?: Record<string, Promise<Bundle>> };

async function unpack(packed: BlobPart): Promise<Bundle> {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const code = await new Response(stream).arrayBuffer();
  return import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
}

export function bundleIn(shared: BundleModel): Promise<Bundle> {
  const digest = shared.get("digest");
  page.algebenchBundles ??= {};
  page.algebenchBundles[digest] ??= unpack(shared.get("gzipped"));
  return page.algebenchBundles[digest];
}
