import type { Span } from "./abi.js";
import { call, ok } from "./call.js";
import * as check from "./checks.js";
import { Adopted } from "./handle.js";
import { Materials } from "./materials.js";
import { RECT } from "./records.js";
import { Terrain } from "./terrain.js";
import type { Bytes, Edges, Rect } from "./types.js";

export interface TileMapOptions {
  /** The cells to start from, which are copied. The default is an empty map. */
  cells?: Bytes;
  /** What lies beyond the map. The default is `"empty"`. */
  edge?: Edges;
  /** Deals the variants anew. */
  seed?: number | bigint;
  /** Picks variants, and staggers hexes, as if the first cell lay here in a larger world. */
  origin?: readonly [number, number];
  /** The side of the chunks in `Changes.staleChunks`. The default is 32. */
  chunkSize?: number;
}

/** A bounded map that says what each edit changed. */
export class TileMap extends Terrain {
  readonly width: number;
  readonly height: number;

  constructor(materials: Materials, width: number, height: number, options?: TileMapOptions);
  /** @internal */
  constructor(materials: Materials, width: number, height: number, made: Adopted);
  constructor(
    materials: Materials,
    width: number,
    height: number,
    given: TileMapOptions | Adopted = {},
  ) {
    const options = given instanceof Adopted ? {} : given;
    check.options(options, "options", ["cells", "edge", "seed", "origin", "chunkSize"]);
    const { cells, edge = "empty", seed = 0, origin = 0, chunkSize = 32 } = options;
    const list = check.instance(materials, "materials", Materials).pointer;
    const count = check.u32(width, "width") * check.u32(height, "height");
    const map = call((c, room) => {
      if (given instanceof Adopted) return given.pointer;
      const copy: Span =
        cells === undefined ? [0, 0] : room.bytes(check.bytes(cells, "cells", count));
      return room.result((out) => c.tw_map_new(list, ...copy, width, height, out));
    });
    super(map, materials, chunkSize);
    this.width = width;
    this.height = height;
    if (given instanceof Adopted) return;
    this.finish((c) => {
      ok(c.tw_terrain_set_seed(map, check.u64(seed, "seed")));
      ok(c.tw_map_set_edges(map, ...check.edges(edge)));
      ok(c.tw_map_set_origin(map, ...check.size(origin, "origin", check.i32)));
      ok(c.tw_map_set_chunk_size(map, check.u32(chunkSize, "chunkSize")));
    });
  }

  /** All the cells, as a rectangle. */
  get bounds(): Rect {
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  /** The pixels that they cover. Tall tiles and decals may reach out of them. */
  get pixelBounds(): Rect {
    return call((c, room) => room.struct(RECT, (out) => c.tw_map_pixel_bounds(this.pointer, out)));
  }
}
