import { useState } from "preact/hooks";
import "./handin.css";

/** For a shared computer. It asks first, in place: a sandboxed frame shows no dialog. */
export function Erase({ onErase }: { onErase(): void }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <p class="ab-erase">
      <span class="ab-muted">
        {isAsking
          ? "Erase all your answers from this browser?"
          : "Your answers stay in this browser, unless this is a private window."}
      </span>
      <button type="button" class="ab-button" onClick={() => setAsking(!isAsking)}>
        {isAsking ? "Keep them" : "Erase…"}
      </button>
      {isAsking && (
        <button
          type="button"
          class="ab-button"
          onClick={() => {
            setAsking(false);
            onErase();
          }}
        >
          Erase
        </button>
      )}
    </p>
  );
}
