/** Every imported stylesheet, put here by build.js. */
declare const ALGEBENCH_STYLES: string;

const withOurs = new WeakSet<Node>();
const withPlotlys = new WeakSet<Node>();

function addOnce(parent: Node, styled: WeakSet<Node>, css: () => string): void {
  if (styled.has(parent)) return;
  styled.add(parent);
  parent.appendChild(Object.assign(document.createElement("style"), { textContent: css() }));
}

function plotlyStyles(): string {
  const sheet = document.querySelector<HTMLStyleElement>("[id='plotly.js-style-global']")?.sheet;
  return Array.from(sheet?.cssRules ?? [], (rule) => rule.cssText).join("");
}

/** The rules that hold whichever of KaTeX's fonts these lists of families name. */
export function fontFaces(families: Iterable<string>): string {
  const named = [...families].join();
  const faces = [...ALGEBENCH_STYLES.matchAll(/@font-face\s*\{[^}]*?(KaTeX_\w+)[^}]*\}/g)];
  return faces
    .flatMap(([rule, family]) => (named.includes(family as string) ? [rule] : []))
    .join("");
}

export function installStyles(el: HTMLElement): void {
  // Fonts load only from the document, and other rules do not reach into a host's shadow root.
  addOnce(document.head, withOurs, () => ALGEBENCH_STYLES);
  const root = el.getRootNode();
  if (root instanceof ShadowRoot) addOnce(root, withOurs, () => ALGEBENCH_STYLES);
}

/** Plotly puts its own in the document when it loads. */
export function installPlotlyStyles(el: HTMLElement): void {
  const root = el.getRootNode();
  if (root instanceof ShadowRoot) addOnce(root, withPlotlys, plotlyStyles);
}
