// Small cases worked out on paper, and each kind of refusal.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import * as tw from "tilewright";

const full = new Uint8Array(9).fill(1);
const nine = { x: 0, y: 0, width: 3, height: 3 };
const rock = () => new tw.Materials([{ name: "rock", solid: true }]);
const refuses = (name, message, body) => assert.throws(body, { name, message });

test("says when it is not loaded, and loads after a failure", async () => {
  refuses("Error", /await init/, () => tw.solve(full, 3, 3));
  await assert.rejects(tw.init(new Uint8Array(4)), /cannot load tilewright.wasm/);
  await tw.init(readFile(new URL(import.meta.resolve("tilewright/tilewright.wasm"))));
  await tw.init();
  assert.equal(tw.layouts()[0], "binary16");
});

test("solves windows, strides and planes", () => {
  const cells = Uint8Array.of(0, 1, 0, 7, 0, 1, 1, 7, 0, 1, 1);
  const [out, window] = [new Uint8Array(1), { x: 1, y: 1, width: 1, height: 1 }];
  assert.equal(tw.solve(cells, 3, 3, { stride: 4, window, out }), out);
  assert.deepEqual([out[0], tw.tileMask(out[0]), tw.tileMask(tw.NO_TILE)], [23, 29, -1]);

  const materials = new tw.Materials([{ name: "grass", over: "dirt" }, { name: "dirt" }]);
  const row = runInNewContext("Uint8ClampedArray.of(1, 2, 0)");
  assert.deepEqual([...tw.solve(row, 3, 1, { materials, plane: "dirt" })], [2, 8, 16]);
  assert.deepEqual([...tw.solve(row, 3, 1, { edge: ["empty", "wrap"] })], [5, 5, 16]);
  assert.deepEqual(
    [materials.pass("grass"), materials.passCount, materials.atlasLength],
    [1, 2, 94],
  );
  assert.equal(tw.solve(new Uint8Array(0), 0, 0).length, 0);
});

test("results outlive the growth of the module's memory", () => {
  const map = new tw.TileMap(rock(), 3, 3, { cells: full });
  const [sprites, tiles] = [map.sprites(nine), tw.solve(full, 3, 3)];
  assert.equal(tw.solve(new Uint8Array(4096 ** 2), 4096, 4096).at(-1), tw.NO_TILE);
  assert.deepEqual([[...sprites][4].index, tiles[4]], [46, 15]);
});

test("an edit gives its changes, and the outlines follow", () => {
  const map = new tw.TileMap(rock(), 3, 3, { cells: full, chunkSize: 1, origin: [-1, 1] });
  const { sprites, staleChunks } = map.set(1, 1, 0);
  const gone = [...sprites].filter(({ index }) => index < 0).map(({ x, y }) => ({ x, y }));
  assert.deepEqual([sprites.length, gone, staleChunks], [9, [{ x: 1, y: 1 }], [{ x: 1, y: 1 }]]);

  assert.deepEqual(map.chunkArea(1, 2), { x: 1, y: 2, width: 1, height: 1 });

  const corners = (ring) =>
    ring
      .map(({ x, y }) => `${x}${y}`)
      .sort()
      .join(" ");
  const rings = map.outlines(map.bounds).map((it) => [it.outer, ...it.holes].map(corners));
  assert.deepEqual(rings, [["00 03 30 33", "11 12 21 22"]]);
  assert.deepEqual(map.rectangles(nine)[0], { x: 0, y: 0, width: 3, height: 1 });

  const refill = { x: 1, y: 1, cell: "rock" };
  refuses("RangeError", /3,0/, () => map.setMany([refill, { x: 3, y: 0, cell: 0 }]));
  assert.deepEqual([map.get(1, 1), map.get(3, 0)], [0, undefined]);
  map.setMany([refill]);
  assert.equal(map.indices("rock", nine, new Int32Array(9))[4], 46);
  map.fill({ ...nine, height: 2 }, 0);
  assert.deepEqual([...map.cells(nine)], [0, 0, 0, 0, 0, 0, 1, 1, 1]);
});

