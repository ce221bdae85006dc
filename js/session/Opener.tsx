import { useEffect, useRef, useState } from "preact/hooks";
import { useRequest } from "../host/request";
import type { RecentSession } from "../types/sessions/layout";
import { Notice } from "../ui/Notice";
import { FilePath } from "./parts";
import type { SessionModel } from "./traits";
import { bytes, clockTime, shortName, splitPath } from "./words";

interface Props {
  model: SessionModel;
  isEmpty: boolean;
  onFiles(files: FileList | null): void;
}

/** The three ways in: a recent session, a file, and the example. */
export function Opener({ model, isEmpty, onFiles }: Props) {
  const [recent, setRecent] = useState<readonly RecentSession[]>();
  const { run: list, ...listing } = useRequest<RecentSession[]>(model, "list_recent");
  const opening = useRequest(model, "open_recent");
  const example = useRequest(model, "open_example");
  const chooser = useRef<HTMLInputElement>(null);
  useEffect(() => void list().then(setRecent), [list]);
  return (
    <div class="ab-session-opener">
      <div>
        <h4>Recent sessions</h4>
        {listing.pending && <p class="ab-muted">Looking…</p>}
        {recent?.length === 0 && (
          <p class="ab-muted">
            None found where the kernel runs. They are looked for under CLAUDE_CONFIG_DIR, or else
            ~/.claude.
          </p>
        )}
        <ul>
          {recent?.map(({ path, project, modified, size }) => (
            <li key={path}>
              <button
                type="button"
                class="ab-button"
                disabled={opening.pending}
                onClick={() => opening.run({ path })}
              >
                <FilePath path={project} />
                <span class="ab-session-small ab-muted">
                  {clockTime(modified)} · {bytes(size)} · {shortName(splitPath(path).name)}
                </span>
              </button>
            </li>
          ))}
        </ul>
        <Notice level="error">{listing.error ?? opening.error ?? example.error}</Notice>
        {listing.error && (
          <button type="button" class="ab-button" onClick={() => list().then(setRecent)}>
            Look again
          </button>
        )}
      </div>
      <div class="ab-session-drop">
        <p>Drop session files (.jsonl) here</p>
        <div class="ab-session-row">
          <button type="button" class="ab-button" onClick={() => chooser.current?.click()}>
            Choose files…
          </button>
          {isEmpty && (
            <button type="button" class="ab-button ab-primary" onClick={() => example.run()}>
              Try an example
            </button>
          )}
        </div>
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            onFiles(currentTarget.files);
            currentTarget.value = "";
          }}
        />
        <p class="ab-session-small ab-muted">
          A dropped file comes without its folder, which holds the best evidence. Open it by its
          path if you can. Its agent-*.jsonl files may be dropped with it.
        </p>
      </div>
    </div>
  );
}
