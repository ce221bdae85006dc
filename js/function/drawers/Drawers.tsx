import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { type Page, usePage } from "../page";
import { Artifact } from "./Artifact";
import "./drawers.css";
import { Programs } from "./Programs";
import { SignTable } from "./SignTable";
import { Trail } from "./Trail";
import { ValuesTable } from "./ValuesTable";

interface Drawer {
  label: string;
  /** Spelt out, for a label that is a symbol. */
  name?: string;
  Body: ComponentType;
  applies(page: Page): boolean;
}

const plotted = ({ view }: Page) => view !== undefined;
const DRAWERS: Drawer[] = [
  { label: "Sign table", Body: SignTable, applies: plotted },
  { label: "Table of values", Body: ValuesTable, applies: plotted },
  { label: "ƒ(x)", name: "ƒ(x): formulas and programs", Body: Programs, applies: plotted },
  { label: "{ }", name: "{ }: the lesson as JSON", Body: Artifact, applies: () => true },
  { label: "Checks", Body: Trail, applies: () => true },
];

/** All that is one click away. One drawer is open at a time. */
export function Drawers() {
  const page = usePage();
  const [open, setOpen] = useState<Drawer>();
  const drawers = DRAWERS.filter((drawer) => drawer.applies(page));
  const warnings = page.content.lesson.construction.notes.filter(
    ({ level }) => level === "warning",
  );
  return (
    <div class="ab-drawers">
      <div class="ab-drawer-buttons">
        {drawers.map((drawer) => (
          <button
            key={drawer.label}
            type="button"
            class="ab-quiet"
            aria-expanded={drawer === open}
            aria-label={drawer.name}
            title={drawer.name}
            onClick={() => setOpen(drawer === open ? undefined : drawer)}
          >
            {drawer.label}
            {drawer.Body === Trail && warnings.length > 0 && (
              <span class="ab-warnings">
                {" "}
                · {warnings.length} warning{warnings.length > 1 && "s"}
              </span>
            )}
          </button>
        ))}
      </div>
      {open && drawers.includes(open) && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
        <section class="ab-drawer" aria-label={open.name ?? open.label} tabIndex={0}>
          <open.Body />
        </section>
      )}
    </div>
  );
}
