# Autotiles map.tscn again, and counts the cells that had collision and now have none.
extends SceneTree


func solid_cells(map: TileMap) -> Dictionary:
	var shaped: Dictionary = {}
	for id in map.tile_set.get_tiles_ids():
		for shape in map.tile_set.tile_get_shapes(id):
			shaped[Vector3(id, shape["autotile_coord"].x, shape["autotile_coord"].y)] = true
	var cells: Dictionary = {}
	for cell in map.get_used_cells():
		var subtile: Vector2 = map.get_cell_autotile_coord(cell.x, cell.y)
		if shaped.has(Vector3(map.get_cellv(cell), subtile.x, subtile.y)):
			cells[cell] = true
	return cells


func _init() -> void:
	var top: Node = (load("res://map.tscn") as PackedScene).instance()
	var lost: int = 0
	for node in top.get_children():
		if node is TileMap:
			var before: Dictionary = solid_cells(node)
			node.update_bitmask_region()
			var after: Dictionary = solid_cells(node)
			for cell in before:
				lost += int(not after.has(cell))
	print("lost collision: %d" % lost)
	top.free()
	quit()
