import { useState } from "preact/hooks";
import { Glyph } from "./Legend";
import { FilePath, LinkButton, usePaged } from "./parts";
import { clusters, dropsShown, lowMedian, resetsAt } from "./resets";
import type { Drop, Pickable, Read, Thread } from "./session";
import { bytes, contextChange, KIND_NAMES, STATE_NAMES, tokens } from "./words";

const MOST_CLUSTERS = 8;

function pattern(resets: readonly Drop[]): string {
  const base = lowMedian(resets.map((reset) => reset.after));
  if (base === undefined) return "There is no reset at this threshold.";
  const runs = clusters(resets).map(({ from, to, count }) => `${count} in lines ${from}–${to}`);
  const rest = runs.length > MOST_CLUSTERS ? `, and ${runs.length - MOST_CLUSTERS} more` : "";
  return (
    `Base level: ${tokens(base)}, the part that stays cached at a reset. ` +
    `Clusters: ${runs.slice(0, MOST_CLUSTERS).join(", ") || "none"}${rest}.`
  );
}

interface ResetProps {
  thread: Thread;
  threshold: number;
  onPick(event: Pickable): void;
}

export function ResetTable({ thread, threshold, onPick }: ResetProps) {
  const [shown, more] = usePaged(dropsShown(thread, threshold), 20);
  return (
    <div>
      <p>{pattern(resetsAt(thread, threshold))}</p>
      {shown.length > 0 && (
        <table class="ab-session-table" aria-label="Resets">
          <thead>
            <tr>
              <th>Where</th>
              <th>Kind</th>
              <th>Cache read</th>
              <th>Total before</th>
              <th>Change in total</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((reset) => (
              <tr key={reset.index}>
                <td>
                  <LinkButton onClick={() => onPick(reset)}>Line {reset.line}</LinkButton>
                </td>
                <td>
                  <Glyph kind={reset.kind} />
                  {KIND_NAMES[reset.kind]}
                </td>
                <td>
                  {tokens(reset.before)} → {tokens(reset.after)}
                </td>
                <td>{tokens(reset.totalBefore)}</td>
                <td>{contextChange(reset)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
    </div>
  );
}

interface ReadProps {
  reads: readonly Read[];
  affected: readonly string[];
  onAffected(files: string[]): void;
  onPick(event: Pickable): void;
}

export function ReadTable({ reads, affected, onAffected, onPick }: ReadProps) {
  const [search, setSearch] = useState("");
  const found = reads.filter((read) => read.file.toLowerCase().includes(search.toLowerCase()));
  const [shown, more] = usePaged(found, 20);
  if (reads.length === 0) return <p>The main thread made no Read call.</p>;
  const mark = (file: string, isAffected: boolean) =>
    onAffected([...affected.filter((each) => each !== file), ...(isAffected ? [file] : [])]);
  return (
    <div>
      <div class="ab-session-row ab-session-spread">
        <p>Tick the files that you know were affected. The six questions count them.</p>
        <input
          type="search"
          class="ab-input"
          placeholder="Find a file"
          aria-label="Find a file"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <table class="ab-session-table" aria-label="Reads">
        <thead>
          <tr>
            <th>Where</th>
            <th>File</th>
            <th>Size</th>
            <th>Result</th>
            <th>Affected</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((read) => (
            <tr key={read.index}>
              <td>
                <LinkButton onClick={() => onPick(read)}>Line {read.line}</LinkButton>
              </td>
              <td class="ab-session-wraps">
                <FilePath path={read.file} />
              </td>
              <td>{bytes(read.size)}</td>
              <td class={`ab-session-wraps ${read.state === "kept" ? "ab-muted" : ""}`}>
                {read.state === "lost" && <Glyph kind="lost" />}
                {STATE_NAMES[read.state]}
              </td>
              <td>
                <input
                  type="checkbox"
                  aria-label={`${read.file} was affected`}
                  checked={affected.includes(read.file)}
                  onChange={(event) => mark(read.file, event.currentTarget.checked)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}
