import { Fragment } from "preact";
import type { Values } from "../../math/curve";
import { numberLatex } from "../../math/format";
import { withUnitLatex } from "../../math/units";
import { Tex } from "../../ui/Tex";
import { symbolLatex, usePage } from "../page";

/** "g = 9.8, v₀ = 20", typeset. */
export function ValuesTex({ values }: { values: Values }) {
  const { content, physics } = usePage();
  return (
    <>
      {Object.entries(values).map(([name, value], index) => (
        <Fragment key={name}>
          {index > 0 && ", "}
          <Tex
            latex={`{${symbolLatex(content, name)} = ${withUnitLatex(numberLatex(value, 7), physics.units[name])}}`}
          />
        </Fragment>
      ))}
    </>
  );
}
