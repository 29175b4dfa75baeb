// Prints the best times, in nanoseconds, of a plain loop and of the package on a file of cells.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { init, NO_TILE, solve } from "tilewright";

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

await init();
const cells = new Uint8Array(readFileSync(process.argv[2]));
const [width, height] = process.argv.slice(3).map(Number);
const [expected, out] = [new Uint8Array(cells.length), new Uint8Array(cells.length)];
const jobs = [
  () => plain(cells, width, height, expected),
  () => solve(cells, width, height, { out }),
];
const best = [Infinity, Infinity];
for (let round = 0; round < 100; round++) {
  for (const [at, job] of jobs.entries()) {
    const start = process.hrtime.bigint();
    job();
    best[at] = Math.min(best[at], Number(process.hrtime.bigint() - start));
  }
}
assert.deepEqual(out, expected);
assert(out.some((tile) => tile !== NO_TILE));
console.log(best.join(" "));
