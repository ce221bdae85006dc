import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

/** Each colour is also a CSS variable on the widget's root: `--ab-text`, `--ab-series-0`. */
export interface Theme {
  dark: boolean;
  colors: Record<
    | "background"
    | "surface"
    | "border"
    | "grid"
    | "axis"
    | "text"
    | "muted"
    | "accent"
    | "good"
    | "warning"
    | "bad",
    string
  >;
  /** Blue, vermilion, green, purple, gold, grey: Okabe and Ito's colour-blind-safe hues. */
  series: readonly [string, string, string, string, string, string];
}

export const LIGHT: Theme = {
  dark: false,
  colors: {
    background: "#ffffff",
    surface: "#f4f6f8",
    border: "#d5dae0",
    grid: "#e9ecf0",
    axis: "#6b7480",
    text: "#1b2129",
    muted: "#565f6b",
    accent: "#0067a5",
    good: "#00694b",
    warning: "#855400",
    bad: "#b23a00",
  },
  series: ["#0072b2", "#d55e00", "#009e73", "#b8578d", "#b87f00", "#6b7480"],
};

const DARK: Theme = {
  dark: true,
  colors: {
    background: "#15181c",
    surface: "#20252b",
    border: "#3a414a",
    grid: "#272c33",
    axis: "#8f99a6",
    text: "#e8ebef",
    muted: "#a8b1bd",
    accent: "#6cc0f0",
    good: "#4fd1a5",
    warning: "#f0bd55",
    bad: "#ff9a6b",
  },
  series: ["#56b4e9", "#ff8c42", "#2fc79a", "#e295c0", "#f0d442", "#a8b1bd"],
};

// JupyterLab, Notebook and Voilà; VS Code; marimo; Colab.
const DARK_HOST = "[data-jp-theme-light=false], .vscode-dark, .dark, [theme=dark]";

export const ThemeContext = createContext(LIGHT);

export function useTheme(): Theme {
  return useContext(ThemeContext);
}

/** The host's theme, or the system's where there is no host. */
export function useHostTheme(followSystem: boolean): Theme {
  const [system] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [isDark] = useState(
    () => () => (followSystem ? system.matches : document.body.closest(DARK_HOST) !== null),
  );
  const [dark, setDark] = useState(isDark);
  useEffect(() => {
    const update = () => setDark(isDark());
    const observer = new MutationObserver(update);
    observer.observe(document.body, { attributes: true });
    observer.observe(document.documentElement, { attributes: true });
    system.addEventListener("change", update);
    update();
    return () => {
      observer.disconnect();
      system.removeEventListener("change", update);
    };
  }, [system, isDark]);
  return dark ? DARK : LIGHT;
}

export function cssVariables({ colors, series }: Theme): Record<string, string> {
  return Object.fromEntries([
    ...Object.entries(colors).map(([name, color]) => [`--ab-${name}`, color]),
    ...series.map((color, index) => [`--ab-series-${index}`, color]),
  ]);
}
