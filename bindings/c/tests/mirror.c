// Does the command line's jobs through the C library, for `cargo xtask e2e bindings` to compare.
// It runs in the folder of the test scene, and writes to standard output.
//
//     mirror solve CELLS WIDTH HEIGHT EDGE AS [PLANE]    CSV; a PLANE is of the scene's materials
//     mirror draw  CELLS WIDTH HEIGHT HOW MILLIS         RGBA; by sprites, quads, edits or chunks
//     mirror bake  LAYOUT EXTRUDE                        RGBA of the grass sheet
//     mirror time  CELLS WIDTH HEIGHT                    the best times of a solve and of a pass's
//                                                        indices, in nanoseconds
#include <time.h>

#include "check.h"

enum { WATER = 1, SAND, GRASS, PATH, WALL, TREE, MATERIALS = TREE };
enum { SHEETS = 7, TILE = 16, COLUMNS = 20, CHUNK = 16, SEED = 7 };

static uint8_t *cells, *canvas;
static uint32_t width, height;
static size_t area;

static bool is(const char *a, const char *b) { return strcmp(a, b) == 0; }

static TwMaterials *scene(void) {
    const char *names[] = {"water", "sand", "grass", "path", "wall", "tree"};
    TwMaterials *it;
    OK(tw_materials_new(&it));
    for (int i = 0; i < MATERIALS; i++) OK(tw_materials_add(it, names[i], NULL));
    for (int i = 0; i < 4; i++) OK(tw_materials_add_frame(it, WATER, 100));
    OK(tw_materials_set_over(it, SAND, "water"));
    OK(tw_materials_set_over(it, GRASS, "sand"));
    OK(tw_materials_add_connection(it, GRASS, "wall"));
    OK(tw_materials_set_weight(it, GRASS, 4));
    OK(tw_materials_add_variant(it, GRASS, 1, true));
    OK(tw_materials_set_over(it, PATH, "grass"));
    OK(tw_materials_set_tiling(it, PATH, TW_TILING_DUAL_GRID));
    OK(tw_materials_set_over(it, TREE, "grass"));
    OK(tw_materials_set_tiling(it, TREE, TW_TILING_SINGLE));
    return it;
}

// In the order that an atlas takes them.
static const struct { const char *file, *layout; uint32_t columns, rows, frames; } FILES[SHEETS] = {
    {"water.rgba", "binary16", 5, 4, 4}, {"sand.rgba", "binary16", 5, 4, 1},
    {"grass.rgba", "binary16", 5, 4, 1}, {"grass-flowers.rgba", "single", 1, 1, 1},
    {"path.rgba", "dual-grid", 4, 4, 1}, {"wall.rgba", "binary16", 5, 4, 1},
    {"tree.rgba", "single", 1, 1, 1},
};

static TwSheet *sheet(int at) {
    uint32_t across = FILES[at].columns * FILES[at].frames * TILE, down = FILES[at].rows * TILE;
    uint8_t *rgba = read_bytes(FILES[at].file, across * down * 4);
    TwSheet *it;
    OK(tw_sheet_new(rgba, across * down * 4, across, down, &it));
    OK(tw_sheet_set_layout(it, FILES[at].layout));
    OK(tw_sheet_set_frames(it, FILES[at].frames));
    free(rgba);
    return it;
}

static void solve(const char *edge_name, const char *as, const char *plane) {
    TwEdge edge = is(edge_name, "wrap") ? TW_EDGE_WRAP : is(edge_name, "extend");
    TwMaterials *materials = plane ? scene() : NULL;
    TwSolver *solver;
    uint8_t *tiles = malloc(area);
    int32_t *places = malloc(area * sizeof *places);
    OK(tw_solver_new(&solver));
    OK(tw_solver_set_edges(solver, edge, edge));
    OK(tw_solver_set_materials(solver, materials, plane ? atoi(plane) : 0));
    OK(tw_solver_solve(solver, cells, area, width, height, tiles, area));
    if (is(as, "mask")) {
        for (size_t i = 0; i < area; i++) places[i] = tw_tile_mask(tiles[i]);
    } else if (is(as, "tile")) {
        for (size_t i = 0; i < area; i++) places[i] = tiles[i] == TW_NO_TILE ? -1 : tiles[i];
    } else {
        OK(tw_layout_indices(as, tiles, area, places, area));
    }
    for (size_t i = 0; i < area; i++) printf("%d%c", places[i], (i + 1) % width ? ',' : '\n');
    free(places);
    free(tiles);
    tw_solver_free(solver);
    tw_materials_free(materials);
}

