// A launch file as the forms edit it. The worker alone judges what it says.

/** A string where a double would lose digits, or for what JSON cannot spell. */
export type Scalar = number | string;

export interface TensorMap {
  buffer?: string;
  offset?: Scalar;
  mode?: string;
  type?: string;
  dims?: Scalar[];
  strides?: Scalar[];
  box?: Scalar[];
  lower?: Scalar[];
  upper?: Scalar[];
  channels?: Scalar;
  pixels?: Scalar;
  element_strides?: Scalar[];
  interleave?: string;
  swizzle?: string;
  oob_fill?: string;
}

export type Fill = Scalar | Scalar[] | { start?: Scalar; step?: Scalar; hex?: string };

export interface Buffer {
  type?: string;
  count?: Scalar;
  fill?: Fill;
}

export type Argument = Record<string, Scalar | TensorMap | undefined>;

export interface Launch {
  version?: number;
  kernel?: string;
  grid?: Scalar | Scalar[];
  block?: Scalar | Scalar[];
  cluster?: Scalar | Scalar[];
  shared_bytes?: Scalar;
  buffers?: Record<string, Buffer>;
  args?: Argument[];
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null && !Array.isArray(value);

export function parse<T>(text: string): T | null {
  const keepDigits = (_: string, value: unknown, context?: { source?: string }): unknown =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? "") ? context?.source : value;
  try {
    const value: unknown = JSON.parse(text, keepDigits);
    return isObject(value) ? (value as T) : null;
  } catch {
    return null;
  }
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const inner: unknown[] = Object.values(value);
  return inner.reduce((sum: number, one) => sum + countKeys(one), Array.isArray(value) ? 0 : inner.length);
}

/** `JSON.parse` keeps the last of two, and a form would write the launch back without the first. */
function hasKeyTwice(text: string, value: unknown): boolean {
  const keys = [...text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g)].filter((found) => found[1]);
  return keys.length > countKeys(value);
}

/** `null` for a text that no form can show. */
export function readLaunch(text: string): Launch | null {
  const launch = parse<Launch>(text);
  if (!launch || hasKeyTwice(text, launch)) return null;
  const { buffers = {}, args = [] } = launch;
  const isArgument = (one: Argument): boolean => isObject(one) && (!("tensor_map" in one) || (isObject(one["tensor_map"]) && Array.isArray((one["tensor_map"] as TensorMap).dims ?? [])));
  return isObject(buffers) && Object.values(buffers).every(isObject) && Array.isArray(args) && args.every(isArgument) ? launch : null;
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  return isObject(value) ? `{${fields(value, inline).join(", ")}}` : JSON.stringify(value);
}

function fields(object: object, write: (value: unknown, key: string) => string): string[] {
  return Object.entries(object).filter(([, value]) => value !== undefined).map(([key, value]) => `${JSON.stringify(key)}: ${write(value, key)}`);
}

/** With a line for each buffer and each argument. */
export function writeLaunch(launch: Launch): string {
  const lines = (items: string[], indent: string): string => items.map((item) => `\n${indent}  ${item}`).join(",") + `\n${indent}`;
  const write = (value: unknown, key: string): string =>
    key === "buffers" ? `{${lines(fields(value as object, inline), "  ")}}` : key === "args" ? `[${lines((value as Argument[]).map(inline), "  ")}]` : inline(value);
  return `{${lines(fields(launch, write), "")}}\n`;
}

export function readScalar(text: string): Scalar {
  const number = Number(text);
  const isExact = Number.isSafeInteger(number) || (Number.isFinite(number) && !/^-?\d+$/.test(text));
  return isExact && !text.startsWith("0x") && !Object.is(number, -0) ? number : text;
}

export const readList = (text: string): Scalar[] => text.split(/[\s,×]+/).filter(Boolean).map(readScalar);

export const writeList = (value: unknown): string => [value ?? []].flat().join(", ");

/** `7`; `1, 2, 3`; `from 0 by 1`; `hex 00ff`. */
export function readFill(text: string): Fill {
  const [, start, step = "1"] = /^from\s+(\S+)(?:\s+by\s+(\S+))?$/.exec(text) ?? [];
  if (start) return { start: readScalar(start), step: readScalar(step) };
  if (text.startsWith("hex")) return { hex: text.slice(3).replaceAll(/\s/g, "") };
  const list = readList(text);
  return list.length > 1 ? list : (list[0] ?? 0);
}

export function writeFill(fill: Fill = 0): string {
  if (typeof fill !== "object" || fill === null || Array.isArray(fill)) return writeList(fill);
  return fill.hex === undefined ? `from ${fill.start ?? 0} by ${fill.step ?? 1}` : `hex ${fill.hex}`;
}
