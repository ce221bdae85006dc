import type { ComponentChildren } from "preact";

interface Props {
  formula: ComponentChildren;
  /** The chart, which takes all the height that the rest leaves, and its controls. */
  figure: ComponentChildren;
  /** What stands beside it. Until some of it shows, the chart has the whole width. */
  children: ComponentChildren;
}

/** A page as it is presented. */
export function Slide({ formula, figure, children }: Props) {
  return (
    <div class="ab-lesson ab-slide">
      <div class="ab-slide-formula">{formula}</div>
      <div class="ab-slide-figure">{figure}</div>
      <div class="ab-slide-side" aria-live="polite">
        {children}
      </div>
    </div>
  );
}
