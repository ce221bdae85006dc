import type { ComponentChildren } from "preact";

/** The line that holds the page's formula. */
export function FormulaLine({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long formula scrolls by keyboard
    <section class="ab-formula" aria-label="Formula" tabIndex={0}>
      {children}
    </section>
  );
}
