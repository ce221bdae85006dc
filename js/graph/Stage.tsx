import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fit } from "../types/graphs/fit/result";
import type { GraphView, Handle } from "../types/widgets/graph/view";
import { type Box, drawnPoints, handleText, labelFootprint, pathData, within } from "./layout";
import { Glow, Grid, KnownPoint, Mark, MarkLabel, ModelClaim, Trace } from "./Marks";
import "./overlay.css";
import type { Highlight, Pixel } from "./traits";

const TALLEST = 500; // on the screen
const SHORTEST_DRAG = 4;

export interface Editing {
  selected: number | null;
  /** The points that the tool in hand has been given, or null if there is no tool in hand. */
  picked: readonly Pixel[] | null;
  select(index: number | null): void;
  pick(pixel: Pixel): void;
  move(handle: Handle, to: Pixel): Promise<unknown>;
  flip(handle: Handle): void;
}

interface Props {
  url: string;
  view: GraphView;
  box: Box;
  showOverlay: boolean;
  highlight: Highlight | null;
  fit: Fit | null;
  /** Null where nothing can be edited. */
  editing: Editing | null;
}

/** The picture, and all that is drawn over it. */
export function Stage({ url, view, box, showOverlay, highlight, fit, editing }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const [screenWidth, setScreenWidth] = useState(box.width);
  const [drag, setDrag] = useState<{ index: number; to: Pixel } | null>(null);
  const grip = useRef<Pixel | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) setScreenWidth(entry.contentRect.width);
    });
    if (svg.current) observer.observe(svg.current);
    return () => observer.disconnect();
  }, []);
  const curve = drawnPoints(view);
  const viewport = { box, unit: box.width / screenWidth, angle: view.angle, curve };

  const besideLabels = () => ({
    ...viewport,
    curve: curve.concat(
      ...view.handles.map((handle) => labelFootprint(viewport, handle.pixel, handleText(handle))),
    ),
  });

  const pixelOf = ({ clientX, clientY }: MouseEvent): Pixel => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      svg.current?.getScreenCTM()?.inverse(),
    );
    return within(box, [x, y]);
  };

  const controls = (handle: Handle, index: number, editor: Editing) => ({
    role: "button" as const,
    tabindex: 0,
    "aria-label": [handle.name, handleText(handle), handle.marker].filter(Boolean).join(" "),
    "aria-pressed": editor.selected === index,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      editor.select(index);
    },
    onClick: (event: MouseEvent) => event.stopPropagation(),
    onDblClick: () => editor.flip(handle),
    onPointerDown(event: PointerEvent & { currentTarget: Element }) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      grip.current = pixelOf(event);
    },
    onPointerMove(event: PointerEvent) {
      if (!grip.current) return;
      const [to, [x, y]] = [pixelOf(event), grip.current];
      const far = Math.hypot(to[0] - x, to[1] - y) > SHORTEST_DRAG * viewport.unit;
      if (drag || far) setDrag({ index, to });
    },
    async onPointerUp(event: PointerEvent) {
      if (!grip.current) return;
      grip.current = null;
      editor.select(drag ? null : index);
      if (drag) await editor.move(handle, pixelOf(event));
      setDrag(null);
    },
    onPointerCancel() {
      grip.current = null;
      setDrag(null);
    },
  });

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: coordinates can be typed instead
    <svg
      ref={svg}
      class="ab-graph-stage"
      aria-label="The picture, with what was measured drawn over it"
      data-picture={view.is_dark ? "dark" : "light"}
      data-picking={Boolean(editing?.picked)}
      viewBox={`${box.left} ${box.top} ${box.width} ${box.height}`}
      style={{ maxWidth: `${(TALLEST * box.width) / box.height}px` }}
      onClick={(event) => (editing?.picked ? editing.pick(pixelOf(event)) : editing?.select(null))}
    >
      <image href={url} width={view.size[0]} height={view.size[1]} preserveAspectRatio="none" />
      {highlight && <Glow highlight={highlight} viewport={viewport} />}
      {showOverlay && (
        <>
          <Grid lines={view.grid} lit={highlight?.field} viewport={viewport} />
          <Trace view={view} />
          {fit && <path class="ab-graph-fitted" d={fit.paths.map(pathData).join("")} />}
          {view.findings.flatMap((finding) =>
            finding.claims.map((claim) => (
              <ModelClaim
                key={finding.field + claim.text}
                claim={claim}
                viewport={besideLabels()}
              />
            )),
          )}
          {view.handles.map((handle, index) => (
            <Fragment key={index}>
              <g
                class="ab-graph-handle"
                data-corrected={handle.is_corrected}
                {...(editing && controls(handle, index, editing))}
              >
                <Mark
                  handle={handle}
                  at={drag?.index === index ? drag.to : handle.pixel}
                  viewport={viewport}
                />
              </g>
              {drag?.index !== index && <MarkLabel handle={handle} viewport={viewport} />}
            </Fragment>
          ))}
        </>
      )}
      {editing?.picked?.map((at, index) => (
        <KnownPoint key={index} at={at} name={index ? "B" : "A"} viewport={viewport} />
      ))}
    </svg>
  );
}
