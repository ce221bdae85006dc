import { useRef, useState } from "preact/hooks";
import { download } from "../../ui/download";
import { IconButton } from "../../ui/IconButton";
import { FORMATS } from "./formats";
import { snapshot } from "./snapshot";

/** Saves the `<figure>` that it stands in, with the legend that follows it. */
export function DownloadButton() {
  const place = useRef<HTMLSpanElement>(null);
  const [expanded, setExpanded] = useState(false);
  const save = async (format: keyof typeof FORMATS) => {
    const chart = place.current?.closest("figure");
    if (!chart) return;
    const legend = chart.parentElement?.querySelectorAll(":scope > .ab-legend") ?? [];
    const picture = snapshot([chart, ...legend]);
    setExpanded(false);
    place.current?.querySelector<HTMLElement>(".ab-icon")?.focus();
    download(await FORMATS[format](picture), `chart.${format}`);
  };
  return (
    <span class="ab-download" ref={place}>
      <IconButton
        icon="download"
        label="Download the chart"
        expanded={expanded}
        onClick={() => setExpanded(!expanded)}
      />
      {expanded && (
        <span class="ab-download-formats">
          {(Object.keys(FORMATS) as (keyof typeof FORMATS)[]).map((format) => (
            <button key={format} type="button" class="ab-button" onClick={() => save(format)}>
              {format.toUpperCase()}
            </button>
          ))}
        </span>
      )}
    </span>
  );
}
