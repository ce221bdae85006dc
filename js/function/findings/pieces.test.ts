import { expect, test } from "vitest";
import { piecesOf } from "./pieces";

const figure = (latex: string, approx: number) => ({ latex, approx, text: null, program: null });

test("each decimal goes with the closed form that it belongs to", () => {
  const pieces = piecesOf({
    prose: "$x = e$: $y \\to 2$ from the left, $y \\to e$ from the right",
    numbers: [
      ["x", figure("e", 2.7)],
      ["y", figure("e", 2.8)],
    ],
  });
  const maths = pieces.filter(({ kind }) => kind === "inline");
  expect(maths.map((piece) => piece.figure?.approx)).toEqual([2.7, undefined, 2.8]);
});
