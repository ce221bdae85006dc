import { expect, test } from "vitest";
import { overlap, placeLabels } from "./labels";

const area = { width: 400, height: 300 };
const label = (x: number, y: number) => ({ anchors: [{ x, y }], width: 80, height: 20 });

test("labels at one spot avoid each other and stay inside", () => {
  for (const crowded of [label(200, 150), label(398, 2)]) {
    const boxes = placeLabels(Array(4).fill(crowded), area);
    for (const box of boxes) {
      expect(boxes.filter((other) => overlap(box, other) > 0)).toEqual([box]);
      expect(overlap(box, { x: 0, y: 0, ...area })).toBe(80 * 20);
    }
  }
});

test("a label leaves the curve clear if it can", () => {
  const [free] = placeLabels([label(200, 150)], area);
  const [moved] = placeLabels([label(200, 150)], area, [{ x: 240, y: 135 }]);
  expect(free?.x).toBeGreaterThan(200);
  expect(moved?.x).toBeLessThan(200);
});
