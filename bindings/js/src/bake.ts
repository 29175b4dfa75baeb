import { DONORS, GRIDS, type Library, type Pointer, type Status } from "./abi.js";
import { call, ok, type Room, viewBytes } from "./call.js";
import * as check from "./checks.js";
import { Adopted, Handle } from "./handle.js";
import { library } from "./load.js";
import { Materials } from "./materials.js";
import { GEOMETRY } from "./records.js";
import type { Bytes, Grid, Point, Rect, Size } from "./types.js";

/** RGBA with straight alpha. An `ImageData` is one. */
export interface Pixels<Data extends Bytes = Bytes> {
  readonly data: Data;
  readonly width: number;
  readonly height: number;
}

/** Pixels that `new ImageData(data, width)` takes. */
export type Baked = Pixels<Uint8ClampedArray<ArrayBuffer>>;

/** An artist's picture, and how to read it. */
export interface Sheet {
  image: Pixels;
  /** One of `layouts()`. The default is `"binary16"`, or in an atlas what the material needs. */
  layout?: string;
  /** The size of a tile. By default the layout fills the picture. */
  tile?: Size;
  /** The grid that the tiles are drawn for. An atlas takes its materials' grid. */
  grid?: Grid;
  /** The size of a cell's box, for tiles that are larger. A tile's bottom left goes on the box's. */
  cell?: Size;
  /** Moves each tile right and down on its cell. */
  offset?: Size;
  /** Where the block of tiles starts inside a larger picture. */
  at?: Size;
  /** The pixels before the first tile. */
  margin?: number;
  /** The pixels between tiles. */
  spacing?: number;
  /** The size of each tile's NW quarter. The default is half, rounded down. */
  cut?: Size;
  /** How the inner corners are drawn. By default that is worked out from the pixels. */
  donor?: "replace" | "overlay";
  /** How many blocks lie side by side as frames of an animation. */
  frames?: number;
}

export interface BakeOptions {
  /** Repeats each tile's border outwards, for a margin of this and a spacing of twice this. */
  extrude?: number;
}

export interface AtlasOptions extends BakeOptions {
  /** The width in tiles. The default makes the atlas about square. */
  columns?: number;
}

/** Bakes a sheet into another layout. Any layout of 47 tiles holds it exactly. */
export function bakeSheet(sheet: Sheet | Pixels, layout: string, options: BakeOptions = {}): Baked {
  const extrude = check.u32(check.options(options, "options", ["extrude"]).extrude ?? 0, "extrude");
  return call((c, room) => {
    const [source, name] = [copyIn(c, room, sheet), room.text(layout, "layout")];
    const bake = (out: Pointer) => c.tw_sheet_bake(source, name, extrude, out);
    return copyPixels(room.handle(bake, c.tw_image_free));
  });
}

/** Bakes the atlas of a project. */
type Bake = (project: Pointer, columns: number, extrude: number, out: Pointer) => Status;

/** The picture that sprites and indices refer to: every tile of every material. */
export class Atlas extends Handle implements Baked {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly extrude: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The width and height of a cell's box: what `setCellSize` takes. */
  readonly cellSize: readonly [number, number];
  /** Pixels from the top left of that box to a tile's. Tall art reaches out of it. */
  readonly offset: Point;
  readonly #tiles: number;

  /** `sheets` holds, for each material in turn, its main sheet and then one for each variant. */
  constructor(materials: Materials, sheets: readonly (Sheet | Pixels)[], options?: AtlasOptions);
  /** @internal */
  constructor(materials: Materials, bake: Adopted<Bake>, options: AtlasOptions);
  constructor(
    materials: Materials,
    sheets: readonly (Sheet | Pixels)[] | Adopted<Bake>,
    options: AtlasOptions = {},
  ) {
    const tiles = check.instance(materials, "materials", Materials).atlasLength;
    check.options(options, "options", ["columns", "extrude"]);
    const columns = check.u32(options.columns ?? Math.ceil(Math.sqrt(tiles)), "columns");
    const extrude = check.u32(options.extrude ?? 0, "extrude");
    const image = call((c, room) => {
      if (sheets instanceof Adopted) {
        return room.result((out) => sheets.details(sheets.pointer, columns, extrude, out));
      }
      const list = room.words(
        Array.from(check.list(sheets, "sheets"), (it) => copyIn(c, room, it)),
      );
      return room.result((out) =>
        c.tw_atlas_bake(materials.pointer, list, sheets.length, columns, extrude, out),
      );
    });
    super(image, library().tw_image_free);
    ({ data: this.data, width: this.width, height: this.height } = copyPixels(image));
    this.#tiles = tiles;
    this.columns = columns;
    this.extrude = extrude;
    const { cell, tile } = call((c, room) =>
      room.struct(GEOMETRY, (out) => c.tw_atlas_geometry(image, out)),
    );
    this.tileWidth = tile.width;
    this.tileHeight = tile.height;
    this.cellSize = [cell.x, cell.y];
    this.offset = { x: tile.x, y: tile.y };
  }

