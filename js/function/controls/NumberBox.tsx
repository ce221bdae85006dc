import { useState } from "preact/hooks";
import { readNumber } from "../../math/arithmetic";
import { editableNumber } from "../../math/format";

interface Props {
  label: string;
  value: number;
  class?: string;
  /** Says what is wrong with a number, if anything is. */
  refuse?(value: number): string | undefined;
  onChange(value: number): void;
}

/** A box for an exact number, taken on Enter or on leaving. A bad one changes nothing. */
export function NumberBox({ label, value, refuse, onChange, ...rest }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const [problem, setProblem] = useState<string>();
  const abandon = () => {
    setDraft(null);
    setProblem(undefined);
  };
  const commit = () => {
    if (draft === null) return;
    const typed = readNumber(draft);
    if (typed === null) return setProblem("Type a number, such as 2.5, 1/3 or 6.6e-34.");
    const fault = refuse?.(typed);
    if (fault) return setProblem(fault);
    abandon();
    onChange(typed);
  };
  const text = draft ?? editableNumber(value);
  return (
    <span class={`ab-number ${rest.class ?? ""}`} style={{ "--ab-characters": text.length }}>
      <input
        class="ab-input"
        aria-label={label}
        aria-invalid={!!problem}
        autocomplete="off"
        value={text}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onBlur={() => {
          commit();
          abandon();
        }}
        onKeyDown={({ key }) => {
          if (key === "Enter") commit();
          if (key === "Escape") abandon();
        }}
      />
      {problem && (
        <span class="ab-tip ab-tip-problem" role="alert">
          {problem}
        </span>
      )}
    </span>
  );
}