// The scene's pixels are clear or opaque, so there is nothing to blend.
static void blit(const TwImage *image, TwRect from, int32_t left, int32_t top) {
    for (uint32_t i = 0; i < from.width * from.height; i++) {
        uint32_t dx = i % from.width, dy = i / from.width, x = left + dx, y = top + dy;
        const uint8_t *pixel =
            tw_image_pixels(image) + 4 * ((from.y + dy) * tw_image_width(image) + from.x + dx);
        if (pixel[3] && x < width * TILE && y < height * TILE) {
            memcpy(canvas + 4 * (y * width * TILE + x), pixel, 4);
        }
    }
}

static void blit_sprite(const TwImage *atlas, TwSprite it) {
    int32_t shift = it.tiling == TW_TILING_DUAL_GRID ? TILE / 2 : 0, pitch = TILE + 2;
    TwRect from = {1 + it.index % COLUMNS * pitch, 1 + it.index / COLUMNS * pitch, TILE, TILE};
    blit(atlas, from, it.x * TILE - shift, it.y * TILE - shift);
}

static void draw_quads(TwTerrain *terrain, TwSheet *const *sheets) {
    TwImage *images[SHEETS];
    const TwQuad *quads;
    size_t count;
    for (int i = 0; i < SHEETS; i++) OK(tw_sheet_bake(sheets[i], FILES[i].layout, 0, &images[i]));
    OK(tw_terrain_quads(terrain, (TwRect){0, 0, width, height}, TILE, TILE, &quads, &count));
    for (const TwQuad *quad = quads; quad < quads + count; quad++) {
        int at = quad->material - 1 + quad->variant + (quad->material > GRASS);
        TwRect from = quad->source;
        from.x += quad->frame * FILES[at].columns * TILE;
        if (quad->variant) from.x = from.y = 0;
        blit(images[at], from, quad->x, quad->y);
    }
    for (int i = 0; i < SHEETS; i++) tw_image_free(images[i]);
}

// Builds the map cell by cell, and draws only from what the edits report.
static void draw_edits(TwTerrain *terrain, const TwImage *atlas) {
    size_t plane = (width + 1) * (height + 1), count;
    TwSprite *shown = calloc(MATERIALS * plane, sizeof *shown);
    for (size_t i = 0; i < 2 * area; i++) {
        const TwSprite *changed;
        size_t at = i % area;
        OK(tw_terrain_set(terrain, at % width, at / width, i < area ? at % 7 : cells[at]));
        OK(tw_terrain_changes(terrain, &changed, &count));
        for (const TwSprite *it = changed; it < changed + count; it++) {
            shown[(it->material - 1) * plane + it->y * (width + 1) + it->x] = *it;
        }
    }
    for (uint32_t pass = 0; pass < MATERIALS; pass++) {
        for (const TwSprite *it = shown; it < shown + MATERIALS * plane; it++) {
            if (it->material && it->index >= 0 && it->pass == pass) blit_sprite(atlas, *it);
        }
    }
    free(shown);
}

static void load_chunks(TwTerrain *world) {
    for (uint32_t top = 0; top <= height; top += CHUNK) {
        for (uint32_t left = 0; left <= width; left += CHUNK) {
            uint8_t chunk[CHUNK * CHUNK];
            for (uint32_t i = 0; i < sizeof chunk; i++) {
                uint32_t x = left + i % CHUNK, y = top + i / CHUNK;
                chunk[i] = x < width && y < height ? cells[y * width + x] : 0;
            }
            OK(tw_world_load(world, left / CHUNK, top / CHUNK, chunk, sizeof chunk));
        }
    }
}

