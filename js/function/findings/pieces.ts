import type { Number as Figure } from "../../types/cas/number";
import type { Row } from "../../types/wording/outline";
import { type Span, splitProse } from "../../ui/splitProse";

export interface Piece extends Span {
  /** The number whose closed form ends this piece, and whose decimal follows it. */
  figure?: Figure;
}

/** A row's prose in pieces, with each of its numbers beside the maths that states it. */
export function piecesOf({ prose, numbers }: Pick<Row, "prose" | "numbers">): Piece[] {
  const waiting = [...numbers];
  return splitProse(prose).map((span) => {
    const [name = "", figure] = waiting[0] ?? [];
    const states =
      figure?.latex && span.source.startsWith(name) && span.source.endsWith(figure.latex);
    if (span.kind === "text" || !states) return span;
    waiting.shift();
    return { ...span, figure };
  });
}
