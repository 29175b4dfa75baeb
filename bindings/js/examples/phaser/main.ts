import * as Phaser from "phaser";
import { Atlas, init, Materials, type Sprite, TileMap } from "tilewright";

const [TILE, WIDTH, HEIGHT] = [16, 24, 15];

async function loadPixels(url: URL): Promise<ImageData> {
  const image = await createImageBitmap(await (await fetch(url)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  if (!context) throw new Error("this browser has no 2D canvas");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

await init();
const materials = new Materials([{ name: "sand" }, { name: "wall", over: "sand", solid: true }]);
const atlas = new Atlas(materials, [
  await loadPixels(new URL("./sand.png", import.meta.url)),
  await loadPixels(new URL("./wall.png", import.meta.url)),
]);
const map = new TileMap(materials, WIDTH, HEIGHT, { edge: "extend" });
map.fill(map.bounds, "wall");
map.fill({ x: 9, y: 5, width: 6, height: 4 }, "sand");

function create(this: Phaser.Scene): void {
  const texture = this.textures.createCanvas("atlas", atlas.width, atlas.height);
  texture?.putData(new ImageData(atlas.data, atlas.width), 0, 0).refresh();
  const tiles = this.make.tilemap({
    tileWidth: TILE,
    tileHeight: TILE,
    width: WIDTH,
    height: HEIGHT,
  });
  tiles.addTilesetImage("atlas");
  const layers = ["ground", "walls"].map((name) => tiles.createBlankLayer(name, "atlas"));

  function show(sprites: Iterable<Sprite>): void {
    for (const { x, y, index, pass } of sprites) {
      if (index < 0) layers[pass]?.removeTileAt(x, y);
      else layers[pass]?.putTileAt(index, x, y);
    }
  }

  // Every tile once, then only those that an edit changes.
  show(map.sprites(map.bounds));
  this.input.on("pointerdown", ({ worldX, worldY }: Phaser.Input.Pointer) => {
    const [x, y] = [Math.floor(worldX / TILE), Math.floor(worldY / TILE)];
    if (map.get(x, y) !== undefined) show(map.set(x, y, "sand").sprites);
  });
}

new Phaser.Game({
  width: WIDTH * TILE,
  height: HEIGHT * TILE,
  zoom: 2,
  pixelArt: true,
  scene: { create },
});
