export interface Span {
  kind: "text" | "inline" | "display";
  source: string;
}

// As in Pandoc, `$` must hug its maths and no digit may follow, so "$5 and $10" stays text.
const MATHS =
  /\\\$|\$\$(.+?)\$\$|\\\[(.+?)\\\]|\\\((.+?)\\\)|\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)/gs;

/** Split prose into its words and its maths. `\$` is a dollar sign. */
export function splitProse(prose: string): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const match of prose.matchAll(MATHS)) {
    const display = match[1] ?? match[2];
    const inline = match[3] ?? match[4];
    spans.push({ kind: "text", source: prose.slice(end, match.index) });
    if (display) spans.push({ kind: "display", source: display });
    else if (inline) spans.push({ kind: "inline", source: inline });
    else spans.push({ kind: "text", source: "$" });
    end = match.index + match[0].length;
  }
  spans.push({ kind: "text", source: prose.slice(end) });
  return spans.filter(({ source }) => source);
}
