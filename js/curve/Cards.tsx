/** The cards on the point and on related rates: in decimals, until the kernel has exact forms. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { NumberBox } from "../function/controls/NumberBox";
import { usePageState } from "../function/page";
import { stillHolds } from "../function/store";
import { Readouts } from "../function/tools/Readouts";
import { Exact } from "../function/tools/ToolCard";
import { useTrait } from "../host/model";
import { Steps } from "../steps";
import type { Card, Sketch } from "../types/lesson/tools/tool";
import type { WorkedSolution } from "../types/wording/worked";
import { Tex } from "../ui/Tex";
import { RATE } from "./marks";
import { type CurvePage, setNamed } from "./page";
import { isOnCurve } from "./scene";

export function PointCards({ page }: { page: CurvePage }) {
  const [found] = useTrait(page.model, "_card");
  const values = usePageState((state) => state.values);
  const hasRates = usePageState(({ shown }) => shown.has("rates"));
  const { sketches, figure, rate_latex } = page.content;
  const [point, rates] = sketches;
  const exact = found && stillHolds(found.assumed, values) ? found : undefined;
  const layer = figure.layers.find(({ id }) => id === "curve");
  const isThere = isOnCurve(layer && { layer }, values);
  const result = (sketch: Sketch, card: Card | null | undefined) => (
    <>
      <div class="ab-tool-result" aria-live="polite">
        {card && <Exact card={card} />}
      </div>
      {!card && isThere && <Readouts standing={{ tool: { sketch }, values, lists: {} }} />}
    </>
  );
  return (
    <>
      {point && (
        <CardBox title="At the point" isExact={!!exact}>
          {result(point, exact?.card)}
          <CardSteps solution={found?.steps} isStale={!exact} />
        </CardBox>
      )}
      {rates && hasRates && (
        <CardBox title="Related rates" isExact={!!exact}>
          <Setting page={page} name={RATE} symbol={rate_latex} label="The rate that is given" />
          {result(rates, exact?.rate_card)}
          <CardSteps solution={found?.rate_steps} isStale={!exact} />
        </CardBox>
      )}
    </>
  );
}

export function CardBox(props: { title: string; isExact?: boolean; children: ComponentChildren }) {
  return (
    <section class="ab-tool" aria-label={props.title} data-exact={props.isExact}>
      <header>
        <h4>{props.title}</h4>
      </header>
      {props.children}
    </section>
  );
}

interface SettingProps {
  page: CurvePage;
  name: string;
  symbol: string;
  label: string;
  refuse?(value: number): string | undefined;
}

export function Setting({ page, name, symbol, ...box }: SettingProps) {
  const value = usePageState(({ values }) => values[name] ?? Number.NaN);
  return (
    <span class="ab-tool-setting">
      <Tex latex={`${symbol} =`} />
      <NumberBox {...box} value={value} onChange={(to) => setNamed(page, { [name]: to })} />
    </span>
  );
}

/** Stale steps are still true: they name the point that they were worked at. */
function CardSteps(props: { solution: WorkedSolution | null | undefined; isStale: boolean }) {
  const [open, setOpen] = useState(false);
  if (!props.solution) return null;
  return (
    <div class="ab-tool-steps" data-stale={props.isStale}>
      <button type="button" class="ab-quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
        {open ? "Hide the steps" : "Show the steps"}
      </button>
      {open && props.isStale && (
        <p class="ab-footnote">These are for where the point was before.</p>
      )}
      {open && <Steps solution={props.solution} opens="first" />}
    </div>
  );
}
