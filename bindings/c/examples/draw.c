// Bakes a sheet into an atlas, and draws a map from it. In place of an engine, it prints.
#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

static void check(TwStatus status) {
    if (status != TW_OK) {
        fprintf(stderr, "tilewright: %s\n", tw_last_error());
        exit(1);
    }
}

static void engine_upload(const uint8_t *rgba, uint32_t width, uint32_t height) {
    printf("a texture of %ux%u, with a red of %d\n", width, height, rgba[0]);
}

static void engine_draw(int from_x, int from_y, int to_x, int to_y) {
    printf("%d,%d goes to %d,%d\n", from_x, from_y, to_x, to_y);
}

enum { TILE = 16, COLUMNS = 8, EXTRUDE = 1, PITCH = TILE + 2 * EXTRUDE };

// Once: from the artist's pixels to a texture that holds every tile.
static void load(const TwMaterials *materials, const uint8_t *rgba, int width, int height) {
    TwSheet *sheet;
    TwImage *atlas;
    check(tw_sheet_new(rgba, (size_t)width * height * 4, width, height, &sheet));
    check(tw_sheet_set_layout(sheet, "binary16"));
    const TwSheet *sheets[] = {sheet}; // for each material: its main sheet, then its variants
    check(tw_atlas_bake(materials, sheets, 1, COLUMNS, EXTRUDE, &atlas));
    engine_upload(tw_image_pixels(atlas), tw_image_width(atlas), tw_image_height(atlas));
    tw_image_free(atlas);
    tw_sheet_free(sheet);
}

// Each frame: the cells in view, from back to front.
static void draw(TwTerrain *map, TwRect view) {
    const TwSprite *sprites;
    size_t count;
    check(tw_terrain_sprites(map, view, &sprites, &count));
    for (size_t i = 0; i < count; i++) {
        TwSprite it = sprites[i];
        int shift = it.tiling == TW_TILING_DUAL_GRID ? TILE / 2 : 0;
        engine_draw(EXTRUDE + it.index % COLUMNS * PITCH, EXTRUDE + it.index / COLUMNS * PITCH,
                    it.x * TILE - shift, it.y * TILE - shift);
    }
}

int main(void) {
    static const uint8_t pixels[5 * TILE * 4 * TILE * 4] = {200, 0, 0, 255};
    const uint8_t cells[2] = {1, 1};
    const TwRect view = {0, 0, 2, 1};
    TwMaterials *materials;
    TwTerrain *map;
    check(tw_materials_new(&materials));
    check(tw_materials_add(materials, "rock", NULL));
    check(tw_map_new(materials, cells, sizeof cells, 2, 1, &map));

    load(materials, pixels, 5 * TILE, 4 * TILE);
    draw(map, view);

    tw_terrain_free(map);
    tw_materials_free(materials);
    return 0;
}
