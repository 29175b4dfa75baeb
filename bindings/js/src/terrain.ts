import type { Library, ListOut, Pointer, Status } from "./abi.js";
import { Atlas } from "./bake.js";
import { call, ok, type Room, readTexts, viewBytes, viewWords } from "./call.js";
import * as check from "./checks.js";
import { Handle } from "./handle.js";
import { hasRules, library, rulesLibrary } from "./load.js";
import type { Materials } from "./materials.js";
import {
  DECAL,
  NEIGHBOURS,
  POINT,
  QUAD,
  RECT,
  Records,
  RING,
  SPRITE,
  STAMP,
  type Struct,
} from "./records.js";
import type {
  Decal,
  MaterialKey,
  Point,
  Polygon,
  Quad,
  Rect,
  Size,
  Sprite,
  Stamp,
} from "./types.js";

/** Exactly what an edit changed. */
export interface Changes {
  /** Each cell and material whose look changed, once. One that has gone has an `index` of -1. */
  sprites: Records<Sprite>;
  /** Each chunk whose solid cells or slopes changed: the outlines of its `chunkArea` need making again. */
  staleChunks: Point[];
}

/** What an edit gives: its changes, and those to decals, which only rules make. */
export interface EditResult extends Changes {
  /** Each decal that has gone, in drawing order. Apply these first. */
  removedDecals: Records<Decal>;
  /** Each decal that was not there before, in drawing order. */
  addedDecals: Records<Decal>;
}

/** One edit of a batch. */
export interface Edit extends Point {
  cell: MaterialKey;
}

/** How a material's sheets differ from `"binary16"` cut in the middle. */
export interface QuadSheet {
  /** The size of each tile's NW quarter. */
  cut?: Size;
  /** Whether the layout is `"binary16-strip"`. */
  strip?: boolean;
}

/** One layer of cells that can be edited and drawn: a `TileMap` or a `World`. */
export abstract class Terrain extends Handle {
  readonly materials: Materials;
  /** The side of a chunk, in cells. */
  readonly chunkSize: number;

  /** @internal */
  constructor(pointer: Pointer, materials: Materials, chunkSize: number) {
    super(pointer, library().tw_terrain_free);
    this.materials = materials;
    this.chunkSize = chunkSize;
  }

  /** The cells that the chunk at `(x, y)` covers, even those off the map or not loaded. */
  chunkArea(x: number, y: number): Rect {
    const size = this.chunkSize;
    return { x: size * check.i32(x, "x"), y: size * check.i32(y, "y"), width: size, height: size };
  }

  /** The cell at `(x, y)`, or `undefined` if it is off the map or not loaded. */
  get(x: number, y: number): number | undefined {
    const cell = library().tw_terrain_get(this.pointer, check.i32(x, "x"), check.i32(y, "y"));
    return cell < 0 ? undefined : cell;
  }

  /** The four or six cells that share a side with this one, clockwise. They may lie off the map. */
  neighbours(x: number, y: number): Point[] {
    return this.#at(x, y, NEIGHBOURS, library().tw_terrain_neighbours);
  }

  /**
   * Sets the size of a cell's box: the rectangle that it fills, or that holds its diamond or hexagon.
   * Whatever gives or takes pixels needs it, and a project's maps have it already. `hexSide` is the
   * length of a hex's upright or level sides; the default is half of the box.
   */
  setCellSize(size: Size, hexSide?: number): void {
    const side = hexSide === undefined ? undefined : check.u32(hexSide, "hexSide");
    ok(library().tw_terrain_set_cell_size(this.pointer, ...check.size(size, "size")));
    if (side !== undefined) ok(library().tw_terrain_set_hex_side(this.pointer, side));
  }

  /** The box of a cell, in pixels. An isometric map reaches to the left of 0. */
  cellToPixel(x: number, y: number): Rect {
    return this.#at(x, y, RECT, library().tw_terrain_cell_to_pixel);
  }

  /** The cell under a position, which need not be whole. It may lie off the map. */
  pixelToCell(x: number, y: number): Point {
    return this.#at(check.floor(x), check.floor(y), POINT, library().tw_terrain_pixel_to_cell);
  }

  /** The pixel of a point of `outlines`. */
  cornerToPixel(x: number, y: number): Point {
    return this.#at(x, y, POINT, library().tw_terrain_corner_to_pixel);
  }

