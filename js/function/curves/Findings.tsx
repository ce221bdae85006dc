import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Values } from "../../math/curve";
import { Reveal } from "../../present";
import type { Crossings } from "../../types/widgets/function/curves";
import { Notice } from "../../ui/Notice";
import { Tabs } from "../../ui/Tabs";
import { Prose } from "../../ui/Tex";
import { FeatureSection } from "../findings/FeatureSection";
import { FeaturesPanel } from "../findings/FeaturesPanel";
import { ValuesTex } from "../findings/ValuesTex";
import { type Page, PageContext, useFindings, usePage } from "../page";
import { peerId } from "../series";
import { spoken } from "../spoken";
import type { PageState, Store } from "../store";
import "./curves.css";

/** With more pairs than this, the crossings are one click away. */
const MOST_PAIRS_OPEN = 3;

/** The features; or, for several curves, where they meet, and a tab for each one's features. */
export function Findings({ failure }: { failure: string | null }) {
  const { findings } = useFindings();
  const [chosen, setChosen] = useState(0);
  if (!findings?.members.length) return <FeaturesPanel failure={failure} />;
  const curve = chosen < findings.members.length ? chosen : 0;
  const tabs = findings.members.map(({ label }, index) => ({
    id: String(index),
    label: <Prose text={label} />,
    name: spoken(label),
  }));
  return (
    <div class="ab-curves">
      {findings.crossings.length > 0 && (
        <Reveal>
          <CrossingsPanel crossings={findings.crossings} values={findings.report.values} />
        </Reveal>
      )}
      <Tabs label="Curves" tabs={tabs} selected={String(curve)} onSelect={(id) => setChosen(+id)} />
      <AboutCurve curve={curve}>
        <FeaturesPanel key={curve} failure={failure} />
      </AboutCurve>
    </div>
  );
}

function CrossingsPanel({
  crossings,
  values,
}: {
  crossings: readonly Crossings[];
  values: Values;
}) {
  const page = usePage();
  const { fresh } = useFindings();
  const list = crossings.map(({ member, section }) => (
    <PageContext.Provider key={section.title} value={{ ...page, series: seriesFrom(page, member) }}>
      <FeatureSection section={section} />
    </PageContext.Provider>
  ));
  const restsOnValues = crossings.some(({ section }) =>
    [section, ...section.rows].some(({ assumed }) => Object.keys(assumed).length > 0),
  );
  return (
    <section class="ab-features" aria-label="Crossings">
      {!fresh && restsOnValues && page.model.exported && (
        <Notice level="warning">What is grey is stale. The chart marks the crossings now.</Notice>
      )}
      {crossings.length > MOST_PAIRS_OPEN ? (
        <details>
          <summary>Crossings of {crossings.length} pairs</summary>
          <div class="ab-feature-list">{list}</div>
        </details>
      ) : (
        <div class="ab-feature-list">{list}</div>
      )}
      {restsOnValues && (
        <p class="ab-footnote">
          † Found for <ValuesTex values={values} />.
        </p>
      )}
    </section>
  );
}

/** Inside this, the page is as it would be with that curve alone. */
function AboutCurve({ curve, children }: { curve: number; children: ComponentChildren }) {
  const page = usePage();
  const about = useMemo((): Page => {
    const members = page.findings.flatMap(({ members }) => members[curve] ?? []);
    const features = members.at(-1)?.ranking ?? [];
    const lesson = { ...page.content.lesson, features, ranking_source: "rules" as const };
    return {
      ...page,
      curve,
      content: curve ? { ...page.content, lesson } : page.content,
      findings: members.map(({ findings }) => findings),
      series: seriesFrom(page, curve),
      store: pinnedAt(page.store, members[0]?.at ?? {}),
    };
  }, [page, curve]);
  return <PageContext.Provider value={about}>{children}</PageContext.Provider>;
}

const seriesFrom = ({ series }: Page, curve: number) =>
  series.filter(({ id }) => id === peerId(curve));

/** The same store, in which a family's parameter reads as one curve's own value. */
function pinnedAt(store: Store, at: Values): Store {
  const seen = new WeakMap<PageState, PageState>();
  const get = () => {
    const state = store.get();
    const pinned = seen.get(state) ?? { ...state, values: { ...state.values, ...at } };
    seen.set(state, pinned);
    return pinned;
  };
  return { ...store, get };
}
