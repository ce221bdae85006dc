const MAX_FILE_BYTES = 25_000_000;
const MAX_PIXELS = 40_000_000;
// A message over 10 MiB is dropped on its way to the kernel, with no error.
const MAX_SENT_BYTES = 8_000_000;
const SHRUNK_SIDE = 3000;

/** The file in a paste or a drop. A picture wins over any other. */
export function fileIn(transfer: DataTransfer | null): File | undefined {
  const files = [...(transfer?.files ?? [])];
  return files.find((file) => file.type.startsWith("image/")) ?? files[0];
}

/** The bytes to send for a picture. Rejects with a message that is fit to show. */
export async function bytesToSend(file: Blob): Promise<ArrayBuffer> {
  if (file.size === 0) throw new Error("This file is empty.");
  if (file.size > MAX_FILE_BYTES) throw new Error("The picture is over 25 MB. Crop or shrink it.");
  return (file.size > MAX_SENT_BYTES ? await shrunk(file) : file).arrayBuffer();
}

async function shrunk(file: Blob): Promise<Blob> {
  const image = await opened(file);
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width * height > MAX_PIXELS) {
    throw new Error("The picture has over 40 megapixels. Crop or shrink it.");
  }
  const scale = Math.min(1, SHRUNK_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot shrink the picture. Use a smaller one.");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  const lossless = await canvas.convertToBlob({ type: "image/png" });
  if (lossless.size <= MAX_SENT_BYTES) return lossless;
  pen.globalCompositeOperation = "destination-over"; // JPEG would turn transparency black
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  const lossy = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.88 });
  if (lossy.size > MAX_SENT_BYTES) throw new Error("The picture is too detailed to send. Crop it.");
  return lossy;
}

function opened(file: Blob): Promise<HTMLImageElement> {
  const url = URL.createObjectURL(file);
  return new Promise<HTMLImageElement>((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("This file is not a picture that can be read."));
    image.src = url;
  }).finally(() => URL.revokeObjectURL(url));
}
