/** A snapshot as a file. */

import type { Snapshot } from "./snapshot";

const SHARPNESS = 3;

export const FORMATS = {
  svg: async ({ svg }: Snapshot) => new Blob([svg], { type: "image/svg+xml" }),
  png: (picture: Snapshot) => pixelsOf(picture, "image/png"),
  pdf: async (picture: Snapshot) => pageOf(await pixelsOf(picture, "image/jpeg"), picture),
};

async function pixelsOf({ svg, width, height }: Snapshot, type: string): Promise<Blob> {
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
  });
  await image.decode();
  const canvas = new OffscreenCanvas(SHARPNESS * width, SHARPNESS * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type, quality: 0.97 });
}

/** The least PDF that holds one JPEG. A library for it would add a sixth to every export. */
function pageOf(jpeg: Blob, { width, height }: Snapshot): Blob {
  const drawing = `${width} 0 0 ${height} 0 0 cm /Chart Do`;
  const objects = [
    ["<< /Type /Catalog /Pages 2 0 R >>"],
    ["<< /Type /Pages /Kids [3 0 R] /Count 1 >>"],
    [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${width} ${height}] /Contents 4 0 R`,
      " /Resources << /XObject << /Chart 5 0 R >> >> >>",
    ],
    [`<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`],
    [
      `<< /Subtype /Image /Width ${SHARPNESS * width} /Height ${SHARPNESS * height}`,
      ` /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode /Length ${jpeg.size} >>`,
      "\nstream\n",
      jpeg,
      "\nendstream",
    ],
  ];
  let body = new Blob(["%PDF-1.4\n"]);
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((parts, index) => {
    table += `${String(body.size).padStart(10, "0")} 00000 n \n`;
    body = new Blob([body, `${index + 1} 0 obj\n`, ...parts, "\nendobj\n"]);
  });
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.size}`;
  return new Blob([body, table, trailer, "\n%%EOF\n"], { type: "application/pdf" });
}
