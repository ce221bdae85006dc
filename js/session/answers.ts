/** The six questions, answered in words and counts for the open sessions. */
import { type Case, compare, type Group, group } from "./cases";
import { lowMedian, ofKind, resetsAt } from "./resets";
import { largest } from "./scale";
import { type Drop, firstWhere, peakOf, type Read, type Session } from "./session";
import { counted, tokens } from "./words";

const FEWEST_TO_TELL = 5;
const LARGE_BYTES = 10_000;
const TOO_FEW = "Too few to tell.";

export interface Answer {
  text: string;
  groups: Group[];
}

function contrast(
  cases: readonly Case[],
  test: (each: Case) => boolean,
  names: [string, string],
  subject: string,
): Answer {
  const inside = group(names[0], cases.filter(test));
  const outside = group(
    names[1],
    cases.filter((each) => !test(each)),
  );
  const text = {
    "too few": TOO_FEW,
    unclear: "No clear difference from the rest.",
    more: `${subject} were affected more often than the rest.`,
    less: `${subject} were affected less often than the rest.`,
  }[compare(inside, outside)];
  return { text, groups: [inside, outside] };
}

export function justBefore(cases: readonly Case[]): Answer {
  const subject = "Reads in the turn before";
  return contrast(cases, (each) => each.justBefore, [subject, "Other reads"], subject);
}

/** The reads of the last turn before the reset that made any. */
export function readsBefore(reads: readonly Read[], reset: Drop): Read[] {
  const from = (turn: number) => firstWhere(reads, (read) => read.turn >= turn);
  const last = reads[from(reset.turn) - 1];
  return last ? reads.slice(from(last.turn), from(reset.turn)) : [];
}

export function justAfter(cases: readonly Case[]): Answer {
  const name = "Reads in the reset's own turn";
  const answer = contrast(cases, (each) => each.justAfter, [name, "Other reads"], "They");
  // One affected read settles whether they are safe, however few there are.
  const affected = answer.groups[0]?.affected ?? 0;
  if (affected === 0) return answer;
  const rest = answer.text === TOO_FEW ? "There are too few to compare." : answer.text;
  return { ...answer, text: `Not always: ${counted(affected, "was", "were")} affected. ${rest}` };
}

export function dangerZone(cases: readonly Case[], width: number): Answer {
  return contrast(
    cases.filter((each) => each.linesToReset !== null),
    (each) => (each.linesToReset ?? 0) <= width,
    ["In the zone", "Further before a reset"],
    "Reads in the zone",
  );
}

export function bySize(cases: readonly Case[]): Answer {
  return contrast(
    cases.filter((each) => each.size !== null),
    (each) => (each.size ?? 0) >= LARGE_BYTES,
    ["10 kB or more", "Under 10 kB"],
    "Large reads",
  );
}

export function resetLevels(resets: readonly Drop[]): string {
  const span = (chosen: readonly Drop[], one: string, many: string) => {
    const levels = chosen.flatMap((reset) => reset.totalBefore ?? []).sort((a, b) => a - b);
    if (levels.length === 0) return [];
    const [low, high] = [tokens(levels[0] ?? 0), tokens(levels.at(-1) ?? 0)];
    const median = levels.length > 2 ? ` (median ${tokens(lowMedian(levels) ?? 0)})` : "";
    const range = low === high ? low : `${low} to ${high}${median}`;
    return [`${counted(levels.length, one, many)} came at ${range}.`];
  };
  const falls = ofKind("real_fall", resets);
  const misses = ofKind("cache_miss", resets);
  if (resets.length === 0) return "There is no reset at this threshold.";
  return [
    ...span(falls, "real fall", "real falls"),
    ...span(misses, "cache miss", "cache misses"),
    ...(falls.length < FEWEST_TO_TELL
      ? ["Too few real falls to tell if one level sets them off."]
      : []),
  ].join(" ");
}

export function subagentResets(sessions: readonly Session[], threshold: number) {
  const agents = sessions
    .flatMap((session) => session.subagents)
    .filter((thread) => thread.turns > 1)
    .map((thread) => ({
      id: thread.subagent,
      resets: resetsAt(thread, threshold).length,
      turns: thread.turns,
      peak: peakOf(thread),
    }))
    .sort((a, b) => b.resets - a.resets || b.peak - a.peak);
  const resetting = agents.filter((agent) => agent.resets > 0).length;
  const share = `${resetting} of ${counted(agents.length, "subagent")} reset`;
  const peak = tokens(largest(agents.map((agent) => agent.peak)));
  let text = `Yes: ${share}.`;
  if (agents.length === 0) text = `${TOO_FEW} No subagent made two responses.`;
  else if (resetting === 0) {
    const lead = agents.length < FEWEST_TO_TELL ? TOO_FEW : "Not here.";
    text = `${lead} ${share}; the largest context among them was ${peak}.`;
  }
  return { text, agents };
}
