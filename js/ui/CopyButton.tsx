import { useEffect, useState } from "preact/hooks";

async function copy(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A school's hub on plain http has no clipboard API.
    const box = Object.assign(document.createElement("textarea"), { value: text });
    box.className = "ab-visually-hidden";
    button.after(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    button.focus();
    return copied;
  }
}

interface Props {
  text: string | (() => string);
  label?: string;
}

export function CopyButton({ text, label = "Copy" }: Props) {
  const [outcome, setOutcome] = useState<string | null>(null);
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(null), 1500);
    return () => clearTimeout(timer);
  }, [outcome]);
  return (
    <button
      type="button"
      class="ab-button"
      aria-live="polite"
      onClick={async ({ currentTarget }) => {
        const copied = await copy(typeof text === "string" ? text : text(), currentTarget);
        setOutcome(copied ? "Copied" : "Could not copy");
      }}
    >
      {outcome ?? label}
    </button>
  );
}
