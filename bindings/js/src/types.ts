/** The tile byte of an empty cell. Any other is `sides + 16 * corners`, or 64 + a hex's mask. */
export const NO_TILE = 16;

/** The 16-bit index of a cell that shows no tile. */
export const NO_INDEX = 65535;

/** Cells, tiles or RGBA, row by row from the top left. */
export type Bytes = Uint8Array | Uint8ClampedArray;

/** A material's id or name. In a cell, 0 is empty. */
export type MaterialKey = number | string;

/** Across and down, or one number for both. */
export type Size = number | readonly [number, number];

/** What lies beyond a map: nothing, the nearest cell, or the far side. */
export type Edge = "empty" | "extend" | "wrap";

/** Across and down, or one word for both. */
export type Edges = Edge | readonly [Edge, Edge];

/**
 * One of 47 tiles on each cell, one of 15 on each vertex, or always the same. On hexes the first two
 * stand for `"hex"`, with 64 tiles, and `"hex-dual"`, with 127 that are made of triangles.
 */
export type Tiling = "blob" | "dual-grid" | "single" | "hex" | "hex-dual";

/**
 * The shape of the cells. On diamonds, x runs down to the right and y down to the left. On hexes,
 * odd rows lie half a cell to the right (pointy), or odd columns half a cell lower (flat).
 */
export type Grid = "square" | "isometric" | "hex-pointy" | "hex-flat";

/** A cell, a corner of a cell or a chunk. x grows to the right and y downwards. */
export interface Point {
  x: number;
  y: number;
}

/** A rectangle of cells or pixels. */
export interface Rect extends Point {
  width: number;
  height: number;
}

/** The tile that one material shows at one cell. */
export interface Sprite extends Point {
  /** Its place in the atlas, or -1 for a change that leaves no tile. */
  index: number;
  /** The material's id. */
  material: number;
  /** The tile layer that it belongs on: see `Materials.pass`. */
  pass: number;
  /** A dual-grid tile goes half a cell, rounded down, up and (unless it is a diamond) left. */
  tiling: Tiling;
  /** A tile byte, a dual-grid tile's filled corners, 0 for a single tile, or `NO_TILE`. */
  shape: number;
  /** Which of the material's variants; 0 is the main sheet. */
  variant: number;
  /** Which frame of its animation. */
  frame: number;
}

/** A rectangle of one of the artist's sheets. `x` and `y` are pixels from the area's top left. */
export interface Quad extends Point {
  /** The pixels to take from the sheet. */
  source: Rect;
  /** The id of the material whose sheet it is. */
  material: number;
  /** Which of that material's sheets; 0 is the main one. */
  variant: number;
  /** Which frame of that sheet. */
  frame: number;
}

/** How a picture is mirrored: first across its diagonal, then left to right, then top to bottom. */
export interface Flip {
  x: boolean;
  y: boolean;
  /** Rows and columns change places. With `x`, that is a quarter turn clockwise. */
  diagonal: boolean;
}

/** A prop that a project's rule placed. `x` and `y` are the cell at which the rule fired. */
export interface Decal extends Point {
  /** The rule's turn to be drawn. Rules that `sort` share one. */
  tier: number;
  /** The pixel row below it if its rule sorts, or else 0. */
  bottom: number;
  /** The rule's place in `Terrain.rules`. */
  rule: number;
  /** Its turn among those that the rule placed there. */
  serial: number;
  /** Pixels from the top left of the cell's box to its own. */
  offset: Point;
  /** The pixels to take from `Project.props`, at the time set by `Terrain.setTime`. */
  source: Rect;
  flip: Flip;
  /** From 0, unseen, to 1, as drawn. */
  opacity: number;
  /** It lies beneath the sprites of this pass. Most lie over all, and have `passCount`. */
  pass: number;
  /** How many frames its rule has, or 0 if it is still. */
  frames: number;
}

/** A tile or a decal, ready to draw. `x` and `y` are the pixel of its top left. */
export interface Stamp extends Point {
  /** The pixels to take. */
  source: Rect;
  /** The picture to take them from: the atlas, or `Project.props`. */
  picture: "atlas" | "props";
  flip: Flip;
  /** From 0, unseen, to 1, as drawn. It includes the layer's. */
  opacity: number;
  /** The cell that it is drawn for. */
  cell: Point;
}

/** Solid cells that are joined by their sides. Points are cell corners: see `cornerToPixel`. */
export interface Polygon {
  /** The ring round them, clockwise on screen. The first point is not repeated. */
  outer: Point[];
  /** A ring round each gap, the other way. */
  holes: Point[][];
}
