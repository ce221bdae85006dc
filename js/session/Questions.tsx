import type { ComponentChildren } from "preact";
import * as answers from "./answers";
import { casesOf } from "./cases";
import { Glyph } from "./Legend";
import { usePaged } from "./parts";
import { dropsShown, ofKind, resetsAt } from "./resets";
import { largest } from "./scale";
import type { Drop, Session } from "./session";
import type { Affected } from "./traits";
import { counted, KIND_NAMES, shortName, splitPath, tokens, whole } from "./words";

const MOST_FILES = 6;

interface CardProps {
  question: string;
  answer: answers.Answer | string;
  children?: ComponentChildren;
}

function Card({ question, answer, children }: CardProps) {
  const { text, groups } = typeof answer === "string" ? { text: answer, groups: [] } : answer;
  return (
    <section class="ab-session-card" aria-label={question}>
      <h4>{question}</h4>
      {children}
      {groups.map(({ name, affected, reads }) => (
        <div key={name} class="ab-session-small">
          <div class="ab-session-row ab-session-spread">
            <span>{name}</span>
            <span>
              {reads ? `${whole(affected)} of ${whole(reads)} affected` : "none to count"}
            </span>
          </div>
          <div class="ab-session-bar">
            <div style={{ width: `${(100 * affected) / Math.max(reads, 1)}%` }} />
          </div>
        </div>
      ))}
      <p>{text}</p>
    </section>
  );
}

function FilesBefore({ sessions, threshold }: { sessions: readonly Session[]; threshold: number }) {
  const all = sessions.flatMap((session) =>
    resetsAt(session.main, threshold).map((reset) => ({ session, reset })),
  );
  const [shown, more] = usePaged(all, 4);
  return (
    <div class="ab-session-small">
      {shown.map(({ session, reset }) => {
        const reads = answers.readsBefore(session.main.reads, reset);
        const names = [...new Set(reads.map((read) => splitPath(read.file).name))];
        const gap = reset.turn - (reads[0]?.turn ?? reset.turn);
        const rest = names.length > MOST_FILES ? ` and ${names.length - MOST_FILES} more` : "";
        return (
          <p key={`${reset.index} ${session.name}`}>
            <Glyph kind={reset.kind} />
            <span class="ab-muted">
              {sessions.length > 1 ? `${shortName(session.name)}, line` : "Line"} {reset.line}:
            </span>{" "}
            {names.slice(0, MOST_FILES).join(", ") || "none"}
            {rest}
            {gap > 1 && <span class="ab-muted"> ({gap} turns earlier)</span>}
          </p>
        );
      })}
      {more}
    </div>
  );
}

/** A dot plot of the total context just before each reset. */
function Levels({ resets }: { resets: readonly Drop[] }) {
  const end = Math.ceil(largest(resets.map((reset) => reset.totalBefore ?? 0)) / 50_000) * 50_000;
  if (end === 0) return null;
  return (
    <div class="ab-session-levels ab-session-small">
      {(["real_fall", "cache_miss"] as const).map((kind) => {
        const chosen = ofKind(kind, resets);
        const places = new Set(
          chosen.map((reset) => Math.round((100 * (reset.totalBefore ?? 0)) / end)),
        );
        return [
          <span key={kind}>{KIND_NAMES[kind]}</span>,
          <div key={`${kind} dots`} class="ab-session-track">
            {[...places].map((place) => (
              <span key={place} style={{ left: `${place}%` }}>
                <Glyph kind={kind} />
              </span>
            ))}
          </div>,
        ];
      })}
      <span />
      <div class="ab-session-row ab-session-spread ab-muted">
        <span>0</span>
        <span>total context before</span>
        <span>{tokens(end)}</span>
      </div>
    </div>
  );
}

interface Props {
  sessions: readonly Session[];
  threshold: number;
  affected: Affected;
  zone: number;
  onZone(lines: number): void;
}

export function Questions({ sessions, threshold, affected, zone, onZone }: Props) {
  const bySession = sessions.map((session) => casesOf(session, threshold, affected));
  const cases = bySession.flat();
  const leftOut = sessions.filter(
    ({ finding }, index) => finding.evidence === "transcript" && !bySession[index]?.length,
  ).length;
  const resets = sessions.flatMap((session) => dropsShown(session.main, threshold));
  const subagents = answers.subagentResets(sessions, threshold);
  const [agents, moreAgents] = usePaged(subagents.agents, 4);
  return (
    <>
      <p class="ab-session-small ab-muted">
        From {counted(sessions.length, "session")}, with {counted(resets.length, "reset")} and{" "}
        {counted(cases.length, "read")} whose fate is known. A read counts as affected if it was
        lost, or if you ticked its file under Reads.
        {leftOut > 0 &&
          ` The reads of ${counted(leftOut, "session")} with no tool-results/ folder are left out` +
            " until you tick one."}{" "}
        Reads of one session tend to share their fate, so take any pattern as a hint.
      </p>
      <div class="ab-session-cards">
        <Card
          question="Which files were read just before each reset?"
          answer={answers.justBefore(cases)}
        >
          <FilesBefore sessions={sessions} threshold={threshold} />
        </Card>
        <Card question="At what level do resets come?" answer={answers.resetLevels(resets)}>
          <Levels resets={resets} />
        </Card>
        <Card question="Are reads just after a reset safe?" answer={answers.justAfter(cases)} />
        <Card
          question="Is there a danger zone before a reset?"
          answer={answers.dangerZone(cases, zone)}
        >
          <label class="ab-session-row ab-session-small">
            Width
            <input
              type="range"
              min={1}
              max={Math.max(100, zone)}
              value={zone}
              aria-label="Width of the danger zone"
              onInput={(event) => onZone(event.currentTarget.valueAsNumber)}
            />
            {counted(zone, "line")}
          </label>
        </Card>
        <Card question="Do subagents reset on their own?" answer={subagents.text}>
          <div class="ab-session-small">
            {agents.map(({ id, resets: count, turns, peak }, place) => (
              <p key={`${place} ${id}`}>
                <span class="ab-muted">{id}:</span> {counted(count, "reset")} in{" "}
                {counted(turns, "turn")}, up to {tokens(peak)}
              </p>
            ))}
            {moreAgents}
          </div>
        </Card>
        <Card question="Does file size matter?" answer={answers.bySize(cases)} />
      </div>
    </>
  );
}