test("quads follow the cut and the strip", () => {
  const map = new tw.TileMap(rock(), 3, 3, { cells: Uint8Array.of(0, 1, 0, 0, 1, 1, 0, 1, 1) });
  map.setQuadSheet("rock", { cut: [3, 5], strip: true });
  const [, piece] = map.quads({ x: 1, y: 1, width: 1, height: 1 }, 8);
  const source = { x: 16 * 8 + 3, y: 0, width: 5, height: 5 };
  assert.deepEqual(piece, { x: 3, y: 0, source, material: 1, variant: 0, frame: 0 });
});

test("a world reports the borders of neighbouring chunks", () => {
  const world = new tw.World(rock(), 3, { seed: 2n ** 64n - 1n });
  world.load(0, 0, full);
  assert.equal(world.load(-1, 0, full).sprites.length, 9 + 3);
  assert.deepEqual(world.cells(world.chunkArea(-1, 0)), full);
  world.unload(-1, 0);
  refuses("RangeError", /chunk -1,0 is not loaded/, () => world.set(-1, 0, 0));

  const underground = new tw.World(rock(), 3, { unloaded: "rock" });
  assert([...underground.load(5, 5, full).sprites].every(({ shape }) => shape === 15));
});

test("bakes a block from inside a picture", () => {
  // The red of each pixel is its column.
  const data = new Uint8Array(16 * 3 * 4).map((_, at) => (at % 4 ? 255 : (at / 4) % 16));
  const image = { data, width: 16, height: 3 };
  const place = { tile: 2, at: [1, 0], margin: 1, spacing: 1, cut: 1, donor: "replace" };
  const sheet = { image, layout: "minitiles", ...place };
  const baked = tw.bakeSheet(sheet, "ascending-1x47");
  assert.deepEqual([baked.width, baked.data[0], baked.data[46 * 16]], [2, 2, 14]);

  const atlas = new tw.Atlas(rock(), [sheet], { columns: 10, extrude: 1 });
  assert.deepEqual(atlas.source(46), { x: 25, y: 17, width: 2, height: 2 });
  refuses("RangeError", /index must be/, () => atlas.source(-1));
  refuses("RangeError", /no tile 47: the last is 46/, () => atlas.source(47));
  refuses(
    "TypeError",
    /pass { image, layout }/,
    () => new tw.Atlas(rock(), [{ ...image, layout: "wolf" }]),
  );
  refuses("TypeError", /getImageData/, () => tw.bakeSheet({ width: 80, height: 64 }, "godot"));
  refuses("RangeError", /sheet 0 of "rock".*16x3/, () => new tw.Atlas(rock(), [image]));
  refuses("RangeError", /image.data holds 192/, () =>
    tw.bakeSheet({ ...image, width: 4 }, "godot"),
  );
});

test("a pass fills 16-bit indices", () => {
  const materials = new tw.Materials([{ name: "rock" }, { name: "ice" }]);
  const map = new tw.TileMap(materials, 3, 1, { cells: Uint8Array.of(1, 0, 2) });
  const [expected, out] = [Uint16Array.of(0, tw.NO_INDEX, 47), new Uint16Array(3)];
  assert.deepEqual(map.passIndices(0, map.bounds), expected);
  assert.equal(map.passIndices(0, map.bounds, out), out);
  assert.deepEqual(out, expected);
  refuses("RangeError", /pass 1/, () => map.passIndices(1, map.bounds));
  refuses("TypeError", /Uint16Array/, () => map.passIndices(0, map.bounds, new Int32Array(3)));
});

test("diamonds go between cells and pixels, and their art may be tall", () => {
  const materials = new tw.Materials([{ name: "tree", tiling: "single" }], { grid: "isometric" });
  const image = { data: new Uint8Array(8 * 8 * 4), width: 8, height: 8 };
  const atlas = new tw.Atlas(materials, [{ image, cell: [8, 4] }]);
  assert.deepEqual([atlas.cellSize, atlas.offset], [[8, 4], { x: 0, y: -4 }]);

  const map = new tw.TileMap(materials, 3, 3);
  refuses("RangeError", /size of a cell/, () => map.cellToPixel(0, 1));
  map.setCellSize(atlas.cellSize);
  assert.deepEqual(map.cellToPixel(0, 1), { x: -4, y: 2, width: 8, height: 4 });
  assert.deepEqual(map.pixelToCell(-0.5, 4.25), { x: 0, y: 1 });
  assert.deepEqual(map.cornerToPixel(3, 0), { x: 16, y: 6 });
  assert.deepEqual(map.pixelBounds, { x: -8, y: 0, width: 24, height: 12 });
  refuses("RangeError", /whole number/, () => map.pixelToCell(NaN, 0));
  refuses("RangeError", /one of square, iso/, () => new tw.Materials([], { grid: "hex" }));
});

