import { useRef, useState } from "preact/hooks";
import { request } from "../host/request";
import type { Progress, SessionModel } from "./traits";

// The server silently drops a message of more than 10 MiB.
const CHUNK_BYTES = 2 * 2 ** 20;

async function send(
  model: SessionModel,
  file: File,
  onProgress: (progress: Progress) => void,
  onWait: (why: string | null) => void,
) {
  let offset = 0;
  do {
    onProgress({ name: file.name, share: offset / Math.max(file.size, 1) });
    const chunk = await file
      .slice(offset, offset + CHUNK_BYTES)
      .arrayBuffer()
      .catch(() => {
        throw new Error(`Cannot read ${file.name}. Drop files that are not changing, not folders.`);
      });
    const last = offset + CHUNK_BYTES >= file.size;
    const buffers = file.size ? [chunk] : [];
    await request(model, "upload", { name: file.name, offset, last }, { buffers, onWait });
    offset += CHUNK_BYTES;
  } while (offset < file.size);
}

/** Send files to the kernel, one after another. One bad file does not stop the rest. */
export function useUpload(model: SessionModel) {
  const [progress, setProgress] = useState<Progress | null>(null);
  const [errors, setErrors] = useState<readonly string[]>([]);
  const [waiting, setWaiting] = useState<string | null>(null);
  const queue = useRef(Promise.resolve());
  const upload = (files: FileList | null | undefined) => {
    setErrors([]);
    for (const file of Array.from(files ?? [])) {
      queue.current = queue.current
        .then(() => send(model, file, setProgress, setWaiting))
        .catch(({ message }: Error) => setErrors((known) => [...new Set([...known, message])]))
        .finally(() => setProgress(null));
    }
  };
  return { upload, progress, errors: waiting ? [...errors, waiting] : errors };
}
