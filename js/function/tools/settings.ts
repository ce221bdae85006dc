/** A tool's settings as named numbers, and back. lesson/tools/settings.py declares each kind. */

import type { Values } from "../../math/curve";
import { run } from "../../math/program";
import { readProgram } from "../../math/reader";
import { Unreadable } from "../../math/tokens";
import type { ToolContent } from "../../types/widgets/function/toolbox";

export type Setting = ToolContent["settings"][number];
export type Settings = ToolContent["example"];
export type SettingValue = Settings[string];
/** A number, or text such as "pi/2" or "v_0/g". */
export type Typed = number | string;

/** NaN for text that only the kernel can read. */
export function numberOf(typed: Typed, sliders: Values): number {
  if (typeof typed === "number") return typed;
  try {
    return run(readProgram(typed, Object.keys(sliders)), sliders);
  } catch (error) {
    if (error instanceof Unreadable) return Number.NaN;
    throw error;
  }
}

/** A value's numbers, each under what follows the setting's name in a program. */
export function partsOf(setting: Setting, value: SettingValue): [suffix: string, Typed][] {
  if (typeof value === "object") return value.map((end, index) => [`.${index}`, end]);
  if (setting.kind === "axis") return [[".at", placeOf(String(value))]];
  return [["", setting.kind === "choice" ? setting.options.indexOf(String(value)) : value]];
}

/** An axis is kept as "y=2". */
export const letterOf = (axis: SettingValue): string => String(axis).split("=")[0] ?? "";

export function placeOf(axis: string): Typed {
  const place = axis.slice(axis.indexOf("=") + 1);
  return Number.isNaN(Number(place)) ? place : Number(place);
}

export function withPart(value: SettingValue, suffix: string, typed: Typed): SettingValue {
  if (suffix === ".at") return `${letterOf(value)}=${typed}`;
  if (typeof value !== "object") return typed;
  return suffix === ".0" ? [typed, value[1]] : [value[0], typed];
}

export function namedValues(tool: ToolContent, settings: Settings, sliders: Values): Values {
  const named = tool.settings.flatMap((setting) =>
    partsOf(setting, settings[setting.name] ?? Number.NaN).map(([suffix, typed]) => [
      `${tool.name}.${setting.name}${suffix}`,
      numberOf(typed, sliders),
    ]),
  );
  for (const setting of tool.settings) {
    if (setting.kind !== "axis") continue;
    const isUpright = letterOf(settings[setting.name] ?? "") === setting.letters[0];
    named.push([`${tool.name}.${setting.name}.upright`, Number(isUpright)]);
  }
  return Object.fromEntries(named);
}

/** Why the kernel would refuse a value, if it would. */
export function faultOf(
  setting: Setting,
  value: SettingValue,
  sliders: Values,
): string | undefined {
  const [first = 0, second] = partsOf(setting, value).map(([, typed]) => numberOf(typed, sliders));
  switch (setting.kind) {
    case "amount":
      if (setting.must_be === "positive" && first <= 0) return "It must be above 0.";
      if (setting.must_be === "share" && (first < 0 || first > 1)) return "It must be from 0 to 1.";
      return setting.must_be === "nonzero" && first === 0 ? "It must not be 0." : undefined;
    case "whole":
      return Number.isInteger(first) && setting.least <= first && first <= setting.most
        ? undefined
        : `Type a whole number from ${setting.least} to ${setting.most}.`;
    case "bounds":
      return !setting.may_meet && first === second ? "The two ends must differ." : undefined;
    case "choice":
    case "axis":
      return undefined;
  }
}

/** The settings after a handle has changed some named values. A refused change is left out. */
export function dragged(tool: ToolContent, settings: Settings, change: Values, sliders: Values) {
  let next = settings;
  for (const setting of tool.settings) {
    const before = settings[setting.name] ?? Number.NaN;
    let value = before;
    for (const [suffix] of partsOf(setting, before)) {
      const to = change[`${tool.name}.${setting.name}${suffix}`];
      if (to !== undefined) value = withPart(value, suffix, to);
    }
    if (value !== before && !faultOf(setting, value, sliders))
      next = { ...next, [setting.name]: value };
  }
  return next;
}
