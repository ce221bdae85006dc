import type { ComponentChildren } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { PresentationContext, useBeat, useIsPresenting } from "./beats";

/** In a presentation its children wait for a key. Otherwise they are simply there. */
export function Reveal({ children }: { children: ComponentChildren }) {
  return useIsPresenting() ? <Waiting>{children}</Waiting> : children;
}

function Waiting({ children }: { children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState(false);
  const turn = (to: boolean) => () => {
    setShown(to);
    return shown !== to;
  };
  useBeat(element, { next: turn(true), back: turn(false) });
  return (
    <div class="ab-reveal" ref={element} hidden={!shown}>
      {shown && children}
    </div>
  );
}

export function PresentButton() {
  const presentation = useContext(PresentationContext);
  if (!presentation || presentation.isOn) return null;
  return (
    <button type="button" class="ab-quiet ab-present" onClick={presentation.start}>
      Present
    </button>
  );
}
