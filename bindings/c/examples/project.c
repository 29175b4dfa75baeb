// Loads a project, draws it with its decals, and digs. In place of an engine, it counts.
#include <stdio.h>
#include <stdlib.h>

#include "tilewright.h"

static void check(TwStatus status) {
    if (status != TW_OK) {
        fprintf(stderr, "tilewright: %s\n", tw_last_error());
        exit(1);
    }
}

static size_t drawn;

static void engine_draw(TwRect source, int x, int y, TwFlip flip, uint32_t opacity) {
    (void)x, (void)y, (void)flip;
    drawn += source.width > 0 && opacity > 0;
}

static void dig(const char *path) {
    TwProject *project;
    TwTerrain *map;
    TwImage *props;
    TwPoint tile;
    check(tw_project_load(path, NULL, &project)); // NULL: from the disk
    check(tw_project_tile_size(project, &tile));
    check(tw_project_props(project, &props)); // a texture, as tw_project_atlas is for the tiles
    check(tw_project_map(project, 0, &map));  // the lowest layer, with its rules

    // Each frame, after the sprites.
    const TwDecal *decals;
    size_t count;
    check(tw_terrain_decals(map, (TwRect){0, 0, 32, 18}, &decals, &count));
    for (size_t i = 0; i < count; i++) {
        TwDecal it = decals[i];
        engine_draw(it.source, it.x * tile.x + it.offset.x, it.y * tile.y + it.offset.y, it.flip,
                    it.opacity);
    }

    // Or keep them, and change only those that an edit does.
    check(tw_terrain_set(map, 2, 1, 1));
    check(tw_terrain_removed_decals(map, &decals, &count));
    for (size_t i = 0; i < count; i++) {
        printf("gone: %s\n", tw_terrain_rule_name(map, decals[i].rule));
    }

    tw_terrain_free(map);
    tw_image_free(props);
    tw_project_free(project);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    dig(argv[1]);
    return drawn == 0;
}
