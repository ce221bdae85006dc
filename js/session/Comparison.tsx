import { LinkButton, usePaged } from "./parts";
import { ofKind, resetsAt, riskOf } from "./resets";
import { lostReadCount, type Session, showsSigns } from "./session";
import { COLUMNS, type Order } from "./sorting";
import { entryFor, type Labels } from "./traits";

interface Props {
  sessions: readonly Session[];
  shown: Session;
  threshold: number;
  order: Order | null;
  labels: Labels;
  onShow(name: string): void;
  onOrder(order: Order): void;
  onLabels(labels: Labels): void;
}

export function Comparison({ sessions, shown, threshold, order, labels, ...handlers }: Props) {
  const [rows, more] = usePaged(sessions, 8);
  const setLabel = (name: string, label: string) => {
    const { [name]: _, ...others } = labels;
    handlers.onLabels(label === "good" || label === "bad" ? { ...others, [name]: label } : others);
  };
  const heading = (column: Order["column"]) => {
    const isSorted = order?.column === column;
    const descending = isSorted ? !order.descending : column !== "Session";
    const direction = order?.descending ? "descending" : "ascending";
    return (
      <th key={column} aria-sort={isSorted ? direction : undefined}>
        <LinkButton onClick={() => handlers.onOrder({ column, descending })}>{column}</LinkButton>
      </th>
    );
  };
  return (
    <div>
      <h3>
        Signs of lost reads in {sessions.filter(showsSigns).length} of {sessions.length} sessions
      </h3>
      <div class="ab-session-scroll">
        <table class="ab-session-table" aria-label="Sessions">
          <thead>
            <tr>{COLUMNS.map(heading)}</tr>
          </thead>
          <tbody>
            {rows.map((session) => {
              const { name, main, version } = session;
              const resets = resetsAt(main, threshold);
              return (
                <tr key={name} aria-current={session === shown}>
                  <td class="ab-session-name" title={`${name}: ${session.finding.headline}`}>
                    <LinkButton onClick={() => handlers.onShow(name)}>
                      <span class="ab-session-dot" data-verdict={session.finding.verdict} />
                      {name}
                    </LinkButton>
                  </td>
                  <td>{resets.length}</td>
                  <td>{ofKind("real_fall", main.drops).length}</td>
                  <td>{lostReadCount(session) ?? <span class="ab-muted">unknown</span>}</td>
                  <td>{riskOf(session, threshold) ?? <span class="ab-muted">no sign</span>}</td>
                  <td>{version ?? <span class="ab-muted">unknown</span>}</td>
                  <td>
                    <select
                      class="ab-input"
                      aria-label={`Your label for ${name}`}
                      value={entryFor(labels, name) ?? ""}
                      onChange={(event) => setLabel(name, event.currentTarget.value)}
                    >
                      <option value="">–</option>
                      <option value="good">good</option>
                      <option value="bad">bad</option>
                    </select>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {more}
    </div>
  );
}
