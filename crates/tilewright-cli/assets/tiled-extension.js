// Tilewright for Tiled: Map > Mend Terrain, and the same at every save.
// `tilewright install tiled` writes this file, with these two settings filled in.

/** @type {string} */
const PROGRAM = "tilewright";
/** @type {boolean} */
const ON_SAVE = false;

/**
 * Every tile layer under `parent`, with its path.
 * @param {TileMap | GroupLayer} parent
 * @param {string} prefix
 * @returns {[string, TileLayer][]}
 */
function tileLayers(parent, prefix) {
  /** @type {[string, TileLayer][]} */
  const found = [];
  for (let at = 0; at < parent.layerCount; at++) {
    const layer = parent.layerAt(at);
    if (layer.isGroupLayer) {
      found.push(...tileLayers(/** @type {GroupLayer} */ (layer), `${prefix}${layer.name}/`));
    } else if (layer.isTileLayer) {
      found.push([prefix + layer.name, /** @type {TileLayer} */ (layer)]);
    }
  }
  return found;
}

/**
 * Mends a copy of the map as it is now, since its file may be out of date.
 * @param {TileMap} map
 * @returns {{ mended: TileMap, layers: { layer: string, changed: [number, number][] }[] }}
 */
function mendCopy(map) {
  const folder = FileInfo.joinPaths(FileInfo.path(map.fileName), ".tilewright", "open");
  const copy = FileInfo.joinPaths(folder, `${FileInfo.baseName(map.fileName)}.tmx`);
  const format = /** @type {MapFormat} */ (tiled.mapFormat("tmx"));
  const process = new Process();
  File.makePath(folder);
  try {
    format.write(map, copy);
    if (process.exec(PROGRAM, ["update", "--json", copy], false) !== 0) {
      throw new Error(process.readStdErr() || `${PROGRAM} could not be started`);
    }
    const lines = process.readStdOut().split("\n").filter(Boolean);
    for (const line of process.readStdErr().split("\n")) {
      if (line.startsWith("warning: "))
        tiled.warn(line.slice(9).replace(copy, map.fileName), () => {});
    }
    return { mended: format.read(copy), layers: lines.map((line) => JSON.parse(line)) };
  } finally {
    process.close();
    File.remove(copy);
  }
}

/**
 * Mends the open map as one undo step.
 * @param {TileMap} map
 */
function mend(map) {
  const { mended, layers } = mendCopy(map);
  const changes = layers.filter((layer) => layer.changed.length > 0);
  if (changes.length === 0) return;
  const sources = tileLayers(mended, "");
  map.macro("Mend Terrain", () => {
    tileLayers(map, "").forEach(([path, layer], at) => {
      const [source, edit] = [sources[at][1], layer.edit()];
      for (const { changed } of changes.filter((change) => change.layer === path)) {
        for (const [x, y] of changed) {
          const [old, tile] = [layer.tileAt(x, y), source.tileAt(x, y)];
          // A tile is only ever replaced by one of the same tile set.
          if (old && tile) edit.setTile(x, y, old.tileset.tile(tile.id), source.flagsAt(x, y));
        }
      }
      edit.apply();
    });
  });
}

/** @param {Asset | null} asset */
function mendIfMap(asset) {
  if (asset === null || !asset.isTileMap) return;
  try {
    if (!asset.fileName) throw new Error("save the map once first");
    mend(/** @type {TileMap} */ (asset));
  } catch (error) {
    tiled.error(`Tilewright: ${error}`, () => {});
  }
}

const action = tiled.registerAction("TilewrightMend", () => mendIfMap(tiled.activeAsset));
action.text = "Mend Terrain";
action.shortcut = "Ctrl+Alt+M";
// Tiled has no menus when it is run from a script.
if (tiled.menus.includes("Map")) {
  tiled.extendMenu("Map", [{ action: "TilewrightMend", before: "MapProperties" }]);
}

tiled.assetAboutToBeSaved.connect((asset) => {
  if (ON_SAVE) mendIfMap(asset);
});
