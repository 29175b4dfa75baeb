// Prints the best times, in nanoseconds, on a file of cells: of a plain loop and of the package for
// tile bytes, then of a careful loop and of the package for atlas indices.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { init, layoutIndices, Materials, NO_INDEX, NO_TILE, solve, TileMap } from "tilewright";

/** The same rule as one would write it by hand: typed arrays, and no diagonal read in vain. */
function plain(cells, width, height, tiles) {
  for (let y = 0; y < height; y++) {
    const hasAbove = y > 0;
    const hasBelow = y < height - 1;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const cell = cells[at];
      if (cell === 0) {
        tiles[at] = 16;
        continue;
      }
      let tile = 0;
      if (hasAbove && cells[at - width] === cell) tile |= 1;
      if (x < width - 1 && cells[at + 1] === cell) tile |= 2;
      if (hasBelow && cells[at + width] === cell) tile |= 4;
      if (x > 0 && cells[at - 1] === cell) tile |= 8;
      if ((tile & 3) === 3 && cells[at - width + 1] !== cell) tile |= 16;
      if ((tile & 6) === 6 && cells[at + width + 1] !== cell) tile |= 32;
      if ((tile & 12) === 12 && cells[at + width - 1] !== cell) tile |= 64;
      if ((tile & 9) === 9 && cells[at - width - 1] !== cell) tile |= 128;
      tiles[at] = tile;
    }
  }
}

/** From cells to indices with care: a padded map, no tests of bounds, and one table. */
function careful(padded, width, height, table, indices) {
  const stride = width + 2;
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, at = (y + 1) * stride + 1; x < width; x++, at++, to++) {
      const cell = padded[at];
      const mask =
        (padded[at - stride] === cell) |
        ((padded[at - stride + 1] === cell) << 1) |
        ((padded[at + 1] === cell) << 2) |
        ((padded[at + stride + 1] === cell) << 3) |
        ((padded[at + stride] === cell) << 4) |
        ((padded[at + stride - 1] === cell) << 5) |
        ((padded[at - 1] === cell) << 6) |
        ((padded[at - stride - 1] === cell) << 7);
      indices[to] = table[(cell << 8) | mask];
    }
  }
}

/** The atlas index for each of three materials and each mask of eight neighbours. */
function indexTable() {
  const table = new Uint16Array(4 << 8).fill(NO_INDEX);
  const tiles = new Uint8Array(9);
  for (let mask = 0; mask < 256; mask++) {
    const block = [7, 0, 1, 6, 8, 2, 5, 4, 3].map((bit) => ((256 | mask) >> bit) & 1);
    plain(block, 3, 3, tiles);
    const index = layoutIndices(tiles, "ascending-8x6")[4];
    for (let cell = 1; cell <= 3; cell++) table[(cell << 8) | mask] = 47 * (cell - 1) + index;
  }
  return table;
}

await init();
const cells = new Uint8Array(readFileSync(process.argv[2]));
const [width, height] = process.argv.slice(3).map(Number);
const [expected, out] = [new Uint8Array(cells.length), new Uint8Array(cells.length)];
const [byHand, indices] = [new Uint16Array(cells.length), new Uint16Array(cells.length)];
const [padded, table] = [new Uint8Array((width + 2) * (height + 2)), indexTable()];
for (let y = 0; y < height; y++) {
  padded.set(cells.subarray(y * width, (y + 1) * width), (y + 1) * (width + 2) + 1);
}
const materials = new Materials([..."abc"].map((name) => ({ name })));
const map = new TileMap(materials, width, height, { cells });
const jobs = [
  () => plain(cells, width, height, expected),
  () => solve(cells, width, height, { out }),
  () => careful(padded, width, height, table, byHand),
  () => map.passIndices(0, map.bounds, indices),
];
const best = jobs.map(() => Infinity);
for (let round = 0; round < 100; round++) {
  for (const [at, job] of jobs.entries()) {
    const start = process.hrtime.bigint();
    job();
    best[at] = Math.min(best[at], Number(process.hrtime.bigint() - start));
  }
}
assert.deepEqual(out, expected);
assert.deepEqual(indices, byHand);
assert(out.some((tile) => tile !== NO_TILE));
console.log(best.join(" "));
