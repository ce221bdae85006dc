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
  it("keeps a label inside the picture at a corner", () => {
    const [x, y] = labelCentre(BOX, [398, 2], -45, "(10, 10)", 1);
    expect(x).toBeLessThan(375);
    expect(y).toBeGreaterThan(10);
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