test("hexes are solved, edited and baked", () => {
  const materials = new tw.Materials([{ name: "rock" }], { grid: "hex-pointy" });
  assert.deepEqual([materials.grid, materials.atlasLength], ["hex-pointy", 64]);
  // Row 1 lies half a cell to the right, so its first hex touches both of those above it.
  const cells = Uint8Array.of(1, 1, 1, 0);
  const places = tw.layoutIndices(tw.solve(cells, 2, 2, { materials }), "hex-64");
  assert.deepEqual([...places], [6, 24, 33, -1]);

  const map = new tw.TileMap(materials, 2, 2, { cells });
  const changed = [...map.set(0, 1, 0).sprites].map(({ index, tiling }) => `${tiling} ${index}`);
  assert.deepEqual(changed.sort(), ["hex -1", "hex 16", "hex 2"]);
  const around = map.neighbours(0, 1).map(({ x, y }) => `${x},${y}`);
  assert.equal(around.join(" "), "1,0 1,1 1,2 0,2 -1,1 0,0");
  map.setCellSize([28, 32], 8);
  assert.deepEqual(map.cellToPixel(0, 1), { x: 14, y: 20, width: 28, height: 32 });

  const island = { data: new Uint8Array(4 * 84 * 80), width: 84, height: 80 };
  assert.deepEqual(new tw.Atlas(materials, [island]).cellSize, [28, 32]);
});

test("bad arguments throw ordinary errors", () => {
  const map = new tw.TileMap(rock(), 3, 3);
  const solving = (options) => () => tw.solve(full, 3, 3, options);
  const describing = (material) => () => new tw.Materials([{ name: "a", ...material }]);
  refuses("TypeError", /cells must be a Uint8Array, not Array/, () => tw.solve([1], 1, 1));
  refuses("TypeError", /width must be a number, not "3"/, () => tw.solve(full, "3", 3));
  refuses("TypeError", /height must be a number, not undefined/, () => tw.solve(full, 3));
  refuses("RangeError", /cells holds 9 values, but 12/, () => tw.solve(full, 3, 4));
  refuses("RangeError", /over the limit/, () => tw.solve(full, 2 ** 31, 2 ** 31, { stride: 1 }));
  refuses("RangeError", /out holds 1/, solving({ out: new Uint8Array(1) }));
  refuses("RangeError", /not inside/, solving({ window: { ...nine, x: 1 } }));
  refuses("RangeError", /one of empty, extend, wrap, not "warp"/, solving({ edge: "warp" }));
  refuses("TypeError", /not "edges"/, solving({ edges: "wrap" }));
  refuses("TypeError", /plane needs materials/, solving({ plane: 1 }));
  refuses("TypeError", /type Materials, not TileMap/, solving({ materials: map }));
  refuses("RangeError", /nearest is `godot`/, () => tw.layoutIndices(full, "godo"));
  for (const x of [0.5, NaN, 2 ** 32]) refuses("RangeError", /whole/, () => map.set(x, 0, 1));
  refuses("RangeError", /0 to 255, not 257/, () => map.set(0, 0, 257));
  refuses("RangeError", /no material 2/, () => map.set(0, 0, 2));
  refuses("RangeError", /no material "mud": there are rock/, () => map.set(0, 0, "mud"));
  refuses("TypeError", /area must be an object/, () => map.sprites());
  refuses("RangeError", /memory/, () => map.indices(1, { ...nine, width: 2 ** 31 }));
  refuses("RangeError", /over the limit/, () => new tw.TileMap(rock(), 65536, 65536));
  refuses("RangeError", /seed/, () => new tw.TileMap(rock(), 1, 1, { seed: -1n }));
  refuses("RangeError", /a over a/, describing({ over: "a" }));
  refuses("TypeError", /connects must be an array/, describing({ connects: "a" }));
  refuses("RangeError", /weight must be a whole/, describing({ variants: [{ weight: 0.25 }] }));
  assert.equal(map.set(0, 0, 1).sprites.length, 1);
  map.free();
  map.free();
  refuses("Error", /TileMap has been freed/, () => map.get(0, 0));
});
