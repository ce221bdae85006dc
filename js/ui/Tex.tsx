import katex from "katex";
import "katex/dist/katex.min.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { splitProse } from "./splitProse";

interface Props {
  latex: string;
  display?: boolean;
  /** Keep the `\htmlData` marks that Python put around parts of it. */
  marked?: boolean;
}

/** Typeset LaTeX. `\href` and its kin are never obeyed. */
export function Tex({ latex, display = false, marked = false }: Props) {
  const span = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!span.current) return;
    try {
      katex.render(latex, span.current, {
        displayMode: display,
        errorColor: "currentColor",
        maxSize: 10,
        strict: "ignore",
        trust: ({ command }) => marked && command === "\\htmlData",
      });
    } catch {
      span.current.textContent = latex;
    }
  }, [latex, display, marked]);
  return <span class="ab-tex" ref={span} />;
}

const PUNCTUATION = /^[.,;:?!)]*/;
const LONGEST_UNBROKEN = 40; // characters of LaTeX; longer maths must stay free to wrap

/** Plain text with `$...$` maths. It is never read as HTML or Markdown. */
export function Prose({ text }: { text: string }) {
  const spans = splitProse(text);
  // A line may break after typeset maths, which would strand the full stop that follows it.
  const tailOf = (position: number) => {
    const [maths, next] = [spans[position], spans[position + 1]];
    if (maths?.kind !== "inline" || next?.kind !== "text") return "";
    if (maths.source.length > LONGEST_UNBROKEN) return "";
    return PUNCTUATION.exec(next.source)?.[0] ?? "";
  };
  return (
    <>
      {spans.map(({ kind, source }, position) => {
        if (kind === "text") return source.slice(tailOf(position - 1).length);
        const maths = <Tex key={position} latex={source} display={kind === "display"} />;
        return tailOf(position) ? (
          <span key={position} class="ab-punctuated">
            {maths}
            {tailOf(position)}
          </span>
        ) : (
          maths
        );
      })}
    </>
  );
}
