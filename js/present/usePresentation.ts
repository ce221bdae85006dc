/** Filling the screen with a page, and the keys that lead through it. */

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Beats, type Moves, move, type Presentation } from "./beats";
import "./present.css";

/** The page is laid out at about this size, and then magnified to the screen's. */
const STAGE = { width: 1000, height: 600 };

// A clicker sends the first two, or arrows. Its other buttons send "." or "b", and F5.
const CLICKER: Record<string, keyof Moves> = { PageDown: "next", PageUp: "back" };
const ARROWS: Record<string, keyof Moves> = {
  ArrowRight: "next",
  ArrowDown: "next",
  ArrowLeft: "back",
  ArrowUp: "back",
};
const BLANKING = [".", "b", "B"];
const TYPED_IN = 'input:not([type="range"]), textarea, select';
const TAKES_ARROWS = `${TYPED_IN}, input, .ab-handle, .ab-pin, [role="application"], [role="tab"]`;

export function usePresentation(root: RefObject<HTMLElement | null>) {
  const [isOn, setOn] = useState(false);
  const beats = useMemo<Beats>(() => new Map(), []);
  const presentation = useMemo<Presentation>(
    () => ({ beats, isOn, start: () => setOn(true), stop: () => setOn(false) }),
    [isOn],
  );
  const step = (way: keyof Moves) => {
    const moved = move(beats, way);
    requestAnimationFrame(() => {
      // A part that has outgrown the screen marks the end at which it grows.
      for (const part of [moved, moved?.querySelector(":scope > [data-newest]")]) {
        part?.scrollIntoView({ block: "nearest" });
      }
    });
  };
  useLayoutEffect(() => {
    const element = root.current;
    if (!isOn || !element) return;
    const ending = new AbortController();
    fillScreen(element, presentation.stop, ending.signal);
    listen(element, step, presentation.stop, ending.signal);
    return () => ending.abort();
  }, [isOn]);
  return { presentation, step };
}

function fillScreen(root: HTMLElement, stop: () => void, signal: AbortSignal): void {
  const magnify = () => {
    const zoom = Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height);
    root.style.zoom = String(Math.max(1, zoom));
  };
  magnify();
  addEventListener("resize", magnify, { signal });
  const isFull = () => root.matches(":fullscreen");
  root.addEventListener("fullscreenchange", () => isFull() || stop(), { signal });
  // An iPhone, or a frame such as Colab's, may not go full screen. Then it fills the window.
  const fillWindow = () => {
    if (signal.aborted) return;
    root.popover = "manual";
    root.showPopover();
  };
  if (document.fullscreenEnabled) root.requestFullscreen().catch(fillWindow);
  else fillWindow();
  root.focus({ preventScroll: true });

  signal.addEventListener("abort", () => {
    if (isFull()) void document.exitFullscreen();
    root.popover = null;
    root.style.zoom = "";
    delete root.dataset.blank;
    root.querySelector<HTMLElement>(".ab-present")?.focus({ preventScroll: true });
  });
}

/** On the window, since the focus can fall out of the page, and the notebook must not get keys. */
function listen(
  root: HTMLElement,
  step: (way: keyof Moves) => void,
  stop: () => void,
  signal: AbortSignal,
): void {
  const onKey = (event: KeyboardEvent) => {
    const { key } = event;
    const target = event.composedPath()[0] as Element;
    const isInside = root.contains(target);
    const isOn = (selector: string) => isInside && target.closest(selector) !== null;
    if (!isInside) event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isBare = target === root || !isInside;
    const way =
      CLICKER[key] ??
      (isOn(TAKES_ARROWS) ? undefined : ARROWS[key]) ??
      (isBare && [" ", "Enter"].includes(key) ? "next" : undefined);

    if (way && "blank" in root.dataset) delete root.dataset.blank;
    else if (way) step(way);
    else if (BLANKING.includes(key) && !isOn(TYPED_IN)) root.toggleAttribute("data-blank");
    else if (key === "Escape") stop();
    else if (key !== "F5") return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", onKey, { capture: true, signal });
  // After a drag, a clicker's arrows should lead on, and not move what was dragged.
  const release = ({ target }: Event) => {
    if (!(target as Element).closest(TYPED_IN)) root.focus({ preventScroll: true });
  };
  root.addEventListener("pointerup", release, { signal });
}
