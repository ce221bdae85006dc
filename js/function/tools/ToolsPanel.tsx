import { useId, useRef, useState } from "preact/hooks";
import { useRequest } from "../../host/request";
import type { ToolContent } from "../../types/widgets/function/toolbox";
import { Notice } from "../../ui/Notice";
import { usePage, usePageState } from "../page";
import { ToolCard } from "./ToolCard";
import "./tools.css";
import { hasTools, useSolving, useStandings, useToolbox } from "./useTools";

/** The Tools menu, and a card for each open tool. */
export function ToolsPanel() {
  const page = usePage();
  const toolbox = useToolbox();
  const standings = useStandings();
  const failure = useSolving(page);
  const button = useRef<HTMLButtonElement>(null);
  if (!hasTools(page)) return null;
  const toggle = ({ name, example, window, sketch }: ToolContent) => {
    const { [name]: wasOpen, ...others } = page.store.get().tools;
    page.store.set({ tools: wasOpen ? others : { [name]: example, ...others } });
    // Only a tool that draws a true shape takes the chart off a log axis. As in tools/drawing.py.
    const isShape = sketch.equal || sketch.sights.length > 0;
    const isLinear = !Object.values(page.store.get().scales).includes("log");
    if (window && !wasOpen && (isShape || isLinear))
      page.store.set({
        window: { x: window[0], y: window[1] },
        scales: { x: "linear", y: "linear" },
      });
    button.current?.focus({ preventScroll: true });
  };
  return (
    <section class="ab-tools" aria-label="Tools" data-open={standings.length > 0}>
      <Menu {...{ toolbox, button, toggle }} />
      {standings.map((standing) => (
        <ToolCard
          key={standing.tool.name}
          standing={standing}
          onClose={() => toggle(standing.tool)}
        />
      ))}
      {failure && <Notice level="warning">Exact results are held up. {failure}</Notice>}
    </section>
  );
}

interface MenuProps {
  toolbox: readonly ToolContent[];
  button: { current: HTMLButtonElement | null };
  toggle(tool: ToolContent): void;
}

function Menu({ toolbox, button, toggle }: MenuProps) {
  const [expanded, setExpanded] = useState(false);
  const open = usePageState((state) => (expanded ? state.tools : undefined));
  const id = useId();
  const { run, pending, error } = useRequest(usePage().model, "open_toolbox");
  // They are fetched as the pointer arrives, so the menu is full by the time it opens.
  const fetchTools = () => void (toolbox.length === 0 && !pending && run());
  const closeOnEscape = ({ key }: KeyboardEvent) => {
    if (key !== "Escape") return;
    setExpanded(false);
    button.current?.focus();
  };
  return (
    <>
      <button
        type="button"
        class="ab-button ab-tools-button"
        ref={button}
        aria-expanded={expanded}
        aria-controls={expanded ? id : undefined}
        onPointerEnter={fetchTools}
        onFocus={fetchTools}
        onClick={() => {
          fetchTools();
          setExpanded(!expanded);
        }}
        onKeyDown={closeOnEscape}
      >
        Tools
      </button>
      {open && (
        <div class="ab-tools-menu" id={id}>
          {toolbox.length === 0 && (
            <p class="ab-muted" role="status">
              {error ?? "Working…"}
            </p>
          )}
          {toolbox.map((tool) => (
            <button
              key={tool.name}
              type="button"
              aria-pressed={tool.name in open}
              data-tool={tool.name}
              onKeyDown={closeOnEscape}
              onClick={() => {
                setExpanded(false);
                toggle(tool);
              }}
            >
              <strong>{tool.title}</strong> <span class="ab-muted">{tool.summary}</span>
            </button>
          ))}
        </div>
      )}
    </>
  );
}
