/** A chart as it is on the screen, as plain SVG that a slide program can open. */

import { fontFaces } from "../../host/styles";
import { zoomOf } from "../../ui/pointer";

export interface Snapshot {
  svg: string;
  width: number;
  height: number;
}

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 8;
const LEFT_OUT =
  '.katex-mathml, .ab-visually-hidden, .ab-chart-tools, .ab-icon, .ab-ask, .ab-hover-card, .ab-pins-away, [aria-pressed="false"]';
const DOTS = '.ab-handle, .ab-pin:not([data-on-curve="false"])';
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity"].concat(
  ["stroke-dasharray", "stroke-linecap", "stroke-linejoin", "vector-effect"],
  ["opacity", "display", "overflow"],
);
const CLEAR = "rgba(0, 0, 0, 0)";

export function snapshot(parts: readonly Element[]): Snapshot {
  const first = parts[0] as Element;
  const zoom = zoomOf(first);
  const { left, top, width: across } = first.getBoundingClientRect();
  const bottom = Math.max(...parts.map((part) => part.getBoundingClientRect().bottom));
  const [width, height] = [across, bottom - top].map((side) => Math.ceil(side / zoom) + 2 * MARGIN);
  const picture = new Picture((box) => ({
    x: (box.left - left) / zoom + MARGIN,
    y: (box.top - top) / zoom + MARGIN,
    width: box.width / zoom,
    height: box.height / zoom,
  }));
  const fill = getComputedStyle(first).getPropertyValue("--ab-background");
  picture.add("rect", { width, height, fill });
  for (const part of parts) picture.draw(part);
  picture.add("style", {}).textContent = fontFaces(picture.families);
  setAll(picture.root, { width, height, viewBox: `0 0 ${width} ${height}` });
  const svg = new XMLSerializer().serializeToString(picture.root);
  return { svg, width: width as number, height: height as number };
}

type Place = (box: DOMRect) => { x: number; y: number; width: number; height: number };

class Picture {
  readonly root = document.createElementNS(SVG, "svg");
  readonly families = new Set<string>();
  private readonly ruler = document.createElement("canvas").getContext("2d");

  constructor(private readonly place: Place) {}

  add(name: string, attributes: object): SVGElement {
    return setAll(this.root.appendChild(document.createElementNS(SVG, name)), attributes);
  }

  draw(element: Element): void {
    const style = getComputedStyle(element);
    if (element.matches(LEFT_OUT) || style.display === "none") return;
    const box = this.place(element.getBoundingClientRect());
    if (element instanceof SVGSVGElement) {
      this.copy(element, box);
      return;
    }
    if (element.matches(DOTS)) {
      const [cx, cy] = [box.x + box.width / 2, box.y + box.height / 2];
      this.add("circle", { cx, cy, r: 4.5, fill: style.color });
    }
    this.outline(style, box);
    for (const child of element.childNodes) {
      if (child instanceof Element) this.draw(child);
      else if (child instanceof Text) this.write(child, style);
    }
  }

  /** A card's ground and border, or a fraction's bar. */
  private outline(style: CSSStyleDeclaration, box: ReturnType<Place>): void {
    const [above, below] = [style.borderTopWidth, style.borderBottomWidth].map(Number.parseFloat);
    const stroke = above ? style.borderTopColor : "none";
    if (above || style.backgroundColor !== CLEAR) {
      const rx = Number.parseFloat(style.borderRadius) || 0;
      this.add("rect", { ...box, rx, stroke, fill: this.plain(style.backgroundColor) });
    } else if (below) {
      const y = box.y + box.height - below;
      this.add("rect", { ...box, y, height: below, fill: style.borderBottomColor });
    }
  }

  private copy(original: SVGSVGElement, box: ReturnType<Place>): void {
    const copy = this.root.appendChild(original.cloneNode(true) as SVGElement);
    const all = (top: Element) => [top, ...top.querySelectorAll("*")];
    const copies = all(copy);
    all(original).forEach((element, index) => {
      const style = getComputedStyle(element);
      // A plain SVG knows "0 0" and "none", but not lengths in px or a block display.
      const value = (name: string) => style.getPropertyValue(name).replaceAll("px", "");
      const twin = copies[index] as Element;
      for (const name of ["style", "class"]) twin.removeAttribute(name);
      setAll(twin, Object.fromEntries(PAINT.map((name) => [name, value(name)])));
    });
    setAll(copy, box);
  }

  /** Word by word, where the browser has put each. */
  private write(text: Text, style: CSSStyleDeclaration): void {
    const { ruler } = this;
    if (!ruler) return;
    const { fontStyle, fontWeight, fontSize, fontFamily } = style;
    ruler.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
    for (const { 0: word, index } of text.data.matchAll(/[^\s\u200b]+/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const { x, y } = this.place(range.getBoundingClientRect());
      this.families.add(fontFamily);
      this.add("text", {
        x,
        y: y + ruler.measureText(word).fontBoundingBoxAscent,
        fill: style.color,
        "font-family": fontFamily,
        "font-size": fontSize,
        "font-style": fontStyle,
        "font-weight": fontWeight,
      }).textContent = word;
    }
  }

  /** A mixed colour, in the notation that other programs read. */
  private plain(color: string): string {
    const [, ...parts] = /^color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ ([^)]+))?/.exec(color) ?? [];
    const channels = parts.slice(0, 3).map((part) => Math.round(255 * Number(part)));
    return parts.length ? `rgba(${channels}, ${parts[3] ?? 1})` : color;
  }
}

function setAll<Kind extends Element>(element: Kind, attributes: object): Kind {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
