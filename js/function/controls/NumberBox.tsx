import { useEffect, useState } from "preact/hooks";
import { editableNumber } from "../../math/format";
import type { Measure } from "../../types/notation/units";
import { readAmount, readTyped } from "./typedNumber";

interface Props {
  label: string;
  value: number;
  class?: string;
  /** The unit of the number. One that is typed in another is converted. */
  unit?: Measure | undefined;
  /** Says what is wrong with a number, if anything is. */
  refuse?(value: number): string | undefined;
  onChange?(value: number): void;
  /** What to show in place of the decimal, such as pi/2. */
  text?: string | undefined;
  /** Takes the text itself, in place of `onChange`, or says what is wrong with it. */
  take?(text: string): string | undefined;
}

/** A box for an exact number, taken on Enter or on leaving. A bad one stays, with its fault. */
export function NumberBox({ label, value, refuse, onChange, take, ...rest }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const [problem, setProblem] = useState<string>();
  const abandon = () => {
    setDraft(null);
    setProblem(undefined);
  };
  useEffect(() => {
    if (problem) abandon();
  }, [value]);
  const takeNumber = (text: string) => {
    const typed = rest.unit ? readAmount(text, rest.unit) : readTyped(text);
    if (typeof typed === "string") return typed;
    const fault = refuse?.(typed);
    if (!fault) onChange?.(typed);
    return fault;
  };
  const commit = () => {
    if (draft === null) return;
    const fault = (take ?? takeNumber)(draft);
    if (fault) setProblem(fault);
    else abandon();
  };
  const text = draft ?? rest.text ?? editableNumber(value);
  return (
    <span class={`ab-number ${rest.class ?? ""}`} style={{ "--ab-characters": text.length }}>
      <input
        class="ab-input"
        aria-label={label}
        aria-invalid={!!problem}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onBlur={commit}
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
