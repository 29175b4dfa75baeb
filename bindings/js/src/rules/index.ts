// All of "tilewright", on a larger module that also loads projects and runs their rules.

import { rulesLibrary, start, type WasmSource } from "../load.js";

export * from "../index.js";
export type { LoadOptions } from "./files.js";
export { LdtkProject, loadLdtk } from "./ldtk.js";
export { Level, type LevelChanges, type LevelLayer, type LevelTile } from "./level.js";
export { compareDecals, compareTiles, decalKey, tileKey } from "./order.js";
export { loadProject, Project, type ProjectLayer } from "./project.js";

/**
 * Loads `rules.wasm`, from among this package's files unless `source` says otherwise. Await it
 * before anything else, in place of the `init` of `"tilewright"`, whose exports then work too.
 */
export async function init(source?: WasmSource | Promise<WasmSource>): Promise<void> {
  await start(source ?? new URL("../rules.wasm", import.meta.url), "rules.wasm");
  rulesLibrary();
}
