import type { Point } from "../math/frame";

/** How much a presentation magnifies an element. */
export const zoomOf = (element: Element): number => element.currentCSSZoom ?? 1;

/** From the top left corner of the element that is handling the event, in its own pixels. */
export function pixelOf(event: Event, { clientX, clientY }: MouseEvent | Touch): Point {
  const element = event.currentTarget as Element;
  const [{ left, top }, zoom] = [element.getBoundingClientRect(), zoomOf(element)];
  return { x: (clientX - left) / zoom, y: (clientY - top) / zoom };
}
