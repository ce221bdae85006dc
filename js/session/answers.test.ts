import { expect, test } from "vitest";
import {
  bySize,
  dangerZone,
  justAfter,
  justBefore,
  readsBefore,
  resetLevels,
  subagentResets,
} from "./answers";
import { casesOf, compare } from "./cases";
import { drop, read, session, thread } from "./testing";

const reads = [
  read(1, { state: "lost", size: 50_000 }),
  read(4),
  read(5, { state: "lost" }),
  read(6, { state: "failed" }),
  read(7, { size: null }),
];
const cases = casesOf(session({ reads, drops: [drop(5)] }), 10_000, {});
const counts = ({ groups }: ReturnType<typeof bySize>) =>
  groups.map((each) => `${each.affected}/${each.reads}`);

test("each question counts its own two groups", () => {
  expect(counts(justBefore(cases))).toEqual(["0/1", "2/3"]);
  expect(counts(justAfter(cases))).toEqual(["1/1", "1/3"]);
  expect(counts(dangerZone(cases, 10))).toEqual(["0/1", "1/1"]);
  expect(counts(dangerZone(cases, 40))).toEqual(["1/2", "0/0"]);
  expect(counts(bySize(cases))).toEqual(["1/1", "1/2"]);
});

test("few reads settle nothing, except that one lost read disproves safety", () => {
  expect(justBefore(cases).text).toBe("Too few to tell.");
  expect(justAfter(cases).text).toBe("Not always: 1 was affected. There are too few to compare.");
});

test("a difference is claimed only when the intervals part", () => {
  const of = (affected: number, total: number) => ({ name: "", affected, reads: total });
  expect(compare(of(8, 75), of(175, 357))).toBe("less");
  expect(compare(of(18, 20), of(2, 20))).toBe("more");
  expect(compare(of(6, 24), of(177, 408))).toBe("unclear");
  expect(compare(of(9, 9), of(0, 500))).toBe("too few");
  expect(compare(of(0, 100), of(0, 100))).toBe("too few");
});

test("without the folder reads count only once a file is marked, and then its first read", () => {
  const blind = session({ reads: [read(1), read(2), read(3, { file: "/1" })] }, "transcript");
  expect(casesOf(blind, 10_000, { other: ["/1"] })).toEqual([]);
  const marked = casesOf(blind, 10_000, { s: ["/1"] });
  expect(marked.map((each) => each.affected)).toEqual([true, false, false]);
});

test("the files before a reset are those of the last turn that read any", () => {
  const turns = [read(1), read(2), read(2), read(5)];
  expect(readsBefore(turns, drop(5))).toEqual([read(2), read(2)]);
  expect(readsBefore(turns, drop(1))).toEqual([]);
});

test("levels are given for each kind of reset", () => {
  const fall = drop(1, { kind: "real_fall", totalBefore: 161_000 });
  expect(resetLevels([fall, drop(2), drop(3, { totalBefore: 120_000 })])).toBe(
    "1 real fall came at 161K. 2 cache misses came at 90K to 120K. " +
      "Too few real falls to tell if one level sets them off.",
  );
});

test("subagents that could not have reset are not counted", () => {
  const subagents = [thread({ drops: [drop(2)] }), thread(), thread({ turns: 1 })];
  const sessions = [{ ...session({}), subagents }];
  expect(subagentResets(sessions, 10_000).text).toBe("Yes: 1 of 2 subagents reset.");
  expect(subagentResets(sessions, 60_000).text).toMatch(/^Too few to tell. 0 of 2/);
});
