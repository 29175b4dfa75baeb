import type { Pointer } from "../abi.js";
import { Atlas, type AtlasOptions, type Baked, copyPixels } from "../bake.js";
import { call, ok, readTexts } from "../call.js";
import * as check from "../checks.js";
import { Adopted, Handle } from "../handle.js";
import { rulesLibrary } from "../load.js";
import { TileMap } from "../map.js";
import { Materials } from "../materials.js";
import { POINT, type Struct } from "../records.js";
import { type EditResult, Terrain } from "../terrain.js";
import type { Point, Rect } from "../types.js";
import { type LoadOptions, loadWith } from "./files.js";

/** One layer of a project. */
export interface ProjectLayer {
  readonly name: string;
  /** Its cells and rules, to edit and draw. */
  readonly map: TileMap;
  /** The pixels by which to move all that it shows. */
  readonly offset: Point;
  /** Of all that it shows, from 0, unseen, to 1, as drawn. */
  readonly opacity: number;
}

const LAYER: Struct<{ width: number; height: number; offset: Point; opacity: number }> = {
  stride: 5,
  read: (next) => ({
    width: next(),
    height: next(),
    offset: POINT.read(next),
    opacity: next() / 255,
  }),
};

/** Loads a `tilewright.toml` and the files that it names. */
export async function loadProject(path: string | URL, options: LoadOptions = {}): Promise<Project> {
  const c = rulesLibrary();
  return new Project(await loadWith(path, options, c.tw_project_load, c.tw_project_free));
}

/** A project file with all that it names: materials, art, rules and layers. */
export class Project extends Handle {
  readonly materials: Materials;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** From back to front. */
  readonly layers: readonly ProjectLayer[];
  /** Anything doubtful that was found while loading. */
  readonly warnings: readonly string[];

  /** @internal */
  constructor(pointer: Pointer) {
    const c = rulesLibrary();
    super(pointer, c.tw_project_free);
    const tile = call((_, room) => room.struct(POINT, (to) => c.tw_project_tile_size(pointer, to)));
    this.tileWidth = tile.x;
    this.tileHeight = tile.y;
    this.warnings = readTexts((at) => c.tw_project_warning(pointer, at));

    const names = readTexts((at) => c.tw_project_material_name(pointer, (at + 1) % 256));
    const list = call((_, room) => room.result((out) => c.tw_project_materials(pointer, out)));
    this.materials = new Materials(new Adopted(list, names));
    this.layers = readTexts((at) => c.tw_project_layer_name(pointer, at)).map((name, at) =>
      call((_, room) => {
        const describe = (out: Pointer) => c.tw_project_layer(pointer, at, out);
        const { width, height, offset, opacity } = room.struct(LAYER, describe);
        const cells = room.result((out) => c.tw_project_map(pointer, at, out));
        const map = new TileMap(this.materials, width, height, new Adopted(cells, undefined));
        return { name, map, offset, opacity };
      }),
    );
  }

  /** The layer with this name. */
  layer(name: string): ProjectLayer {
    return check.named(this.layers, name, "layer")[1];
  }

  /** Bakes the picture that sprites and indices refer to. */
  atlas(options: AtlasOptions = {}): Atlas {
    const bake = new Adopted(this.pointer, rulesLibrary().tw_project_atlas);
    return new Atlas(this.materials, bake, options);
  }

  /** Copies the picture that decals refer to: every frame of every prop, extruded by a pixel. */
  props(): Baked {
    const copy = (out: Pointer) => rulesLibrary().tw_project_props(this.pointer, out);
    return call((c, room) => copyPixels(room.handle(copy, c.tw_image_free)));
  }

  /**
   * Gives a map or a world of your own, made with `materials`, the rules for a layer of this name
   * and those that name no layer. It takes the project's cell size, unless it has one.
   */
  giveRules(terrain: Terrain, layer: string): void {
    const to = check.instance(terrain, "terrain", Terrain).pointer;
    call((_, room) =>
      ok(rulesLibrary().tw_terrain_set_rules(to, this.pointer, room.text(layer, "layer"))),
    );
  }

  /** After `area` of a layer is edited, updates each layer whose rules read it. */
  follow(name: string, area: Rect): Map<ProjectLayer, EditResult> {
    const { map } = this.layer(name);
    const readers = this.layers.filter((layer) => layer.map.otherLayers.includes(name));
    return new Map(readers.map((layer) => [layer, layer.map.follow(name, map, area)]));
  }
}
