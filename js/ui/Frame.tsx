import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import "./base.css";
import { Notice } from "./Notice";
import { cssVariables, ThemeContext, useHostTheme } from "./theme";

interface Props {
  exported: boolean;
  children: ComponentChildren;
}

/** What surrounds every widget: the theme, a shield from the host, and a net for faults. */
export function Frame({ exported, children }: Props) {
  const theme = useHostTheme(exported);
  const [fault, retry] = useErrorBoundary((error) => console.error(error));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: keeps keys from JupyterLab's shortcuts
    <div
      class="ab-root tex2jax_ignore mathjax_ignore"
      data-theme={theme.dark ? "dark" : "light"}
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
          children
        )}
      </ThemeContext.Provider>
    </div>
  );
}