  /** A copy of the cells of `area`: what to save. */
  cells(area: Rect): Uint8Array {
    return call((c, room) => {
      const [rect, count] = [room.rect(area), area.width * area.height];
      const cells = room.reserve(count);
      ok(c.tw_terrain_cells(this.pointer, rect, cells, count));
      return viewBytes(cells, count).slice();
    });
  }

  /** Sets one cell to a material, or to 0. */
  set(x: number, y: number, cell: MaterialKey): EditResult {
    const id = this.materials.id(cell);
    return this.edit((c) =>
      c.tw_terrain_set(this.pointer, check.i32(x, "x"), check.i32(y, "y"), id),
    );
  }

  /** Sets every cell of a rectangle. */
  fill(area: Rect, cell: MaterialKey): EditResult {
    const id = this.materials.id(cell);
    return this.edit((c, room) => c.tw_terrain_fill(this.pointer, room.rect(area), id));
  }

  /** Makes the edits in turn, and gives the net change. If any is refused, none is made. */
  setMany(edits: readonly Edit[]): EditResult {
    const words: number[] = [];
    for (const edit of check.list(edits, "edits")) {
      const { x, y, cell } = check.object(edit, "an edit");
      words.push(check.i32(x, "x"), check.i32(y, "y"), this.materials.id(cell));
    }
    return this.edit((c, room) =>
      c.tw_terrain_set_many(this.pointer, room.words(words), edits.length),
    );
  }

  /** Sets the clock that picks each animation's frame, in milliseconds. */
  setTime(millis: number): void {
    const whole = check.u64(check.floor(millis), "millis");
    ok(library().tw_terrain_set_time(this.pointer, whole));
  }

  /** From now on leaves out tiles that lie wholly behind opaque ones. `null` undoes it. */
  skipHidden(atlas: Atlas | null): void {
    const image = atlas === null ? 0 : check.instance(atlas, "atlas", Atlas).pointer;
    call((c) => ok(c.tw_terrain_skip_hidden(this.pointer, image)));
  }

  /** Every sprite that shows in `area`, from back to front. The area may reach past the terrain. */
  sprites(area: Rect): Records<Sprite> {
    return this.#within(area, SPRITE, library().tw_terrain_sprites);
  }

  /** Every decal whose picture touches `area`, from back to front. Needs `"tilewright/rules"`. */
  decals(area: Rect): Records<Decal> {
    return this.#within(area, DECAL, rulesLibrary().tw_terrain_decals);
  }

