import { Fragment } from "preact";
import type { Values } from "../../math/curve";
import { numberLatex } from "../../math/format";
import { Tex } from "../../ui/Tex";
import { symbolLatex, usePage } from "../page";

/** "g = 9.8, v₀ = 20", typeset. */
export function ValuesTex({ values }: { values: Values }) {
  const { content } = usePage();
  return (
    <>
      {Object.entries(values).map(([name, value], index) => (
        <Fragment key={name}>
          {index > 0 && ", "}
          <Tex latex={`{${symbolLatex(content, name)} = ${numberLatex(value, 7)}}`} />
        </Fragment>
      ))}
    </>
  );
}
