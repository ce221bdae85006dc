import { type ComponentType, render as draw } from "preact";
import { keepCatchingUp } from "./host/catchUp";
import { exportedModel } from "./host/exportedModel";
import type { RenderContext } from "./host/model";
import { installStyles } from "./host/styles";
import { PAGES } from "./pages";
import { Frame } from "./ui/Frame";
import { Tex } from "./ui/Tex";

function render({ model, el }: RenderContext): () => void {
  // The Python class that names a page also declares the traits that the page expects.
  const Page = PAGES[model.get("_kind")] as ComponentType<{ model: unknown }>;
  installStyles(el);
  el.classList.add("ab-host");
  draw(
    <Frame exported={model.exported ?? false}>
      <Page model={model} />
    </Frame>,
    el,
  );
  const stopAsking = keepCatchingUp(model);
  return () => {
    stopAsking();
    draw(null, el);
  };
}

export function renderExported(traits: { _kind: string }, el: HTMLElement): void {
  render({ model: exportedModel(traits), el });
}

/** Pay for the styles, the fonts and KaTeX's first run now, out of sight, and not in the first page. */
export function warmUp(): void {
  const el = document.body.appendChild(document.createElement("div"));
  el.style.cssText = "position: fixed; visibility: hidden";
  installStyles(el);
  draw(<Tex latex={String.raw`f'(x) \approx \left(\frac{\sqrt{x^2}}{1}\right)`} />, el);
  el.getBoundingClientRect();
  draw(null, el);
  el.remove();
}

export default { render };
