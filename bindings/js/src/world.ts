import { call, ok } from "./call.js";
import * as check from "./checks.js";
import { Materials } from "./materials.js";
import { type EditResult, Terrain } from "./terrain.js";
import type { Bytes, MaterialKey } from "./types.js";

export interface WorldOptions {
  /** Deals the variants anew. */
  seed?: number | bigint;
  /** What the cells of an unloaded chunk count as to their neighbours. The default is 0. */
  unloaded?: MaterialKey;
}

/** An endless world of square chunks at signed coordinates. Only loaded ones are drawn. */
export class World extends Terrain {
  constructor(materials: Materials, chunkSize: number, options: WorldOptions = {}) {
    const { seed = 0, unloaded = 0 } = check.options(options, "options", ["seed", "unloaded"]);
    const list = check.instance(materials, "materials", Materials).pointer;
    const size = check.u32(chunkSize, "chunkSize");
    const world = call((c, room) => room.result((out) => c.tw_world_new(list, size, out)));
    super(world, materials, size);
    this.finish((c) => {
      ok(c.tw_terrain_set_seed(world, check.u64(seed, "seed")));
      ok(c.tw_world_set_unloaded(world, materials.id(unloaded)));
    });
  }

  /** Loads or replaces the chunk at `(x, y)`. The borders of its neighbours change too. */
  load(x: number, y: number, cells: Bytes): EditResult {
    check.bytes(cells, "cells", this.chunkSize ** 2);
    return this.edit((c, room) =>
      c.tw_world_load(this.pointer, check.i32(x, "x"), check.i32(y, "y"), ...room.bytes(cells)),
    );
  }

  /** Forgets the chunk at `(x, y)`, if it is loaded. */
  unload(x: number, y: number): EditResult {
    return this.edit((c) => c.tw_world_unload(this.pointer, check.i32(x, "x"), check.i32(y, "y")));
  }
}
