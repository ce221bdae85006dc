import type { ComponentChildren } from "preact";

interface Props {
  level?: "info" | "warning" | "error";
  children: ComponentChildren;
}

/** A message in place. Draws nothing when there is none, so `<Notice>{error}</Notice>` is safe. */
export function Notice({ level = "info", children }: Props) {
  if (!children) return null;
  return (
    <div class={`ab-notice ab-notice-${level}`} role={level === "error" ? "alert" : "status"}>
      {children}
    </div>
  );
}
