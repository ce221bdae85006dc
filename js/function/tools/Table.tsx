import type { ComponentChildren } from "preact";
import { Prose } from "../../ui/Tex";

interface Props {
  head: readonly string[];
  rows: readonly (readonly ComponentChildren[])[];
}

export function Table({ head, rows }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long table scrolls, also by the keys
    <div class="ab-tool-table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {head.map((text, column) => (
              <th key={column} scope="col">
                <Prose text={text} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
