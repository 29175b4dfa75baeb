import { call, ok } from "./call.js";
import * as check from "./checks.js";
import { library } from "./load.js";
import { Materials } from "./materials.js";
import { type Changes, Terrain } from "./terrain.js";
import type { Bytes, MaterialKey, Rect } from "./types.js";

export interface WorldOptions {
  /** Deals the variants anew. */
  seed?: number | bigint;
  /** What the cells of an unloaded chunk count as to their neighbours. The default is 0. */
  unloaded?: MaterialKey;
}

/** An endless world of square chunks at signed coordinates. Only loaded ones are drawn. */
export class World extends Terrain {
  readonly chunkSize: number;

  constructor(materials: Materials, chunkSize: number, options: WorldOptions = {}) {
    const { seed = 0, unloaded = 0 } = check.options(options, "options", ["seed", "unloaded"]);
    const list = check.instance(materials, "materials", Materials).pointer;
    const size = check.u32(chunkSize, "chunkSize");
    const world = call((c, room) => room.result((out) => c.tw_world_new(list, size, out)));
    super(world, materials);
    this.chunkSize = size;
    this.finish(() => {
      ok(library().tw_terrain_set_seed(world, check.u64(seed, "seed")));
      ok(library().tw_world_set_unloaded(world, materials.id(unloaded)));
    });
  }

  /** The cells that the chunk at `(x, y)` covers, loaded or not. */
  chunkArea(x: number, y: number): Rect {
    const size = this.chunkSize;
    return { x: size * check.i32(x, "x"), y: size * check.i32(y, "y"), width: size, height: size };
  }

  /** Loads or replaces the chunk at `(x, y)`. The borders of its neighbours change too. */
  load(x: number, y: number, cells: Bytes): Changes {
    check.bytes(cells, "cells", this.chunkSize ** 2);
    return this.edit((c, room) =>
      c.tw_world_load(this.pointer, check.i32(x, "x"), check.i32(y, "y"), ...room.bytes(cells)),
    );
  }

  /** Forgets the chunk at `(x, y)`, if it is loaded. */
  unload(x: number, y: number): Changes {
    return this.edit((c) => c.tw_world_unload(this.pointer, check.i32(x, "x"), check.i32(y, "y")));
  }
}
