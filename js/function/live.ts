/** Closed forms, evaluated at the sliders' values. */

import type { Values } from "../math/curve";
import { type Program, run } from "../math/program";
import type { Report } from "../types/cas/report";

/** Undefined for a number with no closed form, which only the kernel can find again. */
export function liveValue(number: { program: Program | null }, values: Values): number | undefined {
  return number.program === null ? undefined : run(number.program, values);
}

/** Where the report's points are now, as nearly as the page can tell. */
export function landmarksOf(report: Report | undefined, values: Values): number[] {
  if (!report) return [];
  const { zeros, extrema, inflections } = report.features;
  return [extrema, inflections, zeros]
    .flatMap(({ points }) => points.slice(0, 60))
    .map(({ location }) => liveValue(location, values) ?? location.approx)
    .filter(Number.isFinite);
}

/** Whether the features repeat at a simple multiple of π, so that the axis is best marked in π. */
export function repeatsInPi(report: Report | undefined): boolean {
  // Time is read in seconds, even where a chosen frequency happens to be a whole number.
  if (!report || (report.variable === "t" && report.variables.length > 1)) return false;
  const { zeros, extrema, singularities, periodicity } = report.features;
  const steps = [zeros, extrema, singularities].flatMap(({ families }) =>
    families.map(({ step }) => step),
  );
  return [periodicity.period, ...steps].some((step) => {
    const twelfths = ((step?.approx ?? 0) / Math.PI) * 12;
    return twelfths > 0.5 && Math.abs(twelfths - Math.round(twelfths)) < 1e-9;
  });
}
