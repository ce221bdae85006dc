/** Hand in: a small file, and the same as a code to paste. homework/hand_ins.py reads both. */

import { useState } from "preact/hooks";
import type { HandIn as Homework, QuizHandIn } from "../types/saved/hand_ins";
import { CopyButton } from "../ui/CopyButton";
import { download } from "../ui/download";
import "./handin.css";
import { hashOf, studentKey } from "./students";

type Props =
  | { format: "algebench-hand-in"; content: Omit<Homework, "time"> }
  | { format: "algebench-answers"; content: Omit<QuizHandIn, "time"> };

function codeOf(file: string): string {
  const bytes = Array.from(new TextEncoder().encode(file), (byte) => String.fromCharCode(byte));
  const body = btoa(bytes.join(""));
  return `ALGEBENCH:${body}:${hashOf(body)}:`;
}

const inFileName = (text: string) =>
  [...(text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-")].slice(0, 40).join("");

export function HandIn({ format, content }: Props) {
  const [made, setMade] = useState<{ of: string; code: string } | null>(null);
  const name = `${inFileName(content.title)}_${inFileName(content.student)}.json`;
  const present = JSON.stringify(content);
  const handIn = () => {
    const signed = { ...content, time: new Date().toISOString() };
    // Python refuses half of a surrogate pair, which a length limit can leave behind.
    const file = JSON.stringify({ format, version: 1, content: signed }, (_, value) =>
      typeof value === "string" ? value.replace(/\p{Cs}/gu, "") : value,
    );
    download(new Blob([file], { type: "application/json" }), name);
    setMade({ of: present, code: codeOf(file) });
  };
  return (
    <div class="ab-hand-in">
      <button
        type="button"
        class="ab-button ab-primary"
        disabled={!studentKey(content.student)}
        onClick={handIn}
      >
        Hand in
      </button>
      <div role="status">
        {made?.of === present ? (
          <p>
            <strong>One more step.</strong> Send your teacher the file <code>{name}</code> from your
            downloads. If there is no file, or you are asked for text, send this code.
          </p>
        ) : (
          made && <p>Your answers have changed. Hand in again, and send the new file or code.</p>
        )}
      </div>
      {made?.of === present && (
        <>
          <textarea
            class="ab-input"
            aria-label="Code to paste"
            readOnly
            rows={3}
            value={made.code}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <CopyButton text={made.code} label="Copy the code" />
        </>
      )}
    </div>
  );
}
