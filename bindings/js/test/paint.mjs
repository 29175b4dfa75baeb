// Paints a project's first material under a pixel, and writes its stamps as RGB, for
// `cargo xtask e2e bindings` to compare with `render` on every grid.

import { init, loadProject } from "tilewright/rules";

const [path, clickX, clickY] = process.argv.slice(2);
await init();
const project = await loadProject(path);
const pictures = { atlas: project.atlas({ extrude: 1 }), props: project.props() };
const { map } = project.layers[0];
const view = map.pixelBounds;
const cell = map.pixelToCell(view.x + Number(clickX), view.y + Number(clickY));
map.set(cell.x, cell.y, 1);

const stamps = project.layers.flatMap((layer) => [...layer.map.stamps(pictures.atlas, view)]);
const screen = new Uint8ClampedArray(3 * view.width * view.height);
for (const { x: left, y: top, source, picture, flip, opacity } of stamps) {
  const { data, width: stride } = pictures[picture];
  const turned = (a, b) => (flip.diagonal ? [b, a] : [a, b]);
  const [width, height] = turned(source.width, source.height);
  for (let at = 0; at < width * height; at++) {
    const [across, down] = [at % width, Math.floor(at / width)];
    const [x, y] = [left - view.x + across, top - view.y + down];
    if (x < 0 || y < 0 || x >= view.width || y >= view.height) continue;
    const [u, v] = turned(flip.x ? width - 1 - across : across, flip.y ? height - 1 - down : down);
    const [from, to] = [4 * ((source.y + v) * stride + source.x + u), 3 * (y * view.width + x)];
    const alpha = (data[from + 3] * opacity) / 255;
    for (let i = 0; i < 3; i++) screen[to + i] += (data[from + i] - screen[to + i]) * alpha;
  }
}
process.stdout.write(new Uint8Array(screen.buffer));
