import { type ComponentType, render as draw } from "preact";
import { keepCatchingUp } from "./host/catchUp";
import { exportedModel } from "./host/exportedModel";
import type { RenderContext } from "./host/model";
import { installStyles } from "./host/styles";
import { PAGES } from "./pages";
import { Frame } from "./ui/Frame";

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

export default { render };
