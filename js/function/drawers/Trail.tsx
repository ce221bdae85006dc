import { Prose } from "../../ui/Tex";
import { usePage } from "../page";

/** The construction trail, and why each feature was ranked as it was. */
export function Trail() {
  const { content, findings } = usePage();
  const { construction, features } = content.lesson;
  const titleOf = (feature: string) =>
    findings[0]?.sections.find((section) => section.feature === feature)?.title ?? feature;
  return (
    <>
      <p>
        <strong>{construction.summary}</strong>
      </p>
      <ul class="ab-trail">
        {construction.notes.map(({ stage, level, view, message, detail }, index) => (
          <li key={index}>
            <span class="ab-badge" data-level={level}>
              {level}
            </span>
            <div>
              <span class="ab-muted">{view ? `${stage}, ${view}` : stage}: </span>
              <Prose text={message} />
              {Object.keys(detail).length > 0 && (
                <details>
                  <summary>Numbers</summary>
                  <code>{JSON.stringify(detail).replaceAll(",", ", ")}</code>
                </details>
              )}
            </div>
          </li>
        ))}
      </ul>
      {features.length > 0 && (
        <p>
          <strong>The features, ranked from 0 to 5 for teaching.</strong>
        </p>
      )}
      <ul class="ab-trail">
        {features.map(({ feature, usefulness, reason }) => (
          <li key={feature}>
            <span class="ab-badge">{usefulness}</span>
            <div>
              <span class="ab-muted">{titleOf(feature)}: </span>
              <Prose text={reason} />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
