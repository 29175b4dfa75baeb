// Makes a hex map, finds the cell under the mouse, and fills the ring round it.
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
    TwMaterials *materials;
    TwTerrain *map;
    check(tw_materials_on_grid(TW_GRID_HEX_POINTY, &materials));
    check(tw_materials_add(materials, "wall", NULL));
    check(tw_map_new(materials, NULL, 0, 8, 8, &map));
    check(tw_terrain_set_cell_size(map, 28, 32));

    TwPoint cell;
    TwNeighbours ring;
    check(tw_terrain_pixel_to_cell(map, 100, 90, &cell)); // the mouse
    check(tw_terrain_neighbours(map, cell.x, cell.y, &ring));
    for (uint32_t i = 0; i < ring.count; i++) {
        check(tw_terrain_set(map, ring.cells[i].x, ring.cells[i].y, 1));
    }

    TwRect box;
    check(tw_terrain_cell_to_pixel(map, cell.x, cell.y, &box));
    printf("cell %d,%d is drawn at %d,%d\n", cell.x, cell.y, box.x, box.y); // 3,3 at 98,72

    tw_terrain_free(map);
    tw_materials_free(materials);
    return 0;
}
