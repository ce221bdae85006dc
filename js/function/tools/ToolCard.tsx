import type { Card } from "../../types/lesson/tools/tool";
import { IconButton } from "../../ui/IconButton";
import { Prose } from "../../ui/Tex";
import { usePage } from "../page";
import { Readouts } from "./Readouts";
import { SettingControl } from "./SettingControl";
import type { Standing } from "./standing";
import { Table } from "./Table";
import { ToolSteps } from "./ToolSteps";

export function ToolCard({ standing, onClose }: { standing: Standing; onClose(): void }) {
  const { model, content, series } = usePage();
  const member = content.family && content.definitions.length === 0 && series[0]?.label;
  const { tool, solved } = standing;
  // Where the kernel found nothing, the page's decimals are still worth having.
  const card = solved?.card.lines.length || solved?.card.table ? solved.card : undefined;
  return (
    <section class="ab-tool" aria-label={tool.title} data-tool={tool.name} data-exact={!!solved}>
      <header>
        <h4>
          {tool.title}
          {member && <Prose text={`, for ${member}`} />}
        </h4>
        <IconButton icon="close" label={`Close ${tool.title}`} onClick={onClose} />
      </header>
      <p class="ab-visually-hidden">
        <Prose text={tool.sketch.description} />
      </p>
      <div class="ab-tool-settings">
        {tool.settings.map((setting) => (
          <SettingControl key={setting.name} setting={setting} standing={standing} />
        ))}
      </div>
      {/* Only a result at rest is announced. */}
      <div class="ab-tool-result" aria-live="polite">
        {card ? <Exact card={card} /> : solved && <Sentence text={solved.card.sentence} />}
      </div>
      {!card && <Readouts standing={standing} />}
      <ToolSteps standing={standing} />
      {!solved && model.exported && (
        <p class="ab-footnote">In decimals. The exact forms need a running notebook.</p>
      )}
    </section>
  );
}

const Sentence = ({ text }: { text: string }) => (
  <p class="ab-tool-sentence">
    <Prose text={text} />
  </p>
);

export function Exact({ card: { lines, table, sentence, conditions } }: { card: Card }) {
  return (
    <>
      {lines.map((line) => (
        <p key={line} class="ab-tool-line">
          <Prose text={line} />
        </p>
      ))}
      {table && (
        <Table
          head={table.head}
          rows={table.rows.map((row) => row.map((text, i) => <Prose key={i} text={text} />))}
        />
      )}
      <Sentence text={sentence} />
      {conditions.length > 0 && (
        <ul class="ab-tool-conditions">
          {conditions.map(({ text, holds }) => (
            <li key={text} data-holds={holds}>
              <span role="img" aria-label={holds ? "Holds:" : "Fails:"}>
                {holds ? "✓" : "✗"}
              </span>
              <Prose text={text} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
