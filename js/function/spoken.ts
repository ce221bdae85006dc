/** Text with $...$ maths, made plain for a screen reader's label. */
export function spoken(prose: string): string {
  return prose
    .replace(/\\d?frac\{([^{}]*)\}\{([^{}]*)\}/g, "($1)/($2)")
    .replace(/\\(left|right|text|mathrm|operatorname|displaystyle)\b|\\[,;! ]/g, "")
    .replace(/[${}\\]/g, "")
    .replaceAll("''(", "″(")
    .replaceAll("'(", "′(");
}