  /**
   * Every tile and decal that shows in the pixels of `view`, from back to front, on any grid.
   * Needs `"tilewright/rules"`.
   */
  stamps(atlas: Atlas, view: Rect): Records<Stamp> {
    const image = check.instance(atlas, "atlas", Atlas).pointer;
    return this.#within(view, STAMP, (terrain, ...rest) =>
      rulesLibrary().tw_terrain_stamps(terrain, image, ...rest),
    );
  }

  /** The names of its rules. Needs `"tilewright/rules"`. */
  get rules(): string[] {
    return readTexts((at) => rulesLibrary().tw_terrain_rule_name(this.pointer, at));
  }

  /** The names of the other layers that its rules read. Needs `"tilewright/rules"`. */
  get otherLayers(): string[] {
    return readTexts((at) => rulesLibrary().tw_terrain_other_layer(this.pointer, at));
  }

  /** Keeps a copy of one of `otherLayers`, which until then is empty. A project's have theirs. */
  setOtherLayer(name: string, other: Terrain): void {
    const from = check.instance(other, "other", Terrain).pointer;
    call((_, room) =>
      ok(rulesLibrary().tw_terrain_set_other_layer(this.pointer, room.text(name, "name"), from)),
    );
  }

  /** Brings that copy up to date after `area` of the other layer has changed. */
  follow(name: string, other: Terrain, area: Rect): EditResult {
    const from = check.instance(other, "other", Terrain).pointer;
    return this.edit((_, room) =>
      rulesLibrary().tw_terrain_follow(
        this.pointer,
        room.text(name, "name"),
        from,
        room.rect(area),
      ),
    );
  }

  /** The atlas index that one material shows at each cell of `area`, or -1. */
  indices(material: MaterialKey, area: Rect, out?: Int32Array): Int32Array {
    return call((c, room) => {
      const [rect, count] = [room.rect(area), area.width * area.height];
      const indices = room.reserve(4 * count);
      ok(c.tw_terrain_indices(this.pointer, this.materials.id(material), rect, indices, count));
      if (out === undefined) return viewWords(indices, count).slice();
      check.int32s(out, "out", count).set(viewWords(indices, count));
      return out;
    });
  }

  /** The atlas index that one pass shows at each cell of `area`, or `NO_INDEX`: a GPU's tile map. */
  passIndices(pass: number, area: Rect, out?: Uint16Array): Uint16Array {
    return call((c, room) => {
      const [rect, count] = [room.rect(area), area.width * area.height];
      const at = room.reserve(2 * count);
      ok(c.tw_terrain_pass_indices(this.pointer, check.u32(pass, "pass"), rect, at, count));
      const indices = new Uint16Array(c.memory.buffer, at, count);
      if (out === undefined) return indices.slice();
      check.uint16s(out, "out", count).set(indices);
      return out;
    });
  }

  /**
   * The quads that draw `area` straight from the artist's sheets, from back to front. Sheets are
   * `"binary16"` with a `"replace"` donor (as `bakeSheet` makes them), `"dual-grid"` or `"single"`.
   */
  quads(area: Rect, tile: Size): Records<Quad> {
    const size = check.size(tile, "tile");
    return this.#within(area, QUAD, (terrain, rect, ...list) =>
      library().tw_terrain_quads(terrain, rect, ...size, ...list),
    );
  }

  /** Tells `quads` about a material's sheets. What is left out stays as it was. */
  setQuadSheet(material: MaterialKey, sheet: QuadSheet): void {
    const { cut, strip } = check.options(sheet, "sheet", ["cut", "strip"]);
    const [c, id] = [library(), this.materials.id(material)];
    const isStrip = strip === undefined ? undefined : check.flag(strip, "strip");
    if (cut !== undefined) ok(c.tw_terrain_set_cut(this.pointer, id, ...check.size(cut, "cut")));
    if (isStrip !== undefined) ok(c.tw_terrain_set_strip(this.pointer, id, isStrip));
  }

  /** The solid cells of `area` as polygons. Cells that touch only at a corner are not joined. */
  outlines(area: Rect): Polygon[] {
    const polygons: Polygon[] = [];
    const rings = this.#within(area, RING, library().tw_terrain_outlines);
    for (const { points, count, isHole } of rings) {
      const ring = [...new Records(viewWords(points, POINT.stride * count), POINT)];
      if (isHole) polygons.at(-1)?.holes.push(ring);
      else polygons.push({ outer: ring, holes: [] });
    }
    return polygons;
  }

  /** The solid cells of `area`, merged into rectangles that do not overlap. */
  rectangles(area: Rect): Rect[] {
    return [...this.#within(area, RECT, library().tw_terrain_rectangles)];
  }

  /** @internal */
  protected edit(make: (c: Library, room: Room) => Status): EditResult {
    return call((c, room) => {
      ok(make(c, room));
      const listed = <T>(struct: Struct<T>, lend?: (from: Pointer, ...to: ListOut) => Status) =>
        lend
          ? room.records(struct, (...to) => lend(this.pointer, ...to))
          : new Records(NONE, struct);
      const rules = hasRules(c) ? c : undefined;
      return {
        sprites: listed(SPRITE, c.tw_terrain_changes),
        staleChunks: [...listed(POINT, c.tw_terrain_stale_chunks)],
        removedDecals: listed(DECAL, rules?.tw_terrain_removed_decals),
        addedDecals: listed(DECAL, rules?.tw_terrain_added_decals),
      };
    });
  }

  #at<T>(x: number, y: number, struct: Struct<T>, give: PointQuery): T {
    return call((_, room) =>
      room.struct(struct, (out) => give(this.pointer, check.i32(x, "x"), check.i32(y, "y"), out)),
    );
  }

  #within<T>(area: Rect, struct: Struct<T>, lend: AreaQuery): Records<T> {
    return call((_, room) =>
      room.records(struct, (...list) => lend(this.pointer, room.rect(area), ...list)),
    );
  }
}

const NONE = new Int32Array();

type PointQuery = (terrain: Pointer, x: number, y: number, out: Pointer) => Status;
type AreaQuery = (terrain: Pointer, area: Pointer, ...list: ListOut) => Status;
