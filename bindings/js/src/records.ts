import { TILINGS } from "./abi.js";
import type { Decal, Flip, Point, Quad, Rect, Sprite, Stamp } from "./types.js";

/** @internal */
export interface Struct<T> {
  stride: number;
  read(next: () => number): T;
}

/**
 * A list that is packed in one typed array. Iterate over it for objects, or in a hot loop read
 * `data`, which holds `stride` numbers for each item in the order of the C struct.
 */
export class Records<T> implements Iterable<T> {
  readonly data: Int32Array;
  readonly stride: number;
  readonly length: number;
  readonly #struct: Struct<T>;

  /** @internal */
  constructor(data: Int32Array, struct: Struct<T>) {
    this.data = data;
    this.stride = struct.stride;
    this.length = data.length / struct.stride;
    this.#struct = struct;
  }

  *[Symbol.iterator](): Iterator<T> {
    let at = 0;
    const next = () => this.data[at++] ?? 0;
    while (at < this.data.length) yield this.#struct.read(next);
  }
}

/** @internal */
export const POINT: Struct<Point> = { stride: 2, read: (next) => ({ x: next(), y: next() }) };

/** @internal */
export const RECT: Struct<Rect> = {
  stride: 4,
  read: (next) => ({ x: next(), y: next(), width: next(), height: next() }),
};

/** @internal */
export const RING: Struct<{ points: number; count: number; isHole: boolean }> = {
  stride: 3,
  read: (next) => ({ points: next(), count: next(), isHole: next() !== 0 }),
};

/** @internal */
export const SPRITE: Struct<Sprite> = {
  stride: 9,
  read: (next) => ({
    x: next(),
    y: next(),
    index: next(),
    material: next(),
    pass: next(),
    tiling: TILINGS[next()] ?? "blob",
    shape: next(),
    variant: next(),
    frame: next(),
  }),
};

/** @internal */
export const QUAD: Struct<Quad> = {
  stride: 9,
  read: (next) => ({
    x: next(),
    y: next(),
    source: RECT.read(next),
    material: next(),
    variant: next(),
    frame: next(),
  }),
};

/** @internal */
export function readFlip(bits: number): Flip {
  return { x: (bits & 1) !== 0, y: (bits & 2) !== 0, diagonal: (bits & 4) !== 0 };
}

/** @internal */
export const DECAL: Struct<Decal> = {
  stride: 16,
  read: (next) => ({
    tier: next(),
    bottom: next(),
    rule: next(),
    y: next(),
    x: next(),
    serial: next(),
    offset: POINT.read(next),
    source: RECT.read(next),
    flip: readFlip(next()),
    opacity: next() / 255,
    pass: next(),
    frames: next(),
  }),
};

/** @internal */
export const STAMP: Struct<Stamp> = {
  stride: 11,
  read: (next) => ({
    source: RECT.read(next),
    picture: next() === 0 ? "atlas" : "props",
    x: next(),
    y: next(),
    flip: readFlip(next()),
    opacity: next() / 255,
    cell: POINT.read(next),
  }),
};

/** @internal */
export const NEIGHBOURS: Struct<Point[]> = {
  stride: 13,
  read: (next) => Array.from({ length: next() }, () => POINT.read(next)),
};

/** @internal */
export const GEOMETRY: Struct<{ cell: Point; tile: Rect }> = {
  stride: 6,
  read: (next) => ({ cell: POINT.read(next), tile: RECT.read(next) }),
};
