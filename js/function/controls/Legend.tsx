import type { ComponentChildren } from "preact";
import type { View } from "../../types/lesson/lesson";
import { Prose } from "../../ui/Tex";
import { MARKER_SHAPES } from "../chart/Drawing";
import { usePage, usePageState } from "../page";
import {
  FIRST_DERIVATIVE,
  groupId,
  groupOf,
  MARKER_FAMILIES,
  type MarkerFamily,
  TANGENT,
} from "../series";
import { spoken } from "../spoken";

export function Legend({ view }: { view: View }) {
  const { series } = usePage();
  const groups = new Map(view.annotations.map((annotation) => [groupId(annotation), annotation]));
  return (
    <div class="ab-legend">
      <fieldset aria-label="Curves and guides">
        {series.map(({ id, label, color, dashes, width }) => (
          <Toggle key={id} id={id} label={label}>
            <path
              d="M-11 0H11"
              stroke={`var(--ab-series-${color})`}
              stroke-width={width}
              stroke-dasharray={dashes.join(" ")}
            />
          </Toggle>
        ))}
        {series.some(({ id }) => id === FIRST_DERIVATIVE) && (
          <Toggle id={TANGENT} label="Tangent">
            <path class="ab-tangent" d="M-9 5L9 -5" />
          </Toggle>
        )}
        {[...groups].map(([id, annotation]) => (
          <Toggle key={id} id={id} label={groupOf(annotation)}>
            {annotation.kind === "band" ? (
              <path class="ab-band" d="M-7 -7H7V7H-7z" />
            ) : (
              <path class="ab-guide" d={annotation.kind === "vline" ? "M0 -7V7" : "M-11 0H11"} />
            )}
          </Toggle>
        ))}
      </fieldset>
      <fieldset aria-label="Markers">
        {(Object.keys(MARKER_FAMILIES) as MarkerFamily[]).map((family) => (
          <Toggle key={family} id={family} label={MARKER_FAMILIES[family]}>
            <path class="ab-marker" data-family={family} d={MARKER_SHAPES[family]} />
          </Toggle>
        ))}
      </fieldset>
    </div>
  );
}

function Toggle({
  id,
  label,
  children,
}: {
  id: string;
  label: string;
  children: ComponentChildren;
}) {
  const { store } = usePage();
  const on = usePageState(({ shown }) => shown.has(id));
  const toggle = () => {
    const shown = new Set(store.get().shown);
    if (!shown.delete(id)) shown.add(id);
    store.set({ shown });
  };
  return (
    <button
      type="button"
      aria-pressed={on}
      aria-label={spoken(label)}
      data-toggle={id}
      onClick={toggle}
    >
      <svg viewBox="-11 -8 22 16" aria-hidden="true">
        {children}
      </svg>
      <span>
        <Prose text={label} />
      </span>
    </button>
  );
}