  /** The pixels of the tile with this index. */
  source(index: number): Rect {
    const { columns, extrude, tileWidth: width, tileHeight: height } = this;
    if (check.u32(index, "index") >= this.#tiles) {
      throw new RangeError(`the atlas has no tile ${index}: the last is ${this.#tiles - 1}`);
    }
    const x = extrude + (index % columns) * (width + 2 * extrude);
    const y = extrude + Math.floor(index / columns) * (height + 2 * extrude);
    return { x, y, width, height };
  }
}

/** @internal */
export function copyPixels(image: Pointer): Baked {
  const c = library();
  const [width, height] = [c.tw_image_width(image), c.tw_image_height(image)];
  const data = new Uint8ClampedArray(viewBytes(c.tw_image_pixels(image), 4 * width * height));
  return { data, width, height };
}

function asSheet(given: Sheet | Pixels): Sheet {
  check.object(given, "a sheet");
  if ("image" in given) return check.options(given, "a sheet", KEYS);
  const ignored = KEYS.find((key) => key in given);
  if (ignored) throw new TypeError(`${ignored} goes beside the pixels: pass { image, ${ignored} }`);
  return { image: given };
}

/** Copies a sheet into the module, for as long as the room lasts. */
function copyIn(c: Library, room: Room, given: Sheet | Pixels): Pointer {
  const { image, layout, tile, grid, cell, offset, at, margin, spacing, cut, donor, frames } =
    asSheet(given);
  const { data, width, height } = check.object(image, "image");
  if (data === undefined) {
    throw new TypeError("an image needs its pixels as data: pass a canvas's getImageData()");
  }
  const length = 4 * check.u32(width, "image.width") * check.u32(height, "image.height");
  const rgba = room.bytes(check.bytes(data, "image.data", length));
  const to = room.handle((out) => c.tw_sheet_new(...rgba, width, height, out), c.tw_sheet_free);

  if (layout !== undefined) ok(c.tw_sheet_set_layout(to, room.text(layout, "layout")));
  if (tile !== undefined) ok(c.tw_sheet_set_tile(to, ...check.size(tile, "tile")));
  if (grid !== undefined) ok(c.tw_sheet_set_grid(to, check.word(grid, "grid", GRIDS)));
  if (cell !== undefined) ok(c.tw_sheet_set_cell(to, ...check.size(cell, "cell")));
  if (offset !== undefined)
    ok(c.tw_sheet_set_offset(to, ...check.size(offset, "offset", check.i32)));
  if (at !== undefined) ok(c.tw_sheet_set_at(to, ...check.size(at, "at")));
  if (margin !== undefined) ok(c.tw_sheet_set_margin(to, check.u32(margin, "margin")));
  if (spacing !== undefined) ok(c.tw_sheet_set_spacing(to, check.u32(spacing, "spacing")));
  if (cut !== undefined) ok(c.tw_sheet_set_cut(to, ...check.size(cut, "cut")));
  if (donor !== undefined) ok(c.tw_sheet_set_donor(to, check.word(donor, "donor", DONORS)));
  if (frames !== undefined) ok(c.tw_sheet_set_frames(to, check.u32(frames, "frames")));
  return to;
}

const KEYS: (keyof Sheet)[] = [
  "image",
  "layout",
  "tile",
  "grid",
  "cell",
  "offset",
  "at",
  "margin",
  "spacing",
  "cut",
  "donor",
  "frames",
];
