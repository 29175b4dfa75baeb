import type { Pointer } from "../abi.js";
import { call, readTexts } from "../call.js";
import * as check from "../checks.js";
import { Handle } from "../handle.js";
import { rulesLibrary } from "../load.js";
import { type LoadOptions, loadWith } from "./files.js";
import { Level } from "./level.js";

/** Loads a `.ldtk` file, and any levels that are saved apart. Its pictures are yours to load. */
export async function loadLdtk(
  path: string | URL,
  options: LoadOptions = {},
): Promise<LdtkProject> {
  const c = rulesLibrary();
  return new LdtkProject(await loadWith(path, options, c.tw_ldtk_load, c.tw_ldtk_free));
}

/** The levels of an LDtk project, with its auto-layer rules. */
export class LdtkProject extends Handle {
  /** The identifiers of the levels of every world, in order. */
  readonly levels: readonly string[];
  /** Anything doubtful that was found while loading. */
  readonly warnings: readonly string[];

  /** @internal */
  constructor(pointer: Pointer) {
    const c = rulesLibrary();
    super(pointer, c.tw_ldtk_free);
    this.levels = readTexts((at) => c.tw_ldtk_level_name(pointer, at));
    this.warnings = readTexts((at) => c.tw_ldtk_warning(pointer, at));
  }

  /** A fresh copy of a level as it was saved, by its identifier or its place in `levels`. */
  level(level: string | number): Level {
    const levels = this.levels.map((name) => ({ name }));
    const [at] = check.named(levels, level, "level");
    const copy = (out: Pointer) => rulesLibrary().tw_level_new(this.pointer, at, out);
    return new Level(call((_, room) => room.result(copy)));
  }
}
