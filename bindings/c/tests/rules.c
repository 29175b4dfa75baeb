// Keeps only what edits report, for `cargo xtask e2e bindings` to compare with the command line and
// with LDtk. It writes to standard output.
//
//     rules project PATH LAYER X Y WIDTH HEIGHT CELL   RGBA after that fill, 250 ms in
//     rules ldtk PATH                                  the first level, dug out and built again
#include "check.h"

enum { MOST = 1 << 14, LAYERS = 3, COLUMNS = 16 };

typedef struct {
    TwTerrain *map;
    TwSprite sprites[MOST];
    TwDecal decals[MOST];
    size_t sprite_count, decal_count;
} Kept;

static Kept kept[LAYERS];
static TwLevelTile tiles[MOST];
static size_t tile_count;
static uint8_t *canvas;
static int width, height;

// Decals and tiles are drawn in the order of their first six fields.
static int by_order(const void *a, const void *b) {
    int32_t these[6], those[6];
    memcpy(these, a, sizeof these);
    memcpy(those, b, sizeof those);
    for (int i = 0; i < 6; i++) {
        if (these[i] != those[i]) return these[i] < those[i] ? -1 : 1;
    }
    return 0;
}

// Takes `items` out of a sorted list that must have them, or puts them in.
static void apply(void *list, size_t *len, const void *items, size_t count, size_t size, bool add) {
    for (size_t i = 0; i < count && !add; i++) {
        char *found = bsearch((const char *)items + i * size, list, *len, size, by_order);
        EXPECT(found);
        memmove(found, found + size, (char *)list + --*len * size - found);
    }
    if (!add || count == 0) return;
    EXPECT(*len + count <= MOST);
    memcpy((char *)list + *len * size, items, count * size);
    qsort(list, *len += count, size, by_order);
}

static void keep_changes(Kept *it) {
    const TwSprite *sprites;
    const TwDecal *decals;
    size_t count;
    OK(tw_terrain_changes(it->map, &sprites, &count));
    for (const TwSprite *new = sprites; new < sprites + count; new++) {
        TwSprite *old = it->sprites, *end = old + it->sprite_count;
        while (old < end && (old->x != new->x || old->y != new->y || old->material != new->material)) old++;
        it->sprite_count += old == end;
        *old = *new;
    }
    OK(tw_terrain_removed_decals(it->map, &decals, &count));
    apply(it->decals, &it->decal_count, decals, count, sizeof *decals, false);
    OK(tw_terrain_added_decals(it->map, &decals, &count));
    apply(it->decals, &it->decal_count, decals, count, sizeof *decals, true);
}

static void blend(const TwImage *image, TwRect from, int left, int top, TwFlip flip, int opacity) {
    EXPECT(!(flip & TW_FLIP_DIAGONAL));
    for (uint32_t v = 0; v < from.height; v++) {
        for (uint32_t u = 0; u < from.width; u++) {
            int x = left + (int)(flip & TW_FLIP_X ? from.width - 1 - u : u);
            int y = top + (int)(flip & TW_FLIP_Y ? from.height - 1 - v : v);
            if (x < 0 || y < 0 || x >= width || y >= height) continue;
            size_t at = (from.y + v) * tw_image_width(image) + from.x + u;
            const uint8_t *pixel = tw_image_pixels(image) + 4 * at;
            int alpha = (pixel[3] * opacity + 127) / 255;
            uint8_t *below = canvas + 4 * (y * width + x);
            for (int i = 0; i < 4; i++) {
                below[i] = ((i < 3 ? pixel[i] : 255) * alpha + below[i] * (255 - alpha) + 127) / 255;
            }
        }
    }
}

static void refusals(const TwProject *project, TwTerrain *map) {
    TwProject *none;
    TwTerrain *no_map;
    TwFiles *files;
    const char text[] = "[[material]]\nname = 'a'\nsheet = 'a.png'";
    OK(tw_files_new(&files));
    OK(tw_files_add(files, "art/a.toml", (const uint8_t *)text, strlen(text)));
    REFUSED(tw_project_load("art/a.toml", files, &none), TW_ERROR_FILE, "line 3");
    EXPECT(!none && strcmp(tw_files_wanted(files, 0), "art/a.png") == 0 && !tw_files_wanted(files, 1));
    tw_files_free(files);
    REFUSED(tw_project_map(project, LAYERS, &no_map), TW_ERROR_ARGUMENT, "no layer 3");
    REFUSED(tw_terrain_follow(map, "a", map, (TwRect){0, 0, 1, 1}), TW_ERROR_ARGUMENT, "itself");
    REFUSED(tw_terrain_set_other_layer(map, "a", NULL), TW_ERROR_NULL, "other");
    REFUSED(tw_terrain_set_rules(map, NULL, "a"), TW_ERROR_NULL, "project");
}

