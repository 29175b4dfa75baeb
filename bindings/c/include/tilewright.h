/* Tilewright: autotiling for 2D games. MIT OR Apache-2.0.
 *
 * x grows to the right and y downwards. A cell is 0 (empty) or a material, 1 to 255.
 *
 * Errors     A function that can fail returns a TwStatus. On failure no cell or setting has changed,
 *            any handle it was to make is NULL, any list is empty, any buffer may be partly
 *            written, and tw_last_error() says why.
 * Pointers   A null pointer is refused, unless the function says otherwise or its length is 0. Any
 *            other must be aligned, and valid for the length given. Lengths count elements, and a
 *            buffer may be longer than needed. Text is UTF-8 and ends in a NUL. Nothing is kept.
 * Handles    Each has a _free function, which accepts NULL. A handle may move between threads, and
 *            several may use it at once only through const pointers.
 * Lists      A function that gives a list lends it. It stays as it is, through any edit, until
 *            that function is next called on that handle, or the handle is freed.
 * Stability  Functions, constants and structs never change, and no struct grows. New ones may be
 *            added, so take any status but TW_OK for a failure.
 */

#ifndef TILEWRIGHT_H
#define TILEWRIGHT_H

/* Generated from the Rust source by `TILEWRIGHT_BLESS=1 cargo test -p tilewright-c`. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The tile byte of an empty cell. Any other is `sides + 16 * corners`, with N=1, E=2, S=4, W=8
// for the sides that connect and NE=1, SE=2, SW=4, NW=8 for the inner corners. On hexes it is
// 64 more than the mask.
#define TW_NO_TILE 16

// The 16-bit index of a cell that shows no tile.
#define TW_NO_INDEX 65535

// Files in memory, for a game that keeps them in an archive or fetches them. Add the project file
// and load it. If that fails and some files are wanted, add those and load it again.
typedef struct TwFiles TwFiles;

// A baked picture.
typedef struct TwImage TwImage;

// The levels of a `.ldtk` file, with its auto-layer rules.
typedef struct TwLdtk TwLdtk;

// One level of an LDtk project. Its layers count from 0 at the back, without those of entities.
typedef struct TwLevel TwLevel;

// A list of up to 255 materials. It is checked as a whole when something uses it, so one may name
// another that is added later. Whatever uses it takes a copy.
typedef struct TwMaterials TwMaterials;

// A `tilewright.toml` with all that it names: materials, art, rules and layers.
typedef struct TwProject TwProject;

// An artist's sheet and how to read it. The settings are checked together when it is baked.
typedef struct TwSheet TwSheet;

// Settings and scratch memory for solving whole buffers.
typedef struct TwSolver TwSolver;

// One layer of cells that can be edited and drawn: a bounded map, or an endless world of chunks.
// `tw_terrain_` functions take either; `tw_map_` and `tw_world_` ones refuse the other kind.
typedef struct TwTerrain TwTerrain;

// `TW_OK`, or one of the `TW_ERROR_` codes.
typedef int32_t TwStatus;

// What lies beyond a map along one axis: a `TW_EDGE_` constant.
typedef uint32_t TwEdge;

// A rectangle of cells or pixels.
typedef struct TwRect {
  // The first column.
  int32_t x;
  // The first row.
  int32_t y;
  // The number of columns.
  uint32_t width;
  // The number of rows.
  uint32_t height;
} TwRect;

// The shape of the cells: a `TW_GRID_` constant. On every grid they are stored as rows.
typedef uint32_t TwGrid;

// How a material picks its tiles: a `TW_TILING_` constant.
typedef uint32_t TwTiling;

// One edit of a batch.
typedef struct TwEdit {
  // The cell's column.
  int32_t x;
  // The cell's row.
  int32_t y;
  // A material, or 0.
  uint32_t cell;
} TwEdit;

// The tile that one material shows at one cell.
typedef struct TwSprite {
  // The cell's column. For a dual grid it can be one past the last of a map.
  int32_t x;
  // The cell's row. For a dual grid it can be one past the last of a map.
  int32_t y;
  // The tile's place in the atlas, or -1 for a change that leaves no tile.
  int32_t index;
  // The material's id.
  uint32_t material;
  // The material's pass: see `tw_materials_pass`.
  uint32_t pass;
  // The material's tiling. A dual-grid tile goes half a cell up and, unless the grid is
  // isometric, half a cell left.
  TwTiling tiling;
  // A tile byte, a dual-grid tile's filled corners (NE=1, SE=2, SW=4, NW=8), a dual hex's sides
  // and 64 for its centre, or 0 for a single tile. `TW_NO_TILE` for a change that leaves no tile.
  uint32_t shape;
  // Which of the material's variants; 0 is the main sheet.
  uint32_t variant;
  // Which frame of its animation.
  uint32_t frame;
} TwSprite;

// A cell, a corner of a cell or a chunk.
typedef struct TwPoint {
  // The column.
  int32_t x;
  // The row.
  int32_t y;
} TwPoint;

// A rectangle of one of the artist's sheets, and where it goes.
typedef struct TwQuad {
  // Where its left edge goes, in pixels from the left of the area asked for.
  int32_t x;
  // Where its top edge goes, in pixels from the top of the area asked for.
  int32_t y;
  // The pixels to take from the sheet.
  struct TwRect source;
  // The material whose sheet it is.
  uint32_t material;
  // Which of that material's sheets; 0 is the main one.
  uint32_t variant;
  // Which frame of that sheet.
  uint32_t frame;
} TwQuad;

// The cells that share a side with one, clockwise in the order of their bits.
typedef struct TwNeighbours {
  // 4, or on hexes 6.
  uint32_t count;
  // They may lie off the map.
  struct TwPoint cells[6];
} TwNeighbours;

// A closed line of cell corners: cell `(x, y)` reaches from `(x, y)` to `(x + 1, y + 1)`. It turns
// at every point, and has the solid cells on its right as seen on screen. On other grids than the
// square one, `tw_terrain_corner_to_pixel` says where a point lies.
typedef struct TwRing {
  // The points. The first is not repeated at the end.
  const struct TwPoint *points;
  // How many there are.
  uint32_t count;
  // 0 if it goes round a group of solid cells; 1 if it goes round a gap in the last such ring.
  uint32_t is_hole;
} TwRing;

// How the tile that holds the four inner corners is drawn: a `TW_DONOR_` constant.
typedef uint32_t TwDonor;

// How the tiles of an atlas lie on their cells.
typedef struct TwGeometry {
  // The width and height of a cell's box, in pixels.
  struct TwPoint cell;
  // The pixels that a tile covers, from the top left of that box. Tall art reaches out of it.
  struct TwRect tile;
} TwGeometry;

// The size of a layer, and how it is shown among the others.
typedef struct TwLayer {
  // The number of columns.
  uint32_t width;
  // The number of rows.
  uint32_t height;
  // The pixels by which to move all that it shows.
  struct TwPoint offset;
  // Of all that it shows, from 0, unseen, to 255, as drawn.
  uint32_t opacity;
} TwLayer;

// How a picture is mirrored: a sum of `TW_FLIP_` constants. The diagonal is applied first.
typedef uint32_t TwFlip;

// A prop that a rule placed. Decals are drawn in the order of their first six fields, and
// `rule`, `y`, `x` and `serial` tell one from any other of its terrain.
typedef struct TwDecal {
  // The rule's turn to be drawn. Rules that `sort` share one.
  uint32_t tier;
  // The pixel row below it if its rule sorts, or else 0. It stops at the limits of its type.
  int32_t bottom;
  // The rule's number: see `tw_terrain_rule_name`.
  uint32_t rule;
  // The row of the cell at which the rule fired.
  int32_t y;
  // The column of that cell.
  int32_t x;
  // Its turn among those that the rule placed there.
  uint32_t serial;
  // Pixels from the top left of the cell's box to its own.
  struct TwPoint offset;
  // The pixels to take from `tw_project_props`, at the time set by `tw_terrain_set_time`.
  struct TwRect source;
  // How they are mirrored or turned.
  TwFlip flip;
  // From 0, unseen, to 255, as drawn.
  uint32_t opacity;
  // It lies beneath the sprites of this pass and over those of earlier ones. Most lie over all,
  // and have one more than the last pass.
  uint32_t pass;
  // How many frames its rule has, or 0 if it is still.
  uint32_t frames;
} TwDecal;

// Which picture a stamp is taken from: a `TW_PICTURE_` constant.
typedef uint32_t TwPicture;

// A tile or a decal, ready to draw.
typedef struct TwStamp {
  // The pixels to take.
  struct TwRect source;
  // The picture to take them from.
  TwPicture picture;
  // The pixel at which their top left goes, with the layer's offset.
  struct TwPoint position;
  // How they are mirrored or turned.
  TwFlip flip;
  // From 0, unseen, to 255, as drawn. It includes the layer's.
  uint32_t opacity;
  // The cell that it is drawn for.
  struct TwPoint cell;
} TwStamp;

// The size of a layer of a level, and how it is shown.
typedef struct TwLevelLayer {
  // The number of columns.
  uint32_t width;
  // The number of rows.
  uint32_t height;
  // The side of a cell, in pixels.
  uint32_t cell_size;
  // Pixels from the level's top left to its own.
  struct TwPoint offset;
  // Of all its tiles, from 0, unseen, to 255, as drawn.
  uint32_t opacity;
  // 1 if the editor shows it, or else 0.
  uint32_t is_visible;
} TwLevelLayer;

// One tile of a level. Tiles are drawn in the order of their first six fields, which no two have
// all alike.
typedef struct TwLevelTile {
  // Its layer.
  uint32_t layer;
  // Its rule's turn to be drawn.
  uint32_t turn;
  // The row of the cell that it was placed for.
  int32_t y;
  // The column of that cell.
  int32_t x;
  // Which of the rule's flips placed it.
  uint32_t way;
  // Its turn among those that were placed together.
  uint32_t serial;
  // Its number in the tileset.
  uint32_t id;
  // The pixel of the layer at which its top left goes.
  struct TwPoint position;
  // The pixels to take from the layer's picture.
  struct TwRect source;
  // How they are mirrored.
  TwFlip flip;
  // From 0, unseen, to 255, as drawn. The layer's comes on top.
  uint32_t opacity;
} TwLevelTile;

// Done.
#define TW_OK 0

// A pointer is null.
#define TW_ERROR_NULL 1

// A buffer is too short, is misaligned or overlaps another.
#define TW_ERROR_BUFFER 2

// A value is not one that the function takes.
#define TW_ERROR_ARGUMENT 3

// A place is off the map, or in a chunk that is not loaded.
#define TW_ERROR_OUT_OF_BOUNDS 4

// A size is over a limit.
#define TW_ERROR_TOO_LARGE 5

// There is not enough memory. An edit that gives this was not made.
#define TW_ERROR_MEMORY 6

// A material does not exist, or is described wrongly.
#define TW_ERROR_MATERIAL 7

// A sheet cannot be read or written as asked.
#define TW_ERROR_SHEET 8

// A bug in the library. Free the handle, and please report the message.
#define TW_ERROR_INTERNAL 9

// A file is missing, or has a mistake in it. The message names the file and the place.
#define TW_ERROR_FILE 10

// Nothing: terrain ends in a border.
#define TW_EDGE_EMPTY 0

// The nearest cell: terrain runs on out of sight.
#define TW_EDGE_EXTEND 1

// The far side of the map.
#define TW_EDGE_WRAP 2

// One of 47 tiles on each cell.
#define TW_TILING_BLOB 0

// One of 15 tiles, drawn half a tile (rounded down) up and left of each cell.
#define TW_TILING_DUAL_GRID 1

// The same tile on every cell.
#define TW_TILING_SINGLE 2

// One of 64 tiles on each hex. On a hex grid, `TW_TILING_BLOB` stands for this.
#define TW_TILING_HEX 3

// One of 127 tiles, made of triangles, on each hex that holds the material or touches it. On a
// hex grid, `TW_TILING_DUAL_GRID` stands for this.
#define TW_TILING_HEX_DUAL 4

// Rectangles.
#define TW_GRID_SQUARE 0

// Diamonds, tiled as squares are. x runs down to the right, and y down to the left.
#define TW_GRID_ISOMETRIC 1

// Hexes with a point at the top. Odd rows lie half a cell to the right, and a mask's bits run
// clockwise from the upper right side.
#define TW_GRID_HEX_POINTY 2

// Hexes with a side at the top. Odd columns lie half a cell lower, and a mask's bits run clockwise
// from the top side.
#define TW_GRID_HEX_FLAT 3

// A whole tile with four notches. Its quarters replace the base tile's, clear pixels too.
#define TW_DONOR_REPLACE 0

// A clear tile that holds only the four pieces, which are drawn over the base tile.
#define TW_DONOR_OVERLAY 1

// Left and right change places.
#define TW_FLIP_X 1

// Top and bottom change places.
#define TW_FLIP_Y 2

// Rows and columns change places. With `TW_FLIP_X`, that is a quarter turn clockwise.
#define TW_FLIP_DIAGONAL 4

// The atlas of tiles.
#define TW_PICTURE_ATLAS 0

// `tw_project_props`.
#define TW_PICTURE_PROPS 1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed, or "". It lasts until the next one fails.
const char *tw_last_error(void);

// The version of the library, such as "0.1.0".
const char *tw_version(void);

// Writes a tile byte for each of `width * height` cells, each joined to the neighbours of its own
// material. For other settings, or to solve often, keep a `TwSolver`.
TwStatus tw_solve(const uint8_t *cells,
                  size_t cells_len,
                  uint32_t width,
                  uint32_t height,
                  uint8_t *tiles,
                  size_t tiles_len);

// Makes a solver that behaves as `tw_solve` until it is told otherwise.
TwStatus tw_solver_new(struct TwSolver **out);

// Frees a solver.
void tw_solver_free(struct TwSolver *solver);

// Says what lies beyond the cells, left and right (`x`) and above and below (`y`).
TwStatus tw_solver_set_edges(struct TwSolver *solver, TwEdge x, TwEdge y);

// Uses at most this many threads, and then only on millions of cells. The default, 0, is one for
// each core.
TwStatus tw_solver_set_threads(struct TwSolver *solver, uint32_t threads);

// Reads rows of cells that start `stride` bytes apart. The default, 0, is their width.
TwStatus tw_solver_set_stride(struct TwSolver *solver, size_t stride);

// Solves only `window`, while the cells round it still count as neighbours: a chunk stored with
// a one-cell apron has no seam. NULL, the default, solves every cell.
TwStatus tw_solver_set_window(struct TwSolver *solver, const struct TwRect *window);

// Honours the connections and stacks of `materials` as they now stand. `plane` is the material to
// solve, on top or beneath, or 0 for the top one of each cell. All are taken as 47-tile ones,
// or on a hex grid as 64-tile ones. With NULL, the default, each material joins only itself.
TwStatus tw_solver_set_materials(struct TwSolver *solver,
                                 const struct TwMaterials *materials,
                                 uint8_t plane);

// Writes a tile byte for each cell, or each cell of the window, row by row with no padding.
// `tiles` may not overlap `cells`.
TwStatus tw_solver_solve(struct TwSolver *solver,
                         const uint8_t *cells,
                         size_t cells_len,
                         uint32_t width,
                         uint32_t height,
                         uint8_t *tiles,
                         size_t tiles_len);

// The blob mask of a tile byte (N=1, NE=2, E=4 and so on clockwise), or -1 if it is no tile.
// It is not for hexes, whose mask is 64 less than their byte.
int32_t tw_tile_mask(uint8_t tile);

// The name of a built-in layout, counting from 0, or NULL past the last. It is never freed.
const char *tw_layout_name(size_t index);

// Writes where each of `count` tile bytes (or sprite shapes) lies in a sheet of this layout,
// counted row by row, or -1 for no tile. A layout whose tiles must be spliced, such as
// "binary16", is refused: give such a sheet to `tw_sheet_bake` first.
TwStatus tw_layout_indices(const char *layout,
                           const uint8_t *tiles,
                           size_t count,
                           int32_t *indices,
                           size_t indices_len);

// Makes an empty list, for a square grid.
TwStatus tw_materials_new(struct TwMaterials **out);

// Makes an empty list for any grid. Maps, worlds, solvers and atlases take their grid from it.
TwStatus tw_materials_on_grid(TwGrid grid, struct TwMaterials **out);

// The grid of a list, or `TW_GRID_SQUARE` for NULL.
TwGrid tw_materials_grid(const struct TwMaterials *materials);

// Frees a list. What was made from it lives on.
void tw_materials_free(struct TwMaterials *materials);

// Adds a still, walkable 47-tile material that joins only itself. Ids count from 1 in the order
// added; `id` may be NULL. Variants are keyed by the name, so renaming deals them anew.
TwStatus tw_materials_add(struct TwMaterials *materials, const char *name, uint8_t *id);

// Sets how a material picks its tiles.
TwStatus tw_materials_set_tiling(struct TwMaterials *materials, uint8_t id, TwTiling tiling);

// Sets whether a cell with this material on top is part of the outlines.
TwStatus tw_materials_set_solid(struct TwMaterials *materials, uint8_t id, bool solid);

// Lays a material over the one named `beneath`, which then lies wherever it does. NULL undoes it.
TwStatus tw_materials_set_over(struct TwMaterials *materials, uint8_t id, const char *beneath);

// Lets a material run into the one named `other` without a border. This is one-way.
TwStatus tw_materials_add_connection(struct TwMaterials *materials, uint8_t id, const char *other);

// Sets the weight of a material's main sheet, variant 0. The default is 1.
TwStatus tw_materials_set_weight(struct TwMaterials *materials, uint8_t id, uint32_t weight);

// Adds one of up to 255 variants: a whole sheet, or if `fill_only` one more fill tile. Each is
// picked in proportion to its weight, from the seed and the cell's position.
TwStatus tw_materials_add_variant(struct TwMaterials *materials,
                                  uint8_t id,
                                  uint32_t weight,
                                  bool fill_only);

// Adds one of up to 256 frames of animation, which lasts `millis`. Call it for the first too.
TwStatus tw_materials_add_frame(struct TwMaterials *materials, uint8_t id, uint32_t millis);

// Checks the list, and gives the number of tiles in its atlas. They are numbered by material,
// then frame, then variant, then shape. One still material is an "ascending-8x6" sheet.
TwStatus tw_materials_atlas_len(const struct TwMaterials *materials, uint32_t *out);

// Gives the pass that draws a material. Passes are drawn in rising order from 0, and the tiles of
// one never overlap, so an engine needs one tile layer for each.
TwStatus tw_materials_pass(const struct TwMaterials *materials, uint8_t id, uint32_t *out);

// Makes a map from a copy of `width * height` cells. If `cells` is NULL and `cells_len` is 0, it
// is empty. A map has at most 65,536 cells a side and 2^30 in all.
TwStatus tw_map_new(const struct TwMaterials *materials,
                    const uint8_t *cells,
                    size_t cells_len,
                    uint32_t width,
                    uint32_t height,
                    struct TwTerrain **out);

// Makes a world with nothing loaded, whose square chunks are 1 to 4096 cells a side. It reaches
// 2^30 cells from the origin each way.
TwStatus tw_world_new(const struct TwMaterials *materials,
                      uint32_t chunk_size,
                      struct TwTerrain **out);

// Frees a map or a world, and the lists that it has lent.
void tw_terrain_free(struct TwTerrain *terrain);

// Deals the variants and decals anew. The default is 0. Settings are not edits: they report no changes.
TwStatus tw_terrain_set_seed(struct TwTerrain *terrain,
                             uint64_t seed);

// Says what lies beyond a map, left and right (`x`) and above and below (`y`).
TwStatus tw_map_set_edges(struct TwTerrain *map, TwEdge x, TwEdge y);

// Picks variants, and staggers hexes, as if the map's first cell lay at this position of a larger
// world.
TwStatus tw_map_set_origin(struct TwTerrain *map, int32_t x, int32_t y);

// Sets the side of the chunks in `tw_terrain_stale_chunks`, 1 to 4096. The default is 32.
TwStatus tw_map_set_chunk_size(struct TwTerrain *map, uint32_t size);

// Says what the cells of an unloaded chunk count as to their neighbours. The default is 0, so
// that terrain ends in a border; underground, choose the rock.
TwStatus tw_world_set_unloaded(struct TwTerrain *world, uint8_t cell);

// The cell at `(x, y)`, or -1 if it is off the map, is not loaded, or `terrain` is NULL.
int32_t tw_terrain_get(const struct TwTerrain *terrain, int32_t x, int32_t y);

// Copies out the cells of `area`, row by row: what to save. All must be on the map, or loaded.
TwStatus tw_terrain_cells(const struct TwTerrain *terrain,
                          struct TwRect area,
                          uint8_t *cells,
                          size_t cells_len);

// Sets one cell to a material, or to 0.
TwStatus tw_terrain_set(struct TwTerrain *terrain, int32_t x, int32_t y, uint8_t cell);

// Sets every cell of a rectangle, all of which must be on the map, or loaded.
TwStatus tw_terrain_fill(struct TwTerrain *terrain, struct TwRect area, uint8_t cell);

// Makes `count` edits in turn, as one. If any is refused, none is made.
TwStatus tw_terrain_set_many(struct TwTerrain *terrain, const struct TwEdit *edits, size_t count);

// Loads or replaces the chunk at `(x, y)`, counted in chunks, from a copy of its cells. This is
// an edit, and changes the borders of its neighbours too.
TwStatus tw_world_load(struct TwTerrain *world,
                       int32_t x,
                       int32_t y,
                       const uint8_t *cells,
                       size_t cells_len);

// Forgets the chunk at `(x, y)`, if it is loaded. This is an edit.
TwStatus tw_world_unload(struct TwTerrain *world, int32_t x, int32_t y);

// Lends each cell and material whose look the last edit changed, once, in no set order. One that
// has gone has an `index` of -1; a refused edit has none.
TwStatus tw_terrain_changes(struct TwTerrain *terrain, const struct TwSprite **out, size_t *count);

// Lends each chunk whose solid cells or slopes the last edit changed: its outlines need making again.
TwStatus tw_terrain_stale_chunks(struct TwTerrain *terrain,
                                 const struct TwPoint **out,
                                 size_t *count);

// Sets the clock that picks each animation's frame, in milliseconds. The default is 0.
TwStatus tw_terrain_set_time(struct TwTerrain *terrain, uint64_t millis);

// Leaves out of sprites, indices and quads the tiles that lie wholly behind opaque ones. `atlas`
// comes from `tw_atlas_bake` with the same materials. NULL, the default, leaves nothing out.
TwStatus tw_terrain_skip_hidden(struct TwTerrain *terrain, const struct TwImage *atlas);

// Lends every sprite that shows in `area`, from back to front. The area may reach past the
// terrain.
TwStatus tw_terrain_sprites(struct TwTerrain *terrain,
                            struct TwRect area,
                            const struct TwSprite **out,
                            size_t *count);

// Writes the atlas index that one material shows at each cell of `area`, on top or beneath, or -1
// for none. For a dual grid on a map, ask for one more column and row than the map has.
TwStatus tw_terrain_indices(struct TwTerrain *terrain,
                            uint8_t material,
                            struct TwRect area,
                            int32_t *indices,
                            size_t indices_len);

// Writes the atlas index that one pass shows at each cell of `area`, or `TW_NO_INDEX`: a tile map
// as a graphics card takes it. See `tw_materials_pass`. The atlas may have up to 65,535 tiles.
TwStatus tw_terrain_pass_indices(struct TwTerrain *terrain,
                                 uint32_t pass,
                                 struct TwRect area,
                                 uint16_t *indices,
                                 size_t indices_len);

// For quads: makes the NW quarter of a material's tiles `x` by `y` pixels. The default is half.
TwStatus tw_terrain_set_cut(struct TwTerrain *terrain, uint8_t material, uint32_t x, uint32_t y);

// For quads: says whether a material's sheets are "binary16-strip", not "binary16".
TwStatus tw_terrain_set_strip(struct TwTerrain *terrain, uint8_t material, bool strip);

// Lends the quads that draw `area` straight from the artist's sheets, from back to front. They
// cover each pixel of a sprite once. Sheets are "binary16" with a `TW_DONOR_REPLACE` donor (as
// `tw_sheet_bake` makes them), "dual-grid" or "single", and the grid is square.
TwStatus tw_terrain_quads(struct TwTerrain *terrain,
                          struct TwRect area,
                          uint32_t tile_width,
                          uint32_t tile_height,
                          const struct TwQuad **out,
                          size_t *count);

// Sets the size of a cell's box: the rectangle that it fills, or that holds its diamond or
// hexagon. Whatever gives or takes pixels needs it. A project's maps have theirs already.
TwStatus tw_terrain_set_cell_size(struct TwTerrain *terrain, uint32_t width, uint32_t height);

// After `tw_terrain_set_cell_size`, sets the length of a hex's upright sides, or of its level ones
// if it is flat-topped. The default is half of the box.
TwStatus tw_terrain_set_hex_side(struct TwTerrain *terrain, uint32_t pixels);

// Gives the box of a cell. That of cell (0, 0) starts at pixel (0, 0), unless it is a shifted hex,
// so an isometric map reaches to the left of 0.
TwStatus tw_terrain_cell_to_pixel(const struct TwTerrain *terrain,
                                  int32_t x,
                                  int32_t y,
                                  struct TwRect *out);

// Gives the cell under a pixel. It may lie off the map.
TwStatus tw_terrain_pixel_to_cell(const struct TwTerrain *terrain,
                                  int32_t x,
                                  int32_t y,
                                  struct TwPoint *out);

// Gives the pixel of a point of `tw_terrain_outlines`.
TwStatus tw_terrain_corner_to_pixel(const struct TwTerrain *terrain,
                                    int32_t x,
                                    int32_t y,
                                    struct TwPoint *out);

// Gives the pixels that a map's cells cover: the command line's picture. Tall tiles and decals
// may reach out of them.
TwStatus tw_map_pixel_bounds(const struct TwTerrain *map, struct TwRect *out);

// Gives the neighbours of a cell.
TwStatus tw_terrain_neighbours(const struct TwTerrain *terrain,
                               int32_t x,
                               int32_t y,
                               struct TwNeighbours *out);

// Lends the solid cells of `area` as rings: each outer one, then its holes. Cells that touch only
// at a corner are not joined, and shapes close along the border of the area. The points are
// lent with the list.
TwStatus tw_terrain_outlines(struct TwTerrain *terrain,
                             struct TwRect area,
                             const struct TwRing **out,
                             size_t *count);

// Lends the solid cells of `area`, merged into rectangles that do not overlap.
TwStatus tw_terrain_rectangles(struct TwTerrain *terrain,
                               struct TwRect area,
                               const struct TwRect **out,
                               size_t *count);

// Makes a sheet from a copy of `width * height` pixels of four bytes each: red, green, blue and
// straight alpha. Until it is told otherwise, it is "binary16" and fills the picture.
TwStatus tw_sheet_new(const uint8_t *rgba,
                      size_t rgba_len,
                      uint32_t width,
                      uint32_t height,
                      struct TwSheet **out);

// Frees a sheet. What was baked from it lives on.
void tw_sheet_free(struct TwSheet *sheet);

// Sets the order of the tiles: a name from `tw_layout_name`.
TwStatus tw_sheet_set_layout(struct TwSheet *sheet, const char *layout);

// Sets the size of a tile, in pixels.
TwStatus tw_sheet_set_tile(struct TwSheet *sheet, uint32_t width, uint32_t height);

// Says which grid the tiles are drawn for, to `tw_sheet_bake`. An atlas takes its materials' grid.
TwStatus tw_sheet_set_grid(struct TwSheet *sheet, TwGrid grid);

// Sets the size of a cell's box, for tiles that are larger. A tile's bottom left goes on the box's.
TwStatus tw_sheet_set_cell(struct TwSheet *sheet, uint32_t width, uint32_t height);

// Moves each tile right and down on its cell, in pixels.
TwStatus tw_sheet_set_offset(struct TwSheet *sheet, int32_t x, int32_t y);

// Sets where the block of tiles starts inside a larger picture, in pixels.
TwStatus tw_sheet_set_at(struct TwSheet *sheet, uint32_t x, uint32_t y);

// Sets the pixels between the start of the block and its first tile, both ways.
TwStatus tw_sheet_set_margin(struct TwSheet *sheet, uint32_t pixels);

// Sets the pixels between one tile and the next.
TwStatus tw_sheet_set_spacing(struct TwSheet *sheet, uint32_t pixels);

// Makes each tile's NW quarter `x` by `y` pixels. The default is half, rounded down.
TwStatus tw_sheet_set_cut(struct TwSheet *sheet, uint32_t x, uint32_t y);

// Says how the donor is drawn. By default that is worked out from its pixels.
TwStatus tw_sheet_set_donor(struct TwSheet *sheet, TwDonor donor);

// Says how many blocks lie side by side as frames of an animation.
TwStatus tw_sheet_set_frames(struct TwSheet *sheet, uint32_t count);

// Bakes a sheet into another layout, with any frames side by side. Any layout of 47 tiles holds
// it exactly. Each tile's border is repeated `extrude` pixels outwards, so that filtering shows
// no seams: the picture has a margin of `extrude`, and a spacing of twice that.
TwStatus tw_sheet_bake(const struct TwSheet *sheet,
                       const char *layout,
                       uint32_t extrude,
                       struct TwImage **out);

// Bakes the atlas that sprites and indices refer to, `columns` tiles wide and extruded as by
// `tw_sheet_bake`. `sheets` holds, for each material in turn, its main sheet and then one for
// each variant. A sheet has its material's number of frames, or one. With no layout set it is
// "binary16", "dual-grid" or "single", as its material needs; a fill-only variant is "single".
// On hexes the first two are "hex-island" and "hex-dual".
TwStatus tw_atlas_bake(const struct TwMaterials *materials,
                       const struct TwSheet *const *sheets,
                       size_t count,
                       uint32_t columns,
                       uint32_t extrude,
                       struct TwImage **out);

// Says how the tiles of an atlas lie on their cells.
TwStatus tw_atlas_geometry(const struct TwImage *atlas, struct TwGeometry *out);

// Frees a picture.
void tw_image_free(struct TwImage *image);

// The width in pixels, or 0 for NULL.
uint32_t tw_image_width(const struct TwImage *image);

// The height in pixels, or 0 for NULL.
uint32_t tw_image_height(const struct TwImage *image);

// The pixels as RGBA, row by row with no padding, or NULL for NULL. They last as long as `image`.
const uint8_t *tw_image_pixels(const struct TwImage *image);

// Makes an empty set of files.
TwStatus tw_files_new(struct TwFiles **out);

// Frees a set of files. What was loaded from it lives on.
void tw_files_free(struct TwFiles *files);

// Adds a copy of a file, in place of any with that path.
TwStatus tw_files_add(struct TwFiles *files,
                      const char *path,
                      const uint8_t *bytes,
                      size_t bytes_len);

// The path of a file that the last load asked for and lacked, counting from 0, or NULL past the
// last. It lasts until the next load.
const char *tw_files_wanted(const struct TwFiles *files, size_t index);

// Loads the project file at `path` and the files that it names: from `files`, or if that is NULL
// from the disk.
TwStatus tw_project_load(const char *path, struct TwFiles *files, struct TwProject **out);

// Frees a project, and the names that it gave. What was made from it lives on.
void tw_project_free(struct TwProject *project);

// Something doubtful that was found while loading, counting from 0, or NULL past the last.
const char *tw_project_warning(const struct TwProject *project, size_t index);

// Gives the width and the height of a tile, in pixels. It may be larger than a cell: see
// `tw_atlas_geometry`.
TwStatus tw_project_tile_size(const struct TwProject *project, struct TwPoint *out);

// Copies its materials, for maps and worlds of your own. Ids count from 1 in the file's order.
TwStatus tw_project_materials(const struct TwProject *project, struct TwMaterials **out);

// The name of the material with this id, or NULL if there is none.
const char *tw_project_material_name(const struct TwProject *project, uint8_t id);

// The name of a layer, counting from 0 at the back, or NULL past the last.
const char *tw_project_layer_name(const struct TwProject *project, size_t index);

// Describes a layer.
TwStatus tw_project_layer(const struct TwProject *project, size_t index, struct TwLayer *out);

// Makes a map of a layer, with its cells, edges, seed, rules and cell size.
TwStatus tw_project_map(const struct TwProject *project, size_t index, struct TwTerrain **out);

// Bakes the atlas that sprites and indices refer to, as `tw_atlas_bake` does.
TwStatus tw_project_atlas(const struct TwProject *project,
                          uint32_t columns,
                          uint32_t extrude,
                          struct TwImage **out);

// Copies the picture that decals refer to: every frame of every prop, extruded by a pixel.
TwStatus tw_project_props(const struct TwProject *project, struct TwImage **out);

// Lends every decal whose picture touches `area`, from back to front.
TwStatus tw_terrain_decals(struct TwTerrain *terrain,
                           struct TwRect area,
                           const struct TwDecal **out,
                           size_t *count);

// Lends each decal that the last edit took away, in drawing order. One that changed is taken away
// and added anew, so apply these first.
TwStatus tw_terrain_removed_decals(struct TwTerrain *terrain,
                                   const struct TwDecal **out,
                                   size_t *count);

// Lends each decal that the last edit added, in drawing order.
TwStatus tw_terrain_added_decals(struct TwTerrain *terrain,
                                 const struct TwDecal **out,
                                 size_t *count);

// The name of a terrain's rule, counting from 0, or NULL past the last. It lasts until the terrain
// is freed or given other rules.
const char *tw_terrain_rule_name(const struct TwTerrain *terrain, size_t rule);

// Lends every tile and decal that shows in the pixels of `view`, from back to front, on any grid.
// `atlas` comes from `tw_project_atlas` or `tw_atlas_bake`, with the terrain's materials.
TwStatus tw_terrain_stamps(struct TwTerrain *terrain,
                           const struct TwImage *atlas,
                           struct TwRect view,
                           const struct TwStamp **out,
                           size_t *count);

// Gives a map or a world of the project's materials the rules for a layer of this name and those
// that name no layer, in place of any that it had. It takes the project's cell size, unless it has
// one. It is a setting, and reports no changes.
TwStatus tw_terrain_set_rules(struct TwTerrain *terrain,
                              const struct TwProject *project,
                              const char *layer);

// The name of another layer that a terrain's rules read, counting from 0, or NULL past the last.
// It lasts until the terrain is freed or given other rules.
const char *tw_terrain_other_layer(const struct TwTerrain *terrain, size_t index);

// Gives a terrain a copy of another layer that its rules read, which until then counts as empty.
// Both must be maps of one size, or worlds with one chunk size. `tw_project_map` does this itself.
TwStatus tw_terrain_set_other_layer(struct TwTerrain *terrain,
                                    const char *name,
                                    const struct TwTerrain *other);

// Brings the copy of another layer up to date after `area` of it has changed. This is an edit,
// and lists what that does to this terrain.
TwStatus tw_terrain_follow(struct TwTerrain *terrain,
                           const char *name,
                           const struct TwTerrain *other,
                           struct TwRect area);

// Loads the LDtk project at `path` and any levels that are saved apart: from `files`, or if that
// is NULL from the disk. The pictures are left for your engine to load.
TwStatus tw_ldtk_load(const char *path, struct TwFiles *files, struct TwLdtk **out);

// Frees a project, and the names that it gave. Levels that were taken from it live on.
void tw_ldtk_free(struct TwLdtk *ldtk);

// Something doubtful that was found while loading, counting from 0, or NULL past the last.
const char *tw_ldtk_warning(const struct TwLdtk *ldtk, size_t index);

// The identifier of a level, counting from 0 through every world, or NULL past the last.
const char *tw_ldtk_level_name(const struct TwLdtk *ldtk, size_t index);

// Copies a level of a project, counting from 0, as it was saved.
TwStatus tw_level_new(const struct TwLdtk *ldtk, size_t index, struct TwLevel **out);

// Makes an empty level of any size in pixels, with the layers and rules of `like`, for a game to
// generate. `seed` deals the dice of every layer.
TwStatus tw_level_blank(const struct TwLevel *like,
                        uint32_t width,
                        uint32_t height,
                        uint32_t seed,
                        struct TwLevel **out);

// Frees a level, and the names and lists that it has lent.
void tw_level_free(struct TwLevel *level);

// Gives the pixels of its world that a level covers.
TwStatus tw_level_area(const struct TwLevel *level, struct TwRect *out);

// The identifier of a layer, or NULL past the last.
const char *tw_level_layer_name(const struct TwLevel *level, size_t layer);

// The path of a layer's picture, joined to the project's folder. It is "" if the layer has none,
// and NULL past the last.
const char *tw_level_layer_picture(const struct TwLevel *level, size_t layer);

// Describes a layer.
TwStatus tw_level_layer(const struct TwLevel *level, size_t layer, struct TwLevelLayer *out);

// The value in a cell of an IntGrid layer, 0 if it is empty, or -1 if there is no such cell.
int32_t tw_level_get(const struct TwLevel *level, size_t layer, int32_t x, int32_t y);

// Sets one cell of an IntGrid layer to a value, or to 0. Every layer that reads it follows.
TwStatus tw_level_set(struct TwLevel *level, size_t layer, int32_t x, int32_t y, uint32_t value);

// Makes `count` edits to an IntGrid layer in turn, as one. If any is refused, none is made.
TwStatus tw_level_set_many(struct TwLevel *level,
                           size_t layer,
                           const struct TwEdit *edits,
                           size_t count);

// Lends the tiles that are placed for the cells of `area` on one layer, wherever they lie, from
// back to front.
TwStatus tw_level_tiles(struct TwLevel *level,
                        size_t layer,
                        struct TwRect area,
                        const struct TwLevelTile **out,
                        size_t *count);

// Lends each tile that the last edit took away, on any layer, in drawing order. Apply these first.
TwStatus tw_level_removed_tiles(struct TwLevel *level,
                                const struct TwLevelTile **out,
                                size_t *count);

// Lends each tile that the last edit added, on any layer, in drawing order.
TwStatus tw_level_added_tiles(struct TwLevel *level, const struct TwLevelTile **out, size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TILEWRIGHT_H */
