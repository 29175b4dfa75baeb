import { GRIDS, TILINGS } from "./abi.js";
import { call, ok } from "./call.js";
import * as check from "./checks.js";
import { Adopted, Handle } from "./handle.js";
import { library } from "./load.js";
import type { Grid, MaterialKey, Tiling } from "./types.js";

/** A kind of terrain, and how it relates to the others. */
export interface Material {
  /** Its variants are keyed by this, so renaming it deals them anew. */
  name: string;
  /** How it picks its tiles. The default is `"blob"`. */
  tiling?: Tiling;
  /** The material that lies beneath it wherever it lies. */
  over?: string;
  /** Materials that it runs into without a border. This is one-way. */
  connects?: readonly string[];
  /** Whether a cell with this on top is part of the outlines. */
  solid?: boolean;
  /** The weight of its main sheet, a whole number. The default is 1. */
  weight?: number;
  /** Up to 255 alternatives to the main sheet. */
  variants?: readonly Variant[];
  /** How long each frame of its animation lasts, in milliseconds. */
  frames?: readonly number[];
}

/** Another way to draw a material, picked from the seed and the cell's position. */
export interface Variant {
  /** How often it is picked, relative to the others: a whole number. */
  weight: number;
  /** Whether it is one more fill tile, and not a whole sheet. */
  fillOnly?: boolean;
}

export interface MaterialsOptions {
  /** The grid of every map, world, atlas and solve that uses them. The default is `"square"`. */
  grid?: Grid;
}

/** Up to 255 materials, whose ids count from 1 in the order given. */
export class Materials extends Handle {
  readonly #names: string[] = [];

  constructor(materials: readonly Material[], options?: MaterialsOptions);
  /** @internal */
  constructor(materials: Adopted<string[]>);
  constructor(materials: readonly Material[] | Adopted<string[]>, options: MaterialsOptions = {}) {
    const isMade = materials instanceof Adopted;
    const { grid = "square" } = check.options(options, "options", ["grid"]);
    const kind = check.word(grid, "grid", GRIDS);
    super(
      isMade
        ? materials.pointer
        : call((c, room) => room.result((out) => c.tw_materials_on_grid(kind, out))),
      library().tw_materials_free,
    );
    if (isMade) {
      this.#names.push(...materials.details);
      return;
    }
    this.finish(() => {
      for (const material of check.list(materials, "materials")) this.#add(material);
      // The library checks the list as a whole when it is first used.
      void this.atlasLength;
    });
  }

  /** The shape of the cells. */
  get grid(): Grid {
    return GRIDS[library().tw_materials_grid(this.pointer)] ?? "square";
  }

  /** The names, in the order of their ids. */
  get names(): string[] {
    return [...this.#names];
  }

  /** The number of tiles in the atlas: by material, then frame, then variant, then shape. */
  get atlasLength(): number {
    return call((c, room) => room.result((out) => c.tw_materials_atlas_len(this.pointer, out)));
  }

  /** The id for a name. A number is taken to be an id already. */
  id(material: MaterialKey): number {
    if (typeof material !== "string") return check.u8(material, "a material");
    const id = this.#names.indexOf(material) + 1;
    if (id > 0) return id;
    const known = this.#names.join(", ");
    throw new RangeError(`there is no material ${JSON.stringify(material)}: there are ${known}`);
  }

  /** How many tile layers an engine needs: one more than the highest `pass`. */
  get passCount(): number {
    return Math.max(0, ...this.#names.map((name) => this.pass(name) + 1));
  }

  /** The tile layer that a material goes on, from 0 at the back. Tiles of one never overlap. */
  pass(material: MaterialKey): number {
    const id = this.id(material);
    return call((c, room) => room.result((out) => c.tw_materials_pass(this.pointer, id, out)));
  }

  #add(material: Material): void {
    const {
      name,
      tiling = "blob",
      over,
      connects = [],
      solid = false,
      weight = 1,
      variants = [],
      frames = [],
    } = check.options(material, "a material", KEYS);
    call((c, room) => {
      const list = this.pointer;
      ok(c.tw_materials_add(list, room.text(name, "name"), 0));
      const id = this.#names.push(name);
      ok(c.tw_materials_set_tiling(list, id, check.word(tiling, "tiling", TILINGS)));
      ok(c.tw_materials_set_solid(list, id, check.flag(solid, "solid")));
      ok(c.tw_materials_set_weight(list, id, check.u32(weight, "weight")));
      if (over !== undefined) ok(c.tw_materials_set_over(list, id, room.text(over, "over")));
      for (const other of check.list(connects, "connects")) {
        ok(c.tw_materials_add_connection(list, id, room.text(other, "a connection")));
      }
      for (const variant of check.list(variants, "variants")) {
        const { weight, fillOnly = false } = check.options(variant, "a variant", VARIANT_KEYS);
        const isFill = check.flag(fillOnly, "fillOnly");
        ok(c.tw_materials_add_variant(list, id, check.u32(weight, "weight"), isFill));
      }
      for (const millis of check.list(frames, "frames")) {
        ok(c.tw_materials_add_frame(list, id, check.u32(millis, "a frame")));
      }
    });
  }
}

const KEYS: (keyof Material)[] = [
  "name",
  "tiling",
  "over",
  "connects",
  "solid",
  "weight",
  "variants",
  "frames",
];
const VARIANT_KEYS: (keyof Variant)[] = ["weight", "fillOnly"];
