import katex from "katex";
import "katex/dist/katex.min.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { splitProse } from "./splitProse";

interface Props {
  latex: string;
  display?: boolean;
}

/** Typeset LaTeX. `trust` stays off, so `\href` and its kin are never obeyed. */
export function Tex({ latex, display = false }: Props) {
  const span = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!span.current) return;
    try {
      katex.render(latex, span.current, {
        displayMode: display,
        errorColor: "currentColor",
        maxSize: 10,
        strict: "ignore",
        trust: false,
      });
    } catch {
      span.current.textContent = latex;
    }
  }, [latex, display]);
  return <span class="ab-tex" ref={span} />;
}

/** Plain text with `$...$` maths. It is never read as HTML or Markdown. */
export function Prose({ text }: { text: string }) {
  return (
    <>
      {splitProse(text).map(({ kind, source }, position) =>
        kind === "text" ? (
          source
        ) : (
          <Tex key={position} latex={source} display={kind === "display"} />
        ),
      )}
    </>
  );
}
