// The module in 32 MiB, where a leak or a shortage shows at once.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as tw from "tilewright";

setFlagsFromString("--wasm-max-mem-pages=512");
setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
await tw.init();

const rock = () => new tw.Materials([{ name: "rock" }]);

test("maps that are freed or forgotten give their memory back", async () => {
  for (let round = 0; round < 20; round++) {
    new tw.TileMap(rock(), 2048, 2048).free();
    assert.equal(new tw.TileMap(rock(), 2048, 2048).get(0, 0), 0);
    collect();
    await setTimeout(1);
  }
});

test("calls give their memory back, even when they throw", () => {
  const image = { data: new Uint8Array(4 * 512 ** 2), width: 512, height: 512 };
  const sheet = { image, tile: 64, at: 0 };
  for (let round = 0; round < 64; round++) {
    assert.equal(tw.solve(image.data, 1024, 1024)[0], tw.NO_TILE);
    assert.equal(tw.bakeSheet(sheet, "godot").width, 12 * 64);
    assert.throws(() => tw.bakeSheet(sheet, "godo"), /no layout/);
    assert.throws(() => new tw.Atlas(rock(), [sheet, sheet]), /not 2/);
    assert.throws(() => new tw.TileMap(rock(), 1024, 1024, { seed: -1 }), /seed/);
  }
});

test("a map that does not fit is refused, and the others live on", () => {
  const map = new tw.TileMap(rock(), 1, 1);
  assert.throws(() => new tw.TileMap(rock(), 8192, 8192), /not enough memory/);
  assert.equal(map.set(0, 0, "rock").sprites.length, 1);
});

test("an edit that does not fit is refused, and changes nothing", () => {
  const map = new tw.TileMap(rock(), 2048, 2048);
  assert.throws(() => map.fill(map.bounds, "rock"), /not enough memory/);
  assert.equal(map.get(9, 9), 0);
  assert.equal(map.set(9, 9, "rock").sprites.length, 1);
  map.free();
});

test("with no memory left at all the module stops, until it is loaded again", async () => {
  const [materials, hoard] = [rock(), []];
  const map = new tw.TileMap(materials, 1, 1);
  for (const side of [2048, 512, 128]) {
    assert.throws(() => {
      for (;;) hoard.push(new tw.TileMap(materials, side, side));
    }, /not enough memory/);
  }
  const many = Array.from({ length: 255 }, (_, at) => ({ name: `m${at}`, connects: ["m0"] }));
  const stopped = { name: "RangeError", message: /lack of memory.*await init/ };
  assert.throws(() => new tw.Materials(many), stopped);
  assert.throws(rock, /await init/);

  await tw.init();
  const fresh = new tw.TileMap(rock(), 4096, 4096);
  assert.throws(() => map.get(0, 0), /TileMap was lost/);
  map.free();
  assert.equal(fresh.set(9, 9, "rock").sprites.length, 1);
});