static void project(const char *path, const char *edited, TwRect area, uint8_t cell) {
    TwProject *project;
    TwImage *atlas, *props;
    TwPoint tile;
    TwLayer layer;
    OK(tw_project_load(path, NULL, &project));
    OK(tw_project_tile_size(project, &tile));
    OK(tw_project_atlas(project, COLUMNS, 0, &atlas));
    OK(tw_project_props(project, &props));
    OK(tw_project_layer(project, 0, &layer));
    const TwRect all = {0, 0, layer.width, layer.height};
    Kept *source = NULL, *end = kept;
    for (const char *name; (name = tw_project_layer_name(project, end - kept)); end++) {
        const TwSprite *sprites;
        const TwDecal *decals;
        size_t count;
        OK(tw_project_map(project, end - kept, &end->map));
        OK(tw_terrain_set_time(end->map, 250));
        OK(tw_terrain_sprites(end->map, all, &sprites, &end->sprite_count));
        memcpy(end->sprites, sprites, end->sprite_count * sizeof *sprites);
        OK(tw_terrain_decals(end->map, all, &decals, &count));
        apply(end->decals, &end->decal_count, decals, count, sizeof *decals, true);
        if (strcmp(name, edited) == 0) source = end;
    }
    refusals(project, source->map);
    tw_project_free(project);

    OK(tw_terrain_fill(source->map, area, cell));
    keep_changes(source);
    width = layer.width * tile.x, height = layer.height * tile.y;
    canvas = calloc(4, width * height);
    for (Kept *it = kept; it < end; it++) {
        const char *read = tw_terrain_other_layer(it->map, 0);
        if (read && strcmp(read, edited) == 0) {
            OK(tw_terrain_follow(it->map, edited, source->map, area));
            keep_changes(it);
        }
        for (uint32_t pass = 0; pass < 4; pass++) {
            for (TwDecal *d = it->decals; d < it->decals + it->decal_count; d++) {
                int x = d->x * tile.x + d->offset.x, y = d->y * tile.y + d->offset.y;
                if (d->pass == pass) blend(props, d->source, x, y, d->flip, d->opacity);
            }
            for (TwSprite *s = it->sprites; s < it->sprites + it->sprite_count; s++) {
                TwRect from = {s->index % COLUMNS * tile.x, s->index / COLUMNS * tile.y, tile.x, tile.y};
                if (s->pass == pass && s->index >= 0) blend(atlas, from, s->x * tile.x, s->y * tile.y, 0, 255);
            }
        }
    }
    fwrite(canvas, 4, width * height, stdout);
    for (Kept *it = kept; it < end; it++) tw_terrain_free(it->map);
    tw_image_free(atlas);
    tw_image_free(props);
    free(canvas);
}

static void keep_tiles(TwLevel *level) {
    const TwLevelTile *listed;
    size_t count;
    OK(tw_level_removed_tiles(level, &listed, &count));
    apply(tiles, &tile_count, listed, count, sizeof *listed, false);
    OK(tw_level_added_tiles(level, &listed, &count));
    apply(tiles, &tile_count, listed, count, sizeof *listed, true);
}

static void ldtk(const char *path) {
    TwLdtk *ldtk;
    TwLevel *saved, *level;
    REFUSED(tw_ldtk_load("gone.ldtk", NULL, &ldtk), TW_ERROR_FILE, "gone.ldtk");
    OK(tw_ldtk_load(path, NULL, &ldtk));
    OK(tw_level_new(ldtk, 0, &saved));
    OK(tw_level_new(ldtk, 0, &level));
    tw_ldtk_free(ldtk);
    size_t grid = 0;
    TwLevelLayer layer;
    for (size_t at = 0, count; tw_level_layer_name(level, at); at++) {
        const TwLevelTile *listed;
        OK(tw_level_layer(level, at, &layer));
        OK(tw_level_tiles(level, at, (TwRect){0, 0, layer.width, layer.height}, &listed, &count));
        apply(tiles, &tile_count, listed, count, sizeof *listed, true);
        if (tw_level_get(level, at, 0, 0) >= 0) grid = at;
    }
    REFUSED(tw_level_set(level, grid, -1, 0, 0), TW_ERROR_ARGUMENT, "no cell -1,0");

    OK(tw_level_layer(level, grid, &layer));
    TwEdit *row = malloc(layer.width * sizeof *row);
    const size_t at_first = tile_count;
    for (int is_building = 0; is_building < 2; is_building++) {
        for (int y = 0; y < (int)layer.height; y++) {
            for (int x = 0; x < (int)layer.width; x++) {
                row[x] = (TwEdit){x, y, is_building ? tw_level_get(saved, grid, x, y) : 0};
            }
            OK(tw_level_set_many(level, grid, row, layer.width));
            keep_tiles(level);
        }
        EXPECT(is_building || tile_count != at_first);
    }
    for (TwLevelTile *it = tiles; it < tiles + tile_count; it++) {
        printf("%s %d %d %d %d %u\n", tw_level_layer_name(level, it->layer), it->position.x,
               it->position.y, it->source.x, it->source.y, it->flip);
    }
    free(row);
    tw_level_free(saved);
    tw_level_free(level);
}

int main(int argc, char **argv) {
    EXPECT(argc == 3 || argc == 9);
    if (argc == 3) {
        ldtk(argv[2]);
    } else {
        const TwRect area = {atoi(argv[4]), atoi(argv[5]), atoi(argv[6]), atoi(argv[7])};
        project(argv[2], argv[3], area, atoi(argv[8]));
    }
    return 0;
}
