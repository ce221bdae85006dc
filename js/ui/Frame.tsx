import type { ComponentChildren } from "preact";
import { useErrorBoundary, useRef } from "preact/hooks";
import { PresentationContext } from "../present/beats";
import { Controls } from "../present/Controls";
import { usePresentation } from "../present/usePresentation";
import "./base.css";
import { Notice } from "./Notice";
import { cssVariables, LIGHT, ThemeContext, useHostTheme } from "./theme";
import { usePrinting } from "./usePrinting";

interface Props {
  exported: boolean;
  children: ComponentChildren;
}

/** What surrounds every widget: the theme, a shield from the host, and a net for faults. */
export function Frame({ exported, children }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const onScreen = useHostTheme(exported);
  const theme = usePrinting(root) ? LIGHT : onScreen;
  const { presentation, step } = usePresentation(root);
  const [fault, retry] = useErrorBoundary((error) => console.error(error));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: keeps keys from JupyterLab's shortcuts
    <div
      class="ab-root tex2jax_ignore mathjax_ignore"
      data-theme={theme.dark ? "dark" : "light"}
      data-presenting={presentation.isOn}
      tabIndex={presentation.isOn ? -1 : undefined}
      ref={root}
      style={cssVariables(theme)}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <ThemeContext.Provider value={theme}>
        {fault ? (
          <Notice level="error">
            This page could not be drawn ({String(fault)}).{" "}
            <button type="button" class="ab-button" onClick={retry}>
              Try again
            </button>
          </Notice>
        ) : (
          <PresentationContext.Provider value={presentation}>
            {children}
          </PresentationContext.Provider>
        )}
        {presentation.isOn && <Controls step={step} stop={presentation.stop} />}
      </ThemeContext.Provider>
    </div>
  );
}
