/** What stands round a chart that zooms: its axes' titles, its buttons, and its size. */

import type { ComponentChildren } from "preact";
import { clamp, type Range } from "../math/frame";
import { useIsPresenting } from "../present";
import { IconButton } from "../ui/IconButton";
import { useSizes, useWidth } from "../ui/useSize";
import { Plane } from "./Axes";
import { DownloadButton } from "./download/DownloadButton";
import type { Layout } from "./layout";

/** The height is a share of the width, within limits. A presented chart takes all there is. */
export function useChartSize(share: number, limits: Range) {
  const [element, width] = useWidth<HTMLElement>();
  const { measure, sizeOf } = useSizes();
  const isPresenting = useIsPresenting();
  const height = isPresenting
    ? Math.max(sizeOf("area").height, 160)
    : Math.round(clamp(width * share, limits));
  const area = isPresenting ? { ref: measure } : { style: { height: `${height}px` } };
  return { element, width, height, area };
}

interface Props {
  size: ReturnType<typeof useChartSize>;
  layout: Layout;
  titles: Record<"x" | "y", ComponentChildren>;
  onZoom(factor: number): void;
  /** After the zoom's buttons. */
  buttons: ComponentChildren;
  /** Before the title of x. */
  foot?: ComponentChildren;
  isMoving?: boolean;
  /** They place themselves in the frame's pixels. */
  children: ComponentChildren;
}

export function ChartFrame({ size, layout, titles, onZoom, ...parts }: Props) {
  return (
    <figure class="ab-chart" ref={size.element}>
      <div class="ab-chart-top">
        <span class="ab-axis-title">{titles.y}</span>
        <span class="ab-chart-tools">
          <IconButton icon="plus" label="Zoom in" onClick={() => onZoom(0.5)} />
          <IconButton icon="minus" label="Zoom out" onClick={() => onZoom(2)} />
          {parts.buttons}
          <DownloadButton />
        </span>
      </div>
      <div class="ab-chart-area" data-key="area" data-moving={parts.isMoving} {...size.area}>
        {size.width > 0 && <Plane layout={layout}>{parts.children}</Plane>}
      </div>
      <div class="ab-chart-bottom">
        {parts.foot}
        <span class="ab-axis-title">{titles.x}</span>
      </div>
    </figure>
  );
}
