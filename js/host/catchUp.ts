import type { Model } from "./model";
import { request } from "./request";

const ASK_EVERY_MS = 700;

/**
 * Colab drops what the kernel sends from a background thread, so while one works the page asks
 * for its results. Returns a function that stops asking.
 */
export function keepCatchingUp(model: Model<{ _is_working?: boolean }>): () => void {
  let isAsking = false;
  const timer = setInterval(async () => {
    if (isAsking || !model.get("_is_working")) return;
    isAsking = true;
    // A kernel that has stopped is not asked again: the watchdog says so.
    isAsking = await request(model, "catch_up").then(
      () => false,
      () => true,
    );
  }, ASK_EVERY_MS);
  return () => clearInterval(timer);
}
