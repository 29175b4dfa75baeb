//! A small digging game. The terrain is drawn straight from three 17-tile sheets, with no atlas.
//!
//! Run it with `cargo run --release` in this folder.

mod cave;

use macroquad::prelude::*;
use tilewright::{Error, Painter, Rect as Area, SheetGeometry, Terrain};

use crate::cave::{Cave, ROCK, SAND};

const TILE: f32 = 16.0;
const ZOOM: f32 = 2.0;
const CELLS_PER_SECOND: f32 = 6.0;
const MINER_RADIUS: f32 = 0.3;
const HELP: &str = "arrows: walk    left click: dig    right click: build    space: outlines";

/// In the order of the materials.
const SHEETS: [&[u8]; 3] = [
    include_bytes!("../../../crates/tilewright-project/demo/sand.png"),
    include_bytes!("../../../crates/tilewright-project/demo/grass.png"),
    include_bytes!("../../../crates/tilewright-project/demo/wall.png"),
];

fn window() -> Conf {
    Conf { window_title: "Dig".into(), window_width: 800, window_height: 480, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Error> {
    let sheets = SHEETS.map(|png| Texture2D::from_file_with_format(png, None));
    sheets.iter().for_each(|sheet| sheet.set_filter(FilterMode::Nearest));
    let (mut cave, mut painter) = (Cave::new()?, Painter::new());
    let geometry = SheetGeometry::new(TILE as u32, TILE as u32)?;
    // In cells.
    let mut miner = vec2(0.5, 0.5);

    loop {
        let size = (vec2(screen_width(), screen_height()) / ZOOM).max(Vec2::ONE);
        let target = (miner * TILE).round();
        let camera = Camera2D { target, zoom: 2.0 / size, ..Camera2D::default() };
        let first = ((target - size / 2.0) / TILE).floor().as_ivec2();
        let count = (size / TILE).ceil().as_uvec2() + 1;
        let view = Area::new(first.x, first.y, count.x, count.y);

        cave.stream(view)?;
        miner = walk(&cave, miner);
        dig(&mut cave, miner, (camera.screen_to_world(mouse_position().into()) / TILE).floor())?;

        set_camera(&camera);
        painter.draw(&cave.world, view, |sprite| {
            let sheet = &sheets[usize::from(sprite.look.material) - 1];
            for quad in geometry.quads(sprite) {
                let Area { x, y, width, height } = quad.source;
                let source = Some(Rect::new(x as f32, y as f32, width as f32, height as f32));
                let params = DrawTextureParams { source, ..Default::default() };
                draw_texture_ex(sheet, quad.x as f32, quad.y as f32, WHITE, params);
            }
        });
        if is_key_down(KeyCode::Space) {
            draw_outlines(&cave, view)?;
        }
        draw_miner(target);

        set_default_camera();
        draw_rectangle(0.0, 0.0, screen_width(), 24.0, Color::from_hex(0x2b2640));
        draw_text(HELP, 8.0, 16.0, 16.0, WHITE);
        next_frame().await;
    }
}

/// The cells under the corners of a miner at `centre`.
fn touched(centre: Vec2) -> [IVec2; 4] {
    let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];
    corners.map(|corner| (centre + corner * MINER_RADIUS).floor().as_ivec2())
}

/// Moves along each axis by itself, so that the miner slides along walls.
fn walk(cave: &Cave, from: Vec2) -> Vec2 {
    let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
    let heading = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
    let step = heading.normalize_or_zero() * CELLS_PER_SECOND * get_frame_time().min(0.05);
    [step * Vec2::X, step * Vec2::Y].into_iter().fold(from, |at, step| {
        let is_free = touched(at + step).iter().all(|cell| cave.is_open(cell.x, cell.y));
        if is_free { at + step } else { at }
    })
}

fn dig(cave: &mut Cave, miner: Vec2, pointed_at: Vec2) -> Result<(), Error> {
    let cell @ IVec2 { x, y } = pointed_at.as_ivec2();
    let is_held = |button| is_mouse_button_down(button) || is_mouse_button_pressed(button);
    match cave.world.get(x, y) {
        Some(ROCK) if is_held(MouseButton::Left) => cave.world.set(x, y, SAND).map(drop),
        Some(_) if is_held(MouseButton::Right) && !touched(miner).contains(&cell) => {
            cave.world.set(x, y, ROCK).map(drop)
        }
        _ => Ok(()),
    }
}

/// What a physics engine would be given.
fn draw_outlines(cave: &Cave, view: Area) -> Result<(), Error> {
    for polygon in cave.world.outlines(view)? {
        for ring in polygon.holes.iter().chain([&polygon.outer]) {
            let points = ring.iter().map(|&point| IVec2::from(point).as_vec2() * TILE);
            for (from, to) in points.clone().zip(points.cycle().skip(1)) {
                draw_line(from.x, from.y, to.x, to.y, 1.0, RED);
            }
        }
    }
    Ok(())
}

fn draw_miner(Vec2 { x, y }: Vec2) {
    let part = |left, top, width, height, colour| {
        draw_rectangle(x + left, y + top, width, height, Color::from_hex(colour));
    };
    part(-4.0, -8.0, 8.0, 14.0, 0x2b2640); // outline
    part(-5.0, -6.0, 10.0, 3.0, 0x2b2640);
    part(-3.0, -7.0, 6.0, 2.0, 0xffc93c); // helmet
    part(-4.0, -5.0, 8.0, 1.0, 0xe8912d);
    part(-1.0, -7.0, 2.0, 2.0, 0xffffff); // lamp
    part(-3.0, -4.0, 6.0, 4.0, 0xf5c6a0); // face
    part(-2.0, -3.0, 1.0, 2.0, 0x2b2640);
    part(1.0, -3.0, 1.0, 2.0, 0x2b2640);
    part(-3.0, 0.0, 6.0, 3.0, 0xd04648); // shirt
    part(-3.0, 3.0, 2.0, 2.0, 0x3b6fc4); // legs
    part(1.0, 3.0, 2.0, 2.0, 0x3b6fc4);
}
