/** Light SVG axes, and the things that the quiz draws on them. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import "./axes.css";
import { curveFamily, type Values } from "../math/curve";
import { clamp, type Frame, type Point, type Range, span, toPixels, within } from "../math/frame";
import { dotsOf, lineOf } from "../math/line";
import { type Trace, traceCurve } from "../math/sample";
import { ticksOf } from "../math/ticks";
import type { Drawable } from "../types/formula/tree";
import type { Dot, Frame as Ranges } from "../types/quiz/question";

const MARGIN = { top: 10, right: 18, bottom: 22 };
const DIGIT_WIDTH = 7;

interface Props {
  ranges: Ranges;
  height: number;
  description: string;
  children(frame: Frame): ComponentChildren;
  /** HTML laid exactly over the plotting area. */
  overlay?(frame: Frame): ComponentChildren;
}

export function Axes({ ranges, height, description, children, overlay }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(box.current?.clientWidth ?? 0));
    if (box.current) observer.observe(box.current);
    setWidth(box.current?.clientWidth ?? 0);
    return () => observer.disconnect();
  }, []);

  const yTicks = ticksOf(ranges.y_range, Math.max(3, height / 55)).ticks;
  const left = 10 + DIGIT_WIDTH * Math.max(2, ...yTicks.map(({ label }) => label.length));
  const frame: Frame = {
    x: ranges.x_range,
    y: ranges.y_range,
    width: width - left - MARGIN.right,
    height: height - MARGIN.top - MARGIN.bottom,
  };
  const xTicks = ticksOf(frame.x, Math.max(3, frame.width / 85)).ticks;
  const area = { left, top: MARGIN.top, width: frame.width, height: frame.height };
  const inPixels = Object.fromEntries(Object.entries(area).map(([side, n]) => [side, `${n}px`]));

  return (
    <div class="ab-quiz-axes" ref={box} style={{ height: `${height}px` }}>
      <svg width={width} height={height} role="img" aria-label={description}>
        {frame.width > 0 && (
          <g transform={`translate(${left} ${MARGIN.top})`}>
            {xTicks.map(({ value, label }) => (
              <g key={value} transform={`translate(${toPixels({ x: value, y: 0 }, frame).x} 0)`}>
                <line class={value === 0 ? "ab-quiz-zero" : "ab-quiz-grid"} y2={frame.height} />
                <text y={frame.height + 16} text-anchor="middle">
                  {label}
                </text>
              </g>
            ))}
            {yTicks.map(({ value, label }) => (
              <g key={value} transform={`translate(0 ${toPixels({ x: 0, y: value }, frame).y})`}>
                <line class={value === 0 ? "ab-quiz-zero" : "ab-quiz-grid"} x2={frame.width} />
                <text x={-6} dy="0.35em" text-anchor="end">
                  {label}
                </text>
              </g>
            ))}
            <svg width={frame.width} height={frame.height} aria-hidden="true">
              {children(frame)}
            </svg>
          </g>
        )}
      </svg>
      {overlay && frame.width > 0 && (
        <div class="ab-quiz-overlay" style={inPixels}>
          {overlay(frame)}
        </div>
      )}
    </div>
  );
}

export interface Plotted {
  curve: Drawable;
  variable: string;
  values: Values;
}

/** Only the stretch is ever sampled, so the rest of the curve is nowhere in the page. */
export function traceOf(
  { curve, variable, values }: Plotted,
  frame: Frame,
  stretch = frame.x,
): Trace {
  const x: Range = [clamp(stretch[0], frame.x), clamp(stretch[1], frame.x)];
  const width = Math.max(1, (frame.width * span(x)) / span(frame.x));
  return traceCurve(curveFamily(curve.program, variable)(values), { ...frame, x, width });
}

export function pathOf(points: readonly (Point | null)[], frame: Frame): string {
  return points
    .map((point, i) => {
      if (!point) return "";
      const { x, y } = toPixels(point, frame);
      return `${points[i - 1] ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`;
    })
    .join("");
}

interface CurveProps extends Plotted {
  frame: Frame;
  stretch?: Range;
  look?: "curve" | "ghost" | "companion";
}

export function CurvePath({ frame, stretch = frame.x, look = "curve", ...plotted }: CurveProps) {
  const inputs = JSON.stringify([plotted.curve.text, plotted.values, frame, stretch]);
  const drawn = useMemo(() => {
    if (stretch[1] <= frame.x[0] || stretch[0] >= frame.x[1]) return null;
    const trace = traceOf(plotted, frame, stretch);
    const line = lineOf(trace);
    const points = line.x.map((x, i) => (x === null ? null : { x, y: line.y[i] ?? 0 }));
    return { path: pathOf(points, frame), dots: look === "curve" ? dotsOf(trace) : [] };
  }, [inputs, look]);
  if (!drawn) return null;
  return (
    <>
      <path class={`ab-quiz-${look}`} d={drawn.path} />
      {drawn.dots.map((dot) => (
        <Spot
          key={`${dot.x} ${dot.y}`}
          at={dot}
          frame={frame}
          look={dot.open ? "hollow" : "solid"}
        />
      ))}
    </>
  );
}

export function Spot({ at, frame, look }: { at: Point; frame: Frame; look: Dot["look"] }) {
  if (!within(at.x, frame.x)) return null;
  const { x, y } = toPixels(at, frame);
  return <circle class="ab-quiz-spot" data-look={look} cx={x} cy={y} r={4.5} />;
}

interface GuideProps {
  x?: number;
  y?: number;
  frame: Frame;
  look?: "guide" | "edge";
}

export function Guide({ x, y, frame, look = "guide" }: GuideProps) {
  const from = { x: x ?? frame.x[0], y: y ?? frame.y[0] };
  const to = { x: x ?? frame.x[1], y: y ?? frame.y[1] };
  return <path class={`ab-quiz-${look}`} d={pathOf([from, to], frame)} />;
}
