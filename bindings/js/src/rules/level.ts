import type { ListOut, Pointer, Status } from "../abi.js";
import { call, ok, readText, readTexts } from "../call.js";
import * as check from "../checks.js";
import { Handle } from "../handle.js";
import { rulesLibrary } from "../load.js";
import { POINT, RECT, type Records, readFlip, type Struct } from "../records.js";
import type { Flip, Point, Rect, Size } from "../types.js";

/** An IntGrid, an auto-layer or a layer of hand-placed tiles. */
export interface LevelLayer {
  readonly name: string;
  /** The path of its tileset's picture, if it has one, as `LoadOptions.read` would be given it. */
  readonly picture: string | undefined;
  /** The number of columns. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
  /** The side of a cell, in pixels. */
  readonly cellSize: number;
  /** Pixels from the level's top left to its own. */
  readonly offset: Point;
  /** Of all its tiles, from 0, unseen, to 1, as drawn. */
  readonly opacity: number;
  /** Whether the editor shows it. */
  readonly visible: boolean;
}

/** One tile of a level. `x` and `y` are the cell that it was placed for. */
export interface LevelTile extends Point {
  /** Its layer's place in `Level.layers`. */
  layer: number;
  /** Its rule's turn to be drawn. */
  turn: number;
  /** Which of the rule's flips placed it. */
  way: number;
  /** Its turn among those that were placed together. */
  serial: number;
  /** Its number in the tileset. */
  id: number;
  /** The pixel of the layer at which its top left goes. */
  position: Point;
  /** The pixels to take from the layer's picture. */
  source: Rect;
  flip: Flip;
  /** From 0, unseen, to 1, as drawn. The layer's comes on top. */
  opacity: number;
}

/** Exactly what an edit changed, on all layers and in drawing order. Apply `removed` first. */
export interface LevelChanges {
  removed: Records<LevelTile>;
  added: Records<LevelTile>;
}

const LAYER: Struct<Omit<LevelLayer, "name" | "picture">> = {
  stride: 7,
  read: (next) => ({
    width: next(),
    height: next(),
    cellSize: next(),
    offset: POINT.read(next),
    opacity: next() / 255,
    visible: next() !== 0,
  }),
};

const TILE: Struct<LevelTile> = {
  stride: 15,
  read: (next) => ({
    layer: next(),
    turn: next(),
    y: next(),
    x: next(),
    way: next(),
    serial: next(),
    id: next(),
    position: POINT.read(next),
    source: RECT.read(next),
    flip: readFlip(next()),
    opacity: next() / 255,
  }),
};

/** A level of an LDtk project, which gives the editor's tiles as it is edited. */
export class Level extends Handle {
  /** The pixels of its world that it covers. */
  readonly area: Rect;
  /** From back to front, without those of entities. Methods take a layer's name or its place. */
  readonly layers: readonly LevelLayer[];

  /** @internal */
  constructor(pointer: Pointer) {
    const c = rulesLibrary();
    super(pointer, c.tw_level_free);
    this.area = call((_, room) => room.struct(RECT, (out) => c.tw_level_area(pointer, out)));
    this.layers = readTexts((at) => c.tw_level_layer_name(pointer, at)).map((name, at) => ({
      name,
      picture: readText(c.tw_level_layer_picture(pointer, at)) || undefined,
      ...call((_, room) => room.struct(LAYER, (out) => c.tw_level_layer(pointer, at, out))),
    }));
  }

  /** An empty level of any size in pixels, with these layers and rules, for a game to generate. */
  blank(size: Size, seed = 0): Level {
    const rest = [...check.size(size, "size"), check.u32(seed, "seed")] as const;
    const make = (out: Pointer) => rulesLibrary().tw_level_blank(this.pointer, ...rest, out);
    return new Level(call((_, room) => room.result(make)));
  }

  /** The value in a cell of an IntGrid, 0 if it is empty, or `undefined` if there is no cell. */
  get(layer: string | number, x: number, y: number): number | undefined {
    const [at] = check.named(this.layers, layer, "layer");
    const cell = [check.i32(x, "x"), check.i32(y, "y")] as const;
    const value = rulesLibrary().tw_level_get(this.pointer, at, ...cell);
    return value < 0 ? undefined : value;
  }

  /** Sets one cell of an IntGrid to a value, or to 0. Every layer that reads it follows. */
  set(layer: string | number, x: number, y: number, value: number): LevelChanges {
    return this.setMany(layer, [{ x, y, value }]);
  }

  /** Makes the edits in turn, and gives the net change. If any is refused, none is made. */
  setMany(layer: string | number, edits: readonly (Point & { value: number })[]): LevelChanges {
    const [[at], c] = [check.named(this.layers, layer, "layer"), rulesLibrary()];
    const words = check.list(edits, "edits").flatMap((edit) => {
      const { x, y, value } = check.object(edit, "an edit");
      return [check.i32(x, "x"), check.i32(y, "y"), check.u32(value, "value")];
    });
    return call((_, room) => {
      ok(c.tw_level_set_many(this.pointer, at, room.words(words), edits.length));
      const listed = (lend: (level: Pointer, ...list: ListOut) => Status) =>
        room.records(TILE, (...list) => lend(this.pointer, ...list));
      return { removed: listed(c.tw_level_removed_tiles), added: listed(c.tw_level_added_tiles) };
    });
  }

  /** A layer's tiles from back to front: all, or those placed for the cells of `area`. */
  tiles(layer: string | number, area?: Rect): Records<LevelTile> {
    const [at, { width, height }] = check.named(this.layers, layer, "layer");
    return call((_, room) => {
      const cells = room.rect(area ?? { x: 0, y: 0, width, height });
      return room.records(TILE, (...list) =>
        rulesLibrary().tw_level_tiles(this.pointer, at, cells, ...list),
      );
    });
  }
}
