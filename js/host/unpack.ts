type Row = string | number | boolean | null | number[] | { k: number; v: number };

/** Read what widgets/packing.py wrote. Equal parts come back as one shared object. */
export function unpack<Value>(packed: string): Value {
  const parts: unknown[] = [];
  for (const row of JSON.parse(packed) as Row[]) {
    if (row === null || typeof row !== "object") parts.push(row);
    else if (Array.isArray(row)) parts.push(row.map((index) => parts[index]));
    else {
      const [keys, values] = [parts[row.k], parts[row.v]] as [string[], unknown[]];
      parts.push(Object.fromEntries(keys.map((key, index) => [key, values[index]])));
    }
  }
  return parts.at(-1) as Value;
}
