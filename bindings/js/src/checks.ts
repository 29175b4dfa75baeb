// WebAssembly turns any value into some integer without a word, so arguments are checked here.

import { EDGES, type Pair } from "./abi.js";
import type { Bytes, Edges, Rect, Size } from "./types.js";

function refuse(name: string, wanted: string, value: unknown, Kind = TypeError): never {
  const isObject = typeof value === "object" && value !== null;
  const found = isObject
    ? (value.constructor?.name ?? "Object")
    : typeof value === "string"
      ? JSON.stringify(value)
      : String(value);
  throw new Kind(`${name} must be ${wanted}, not ${found}`);
}

function integer(value: number, name: string, least: number, most: number): number {
  if (typeof value !== "number") refuse(name, "a number", value);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}

export const u8 = (value: number, name: string) => integer(value, name, 0, 255);
export const u32 = (value: number, name: string) => integer(value, name, 0, 2 ** 32 - 1);
export const i32 = (value: number, name: string) => integer(value, name, -(2 ** 31), 2 ** 31 - 1);

/** The whole pixel or millisecond that `value` lies in. Anything else is left to be refused. */
export const floor = (value: number) => (typeof value === "number" ? Math.floor(value) : value);

export function u64(value: number | bigint, name: string): bigint {
  if (typeof value !== "bigint") return BigInt(integer(value, name, 0, Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, value) === value) return value;
  throw new RangeError(`${name} must be from 0 to 2^64 - 1, not ${value}`);
}

export function flag(value: boolean, name: string): number {
  return typeof value === "boolean" ? Number(value) : refuse(name, "true or false", value);
}

export function text(value: string, name: string): string {
  const isText = typeof value === "string" && !value.includes("\0");
  return isText ? value : refuse(name, "a string with no NUL in it", value);
}

/** The position of `value` among `words`. */
export function word<T extends string>(value: T, name: string, words: readonly T[]): number {
  const at = words.indexOf(value);
  if (at >= 0) return at;
  const kind = typeof value === "string" ? RangeError : TypeError;
  return refuse(name, `one of ${words.join(", ")}`, value, kind);
}

/** The item with this name or at this place, and its place. */
export function named<T extends { name: string }>(
  items: readonly T[],
  key: string | number,
  what: string,
): [number, T] {
  const at = typeof key === "string" ? items.findIndex((it) => it.name === key) : u32(key, what);
  const item = items[at];
  if (item !== undefined) return [at, item];
  const known = items.map((it) => it.name).join(", ") || "none";
  throw new RangeError(`there is no ${what} ${JSON.stringify(key)}: there are ${known}`);
}

export function list<T>(value: readonly T[], name: string): readonly T[] {
  return Array.isArray(value) ? value : refuse(name, "an array", value);
}

export function instance<T>(value: T, name: string, type: { name: string; prototype: T }): T {
  const isOne = Object.prototype.isPrototypeOf.call(type.prototype, value as object);
  return isOne ? value : refuse(name, `of type ${type.name}`, value);
}

export function object<T>(value: T, name: string): T {
  return typeof value === "object" && value !== null ? value : refuse(name, "an object", value);
}

/** Refuses a key that is not among `keys`, since a misspelt option would be ignored. */
export function options<T extends object>(value: T, name: string, keys: (keyof T & string)[]): T {
  const stray = Object.keys(object(value, name)).find((key) => !keys.some((it) => it === key));
  if (stray !== undefined) refuse(`a key of ${name}`, `one of ${keys.join(", ")}`, stray);
  return value;
}

/** Exactly `length` bytes, if that is given. */
export function bytes(value: Bytes, name: string, length?: number): Bytes {
  // By its tag, as arrays from a frame or a test runner's sandbox fail `instanceof`.
  const tag = value?.[Symbol.toStringTag];
  if (tag !== "Uint8Array" && tag !== "Uint8ClampedArray") refuse(name, "a Uint8Array", value);
  return length === undefined ? value : sized(value, name, length);
}

export function int32s(value: Int32Array, name: string, length: number): Int32Array {
  if (value?.[Symbol.toStringTag] !== "Int32Array") refuse(name, "an Int32Array", value);
  return sized(value, name, length);
}

export function uint16s(value: Uint16Array, name: string, length: number): Uint16Array {
  if (value?.[Symbol.toStringTag] !== "Uint16Array") refuse(name, "a Uint16Array", value);
  return sized(value, name, length);
}

function sized<T extends { length: number }>(value: T, name: string, length: number): T {
  if (value.length === length) return value;
  throw new RangeError(`${name} holds ${value.length} values, but ${length} are needed`);
}

/** Two values, or one that stands for both. */
function both<T>(value: T | readonly [T, T], name: string, check: (one: T) => number): Pair {
  const two = Array.isArray(value) ? sized(value, name, 2) : [value, value];
  return [check(two[0]), check(two[1])];
}

export function size(value: Size, name: string, check = u32): Pair {
  return both(value, name, (one) => check(one, name));
}

export function edges(value: Edges): Pair {
  return both(value, "edge", (one) => word(one, "edge", EDGES));
}

/** The fields of a rectangle, in the order of the C struct. */
export function rect(value: Rect, name: string): [...Pair, ...Pair] {
  const { x, y, width, height } = object(value, name);
  return [
    i32(x, `${name}.x`),
    i32(y, `${name}.y`),
    u32(width, `${name}.width`),
    u32(height, `${name}.height`),
  ];
}
