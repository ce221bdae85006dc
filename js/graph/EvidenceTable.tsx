import type { Finding } from "../types/graphs/witness/findings";
import type { GraphView } from "../types/widgets/graph/view";
import { typeset } from "./layout";
import { type Light, lighting } from "./lighting";
import type { Kernel } from "./useKernel";

const STATUSES: Record<Finding["status"], [label: string, meaning: string]> = {
  measured: ["measured", "Measured from the pixels"],
  doubtful: ["check", "This was hard to read: check it against the picture"],
  confirmed: ["confirmed", "The pixels and the model agree"],
  "model only": ["model only", "This rests on the model's word"],
  disputed: ["disputed", "The model reads this differently; the pixels are used"],
  corrected: ["yours", "You corrected this"],
  unclear: ["unclear", "The picture does not settle this"],
};

interface Props {
  view: GraphView;
  kernel: Kernel;
  light: Light;
}

export function EvidenceTable({ view, kernel, light }: Props) {
  return (
    <table class="ab-graph-table" aria-label="Evidence">
      <tbody>
        {view.findings.map((finding) => {
          const { field, status, pixels, claims } = finding;
          const points = [...pixels, ...claims.map((claim) => claim.pixel)];
          const [label, meaning] = STATUSES[status];
          const goesWithoutSaying =
            (status === "measured" && !view.witness) ||
            (status === "unclear" && finding.text === "unclear");
          return (
            <tr key={field} {...lighting(light, { field, points })}>
              <th scope="row">{finding.label}</th>
              <td>
                <Value finding={finding} kernel={kernel} />
                {finding.model_text && (
                  <div class="ab-graph-dissent">Model: {typeset(finding.model_text)}</div>
                )}
              </td>
              <td>
                {!goesWithoutSaying && (
                  <span class="ab-badge" data-status={status} title={meaning}>
                    {label}
                  </span>
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Value({ finding, kernel }: { finding: Finding; kernel: Kernel }) {
  const { field, text, label } = finding;
  const axis = field.match(/^([xy])_tick$/)?.[1];
  if (axis && kernel.available && text !== "logarithmic") {
    const shown = text === "unclear" ? "" : text;
    return (
      <input
        key={shown}
        class="ab-input"
        aria-label={label}
        placeholder="unclear"
        size={7}
        defaultValue={shown}
        onChange={async ({ currentTarget }) => {
          const accepted = await kernel.call("type_tick", { axis, text: currentTarget.value });
          if (!accepted) currentTarget.value = shown;
        }}
      />
    );
  }
  const kind = (["vertical", "horizontal"] as const).find((each) => field === `${each}_asymptote`);
  return (
    <>
      <span data-value={text}>{typeset(text)}</span>{" "}
      {kind && text === "unclear" && kernel.available && (
        <button
          type="button"
          class="ab-button ab-graph-small"
          onClick={() => kernel.correct({ type: "clear-asymptotes", kind })}
        >
          There is none
        </button>
      )}
    </>
  );
}
