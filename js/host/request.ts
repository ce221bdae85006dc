import { useCallback, useState } from "preact/hooks";
import type { Model } from "./model";

// A page cannot tell a stopped kernel from one that is busy with a cell: both are silent.
const PICK_UP_MS = 4_000;
const FINISH_MS = 180_000;
const WAITING =
  "This needs the kernel, which is busy or has stopped. It will be done once the kernel is free.";
const STOPPED = "This needs the kernel, which has stopped.";
const EXPORTED = "This needs a running notebook, so it is not available in an exported page.";

type Reply = { request: string } & (
  | { status: "started" }
  | { status: "done"; result: unknown }
  | { status: "failed"; message: string }
);

export interface RequestOptions {
  buffers?: ArrayBuffer[];
  /** Called with a message to show when the kernel is slow to answer, and with null once it has. */
  onWait?(why: string | null): void;
}

/**
 * Call the Python method marked `@page_request`. Rejects with a message that is fit to show.
 * A message cannot be taken back once it is sent, so this waits for as long as the kernel is busy.
 */
export function request<Result = null, Traits = object>(
  model: Model<Traits>,
  name: string,
  args: object = {},
  { buffers = [], onWait }: RequestOptions = {},
): Promise<Result> {
  if (model.exported) return Promise.reject(new Error(EXPORTED));
  const id = Math.random().toString(36).slice(2);
  return new Promise((resolve, reject) => {
    const stopListening = () => {
      clearTimeout(timer);
      model.off("msg:custom", onReply);
    };
    let isLate = false;
    const sayWaiting = () => {
      isLate = true;
      onWait?.(WAITING);
    };
    const onReply = (reply: Reply) => {
      if (reply.request !== id) return;
      if (isLate) onWait?.(null);
      isLate = false;
      if (reply.status === "started") {
        clearTimeout(timer);
        timer = setTimeout(sayWaiting, FINISH_MS);
        return;
      }
      stopListening();
      if (reply.status === "done") resolve(reply.result as Result);
      else reject(new Error(reply.message));
    };
    let timer = setTimeout(sayWaiting, PICK_UP_MS);
    model.on("msg:custom", onReply);
    try {
      model.send({ request: id, name, args }, undefined, buffers);
    } catch {
      stopListening();
      reject(new Error(STOPPED));
    }
  });
}

export interface RequestState<Result> {
  /** Resolves to undefined if the request failed; `error` says why, or why it is `pending`. */
  run(args?: object, buffers?: ArrayBuffer[]): Promise<Result | undefined>;
  pending: boolean;
  error: string | null;
}

/** Whether any attempt is still running, and why the last one failed or is being kept waiting. */
export function useAttempts() {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<string | null>(null);
  const attempt = useCallback(
    async <Result>(work: (options: RequestOptions) => Promise<Result>) => {
      setRunning((count) => count + 1);
      setError(null);
      try {
        return await work({ onWait: setError });
      } catch (failure) {
        setError(failure instanceof Error ? failure.message : String(failure));
        return undefined;
      } finally {
        setRunning((count) => count - 1);
      }
    },
    [],
  );
  return { attempt, pending: running > 0, error };
}

/** A request with the state that its button needs. */
export function useRequest<Result = null, Traits = object>(
  model: Model<Traits>,
  name: string,
): RequestState<Result> {
  const { attempt, pending, error } = useAttempts();
  const run = useCallback(
    (args?: object, buffers?: ArrayBuffer[]) =>
      attempt((options) => request<Result, Traits>(model, name, args, { ...options, buffers })),
    [attempt, model, name],
  );
  return { run, pending, error };
}
