/** Strokes on a 16 by 16 grid. Characters such as ▶ turn into emoji on some systems. */
const ICONS = {
  play: "M5 3.5v9l7.5-4.5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  reset: "M3.6 6.2A4.8 4.8 0 1 1 3.4 9.5M3.2 2.8v3.6h3.6",
  plus: "M3.5 8h9M8 3.5v9",
  minus: "M3.5 8h9",
  fit: "M3 2.5h10M3 13.5h10M8 5v6M6 6.5l2-2 2 2M6 9.5l2 2 2-2",
  download: "M8 2.5v7.5M5 7.2l3 3 3-3M3 13.5h10",
  sound: "M2.5 6.2v3.6H5l3 2.7v-9L5 6.2zM10.5 6a2.8 2.8 0 0 1 0 4M12.3 4.2a5.3 5.3 0 0 1 0 7.6",
  close: "M4.5 4.5l7 7M11.5 4.5l-7 7",
};

interface Props {
  icon: keyof typeof ICONS;
  label: string;
  expanded?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, expanded, onClick }: Props) {
  return (
    <button
      type="button"
      class="ab-icon"
      aria-label={label}
      title={label}
      aria-expanded={expanded}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}
