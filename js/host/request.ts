import { useCallback, useState } from "preact/hooks";
import type { Model } from "./model";

// A page cannot tell a stopped kernel from one that is busy with a cell: both are silent.
const PICK_UP_MS = 6_000;
const FINISH_MS = 180_000;
const SILENT = "This needs the kernel, which is busy or has stopped. Try again when it is free.";
const EXPORTED = "This needs a running notebook, so it is not available in an exported page.";

type Reply = { request: string } & (
  | { status: "started" }
  | { status: "done"; result: unknown }
  | { status: "failed"; message: string }
);

/** Call the Python method marked `@page_request`. Rejects with a message that is fit to show. */
export function request<Result = null, Traits = object>(
  model: Model<Traits>,
  name: string,
  args: object = {},
  buffers: ArrayBuffer[] = [],
): Promise<Result> {
  if (model.exported) return Promise.reject(new Error(EXPORTED));
  const id = Math.random().toString(36).slice(2);
  return new Promise((resolve, reject) => {
    const stopListening = () => {
      clearTimeout(timer);
      model.off("msg:custom", onReply);
    };
    const giveUp = () => {
      stopListening();
      reject(new Error(SILENT));
    };
    const onReply = (reply: Reply) => {
      if (reply.request !== id) return;
      if (reply.status === "started") {
        clearTimeout(timer);
        timer = setTimeout(giveUp, FINISH_MS);
        return;
      }
      stopListening();
      if (reply.status === "done") resolve(reply.result as Result);
      else reject(new Error(reply.message));
    };
    let timer = setTimeout(giveUp, PICK_UP_MS);
    model.on("msg:custom", onReply);
    try {
      model.send({ request: id, name, args }, undefined, buffers);
    } catch {
      giveUp();
    }
  });
}

export interface RequestState<Result> {
  /** Resolves to undefined if the request failed; `error` then says why. */
  run(args?: object, buffers?: ArrayBuffer[]): Promise<Result | undefined>;
  pending: boolean;
  error: string | null;
}

/** Whether any attempt is still running, and why the last one failed. */
export function useAttempts() {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<string | null>(null);
  const attempt = useCallback(async <Result>(work: () => Promise<Result>) => {
    setRunning((count) => count + 1);
    setError(null);
    try {
      return await work();
    } catch (failure) {
      setError(failure instanceof Error ? failure.message : String(failure));
      return undefined;
    } finally {
      setRunning((count) => count - 1);
    }
  }, []);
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
      attempt(() => request<Result, Traits>(model, name, args, buffers)),
    [attempt, model, name],
  );
  return { run, pending, error };
}
