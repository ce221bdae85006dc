import { useCallback, useState } from "preact/hooks";
import { useTrait } from "../host/model";
import { request, useAttempts } from "../host/request";
import type * as kinds from "../types/graphs/corrections/kinds";
import type { GraphModel } from "./traits";
import { bytesToSend } from "./upload";

export type Correction =
  | kinds.AddMark
  | kinds.ClearAsymptotes
  | kinds.MovePoint
  | kinds.PickCurve
  | kinds.RemoveMark
  | kinds.SetMarker
  | kinds.SetTick
  | kinds.TreatAsGraph
  | kinds.Vouch;

export interface Kernel {
  /** False in an exported page. */
  available: boolean;
  pending: boolean;
  /** How many calls have been made. */
  calls: number;
  /** Why the last call failed, until the picture or its evidence changes. */
  error: string | null;
  /** Resolves to whether the call succeeded. */
  call(name: string, args?: object, picture?: Blob): Promise<boolean>;
  correct(...corrections: Correction[]): Promise<boolean>;
}

/** The requests of one part of the page, which share one place for their errors. */
export function useKernel(model: GraphModel): Kernel {
  const { attempt, pending, error } = useAttempts();
  const [view] = useTrait(model, "_view");
  const [last, setLast] = useState({ calls: 0, view });
  const call = useCallback(
    async (name: string, args: object = {}, picture?: Blob) => {
      setLast(({ calls }) => ({ calls: calls + 1, view: model.get("_view") }));
      const succeeded = await attempt(async (options) => {
        const buffers = picture ? [await bytesToSend(picture)] : [];
        await request(model, name, args, { ...options, buffers });
        return true;
      });
      return succeeded ?? false;
    },
    [attempt, model],
  );
  const correct = (...corrections: Correction[]) => call("apply", { corrections });
  return {
    available: !model.exported,
    pending,
    calls: last.calls,
    error: last.view === view ? error : null,
    call,
    correct,
  };
}
