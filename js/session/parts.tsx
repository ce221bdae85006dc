/** Small pieces that several panels share. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Progress } from "./traits";
import { splitPath, whole } from "./words";

export function FilePath({ path }: { path: string }) {
  const { folder, name } = splitPath(path);
  return (
    <span class="ab-session-path">
      <span class="ab-muted">{folder}</span>
      <span>{name}</span>
    </span>
  );
}

export function LinkButton(props: { onClick(): void; children: ComponentChildren }) {
  return <button type="button" class="ab-session-link" {...props} />;
}

/** The first part of a long list, and a button for the next part. */
export function usePaged<Item>(items: readonly Item[], step: number) {
  const [count, setCount] = useState(step);
  const left = items.length - count;
  const more = left > 0 && (
    <p class="ab-session-more">
      <LinkButton onClick={() => setCount(count + Math.max(step, count))}>
        Show more ({whole(left)} left)
      </LinkButton>
    </p>
  );
  return [items.slice(0, count), more] as const;
}

export function ProgressBar({ progress }: { progress: Progress | null }) {
  if (!progress) return null;
  return (
    <label class="ab-session-row ab-muted">
      <progress value={progress.share} /> Reading {progress.name}
    </label>
  );
}
