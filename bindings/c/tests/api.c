// Every function as a C caller meets it: small cases worked out on paper, and each kind of refusal.
#include "check.h"

static const uint8_t FULL[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
static const TwRect NINE = {0, 0, 3, 3};

static TwMaterials *rock(void) {
    TwMaterials *materials;
    OK(tw_materials_new(&materials));
    OK(tw_materials_add(materials, "rock", NULL));
    OK(tw_materials_set_solid(materials, 1, true));
    return materials;
}

static void solves(void) {
    const uint8_t cells[9] = {0, 1, 0, 0, 1, 1, 0, 1, 1};
    uint8_t tiles[10] = {[9] = 99};
    OK(tw_solve(cells, 9, 3, 3, tiles, 10));
    EXPECT(tiles[0] == TW_NO_TILE && tiles[4] == 23 && tiles[9] == 99);
    EXPECT(tw_tile_mask(23) == 29 && tw_tile_mask(TW_NO_TILE) == -1);
    OK(tw_solve(NULL, 0, 0, 0, NULL, 0));

    TwSolver *solver;
    const uint8_t padded[11] = {0, 1, 0, 7, 0, 1, 1, 7, 0, 1, 1};
    OK(tw_solver_new(&solver));
    OK(tw_solver_set_threads(solver, 1));
    OK(tw_solver_set_stride(solver, 4));
    OK(tw_solver_set_window(solver, &(TwRect){1, 1, 1, 1}));
    OK(tw_solver_solve(solver, padded, 11, 3, 3, tiles, 1));
    EXPECT(tiles[0] == 23);

    REFUSED(tw_solver_solve(solver, padded, 10, 3, 3, tiles, 1), TW_ERROR_BUFFER, "11 are needed");
    REFUSED(tw_solver_solve(solver, padded, 11, 1, 1, tiles, 1), TW_ERROR_OUT_OF_BOUNDS, "inside");
    REFUSED(tw_solver_solve(solver, padded, 11, 5, 2, tiles, 1), TW_ERROR_ARGUMENT, "stride");
    OK(tw_solver_set_stride(solver, SIZE_MAX));
    REFUSED(tw_solver_solve(solver, padded, 11, 3, 3, tiles, 1), TW_ERROR_BUFFER, "`cells`");
    REFUSED(tw_solver_set_edges(solver, TW_EDGE_WRAP, 3), TW_ERROR_ARGUMENT, "TW_EDGE_");
    REFUSED(tw_solver_set_materials(solver, NULL, 1), TW_ERROR_MATERIAL, "no material 1");
    tw_solver_free(solver);
}

static void refuses_bad_buffers(void) {
    uint8_t tiles[18] = {0};
    int32_t places[10];
    REFUSED(tw_solve(NULL, 9, 3, 3, tiles, 9), TW_ERROR_NULL, "`cells` is null");
    REFUSED(tw_solve(FULL, 9, 3, 3, NULL, 9), TW_ERROR_NULL, "`tiles` is null");
    REFUSED(tw_solve(FULL, 9, 3, 3, NULL, 0), TW_ERROR_BUFFER, "`tiles` holds 0");
    REFUSED(tw_solve(FULL, 8, 3, 3, tiles, 9), TW_ERROR_BUFFER, "`cells` holds 8");
    REFUSED(tw_solve(FULL, 9, 3, 3, tiles, 8), TW_ERROR_BUFFER, "`tiles` holds 8");
    REFUSED(tw_solve(FULL, (size_t)-1, 3, 3, tiles, 9), TW_ERROR_TOO_LARGE, "negative");
    REFUSED(tw_solve(FULL, 9, 65536, 65536, tiles, 9), TW_ERROR_TOO_LARGE, "65536x65536");
    REFUSED(tw_solve(FULL, 9, UINT32_MAX, UINT32_MAX, tiles, 9), TW_ERROR_TOO_LARGE, "limit");
    REFUSED(tw_solve(tiles, 9, 3, 3, tiles + 8, 9), TW_ERROR_BUFFER, "overlaps");
    OK(tw_solve(tiles, 9, 3, 3, tiles + 9, 9));

    int32_t *odd = (int32_t *)((uintptr_t)places + 1);
    REFUSED(tw_layout_indices("godot", FULL, 9, odd, 9), TW_ERROR_BUFFER, "aligned");
    REFUSED(tw_layout_indices("godot", FULL, 9, places, 8), TW_ERROR_BUFFER, "`indices`");
    REFUSED(tw_layout_indices(NULL, FULL, 9, places, 9), TW_ERROR_NULL, "`layout`");
    REFUSED(tw_layout_indices("\xff", FULL, 9, places, 9), TW_ERROR_ARGUMENT, "UTF-8");
    REFUSED(tw_layout_indices("godo", FULL, 9, places, 9), TW_ERROR_ARGUMENT, "`godot`");
    REFUSED(tw_layout_indices("binary16", FULL, 9, places, 9), TW_ERROR_ARGUMENT, "bake");
    EXPECT(strcmp(tw_layout_name(0), "binary16") == 0 && tw_layout_name(SIZE_MAX) == NULL);
}

static void refuses_null_handles(void) {
    TwTerrain *map = (TwTerrain *)&map;
    const TwSprite *sprites;
    size_t count = 7;
    REFUSED(tw_map_new(NULL, FULL, 9, 3, 3, &map), TW_ERROR_NULL, "`materials`");
    EXPECT(map == NULL);
    REFUSED(tw_solver_new(NULL), TW_ERROR_NULL, "`out`");
    REFUSED(tw_terrain_set(NULL, 0, 0, 0), TW_ERROR_NULL, "null");
    REFUSED(tw_terrain_sprites(NULL, NINE, &sprites, &count), TW_ERROR_NULL, "`terrain`");
    EXPECT(sprites == NULL && count == 0);
    REFUSED(tw_terrain_changes(NULL, &sprites, NULL), TW_ERROR_NULL, "`count`");
    EXPECT(tw_terrain_get(NULL, 0, 0) == -1 && !tw_image_width(NULL) && !tw_image_pixels(NULL));
    tw_solver_free(NULL);
    tw_materials_free(NULL);
    tw_terrain_free(NULL);
    tw_sheet_free(NULL);
    tw_image_free(NULL);
}

static void checks_materials_as_a_whole(void) {
    TwMaterials *materials = rock();
    uint32_t number;
    OK(tw_materials_set_over(materials, 1, "mud"));
    REFUSED(tw_materials_atlas_len(materials, &number), TW_ERROR_MATERIAL, "\"mud\"");
    OK(tw_materials_add(materials, "mud", NULL));
    OK(tw_materials_pass(materials, 1, &number));
    EXPECT(number == 1);
    OK(tw_materials_set_over(materials, 2, "rock"));
    REFUSED(tw_materials_pass(materials, 1, &number), TW_ERROR_MATERIAL, "rock over mud over rock");
    OK(tw_materials_set_over(materials, 2, NULL));
    OK(tw_materials_add_variant(materials, 2, 1, true));
    OK(tw_materials_atlas_len(materials, &number));
    EXPECT(number == 47 + 47 + 1);

    REFUSED(tw_materials_set_solid(materials, 0, true), TW_ERROR_MATERIAL, "no material 0");
    REFUSED(tw_materials_set_tiling(materials, 1, 3), TW_ERROR_ARGUMENT, "TW_TILING_");
    for (int id = 3; id <= 255; id++) OK(tw_materials_add(materials, "more", NULL));
    REFUSED(tw_materials_add(materials, "more", NULL), TW_ERROR_TOO_LARGE, "255");
    tw_materials_free(materials);
}

static void edits_a_map(void) {
    TwMaterials *materials = rock();
    TwTerrain *map;
    REFUSED(tw_map_new(materials, NULL, 0, 65537, 1, &map), TW_ERROR_TOO_LARGE, "65537");
    REFUSED(tw_map_new(materials, (uint8_t[]){2}, 1, 1, 1, &map), TW_ERROR_MATERIAL, "material 2");
    OK(tw_map_new(materials, FULL, 9, 3, 3, &map));
    tw_materials_free(materials);
    REFUSED(tw_map_set_chunk_size(map, 0), TW_ERROR_ARGUMENT, "chunk");
    REFUSED(tw_world_unload(map, 0, 0), TW_ERROR_ARGUMENT, "not a world");
    OK(tw_map_set_chunk_size(map, 1));
    OK(tw_map_set_origin(map, -5, 5));

    const TwSprite *sprites;
    const TwPoint *stale;
    size_t count, gone = 0;
    OK(tw_terrain_set(map, 1, 1, 0));
    OK(tw_terrain_changes(map, &sprites, &count));
    for (size_t i = 0; i < count; i++) gone += sprites[i].index == -1;
    EXPECT(count == 9 && gone == 1);
    OK(tw_terrain_stale_chunks(map, &stale, &count));
    EXPECT(count == 1 && stale->x == 1 && stale->y == 1);

    // A game may edit while it walks a list.
    const TwSprite first = *sprites;
    OK(tw_terrain_fill(map, NINE, 0));
    OK(tw_terrain_fill(map, NINE, 1));
    EXPECT(stale->x == 1 && stale->y == 1 && memcmp(sprites, &first, sizeof first) == 0);
    OK(tw_terrain_set(map, 1, 1, 0));

    const TwRing *rings;
    const TwRect *boxes;
    OK(tw_terrain_outlines(map, NINE, &rings, &count));
    EXPECT(count == 2 && !rings[0].is_hole && rings[1].is_hole && rings[1].count == 4);
    for (int i = 0; i < 4; i++) EXPECT(rings[0].points[i].x % 3 == 0 && rings[1].points[i].y % 3);
    OK(tw_terrain_rectangles(map, NINE, &boxes, &count));
    EXPECT(count == 4 && boxes[0].width == 3 && boxes[0].height == 1);

    uint8_t cells[9];
    const TwEdit off[] = {{1, 1, 1}, {3, 0, 1}}, wide[] = {{1, 1, 257}};
    REFUSED(tw_terrain_set_many(map, off, 2), TW_ERROR_OUT_OF_BOUNDS, "3,0");
    REFUSED(tw_terrain_set_many(map, wide, 1), TW_ERROR_MATERIAL, "257");
    OK(tw_terrain_changes(map, &sprites, &count));
    EXPECT(count == 0 && tw_terrain_get(map, 1, 1) == 0 && tw_terrain_get(map, -1, 0) == -1);
    OK(tw_terrain_set_many(map, off, 1));
    OK(tw_terrain_fill(map, (TwRect){0, 2, 3, 1}, 0));
    OK(tw_terrain_cells(map, NINE, cells, 9));
    EXPECT(memcmp(cells, "\1\1\1\1\1\1\0\0\0", 9) == 0);
    REFUSED(tw_terrain_cells(map, (TwRect){1, 0, 3, 3}, cells, 9), TW_ERROR_OUT_OF_BOUNDS, "off");

    int32_t indices[9];
    const TwQuad *quads;
    const TwRect vast = {INT32_MIN, INT32_MIN, UINT32_MAX, UINT32_MAX};
    OK(tw_map_set_edges(map, TW_EDGE_WRAP, TW_EDGE_EXTEND));
    OK(tw_terrain_indices(map, 1, NINE, indices, 9));
    EXPECT(indices[0] == 46 && indices[8] == -1);
    OK(tw_terrain_set_strip(map, 1, true));
    OK(tw_terrain_quads(map, (TwRect){1, 0, 2, 1}, 8, 4, &quads, &count));
    EXPECT(count == 2 && quads[1].x == 8 && quads[1].source.x == 15 * 8);
    OK(tw_terrain_sprites(map, vast, &sprites, &count));
    EXPECT(count == 6);
    REFUSED(tw_terrain_indices(map, 1, vast, indices, 9), TW_ERROR_BUFFER, "`indices`");
    REFUSED(tw_terrain_quads(map, vast, 8, 8, &quads, &count), TW_ERROR_TOO_LARGE, "65536");
    OK(tw_terrain_set_cut(map, 1, 9, 0));
    REFUSED(tw_terrain_quads(map, NINE, 8, 8, &quads, &count), TW_ERROR_ARGUMENT, "cut at 9,0");
    tw_terrain_free(map);
}

static void streams_a_world(void) {
    TwMaterials *materials = rock();
    TwTerrain *world;
    const TwSprite *sprites;
    size_t count;
    OK(tw_world_new(materials, 3, &world));
    tw_materials_free(materials);
    OK(tw_world_load(world, 0, 0, FULL, 9));
    OK(tw_world_load(world, -1, 0, FULL, 9));
    OK(tw_terrain_changes(world, &sprites, &count));
    EXPECT(count == 9 + 3 && tw_terrain_get(world, -3, 2) == 1);
    OK(tw_world_unload(world, -1, 0));

    REFUSED(tw_world_set_unloaded(world, 2), TW_ERROR_MATERIAL, "material 2");
    OK(tw_world_set_unloaded(world, 1));
    OK(tw_terrain_sprites(world, NINE, &sprites, &count));
    EXPECT(count == 9 && sprites[0].shape == 15);
    REFUSED(tw_terrain_set(world, -1, 0, 0), TW_ERROR_OUT_OF_BOUNDS, "not loaded");
    REFUSED(tw_world_load(world, INT32_MAX, 0, FULL, 9), TW_ERROR_OUT_OF_BOUNDS, "origin");
    REFUSED(tw_world_load(world, 1, 0, FULL, 8), TW_ERROR_BUFFER, "`cells`");
    REFUSED(tw_map_set_origin(world, 0, 0), TW_ERROR_ARGUMENT, "not a map");
    tw_terrain_free(world);
}

static void bakes(void) {
    // Five tiles of 2x2, a pixel apart, two pixels in. The red of each pixel is its column.
    enum { WIDTH = 16, HEIGHT = 3 };
    uint8_t rgba[WIDTH * HEIGHT * 4];
    for (size_t i = 0; i < sizeof rgba; i++) rgba[i] = i % 4 ? 255 : i / 4 % WIDTH;
    TwSheet *sheet;
    TwImage *image;
    REFUSED(tw_sheet_new(rgba, 191, WIDTH, HEIGHT, &sheet), TW_ERROR_BUFFER, "192 are needed");
    REFUSED(tw_sheet_new(rgba, 192, UINT32_MAX, UINT32_MAX, &sheet), TW_ERROR_BUFFER, "`rgba`");
    OK(tw_sheet_new(rgba, sizeof rgba, WIDTH, HEIGHT, &sheet));
    REFUSED(tw_sheet_bake(sheet, "godot", 0, &image), TW_ERROR_SHEET, "16x3");
    REFUSED(tw_sheet_set_donor(sheet, 2), TW_ERROR_ARGUMENT, "TW_DONOR_");
    OK(tw_sheet_set_layout(sheet, "minitiles"));
    OK(tw_sheet_set_tile(sheet, 2, 2));
    OK(tw_sheet_set_at(sheet, 1, 0));
    OK(tw_sheet_set_margin(sheet, 1));
    OK(tw_sheet_set_spacing(sheet, 1));
    OK(tw_sheet_set_cut(sheet, 1, 1));
    OK(tw_sheet_set_donor(sheet, TW_DONOR_REPLACE));
    OK(tw_sheet_bake(sheet, "ascending-1x47", 0, &image));
    EXPECT(tw_image_width(image) == 2 && tw_image_height(image) == 94);
    EXPECT(tw_image_pixels(image)[0] == 2 && tw_image_pixels(image)[46 * 16] == 14);

    TwMaterials *materials = rock();
    TwTerrain *map;
    const TwSheet *sheets[] = {sheet, NULL};
    OK(tw_map_new(materials, NULL, 0, 3, 3, &map));
    REFUSED(tw_terrain_skip_hidden(map, image), TW_ERROR_ARGUMENT, "atlas");
    tw_image_free(image);
    REFUSED(tw_atlas_bake(materials, sheets, 2, 8, 0, &image), TW_ERROR_ARGUMENT, "not 2");
    REFUSED(tw_atlas_bake(materials, sheets + 1, 1, 8, 0, &image), TW_ERROR_NULL, "\"rock\"");
    REFUSED(tw_atlas_bake(materials, sheets, 1, 0, 0, &image), TW_ERROR_SHEET, "column");
    REFUSED(tw_atlas_bake(materials, sheets, 1, 8, UINT32_MAX, &image), TW_ERROR_SHEET, "pixels");
    OK(tw_materials_set_tiling(materials, 1, TW_TILING_DUAL_GRID));
    REFUSED(tw_atlas_bake(materials, sheets, 1, 8, 0, &image), TW_ERROR_SHEET, "`minitiles`");
    tw_terrain_free(map);
    tw_materials_free(materials);
    tw_sheet_free(sheet);
}

static void fills_sixteen_bit_indices(void) {
    TwMaterials *materials = rock();
    TwTerrain *map;
    uint16_t indices[3];
    const TwRect row = {0, 0, 3, 1};
    OK(tw_materials_add(materials, "ice", NULL));
    OK(tw_map_new(materials, (uint8_t[]){1, 0, 2}, 3, 3, 1, &map));
    OK(tw_terrain_pass_indices(map, 0, row, indices, 3));
    EXPECT(indices[0] == 0 && indices[1] == TW_NO_INDEX && indices[2] == 47);
    REFUSED(tw_terrain_pass_indices(map, 1, row, indices, 3), TW_ERROR_ARGUMENT, "pass 1");
    REFUSED(tw_terrain_pass_indices(map, 0, row, indices, 2), TW_ERROR_BUFFER, "`indices`");
    tw_terrain_free(map);
    tw_materials_free(materials);
}

static bool is_at(TwPoint point, int32_t x, int32_t y) { return point.x == x && point.y == y; }

static TwMaterials *rock_on(TwGrid grid) {
    TwMaterials *materials;
    OK(tw_materials_on_grid(grid, &materials));
    OK(tw_materials_add(materials, "rock", NULL));
    EXPECT(tw_materials_grid(materials) == grid);
    return materials;
}

static void places_diamonds(void) {
    TwMaterials *materials = rock_on(TW_GRID_ISOMETRIC), *none;
    TwTerrain *map;
    TwRect box;
    TwPoint point;
    TwNeighbours around;
    REFUSED(tw_materials_on_grid(4, &none), TW_ERROR_ARGUMENT, "TW_GRID_");
    OK(tw_map_new(materials, FULL, 9, 3, 3, &map));
    OK(tw_terrain_neighbours(map, 1, 1, &around));
    EXPECT(around.count == 4 && is_at(around.cells[0], 1, 0) && is_at(around.cells[3], 0, 1));
    REFUSED(tw_terrain_cell_to_pixel(map, 0, 1, &box), TW_ERROR_ARGUMENT, "size of a cell");
    REFUSED(tw_terrain_set_cell_size(map, 0, 4), TW_ERROR_ARGUMENT, "0x4");
    OK(tw_terrain_set_cell_size(map, 8, 4));
    OK(tw_terrain_cell_to_pixel(map, 0, 1, &box));
    EXPECT(box.x == -4 && box.y == 2 && box.width == 8 && box.height == 4);
    OK(tw_terrain_pixel_to_cell(map, 0, 4, &point));
    EXPECT(is_at(point, 0, 1));
    OK(tw_terrain_corner_to_pixel(map, 3, 0, &point));
    EXPECT(is_at(point, 16, 6));
    OK(tw_map_pixel_bounds(map, &box));
    EXPECT(box.x == -8 && box.y == 0 && box.width == 24 && box.height == 12);
    REFUSED(tw_terrain_cell_to_pixel(map, INT32_MAX, 0, &box), TW_ERROR_OUT_OF_BOUNDS, "32 bits");

    // One tile, twice as tall as its cell.
    const uint8_t rgba[8 * 8 * 4] = {0};
    TwSheet *sheet;
    TwImage *atlas;
    TwGeometry geometry;
    const TwStamp *stamps;
    const TwQuad *quads;
    size_t count;
    REFUSED(tw_terrain_quads(map, NINE, 8, 4, &quads, &count), TW_ERROR_ARGUMENT, "square grid");
    tw_terrain_free(map);
    OK(tw_materials_set_tiling(materials, 1, TW_TILING_SINGLE));
    OK(tw_sheet_new(rgba, sizeof rgba, 8, 8, &sheet));
    OK(tw_sheet_set_cell(sheet, 8, 4));
    OK(tw_atlas_bake(materials, (const TwSheet *[]){sheet}, 1, 1, 1, &atlas));
    OK(tw_atlas_geometry(atlas, &geometry));
    EXPECT(is_at(geometry.cell, 8, 4) && geometry.tile.y == -4 && geometry.tile.height >= 8);
    OK(tw_map_new(materials, FULL, 9, 3, 3, &map));
    OK(tw_terrain_set_cell_size(map, 8, 4));
    OK(tw_terrain_stamps(map, atlas, (TwRect){-8, -4, 24, 16}, &stamps, &count));
    EXPECT(count == 9 && is_at(stamps[1].cell, 0, 1) && is_at(stamps[1].position, -4, -2));
    EXPECT(stamps[1].picture == TW_PICTURE_ATLAS && stamps[1].source.x == 1);
    REFUSED(tw_terrain_stamps(map, NULL, box, &stamps, &count), TW_ERROR_NULL, "`atlas`");
    tw_image_free(atlas);
    tw_sheet_free(sheet);
    tw_terrain_free(map);
    tw_materials_free(materials);
}

static void tiles_hexes(void) {
    // Row 1 lies half a cell to the right, so its first hex touches both of those above it.
    const uint8_t cells[6] = {1, 1, 1, 0, 0, 0};
    TwMaterials *materials = rock_on(TW_GRID_HEX_POINTY);
    TwSolver *solver;
    uint8_t tiles[6];
    int32_t places[6];
    OK(tw_solver_new(&solver));
    OK(tw_solver_set_materials(solver, materials, 0));
    OK(tw_solver_solve(solver, cells, 6, 2, 3, tiles, 6));
    EXPECT(tiles[0] == 64 + 6 && tiles[1] == 64 + 24 && tiles[2] == 64 + 33);
    OK(tw_layout_indices("hex-64", tiles, 6, places, 6));
    EXPECT(places[0] == 6 && places[2] == 33 && places[3] == -1);
    tw_solver_free(solver);

    TwTerrain *map;
    TwRect box;
    TwNeighbours around;
    const TwSprite *sprites;
    size_t count;
    OK(tw_map_new(materials, cells, 6, 2, 3, &map));
    OK(tw_terrain_set(map, 0, 1, 0));
    OK(tw_terrain_sprites(map, NINE, &sprites, &count));
    EXPECT(count == 2 && sprites[1].tiling == TW_TILING_HEX);
    EXPECT(sprites[1].index == 16 && sprites[1].shape == 64 + 16);
    REFUSED(tw_map_set_edges(map, TW_EDGE_EMPTY, TW_EDGE_WRAP), TW_ERROR_ARGUMENT, "3 rows");
    OK(tw_terrain_set_cell_size(map, 28, 32));
    OK(tw_terrain_cell_to_pixel(map, 0, 1, &box));
    EXPECT(box.x == 14 && box.y == 24);
    OK(tw_terrain_set_hex_side(map, 8));
    OK(tw_map_set_origin(map, 0, 1));
    OK(tw_terrain_cell_to_pixel(map, 0, 1, &box));
    OK(tw_terrain_neighbours(map, 0, 1, &around));
    EXPECT(box.x == 0 && box.y == 20 && around.count == 6 && is_at(around.cells[5], -1, 0));
    tw_terrain_free(map);

    static const uint8_t rgba[8 * 14 * 8 * 16 * 4];
    TwSheet *sheet;
    TwImage *atlas;
    OK(tw_sheet_new(rgba, sizeof rgba, 8 * 14, 8 * 16, &sheet));
    OK(tw_sheet_set_layout(sheet, "hex-64"));
    OK(tw_atlas_bake(materials, (const TwSheet *[]){sheet}, 1, 64, 0, &atlas));
    EXPECT(tw_image_width(atlas) == 64 * 14 && tw_image_height(atlas) == 16);
    tw_image_free(atlas);
    tw_sheet_free(sheet);
    tw_materials_free(materials);
}

int main(void) {
    EXPECT(*tw_last_error() == 0 && strchr(tw_version(), '.'));
    solves();
    refuses_bad_buffers();
    refuses_null_handles();
    checks_materials_as_a_whole();
    edits_a_map();
    streams_a_world();
    bakes();
    fills_sixteen_bit_indices();
    places_diamonds();
    tiles_hexes();
    return 0;
}
