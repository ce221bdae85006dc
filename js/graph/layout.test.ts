import { describe, expect, it } from "vitest";
import { closeUp, handleText, labelCentre, typeset } from "./layout";

const BOX = { left: 0, top: 0, width: 400, height: 300 };

describe("closeUp", () => {
  it("zooms to a small graph in a large screenshot, and stays inside the picture", () => {
    const frame = [
      [10, 200],
      [410, 600],
    ] as const;
    expect(closeUp({ size: [1600, 900], frame })).toEqual({
      left: 0,
      top: 152,
      width: 458,
      height: 496,
    });
    expect(closeUp({ size: [500, 700], frame })).toBeNull();
  });
});

describe("labelCentre", () => {
  const viewport = { box: BOX, unit: 1, angle: 0, curve: [] };

  it("keeps a label inside the picture at a corner", () => {
    const [x, y] = labelCentre(viewport, [[398, 2]], "(10, 10)");
    expect(x).toBeLessThan(375);
    expect(y).toBeGreaterThanOrEqual(8);
  });

  it("moves a label to the side that the curve is not on", () => {
    const rising = Array.from({ length: 60 }, (_, n) => [200 + n, 150 - n] as const);
    expect(labelCentre(viewport, [[200, 150]], "(1, 1)")[0]).toBeGreaterThan(200);
    expect(labelCentre({ ...viewport, curve: rising }, [[200, 150]], "(1, 1)")[0]).toBeLessThan(
      200,
    );
  });
});

describe("text", () => {
  it("names no coordinate that is unknown", () => {
    expect(handleText({ kind: "end", x: "2", y: "" })).toBe("");
    expect(handleText({ kind: "vertical", x: "2", y: "" })).toBe("x = 2");
  });

  it("sets minus signs but leaves hyphens", () => {
    expect(typeset("x-intercepts: (-∞, -2), 1e-06")).toBe("x-intercepts: (−∞, −2), 1e-06");
  });
});
