/** Sizes as the browser reports them, so that a drag never forces a layout. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Size } from "../math/labels";

/** It is 0 until the element has first been shown. Hidden again, it keeps its last width. */
export function useWidth<Kind extends HTMLElement>() {
  const element = useRef<Kind>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const measure = () => setWidth((last) => box.clientWidth || last);
    // A height may follow the width, and must not change inside the observer's own callback.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width] as const;
}

/** The sizes of the elements that are given to `measure`, by their `data-key`. */
export function useSizes() {
  const [sizes, setSizes] = useState<Record<string, Size>>({});
  const { observer, measure } = useMemo(() => {
    const observer = new ResizeObserver((entries) => {
      const measured = entries.flatMap(({ target }) => {
        const {
          dataset,
          offsetWidth: width,
          offsetHeight: height,
          isConnected,
        } = target as HTMLElement;
        if (!isConnected) observer.unobserve(target);
        return width ? [[dataset.key, { width, height }]] : [];
      });
      setSizes((known) => ({ ...known, ...Object.fromEntries(measured) }));
    });
    const measure = (element: Element | null) => {
      if (element) observer.observe(element);
    };
    return { observer, measure };
  }, []);
  useLayoutEffect(() => () => observer.disconnect(), [observer]);
  return { measure, sizeOf: (key: string) => sizes[key] ?? { width: 90, height: 22 } };
}
