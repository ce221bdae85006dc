import katex from "katex";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useRequest } from "../../host/request";
import { Notice } from "../../ui/Notice";
import { Prose } from "../../ui/Tex";
import { FormulaLine } from "../FormulaLine";
import { usePage } from "../page";
import { FIRST_DERIVATIVE, SECOND_DERIVATIVE } from "../series";
import "./parts.css";

interface Part {
  text: string;
  /** What its button shows, as prose. */
  label: string;
  /** Its mark in the typeset formula. A derivative has none. */
  mark?: string;
  /** Set for a derivative, which the kernel works out afresh so that it is right at each break. */
  order?: number;
}

/** The formula with a ƒ button for each sub-expression and derivative, which analyses that part. */
export function Parts() {
  const { model, content, series, variable } = usePage();
  const analyse = useRequest(model, "analyse_part");
  const [lit, setLit] = useState<Part["mark"]>();
  const inside = content.parts.flatMap(({ text, latex, variables }, index) =>
    variables.includes(variable) ? [{ text, label: `$${latex}$`, mark: String(index) }] : [],
  );
  const derivatives = series.flatMap(({ id, text, label }) => {
    const order = [FIRST_DERIVATIVE, SECOND_DERIVATIVE].indexOf(id) + 1;
    return order > 0 ? [{ text, label, order }] : [];
  });
  const pick = ({ text, order }: Part) =>
    analyse.pending || analyse.run(order ? { order } : { expression: text });
  return (
    <>
      <FormulaLine>
        <MarkedFormula parts={inside} lit={lit} onPoint={setLit} onPick={pick} />
      </FormulaLine>
      <div class="ab-parts">
        <p class="ab-muted">
          {analyse.pending
            ? "Analysing…"
            : "Choose a part or a derivative to analyse it by itself."}
        </p>
        {[...inside, ...derivatives].map((part: Part) => (
          <button
            key={part.label}
            type="button"
            class="ab-button"
            aria-label={`Analyse ${part.text}`}
            data-lit={lit !== undefined && part.mark === lit}
            disabled={analyse.pending}
            onPointerEnter={() => setLit(part.mark)}
            onPointerLeave={() => setLit(undefined)}
            onFocus={() => setLit(part.mark)}
            onBlur={() => setLit(undefined)}
            onClick={() => pick(part)}
          >
            <span class="ab-part-sign">ƒ</span>
            <Prose text={part.label} />
          </button>
        ))}
      </div>
      <Notice level="error">{analyse.error}</Notice>
    </>
  );
}

interface MarkedProps {
  parts: Part[];
  lit: Part["mark"];
  onPoint(mark: Part["mark"]): void;
  onPick(part: Part): void;
}

function MarkedFormula({ parts, lit, onPoint, onPick }: MarkedProps) {
  const latex = usePage().content.marked_latex;
  const span = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!span.current) return;
    katex.render(`\\displaystyle ${latex}`, span.current, {
      strict: "ignore",
      throwOnError: false,
      trust: ({ command }) => command === "\\htmlData",
    });
  }, [latex]);
  useLayoutEffect(() => {
    for (const marked of span.current?.querySelectorAll<HTMLElement>("[data-part]") ?? []) {
      marked.dataset.lit = String(marked.dataset.part === lit);
    }
  }, [latex, lit]);
  const innermost = (event: Event) =>
    event
      .composedPath()
      .map((node) => node instanceof HTMLElement && node.dataset.part)
      .flatMap((mark) => parts.filter((part) => part.mark === mark))[0];
  return (
    // biome-ignore lint/a11y: the buttons under the formula do the same from the keyboard
    <span
      class="ab-tex ab-marked"
      ref={span}
      onPointerOver={(event) => onPoint(innermost(event)?.mark)}
      onPointerLeave={() => onPoint(undefined)}
      onClick={(event) => {
        const part = innermost(event);
        if (part) onPick(part);
      }}
    />
  );
}
