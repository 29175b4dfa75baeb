// Run by Tiled, with a task and a map: lists the marks that Tiled sees, damages the map, or saves it.

const [task, path, fill] = tiled.scriptArguments;
const format = tiled.mapFormat("tmx");
const map = format.read(path);
const layer = map.layers.find((it) => it.isTileLayer);

/** The marks of a cell, as its flips leave them. A tile in no terrain set gives its number. */
function marksAt(x, y) {
  const tile = layer.tileAt(x, y);
  const marked = tile ? tile.tileset.wangSets.map((set) => Array.from(set.wangId(tile))) : [];
  let marks = marked.find((it) => it.some(Boolean));
  if (!marks) return tile ? [tile.id] : [];
  const axes = [Tile.FlippedAntiDiagonally, Tile.FlippedHorizontally, Tile.FlippedVertically];
  [6, 0, 4].forEach((axis, at) => {
    if (layer.flagsAt(x, y) & axes[at]) marks = marks.map((_, to, all) => all[(axis + 8 - to) % 8]);
  });
  return marks;
}

const edit = layer.edit();
const bounds = layer.region().boundingRect;
for (let y = bounds.y; y < bounds.y + bounds.height; y++) {
  const row = [];
  for (let x = bounds.x; x < bounds.x + bounds.width; x++) {
    const marks = marksAt(x, y);
    row.push(marks.join(""));
    // Every third tile of a top border is painted over.
    const isTop = marks.length === 8 && marks[3] && marks[5] && !marks[1] && !marks[7];
    const isClear = [-1, 0, 1].every((dx) => marksAt(x + dx, y - 1).length !== 1);
    if (task === "damage" && isTop && isClear && x % 3 === 1) {
      edit.setTile(x, y, layer.tileAt(x, y).tileset.tile(Number(fill)));
    }
  }
  tiled.log(row.join(" "));
}
edit.apply();
if (task !== "marks") format.write(map, path);
tiled.log("done");
