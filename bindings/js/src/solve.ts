import { call, ok, readText, viewBytes, viewWords } from "./call.js";
import * as check from "./checks.js";
import { library } from "./load.js";
import { Materials } from "./materials.js";
import type { Bytes, Edges, MaterialKey, Rect } from "./types.js";

export interface SolveOptions {
  /** What lies beyond the cells. The default is `"empty"`. */
  edge?: Edges;
  /** How far apart the rows start, if that is more than the width. */
  stride?: number;
  /** The part to solve. The cells round it still count as neighbours. */
  window?: Rect;
  /** Honours their grid, `connects` and `over`. Without them each material joins only itself. */
  materials?: Materials;
  /** The one of `materials` to solve, on top or beneath. The default is each cell's top one. */
  plane?: MaterialKey;
  /** An array to write into, in place of a new one. */
  out?: Uint8Array;
}

/** Gives a tile byte for each cell, or `NO_TILE` where it is 0. */
export function solve(
  cells: Bytes,
  width: number,
  height: number,
  options: SolveOptions = {},
): Uint8Array {
  check.options(options, "options", ["edge", "stride", "window", "materials", "plane", "out"]);
  const { edge = "empty", stride, window, materials, plane, out } = options;
  const all = check.u32(width, "width") * check.u32(height, "height");
  check.bytes(cells, "cells", stride === undefined ? all : undefined);
  if (materials !== undefined) check.instance(materials, "materials", Materials);
  else if (plane !== undefined) throw new TypeError("plane needs materials");

  return call((c, room) => {
    const solver = room.handle(c.tw_solver_new, c.tw_solver_free);
    ok(c.tw_solver_set_edges(solver, ...check.edges(edge)));
    ok(c.tw_solver_set_stride(solver, check.u32(stride ?? 0, "stride")));
    if (window !== undefined) ok(c.tw_solver_set_window(solver, room.rect(window, "window")));
    if (materials)
      ok(c.tw_solver_set_materials(solver, materials.pointer, materials.id(plane ?? 0)));

    // No more can be solved than was given: the library says what is wrong with a larger size.
    const count = Math.min(window ? window.width * window.height : all, cells.length);
    const tiles = room.reserve(count);
    ok(c.tw_solver_solve(solver, ...room.bytes(cells), width, height, tiles, count));
    if (out === undefined) return viewBytes(tiles, count).slice();
    check.bytes(out, "out", count).set(viewBytes(tiles, count));
    return out;
  });
}

/**
 * Gives the place of each tile byte in a sheet of this layout, counted row by row, or -1 for none.
 * A layout whose tiles must be spliced, such as `"binary16"`, is refused: use `bakeSheet` first.
 */
export function layoutIndices(tiles: Bytes, layout: string): Int32Array {
  const count = check.bytes(tiles, "tiles").length;
  return call((c, room) => {
    const indices = room.reserve(4 * count);
    ok(c.tw_layout_indices(room.text(layout, "layout"), ...room.bytes(tiles), indices, count));
    return viewWords(indices, count).slice();
  });
}

/** The blob mask of a tile byte (N=1, NE=2, E=4 and so on clockwise), or -1 if it is no tile. */
export function tileMask(tile: number): number {
  return library().tw_tile_mask(check.u8(tile, "tile"));
}

/** The names of the built-in layouts. */
export function layouts(): string[] {
  const names: string[] = [];
  for (;;) {
    const name = call((c) => c.tw_layout_name(names.length));
    if (name === 0) return names;
    names.push(readText(name));
  }
}
