import { CopyButton } from "../ui/CopyButton";
import { Glyph } from "./Legend";
import { FilePath, LinkButton, usePaged } from "./parts";
import type { Pickable, Session, Thread } from "./session";

interface Props {
  session: Session;
  onPick(event: Pickable, thread: Thread): void;
}

export function FindingCard({ session: { finding, main, subagents }, onPick }: Props) {
  const [files, more] = usePaged(finding.lost_files, 10);
  const pickFile = (file: string) => {
    for (const thread of [main, ...subagents]) {
      const read = thread.reads.find((each) => each.state === "lost" && each.file === file);
      if (read) return onPick(read, thread);
    }
  };
  return (
    <div class="ab-session-finding" data-verdict={finding.verdict}>
      <div>
        <h3>{finding.headline}</h3>
        <p>{finding.explanation}</p>
        {files.length > 0 && (
          <ul class="ab-session-files" aria-label="Lost files">
            {files.map((file) => (
              <li key={file}>
                <Glyph kind="lost" />
                <LinkButton onClick={() => pickFile(file)}>
                  <FilePath path={file} />
                </LinkButton>
              </li>
            ))}
          </ul>
        )}
        {more}
      </div>
      {finding.advice.length > 0 && (
        <div class="ab-session-advice">
          <h4>What to do</h4>
          <ul>
            {finding.advice.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          {files.length > 0 && (
            <CopyButton text={() => finding.lost_files.join("\n")} label="Copy the paths" />
          )}
        </div>
      )}
      <p class="ab-session-small ab-muted">Evidence: {finding.evidence_note}</p>
    </div>
  );
}
