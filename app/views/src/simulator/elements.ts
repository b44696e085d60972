// Bytes as numbers of a buffer's type.

export const ELEMENTS = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f16", "bf16", "f32", "f64"];

export type Value = number | bigint;

export const grouped = (count: number): string => count.toLocaleString("en");

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export const bytesOf = (type: string): number => Number(/\d+/.exec(type)?.[0] ?? 32) / 8;

function half(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const finite = exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  const size = exponent < 31 ? finite : fraction === 0 ? Infinity : NaN;
  return bits >> 15 ? -size : size;
}

export function decode(hex: string, type: string): Value[] {
  const size = bytesOf(type);
  const { buffer } = Uint8Array.from({ length: Math.floor(hex.length / 2 / size) * size }, (_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));
  if (type === "f16") return Array.from(new Uint16Array(buffer), half);
  if (type === "bf16") return [...new Float32Array(Uint32Array.from(new Uint16Array(buffer), (bits) => bits << 16).buffer)];
  const views: Record<string, new (bytes: ArrayBuffer) => Iterable<Value>> = {
    u8: Uint8Array, i8: Int8Array, u16: Uint16Array, i16: Int16Array, i32: Int32Array,
    u64: BigUint64Array, i64: BigInt64Array, f32: Float32Array, f64: Float64Array,
  };
  return [...new (views[type] ?? Uint32Array)(buffer)];
}

/** With as few digits as tell it from its neighbours in `float`. */
export function show(value: Value, type: string): string {
  if (Object.is(value, -0)) return "-0";
  if (typeof value === "bigint" || type === "f64" || !type.includes("f")) return String(value);
  const shortened = [6, 7, 8].map((digits) => Number(value.toPrecision(digits)));
  return String(shortened.find((one) => Math.fround(one) === value) ?? Number(value.toPrecision(9)));
}
