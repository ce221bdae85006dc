import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import "./print.css";

/** Inside the margins of A4 or Letter, in CSS pixels. */
const PAPER_WIDTH = 690;

/** Charts cannot be laid out again while the browser prints, so the page is shrunk as it is. */
export function usePrinting(root: RefObject<HTMLElement | null>): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const ending = new AbortController();
    const before = () => {
      const { style, offsetWidth } = root.current as HTMLElement;
      style.setProperty("--ab-screen-width", `${offsetWidth}px`);
      style.setProperty("--ab-print-zoom", String(Math.min(1, PAPER_WIDTH / offsetWidth)));
      setPrinting(true);
    };
    addEventListener("beforeprint", before, ending);
    addEventListener("afterprint", () => setPrinting(false), ending);
    return () => ending.abort();
  }, []);
  return isPrinting;
}
