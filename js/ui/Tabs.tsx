import type { ComponentChildren } from "preact";

interface Props<Id extends string> {
  label: string;
  /** A label that is all maths needs a `name` to be read out. */
  tabs: readonly { id: Id; label: ComponentChildren; name?: string }[];
  selected: Id;
  onSelect(id: Id): void;
}

/** A row of tabs. The arrow keys, Home and End move between them. */
export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: Props<Id>) {
  const onKeyDown = (event: KeyboardEvent, index: number) => {
    const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    if (!Object.hasOwn(moves, event.key)) return;
    event.preventDefault();
    const next = (moves[event.key as keyof typeof moves] + tabs.length) % tabs.length;
    const row = (event.currentTarget as HTMLElement).parentElement;
    row?.querySelectorAll("button")[next]?.focus();
    if (tabs[next]) onSelect(tabs[next].id);
  };
  return (
    <div class="ab-tabs" role="tablist" aria-label={label}>
      {tabs.map((tab, index) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          aria-label={tab.name}
          aria-selected={tab.id === selected}
          tabIndex={tab.id === selected ? 0 : -1}
          onClick={() => onSelect(tab.id)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}
