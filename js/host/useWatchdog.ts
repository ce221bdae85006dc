import { useEffect, useState } from "preact/hooks";
import type { Model } from "./model";
import { request } from "./request";

const CHECK_EVERY_MS = 5_000;
const SILENT = "The kernel is busy or has stopped.";

/** Says that the kernel is silent, or null while it answers. A dead one must not leave a bar spinning. */
export function useWatchdog<Traits>(model: Model<Traits>): string | null {
  const [isSilent, setSilent] = useState(false);
  useEffect(() => {
    let isAsking = false;
    const timer = setInterval(async () => {
      if (isAsking) return;
      isAsking = true;
      await request(model, "ping", {}, { onWait: (why) => setSilent(why !== null) }).catch(() =>
        setSilent(true),
      );
      isAsking = false;
    }, CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, [model]);
  return isSilent ? SILENT : null;
}
