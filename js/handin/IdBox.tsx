import "./handin.css";
import { MAX_ID } from "./students";

interface Props {
  value: string;
  onInput(text: string): void;
  onEnter?(): void;
}

export function IdBox({ value, onInput, onEnter }: Props) {
  return (
    <label class="ab-id-box">
      Your name or id
      <input
        class="ab-input"
        autocapitalize="none"
        autocomplete="off"
        autocorrect="off"
        spellcheck={false}
        maxLength={MAX_ID}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && onEnter?.()}
      />
    </label>
  );
}
