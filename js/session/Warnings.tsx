import { Notice } from "../ui/Notice";
import type { Session } from "./session";
import { counted } from "./words";

interface Props {
  summary: string;
  lines: readonly string[];
}

export function FoldedWarning({ summary, lines }: Props) {
  if (lines.length === 0) return null;
  return (
    <Notice level="warning">
      <details open={lines.length <= 2}>
        <summary>{summary}</summary>
        <ul class="ab-session-small">
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}

/** Whatever of a session could not be read. */
export function Warnings({ session }: { session: Session }) {
  const { skipped_lines, skipped_count, warnings } = session;
  const lines = skipped_lines.map(({ line, reason }) => `Line ${line}: ${reason}`);
  if (skipped_count > lines.length) lines.push(`and ${skipped_count - lines.length} more`);
  return (
    <>
      <FoldedWarning summary={`${counted(skipped_count, "damaged line")} skipped`} lines={lines} />
      <FoldedWarning summary="Not all of the session's folder could be read" lines={warnings} />
    </>
  );
}
