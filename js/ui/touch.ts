/** Whether the main pointer is a finger. base.css asks the same. */
export const isTouchScreen = (): boolean => matchMedia("(pointer: coarse)").matches;

/** One of our own instructions, which says "tap" for "click" on a touch screen. */
export const forPointer = (instruction: string): string =>
  isTouchScreen()
    ? instruction.replace(/\bClick\b/g, "Tap").replace(/\bclick\b/g, "tap")
    : instruction;
