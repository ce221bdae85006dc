import { useEffect, useRef } from "preact/hooks";
import type { Kernel } from "./useKernel";

/**
 * A ref for the element that shows a request's result. It is scrolled into view when the result
 * changes after a request from this page, and not when Python alone changes it.
 */
export function useReveal<Shown extends HTMLElement>(
  kernel: Kernel,
  result: unknown,
  block: ScrollLogicalPosition,
) {
  const element = useRef<Shown>(null);
  const revealed = useRef(0);
  useEffect(() => {
    if (revealed.current === kernel.calls) return;
    revealed.current = kernel.calls;
    element.current?.scrollIntoView({ block });
  }, [result]);
  return element;
}
