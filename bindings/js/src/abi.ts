/** The module's exports: the C library, with structs passed by their address. */
export interface Library {
  memory: WebAssembly.Memory;
  tw_wasm_alloc(bytes: number): Pointer;
  tw_wasm_free(block: Pointer, bytes: number): void;
  tw_last_error(): Pointer;

  tw_tile_mask(tile: number): number;
  tw_layout_name(index: number): Pointer;
  tw_layout_indices(layout: Pointer, ...rest: [...tiles: Span, ...indices: Span]): Status;

  tw_solver_new(out: Pointer): Status;
  tw_solver_free(solver: Pointer): void;
  tw_solver_set_edges(solver: Pointer, ...edges: Pair): Status;
  tw_solver_set_stride(solver: Pointer, stride: number): Status;
  tw_solver_set_window(solver: Pointer, window: Pointer): Status;
  tw_solver_set_materials(solver: Pointer, materials: Pointer, plane: number): Status;
  tw_solver_solve(
    solver: Pointer,
    ...rest: [...cells: Span, ...size: Pair, ...tiles: Span]
  ): Status;

  tw_materials_on_grid(grid: number, out: Pointer): Status;
  tw_materials_grid(materials: Pointer): number;
  tw_materials_free(materials: Pointer): void;
  tw_materials_add(materials: Pointer, name: Pointer, id: Pointer): Status;
  tw_materials_set_tiling(materials: Pointer, id: number, tiling: number): Status;
  tw_materials_set_solid(materials: Pointer, id: number, solid: number): Status;
  tw_materials_set_over(materials: Pointer, id: number, beneath: Pointer): Status;
  tw_materials_add_connection(materials: Pointer, id: number, other: Pointer): Status;
  tw_materials_set_weight(materials: Pointer, id: number, weight: number): Status;
  tw_materials_add_variant(materials: Pointer, id: number, weight: number, fill: number): Status;
  tw_materials_add_frame(materials: Pointer, id: number, millis: number): Status;
  tw_materials_atlas_len(materials: Pointer, out: Pointer): Status;
  tw_materials_pass(materials: Pointer, id: number, out: Pointer): Status;

  tw_map_new(materials: Pointer, ...rest: [...cells: Span, ...size: Pair, out: Pointer]): Status;
  tw_map_set_edges(map: Pointer, ...edges: Pair): Status;
  tw_map_set_origin(map: Pointer, ...origin: Pair): Status;
  tw_map_set_chunk_size(map: Pointer, size: number): Status;
  tw_world_new(materials: Pointer, chunkSize: number, out: Pointer): Status;
  tw_world_set_unloaded(world: Pointer, cell: number): Status;
  tw_world_load(world: Pointer, x: number, y: number, ...cells: Span): Status;
  tw_world_unload(world: Pointer, x: number, y: number): Status;

  tw_terrain_free(terrain: Pointer): void;
  tw_terrain_set_seed(terrain: Pointer, seed: bigint): Status;
  tw_terrain_get(terrain: Pointer, x: number, y: number): number;
  tw_terrain_cells(terrain: Pointer, area: Pointer, ...cells: Span): Status;
  tw_terrain_set(terrain: Pointer, x: number, y: number, cell: number): Status;
  tw_terrain_fill(terrain: Pointer, area: Pointer, cell: number): Status;
  tw_terrain_set_many(terrain: Pointer, ...edits: Span): Status;
  tw_terrain_changes(terrain: Pointer, ...list: ListOut): Status;
  tw_terrain_stale_chunks(terrain: Pointer, ...list: ListOut): Status;
  tw_terrain_set_time(terrain: Pointer, millis: bigint): Status;
  tw_terrain_skip_hidden(terrain: Pointer, atlas: Pointer): Status;
  tw_terrain_sprites(terrain: Pointer, area: Pointer, ...list: ListOut): Status;
  tw_terrain_indices(terrain: Pointer, material: number, area: Pointer, ...indices: Span): Status;
  tw_terrain_pass_indices(terrain: Pointer, pass: number, area: Pointer, ...indices: Span): Status;
  tw_terrain_set_cut(terrain: Pointer, material: number, ...cut: Pair): Status;
  tw_terrain_set_strip(terrain: Pointer, material: number, strip: number): Status;
  tw_terrain_quads(terrain: Pointer, area: Pointer, ...rest: [...tile: Pair, ...ListOut]): Status;
  tw_terrain_outlines(terrain: Pointer, area: Pointer, ...list: ListOut): Status;
  tw_terrain_rectangles(terrain: Pointer, area: Pointer, ...list: ListOut): Status;

  tw_terrain_set_cell_size(terrain: Pointer, ...size: Pair): Status;
  tw_terrain_set_hex_side(terrain: Pointer, pixels: number): Status;
  tw_terrain_cell_to_pixel(terrain: Pointer, x: number, y: number, out: Pointer): Status;
  tw_terrain_pixel_to_cell(terrain: Pointer, x: number, y: number, out: Pointer): Status;
  tw_terrain_corner_to_pixel(terrain: Pointer, x: number, y: number, out: Pointer): Status;
  tw_terrain_neighbours(terrain: Pointer, x: number, y: number, out: Pointer): Status;
  tw_map_pixel_bounds(map: Pointer, out: Pointer): Status;

