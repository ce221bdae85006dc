import { useContext } from "preact/hooks";
import type { Topic } from "../types/llm/tutor/turn";
import { FREE, TutorContext } from "./model";

interface Props {
  /** Completes "Ask about …". */
  about: string;
  /** Text with $...$ maths. A function is called at the click. */
  message: string | (() => string);
  topic: Partial<Topic>;
  /** With this it is an ordinary button. Without, an icon that shows as its parent is hovered. */
  caption?: string;
  onAsk?(): void;
}

export function AskButton({ about, message, topic, caption, onAsk }: Props) {
  const tutor = useContext(TutorContext);
  if (!tutor) return null;
  const ask = (event: MouseEvent) => {
    event.preventDefault();
    const text = typeof message === "string" ? message : message();
    tutor.ask({ message: text, topic: { ...FREE, ...topic } }, event.ctrlKey || event.metaKey);
    onAsk?.();
  };
  return (
    <button
      type="button"
      class={caption ? "ab-button ab-ask-captioned" : "ab-ask"}
      aria-label={caption ? undefined : `Ask about ${about}`}
      title={`Ask about ${about}. Ctrl- or ⌘-click to edit the message first.`}
      onClick={ask}
      // On a Mac, Ctrl-click arrives as a request for the context menu.
      onContextMenu={(event) => event.ctrlKey && ask(event)}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d="M3.5 2h9a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H8l-3.5 2.8V12h-1a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM6.4 5.7a1.6 1.5 0 1 1 2.3 1.4c-.5.2-.7.5-.7.9M8 9.8v.1" />
      </svg>
      {caption}
    </button>
  );
}
