// Keeps only what edits report, for `cargo xtask e2e bindings` to compare with the command line and
// with LDtk. It takes the arguments of the C library's tests/rules.c.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import * as tw from "tilewright/rules";

const [job, path, ...args] = process.argv.slice(2);
await tw.init();

const keyed = (items, key) => new Map(Array.from(items, (it) => [key(it), it]));
const spriteKey = ({ x, y, material }) => `${x},${y},${material}`;

function apply(kept, key, removed, added) {
  for (const it of removed) assert(kept.delete(key(it)));
  for (const it of added) kept.set(key(it), it);
}

async function project(edited, ...numbers) {
  const [x, y, width, height, cell] = numbers.map(Number);
  const [loaded, area] = [await tw.loadProject(path), { x, y, width, height }];
  const [atlas, props, tile] = [loaded.atlas(), loaded.props(), loaded.tileWidth];
  const { bounds } = loaded.layers[0].map;
  const [across, down] = [bounds.width * tile, bounds.height * tile];
  const canvas = new Uint8ClampedArray(4 * across * down);
  function blend(image, from, left, top, flip = {}, opacity = 1) {
    for (let v = 0; v < from.height; v++) {
      for (let u = 0; u < from.width; u++) {
        const x = left + (flip.x ? from.width - 1 - u : u);
        const y = top + (flip.y ? from.height - 1 - v : v);
        if (x < 0 || y < 0 || x >= across || y >= down) continue;
        const [at, to] = [4 * ((from.y + v) * image.width + from.x + u), 4 * (y * across + x)];
        const alpha = (image.data[at + 3] * opacity) / 255;
        for (let i = 0; i < 4; i++) {
          canvas[to + i] += ((i < 3 ? image.data[at + i] : 255) - canvas[to + i]) * alpha;
        }
      }
    }
  }

  const kept = loaded.layers.map((layer) => {
    layer.map.setTime(250);
    const sprites = keyed(layer.map.sprites(bounds), spriteKey);
    return { layer, sprites, decals: keyed(layer.map.decals(bounds), tw.decalKey) };
  });
  const own = loaded.layer(edited).map.fill(area, cell);
  const changed = loaded.follow(edited, area).set(loaded.layer(edited), own);
  for (const { layer, sprites, decals } of kept) {
    const changes = changed.get(layer);
    apply(sprites, spriteKey, [], changes?.sprites ?? []);
    apply(decals, tw.decalKey, changes?.removedDecals ?? [], changes?.addedDecals ?? []);
    const inOrder = [...decals.values()].sort(tw.compareDecals);
    assert.deepEqual(inOrder, [...layer.map.decals(bounds)]);
    for (let pass = 0; pass <= loaded.materials.passCount; pass++) {
      for (const { x, y, offset, source, flip, opacity } of inOrder.filter(
        (it) => it.pass === pass,
      )) {
        blend(props, source, x * tile + offset.x, y * tile + offset.y, flip, opacity);
      }
      for (const it of sprites.values()) {
        if (it.pass === pass && it.index >= 0) {
          blend(atlas, atlas.source(it.index), it.x * tile, it.y * tile);
        }
      }
    }
  }
  return new Uint8Array(canvas.buffer);
}

async function ldtk() {
  const loaded = await tw.loadLdtk(pathToFileURL(path));
  const [saved, level] = [loaded.level(0), loaded.level(loaded.levels[0])];
  const all = level.layers.flatMap(({ name }) => [...level.tiles(name)]);
  const grid = level.layers.findLast(({ name }) => level.get(name, 0, 0) !== undefined);
  const tiles = keyed(all, tw.tileKey);
  for (const isBuilding of [false, true]) {
    for (let y = 0; y < grid.height; y++) {
      for (let x = 0; x < grid.width; x++) {
        const value = isBuilding ? saved.get(grid.name, x, y) : 0;
        const { removed, added } = level.set(grid.name, x, y, value);
        apply(tiles, tw.tileKey, removed, added);
      }
    }
    assert(isBuilding || tiles.size !== all.length);
  }
  const line = ({ layer, position, source, flip }) =>
    `${level.layers[layer].name} ${position.x} ${position.y} ${source.x} ${source.y} ${flip.x + 2 * flip.y}\n`;
  return [...tiles.values()].sort(tw.compareTiles).map(line).join("");
}

process.stdout.write(await { project, ldtk }[job](...args));
