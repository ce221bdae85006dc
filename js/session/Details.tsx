import type { ComponentChildren } from "preact";
import type { Mark } from "../types/sessions/model";
import { Glyph } from "./Legend";
import { FilePath, LinkButton } from "./parts";
import { dropsShown } from "./resets";
import type { Drop, Pickable, Read, Thread } from "./session";
import { bytes, clockTime, KIND_NAMES, resetLabel, STATE_NAMES, splitPath, whole } from "./words";

const NEIGHBOURS = 3;

type Facts = [string, ComponentChildren][];

function resetFacts({ before, after, totalBefore, totalAfter, kind }: Drop): Facts {
  const meaning = {
    real_fall: `${whole((totalBefore ?? 0) - (totalAfter ?? 0))} tokens left the context.`,
    cache_miss: "The context hardly shrank, if at all. It was only cached anew.",
    rewind: "The conversation went back to an earlier turn. That is no loss.",
    unclear: "A token count is missing or the model changed, so the context may not have shrunk.",
  }[kind];
  return [
    ["Cache read", `${whole(before)} → ${whole(after)}`],
    ["Total context", `${whole(totalBefore)} → ${whole(totalAfter)}`],
    ["Meaning", meaning],
  ];
}

function readFacts({ file, path, size, state, rereadLine }: Read): Facts {
  const facts: Facts = [["File", <FilePath key="file" path={file} />]];
  if (path !== file) facts.push(["From its copy", <FilePath key="copy" path={path} />]);
  facts.push(["Size", bytes(size)], ["Result", STATE_NAMES[state]]);
  if (rereadLine !== null) facts.push(["Read again", `Line ${rereadLine}`]);
  return facts;
}

function Name({ event }: { event: Pickable | Mark }) {
  const isRead = "state" in event;
  return (
    <>
      <Glyph kind={isRead ? (event.state === "lost" ? "lost" : "read") : event.kind} />
      {isRead ? splitPath(event.file).name : KIND_NAMES[event.kind]}
      {"before" in event && ` ${resetLabel(event)}`}
    </>
  );
}

interface Props {
  thread: Thread;
  picked: Pickable;
  threshold: number;
  onPick(event: Pickable | null): void;
}

/** What was clicked, and what came just before and after it. */
export function Details({ thread, picked, threshold, onPick }: Props) {
  const drops = dropsShown(thread, threshold);
  const marks = thread.marks.filter(
    ({ kind, line }) => kind !== "rewind" || !drops.some((drop) => drop.line === line),
  );
  const events = [...drops, ...marks, ...thread.reads];
  const place = events.sort((a, b) => a.line - b.line).indexOf(picked);
  const near = events.slice(Math.max(place - NEIGHBOURS, 0), place + NEIGHBOURS + 1);
  const when = [`Line ${picked.line}`, `turn ${picked.turn}`];
  if (picked.time !== null) when.push(clockTime(picked.time));
  const facts: Facts = [
    ["When", when.join(", ")],
    ...(picked.type === "read" ? readFacts(picked) : resetFacts(picked)),
  ];
  if (thread.subagent !== null) facts.unshift(["Subagent", thread.subagent]);
  return (
    <section class="ab-session-details" aria-label="Selection">
      <div>
        <h4>
          <Name event={picked} />
        </h4>
        <dl>
          {facts.map(([term, value]) => (
            <div key={term}>
              <dt class="ab-muted">{term}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      <div>
        <div class="ab-session-row ab-session-spread">
          <h4>Before and after</h4>
          <LinkButton onClick={() => onPick(null)}>Close</LinkButton>
        </div>
        <ol>
          {near.map((event) => (
            <li
              key={"type" in event ? event.type + event.index : event.kind + event.line}
              aria-current={event === picked}
            >
              <span class="ab-muted">Line {event.line}</span>
              {"type" in event ? (
                <LinkButton onClick={() => onPick(event)}>
                  <Name event={event} />
                </LinkButton>
              ) : (
                <span>
                  <Name event={event} />
                </span>
              )}
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}
