import type { Moves } from "./beats";

interface Props {
  step(way: keyof Moves): void;
  stop(): void;
}

/** The keys' work, for a mouse or a finger. */
export function Controls({ step, stop }: Props) {
  return (
    <nav class="ab-present-controls" aria-label="Presentation">
      <button
        type="button"
        class="ab-quiet"
        aria-label="Hide the last"
        onClick={() => step("back")}
      >
        ←
      </button>
      <button type="button" class="ab-quiet" onClick={() => step("next")}>
        Reveal →
      </button>
      <button type="button" class="ab-quiet" onClick={stop}>
        Exit
      </button>
    </nav>
  );
}
