// Files that the user opens.

export const FILE_BYTES = 16 << 20;

const MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
const NEWLINE = 10;

/** The place of the first byte that is not UTF-8, which is the first that a lenient reading changes. */
function oddByte(bytes: Uint8Array): string {
  const lenient = new TextEncoder().encode(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes));
  const changed = bytes.findIndex((byte, at) => byte !== lenient[at]);
  const before = bytes.subarray(0, changed < 0 ? bytes.length - 1 : changed);
  const line = before.filter((byte) => byte === NEWLINE).length + 1;
  const value = (bytes[before.length] ?? 0).toString(16).toUpperCase().padStart(2, "0");
  return `line ${line}, byte ${before.length - before.lastIndexOf(NEWLINE)}: 0x${value} is not UTF-8`;
}

/** UTF-8, or what a byte order mark says. Unlike `File.text`, this replaces no byte. */
export function decode(name: string, bytes: Uint8Array): { text: string } | { refusal: string } {
  const marked = MARKS[bytes.subarray(0, 2).join()];
  try {
    return { text: new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes) };
  } catch {
    const cause = marked ? "it has the byte order mark of UTF-16, and is not that" : oddByte(bytes);
    return { refusal: `\`${name}\` was not opened: ${cause}.` };
  }
}
