import type { Layer } from "./layers/layer";

const DEFAULTS = {
  id: "",
  when: 1,
  marks: null,
  repeat: 1,
  columns: {},
  variable: "x",
  landmarks: [],
  dots: true,
  base: 0,
  slope: 0,
  ...Object.fromEntries(["x", "y", "over", "to", "right_top"].map((name) => [name, null])),
};

/** A layer for a test, with the fields that Python would fill in. */
export const layer = (kind: Layer["kind"], fields: object) =>
  ({ kind, ...DEFAULTS, ...fields }) as unknown as Layer;
