/** Who a student is, and which variant that gives them, as in homework/students.py. */

export const MAX_ID = 200;

/** What is left of an id without its case and spacing, or the zeros that a spreadsheet drops. */
export function studentKey(student: string): string {
  const seen = student.normalize("NFKC").replace(/[\p{Z}\p{Cc}\p{Cf}\p{Cs}]/gu, "");
  const folded = seen.toLowerCase().toUpperCase().toLowerCase().replaceAll("i\u0307", "i");
  const key = folded.normalize("NFKC");
  return /^\d+$/.test(key) ? key.replace(/^0+(?=\d)/, "") : key;
}

/** FNV-1a, then MurmurHash3's mixing. */
export function hashOf(text: string): number {
  let state = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) state = Math.imul(state ^ byte, 0x01000193);
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return (state ^ (state >>> 16)) >>> 0;
}

export const variantIndex = (seed: string, student: string, item: number, count: number): number =>
  hashOf(`${seed}\n${item}\n${studentKey(student)}`) % count;

export const rosterMark = (seed: string, student: string): number =>
  hashOf(`${seed}\nroster\n${studentKey(student)}`);