  tw_sheet_new(...rest: [...rgba: Span, ...size: Pair, out: Pointer]): Status;
  tw_sheet_free(sheet: Pointer): void;
  tw_sheet_set_layout(sheet: Pointer, layout: Pointer): Status;
  tw_sheet_set_tile(sheet: Pointer, ...size: Pair): Status;
  tw_sheet_set_grid(sheet: Pointer, grid: number): Status;
  tw_sheet_set_cell(sheet: Pointer, ...size: Pair): Status;
  tw_sheet_set_offset(sheet: Pointer, ...offset: Pair): Status;
  tw_sheet_set_at(sheet: Pointer, ...at: Pair): Status;
  tw_sheet_set_margin(sheet: Pointer, pixels: number): Status;
  tw_sheet_set_spacing(sheet: Pointer, pixels: number): Status;
  tw_sheet_set_cut(sheet: Pointer, ...cut: Pair): Status;
  tw_sheet_set_donor(sheet: Pointer, donor: number): Status;
  tw_sheet_set_frames(sheet: Pointer, count: number): Status;
  tw_sheet_bake(sheet: Pointer, layout: Pointer, extrude: number, out: Pointer): Status;
  tw_atlas_bake(
    materials: Pointer,
    ...rest: [...sheets: Span, columns: number, extrude: number, out: Pointer]
  ): Status;
  tw_atlas_geometry(atlas: Pointer, out: Pointer): Status;
  tw_image_free(image: Pointer): void;
  tw_image_width(image: Pointer): number;
  tw_image_height(image: Pointer): number;
  tw_image_pixels(image: Pointer): Pointer;
}

/** What only `rules.wasm` exports. */
export interface RulesLibrary extends Library {
  tw_files_new(out: Pointer): Status;
  tw_files_free(files: Pointer): void;
  tw_files_add(files: Pointer, path: Pointer, ...bytes: Span): Status;
  tw_files_wanted(files: Pointer, index: number): Pointer;

  tw_project_load(path: Pointer, files: Pointer, out: Pointer): Status;
  tw_project_free(project: Pointer): void;
  tw_project_warning(project: Pointer, index: number): Pointer;
  tw_project_tile_size(project: Pointer, out: Pointer): Status;
  tw_project_materials(project: Pointer, out: Pointer): Status;
  tw_project_material_name(project: Pointer, id: number): Pointer;
  tw_project_layer_name(project: Pointer, index: number): Pointer;
  tw_project_layer(project: Pointer, index: number, out: Pointer): Status;
  tw_project_map(project: Pointer, index: number, out: Pointer): Status;
  tw_project_atlas(project: Pointer, columns: number, extrude: number, out: Pointer): Status;
  tw_project_props(project: Pointer, out: Pointer): Status;

  tw_terrain_decals(terrain: Pointer, area: Pointer, ...list: ListOut): Status;
  tw_terrain_removed_decals(terrain: Pointer, ...list: ListOut): Status;
  tw_terrain_added_decals(terrain: Pointer, ...list: ListOut): Status;
  tw_terrain_stamps(terrain: Pointer, atlas: Pointer, view: Pointer, ...list: ListOut): Status;
  tw_terrain_rule_name(terrain: Pointer, rule: number): Pointer;
  tw_terrain_set_rules(terrain: Pointer, project: Pointer, layer: Pointer): Status;
  tw_terrain_other_layer(terrain: Pointer, index: number): Pointer;
  tw_terrain_set_other_layer(terrain: Pointer, name: Pointer, other: Pointer): Status;
  tw_terrain_follow(terrain: Pointer, name: Pointer, other: Pointer, area: Pointer): Status;

  tw_ldtk_load(path: Pointer, files: Pointer, out: Pointer): Status;
  tw_ldtk_free(ldtk: Pointer): void;
  tw_ldtk_warning(ldtk: Pointer, index: number): Pointer;
  tw_ldtk_level_name(ldtk: Pointer, index: number): Pointer;
  tw_level_new(ldtk: Pointer, index: number, out: Pointer): Status;
  tw_level_blank(like: Pointer, ...rest: [...size: Pair, seed: number, out: Pointer]): Status;
  tw_level_free(level: Pointer): void;
  tw_level_area(level: Pointer, out: Pointer): Status;
  tw_level_layer_name(level: Pointer, layer: number): Pointer;
  tw_level_layer_picture(level: Pointer, layer: number): Pointer;
  tw_level_layer(level: Pointer, layer: number, out: Pointer): Status;
  tw_level_get(level: Pointer, layer: number, x: number, y: number): number;
  tw_level_set_many(level: Pointer, layer: number, ...edits: Span): Status;
  tw_level_tiles(level: Pointer, layer: number, area: Pointer, ...list: ListOut): Status;
  tw_level_removed_tiles(level: Pointer, ...list: ListOut): Status;
  tw_level_added_tiles(level: Pointer, ...list: ListOut): Status;
}

export type Pointer = number;
export type Status = number;
export type Pair = [x: number, y: number];
export type Span = [data: Pointer, length: number];
export type Free = (handle: Pointer) => void;
export type ListOut = [out: Pointer, count: Pointer];

// Each word stands at the value of its C constant.
export const EDGES = ["empty", "extend", "wrap"] as const;
export const TILINGS = ["blob", "dual-grid", "single", "hex", "hex-dual"] as const;
export const GRIDS = ["square", "isometric", "hex-pointy", "hex-flat"] as const;
export const DONORS = ["replace", "overlay"] as const;
