// Does the command line's jobs through the package, for `cargo xtask e2e bindings` to compare.
// It takes the arguments of the C library's tests/mirror.c, and runs in the test scene's folder.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as tw from "tilewright";

const [TILE, CHUNK, SEED] = [16, 16, 7];
const [job, ...args] = process.argv.slice(2);
await tw.init();

const materials = new tw.Materials([
  { name: "water", frames: [100, 100, 100, 100] },
  { name: "sand", over: "water" },
  {
    name: "grass",
    over: "sand",
    connects: ["wall"],
    weight: 4,
    variants: [{ weight: 1, fillOnly: true }],
  },
  { name: "path", over: "grass", tiling: "dual-grid" },
  { name: "wall" },
  { name: "tree", over: "grass", tiling: "single" },
]);

function picture(name, columns, rows) {
  return { data: readFileSync(`${name}.rgba`), width: columns * TILE, height: rows * TILE };
}

function solve({ cells, width, height }, edge, as, plane) {
  const scene = plane === undefined ? {} : { materials, plane: Number(plane) };
  const tiles = tw.solve(cells, width, height, { edge, ...scene });
  const convert = { mask: tw.tileMask, tile: (tile) => (tile === tw.NO_TILE ? -1 : tile) }[as];
  const places = convert ? Int32Array.from(tiles, convert) : tw.layoutIndices(tiles, as);
  const row = (_, y) => `${places.subarray(y * width, (y + 1) * width).join(",")}\n`;
  return Array.from({ length: height }, row).join("");
}

function inChunks({ cells, width, height }) {
  const world = new tw.World(materials, CHUNK, { seed: SEED });
  for (let top = 0; top <= height; top += CHUNK) {
    for (let left = 0; left <= width; left += CHUNK) {
      const chunk = new Uint8Array(CHUNK ** 2).map((_, at) => {
        const [x, y] = [left + (at % CHUNK), top + Math.floor(at / CHUNK)];
        return x < width && y < height ? cells[y * width + x] : 0;
      });
      world.load(left / CHUNK, top / CHUNK, chunk);
    }
  }
  return world;
}

/** Builds the map cell by cell, and keeps only what the edits report. */
function reported(map, cells) {
  const shown = new Map();
  for (const round of [cells.map((_, at) => at % 7), cells]) {
    for (const [at, cell] of round.entries()) {
      for (const sprite of map.set(at % map.width, Math.floor(at / map.width), cell).sprites) {
        shown.set(`${sprite.x},${sprite.y},${sprite.material}`, sprite);
      }
    }
  }
  return [...shown.values()].filter(({ index }) => index >= 0).sort((a, b) => a.pass - b.pass);
}

function draw(grid, how, millis) {
  const { cells, width, height } = grid;
  const sheets = [
    [{ image: picture("water", 20, 4), frames: 4 }],
    [picture("sand", 5, 4)],
    [picture("grass", 5, 4), picture("grass-flowers", 1, 1)],
    [picture("path", 4, 4)],
    [picture("wall", 5, 4)],
    [picture("tree", 1, 1)],
  ];
  const atlas = new tw.Atlas(materials, sheets.flat(), { extrude: 1 });
  const options = how === "edits" ? { seed: SEED } : { seed: SEED, cells };
  const terrain =
    how === "chunks" ? inChunks(grid) : new tw.TileMap(materials, width, height, options);
  terrain.setTime(Number(millis));

  // The scene's pixels are clear or opaque, so there is nothing to blend.
  const canvas = new Uint8Array(4 * cells.length * TILE ** 2);
  function blit(image, from, left, top) {
    for (let dy = 0; dy < from.height; dy++) {
      for (let dx = 0; dx < from.width; dx++) {
        const [x, y, at] = [left + dx, top + dy, 4 * ((from.y + dy) * image.width + from.x + dx)];
        if (image.data[at + 3] && x >= 0 && y >= 0 && x < width * TILE && y < height * TILE) {
          canvas.set(image.data.subarray(at, at + 4), 4 * (y * width * TILE + x));
        }
      }
    }
  }

  const all = { x: 0, y: 0, width, height };
  if (how === "quads") {
    const native = (sheet) =>
      (sheet.image ?? sheet).width % 80 ? sheet : tw.bakeSheet(sheet, "binary16");
    const images = sheets.map((variants) => variants.map(native));
    for (const { x, y, source, material, variant, frame } of terrain.quads(all, TILE)) {
      const from = variant ? { ...source, x: 0, y: 0 } : { ...source, x: source.x + frame * 80 };
      blit(images[material - 1][variant], from, x, y);
    }
    return canvas;
  }
  const unhidden = terrain.sprites(all).length;
  terrain.skipHidden(atlas);
  const sprites = how === "edits" ? reported(terrain, cells) : terrain.sprites(all);
  assert(how === "edits" || sprites.length < unhidden);
  for (const { x, y, index, tiling } of sprites) {
    const shift = tiling === "dual-grid" ? TILE / 2 : 0;
    blit(atlas, atlas.source(index), x * TILE - shift, y * TILE - shift);
  }
  return canvas;
}

if (job === "bake") {
  const { data } = tw.bakeSheet(picture("grass", 5, 4), args[0], { extrude: Number(args[1]) });
  process.stdout.write(new Uint8Array(data.buffer));
} else {
  const [file, width, height, ...rest] = args;
  const grid = { cells: readFileSync(file), width: Number(width), height: Number(height) };
  process.stdout.write({ solve, draw }[job](grid, ...rest));
}
