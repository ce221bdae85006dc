import { useEffect, useState } from "preact/hooks";
import type { Model } from "./model";
import { request } from "./request";

const CHECK_EVERY_MS = 5_000;

/** Why the kernel is silent, or null while it answers. A dead one must not leave a bar spinning. */
export function useWatchdog<Traits>(model: Model<Traits>): string | null {
  const [silence, setSilence] = useState<string | null>(null);
  useEffect(() => {
    const timer = setInterval(() => {
      request(model, "ping").then(
        () => setSilence(null),
        (failure: Error) => setSilence(failure.message),
      );
    }, CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, [model]);
  return silence;
}
