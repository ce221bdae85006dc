import { useCallback } from "preact/hooks";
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
  /** Why the last call failed. */
  error: string | null;
  /** Resolves to whether the call succeeded. */
  call(name: string, args?: object, picture?: Blob): Promise<boolean>;
  correct(...corrections: Correction[]): Promise<boolean>;
}

/** The requests of one part of the page, which share one place for their errors. */
export function useKernel(model: GraphModel): Kernel {
  const { attempt, pending, error } = useAttempts();
  const call = useCallback(
    async (name: string, args: object = {}, picture?: Blob) => {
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
  return { available: !model.exported, pending, error, call, correct };
}