static void draw(const char *how, uint64_t millis) {
    TwMaterials *materials = scene();
    TwSheet *sheets[SHEETS];
    TwImage *atlas;
    TwTerrain *terrain;
    for (int i = 0; i < SHEETS; i++) sheets[i] = sheet(i);
    OK(tw_atlas_bake(materials, (const TwSheet *const *)sheets, SHEETS, COLUMNS, 1, &atlas));
    if (is(how, "chunks")) {
        OK(tw_world_new(materials, CHUNK, &terrain));
        load_chunks(terrain);
    } else if (is(how, "edits")) {
        OK(tw_map_new(materials, NULL, 0, width, height, &terrain));
    } else {
        OK(tw_map_new(materials, cells, area, width, height, &terrain));
    }
    OK(tw_terrain_set_seed(terrain, SEED));
    OK(tw_terrain_set_time(terrain, millis));

    canvas = calloc(area, TILE * TILE * 4);
    if (is(how, "quads")) {
        draw_quads(terrain, sheets);
    } else if (is(how, "edits")) {
        draw_edits(terrain, atlas);
    } else {
        const TwSprite *sprites;
        size_t all, count;
        OK(tw_terrain_sprites(terrain, (TwRect){0, 0, width, height}, &sprites, &all));
        OK(tw_terrain_skip_hidden(terrain, atlas));
        OK(tw_terrain_sprites(terrain, (TwRect){0, 0, width, height}, &sprites, &count));
        EXPECT(count < all);
        for (size_t i = 0; i < count; i++) blit_sprite(atlas, sprites[i]);
    }
    fwrite(canvas, TILE * TILE * 4, area, stdout);

    free(canvas);
    for (int i = 0; i < SHEETS; i++) tw_sheet_free(sheets[i]);
    tw_terrain_free(terrain);
    tw_image_free(atlas);
    tw_materials_free(materials);
}

static void bake(const char *layout, uint32_t extrude) {
    TwSheet *grass = sheet(GRASS - 1);
    TwImage *image;
    OK(tw_sheet_bake(grass, layout, extrude, &image));
    fwrite(tw_image_pixels(image), 4 * tw_image_width(image), tw_image_height(image), stdout);
    tw_image_free(image);
    tw_sheet_free(grass);
}

static long long now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void time_calls(void) {
    uint8_t *tiles = malloc(area);
    uint16_t *indices = malloc(area * sizeof *indices);
    long long best[2] = {-1, -1};
    TwSolver *solver;
    TwMaterials *materials;
    TwTerrain *map;
    OK(tw_materials_new(&materials));
    for (char name[] = "a"; *name <= 'c'; ++*name) OK(tw_materials_add(materials, name, NULL));
    OK(tw_map_new(materials, cells, area, width, height, &map));
    OK(tw_solver_new(&solver));
    OK(tw_solver_set_threads(solver, 1));
    for (int run = 0; run < 600; run++) {
        const int job = run / 300;
        const long long start = now();
        OK(job == 0 ? tw_solver_solve(solver, cells, area, width, height, tiles, area)
                    : tw_terrain_pass_indices(map, 0, (TwRect){0, 0, width, height}, indices, area));
        const long long took = now() - start;
        if (best[job] < 0 || took < best[job]) best[job] = took;
    }
    printf("%lld %lld\n", best[0], best[1]);
    tw_terrain_free(map);
    tw_materials_free(materials);
    free(indices);
    tw_solver_free(solver);
    free(tiles);
}

int main(int argc, char **argv) {
    EXPECT(argc >= 4);
    if (is(argv[1], "bake")) {
        bake(argv[2], atoi(argv[3]));
        return 0;
    }
    EXPECT(argc >= (is(argv[1], "time") ? 5 : 7));
    width = atoi(argv[3]);
    height = atoi(argv[4]);
    area = (size_t)width * height;
    cells = read_bytes(argv[2], area);
    if (is(argv[1], "solve")) solve(argv[5], argv[6], argv[7]);
    if (is(argv[1], "draw")) draw(argv[5], atoi(argv[6]));
    if (is(argv[1], "time")) time_calls();
    free(cells);
    return 0;
}
