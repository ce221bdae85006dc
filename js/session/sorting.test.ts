import { expect, test } from "vitest";
import { type Order, sortSessions } from "./sorting";
import { read, session } from "./testing";

const sessions = [
  { ...session({}, "transcript"), name: "unknown", version: null },
  { ...session({}), name: "none", version: "2.1.22" },
  { ...session({ reads: [read(1, { state: "lost" })] }), name: "one", version: "2.1.6" },
];
const sorted = (column: Order["column"], descending: boolean) =>
  sortSessions(sessions, { column, descending }, 10_000, {}).map((each) => each.name);

test("unknown is not zero: it goes last either way", () => {
  expect(sorted("Lost reads", false)).toEqual(["none", "one", "unknown"]);
  expect(sorted("Lost reads", true)).toEqual(["one", "none", "unknown"]);
});

test("versions sort by number", () => {
  expect(sorted("Version", false)).toEqual(["one", "none", "unknown"]);
});
