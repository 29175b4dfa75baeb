// Run it with Node, in a folder made by `tilewright new . --starter dungeon`.

import { decalKey, init, loadProject } from "tilewright/rules";

await init();
const project = await loadProject("tilewright.toml"); // or a URL
const { map } = project.layer("rooms");

// Each decal is the rectangle `source` of the picture `project.props()`.
const shown = new Map();
for (const decal of map.decals(map.bounds)) shown.set(decalKey(decal), decal);

// Dig, and change only what has changed.
const { removedDecals, addedDecals } = map.set(2, 1, "floor");
for (const decal of removedDecals) {
  shown.delete(decalKey(decal));
  console.log(`gone: ${map.rules[decal.rule]}`);
}
for (const decal of addedDecals) shown.set(decalKey(decal), decal);
