import { useEffect, useMemo, useState } from "preact/hooks";
import { useTrait } from "../host/model";
import { useRequest } from "../host/request";
import { Notice } from "../ui/Notice";
import { Comparison } from "./Comparison";
import { Opener } from "./Opener";
import { Panels } from "./Panels";
import { ProgressBar } from "./parts";
import { decodeSession } from "./session";
import "./session.css";
import "./panels.css";
import { type Order, sortSessions } from "./sorting";
import type { SessionModel } from "./traits";
import { useUpload } from "./useUpload";
import { FoldedWarning } from "./Warnings";
import { counted } from "./words";

export function SessionPage({ model }: { model: SessionModel }) {
  const [board] = useTrait(model, "_board");
  const [loading] = useTrait(model, "_progress");
  const [shown, setShown] = useTrait(model, "shown");
  const [labels, setLabels] = useTrait(model, "labels");
  const [threshold] = useTrait(model, "threshold");
  const [order, setOrder] = useState<Order | null>(null);
  const [isOpening, setOpening] = useState(false);
  const refresh = useRequest(model, "refresh");
  const remove = useRequest(model, "remove");
  const { upload, progress, errors } = useUpload(model);

  const decoded = useMemo(() => board.sessions.map(decodeSession), [board]);
  const sessions = useMemo(
    () => sortSessions(decoded, order, threshold, labels),
    [decoded, order, threshold, labels],
  );
  const session = sessions.find(({ name }) => name === shown) ?? sessions[0];
  useEffect(() => setOpening(false), [board, shown]);

  const takeFiles = (event: DragEvent) => {
    if (model.exported || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") upload(event.dataTransfer.files);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Choose files…" does the same by keyboard
    <div class="ab-session" onDragOver={takeFiles} onDrop={takeFiles}>
      {session && sessions.length > 1 && (
        <Comparison
          {...{ sessions, threshold, order, labels }}
          shown={session}
          onShow={setShown}
          onOrder={setOrder}
          onLabels={setLabels}
        />
      )}
      <FoldedWarning summary="Not everything could be opened" lines={board.problems} />
      {session ? (
        <div class="ab-session-row ab-session-spread ab-session-small">
          <p class="ab-muted">
            <strong>{session.name}</strong> · {counted(session.main.turns, "response")}
            {session.version && ` · Claude Code ${session.version}`}
          </p>
          {!model.exported && (
            <div class="ab-session-row">
              {board.can_refresh && (
                <button
                  type="button"
                  class="ab-button"
                  disabled={refresh.pending}
                  onClick={() => refresh.run()}
                >
                  Refresh
                </button>
              )}
              {sessions.length > 1 && (
                <button
                  type="button"
                  class="ab-button"
                  onClick={() => remove.run({ name: session.name })}
                >
                  Leave out
                </button>
              )}
              <button
                type="button"
                class="ab-button"
                aria-expanded={isOpening}
                onClick={() => setOpening(!isOpening)}
              >
                Open…
              </button>
            </div>
          )}
        </div>
      ) : (
        <div>
          <h3>Where did a Claude Code session lose its context?</h3>
          <p class="ab-muted">
            Open a session to see its resets, and the files that may have gone with them.
          </p>
        </div>
      )}
      {(isOpening || !session) && <Opener model={model} isEmpty={!session} onFiles={upload} />}
      <ProgressBar progress={progress ?? loading} />
      {[...new Set([refresh.error, remove.error, ...errors])].map((error) => (
        <Notice key={error} level="error">
          {error}
        </Notice>
      ))}
      {session && <Panels {...{ model, session, sessions }} />}
    </div>
  );
}
