// Solves a small cave, digs into it, and asks what changed.
#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

static void check(TwStatus status) {
    if (status != TW_OK) {
        fprintf(stderr, "tilewright: %s\n", tw_last_error());
        exit(1);
    }
}

int main(void) {
    const uint8_t cells[4 * 3] = {
        1, 1, 1, 0,
        1, 1, 1, 1,
        1, 1, 1, 0,
    };

    // A whole map at once, as places in a sheet of any layout.
    uint8_t tiles[4 * 3];
    int32_t places[4 * 3];
    check(tw_solve(cells, sizeof cells, 4, 3, tiles, sizeof tiles));
    check(tw_layout_indices("godot", tiles, sizeof tiles, places, 4 * 3));
    printf("top row: %d %d %d %d\n", places[0], places[1], places[2], places[3]);

    // A map that says what each edit changed.
    TwMaterials *materials;
    TwTerrain *map;
    uint8_t rock;
    check(tw_materials_new(&materials));
    check(tw_materials_add(materials, "rock", &rock));
    check(tw_materials_set_solid(materials, rock, true));
    check(tw_map_new(materials, cells, sizeof cells, 4, 3, &map));
    tw_materials_free(materials);

    const TwSprite *changed;
    size_t count;
    check(tw_terrain_set(map, 1, 1, 0));
    check(tw_terrain_changes(map, &changed, &count));
    printf("%zu tiles changed\n", count); // each has an x, a y and an atlas index

    const TwRing *rings;
    const TwRect all = {0, 0, 4, 3};
    check(tw_terrain_outlines(map, all, &rings, &count));
    for (size_t i = 0; i < count; i++) {
        printf("%s of %u points\n", rings[i].is_hole ? "a hole" : "an outline", rings[i].count);
    }

    tw_terrain_free(map);
    return 0;
}
