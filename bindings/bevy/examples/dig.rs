//! Click to dig: grass gives way to sand, and sand to water. Save a sheet to see it change.

use bevy::{prelude::*, window::WindowResolution};
use bevy_tilewright::{TileLayer, Tilemap, TilewrightPlugin, TilewrightSystems};

fn main() {
    let resolution = WindowResolution::new(768, 480);
    let primary_window = Some(Window { title: "Click to dig".into(), resolution, ..default() });
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window, ..default() }))
        .add_plugins(TilewrightPlugin)
        .add_systems(Startup, setup)
        .add_systems(Update, dig.before(TilewrightSystems))
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn((
        Tilemap::new(assets.load("tilewright.toml")),
        Transform::from_xyz(-384.0, 240.0, 0.0).with_scale(Vec3::new(2.0, 2.0, 1.0)),
    ));
}

fn dig(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    layer: Single<(&mut TileLayer, &GlobalTransform)>,
) -> Result {
    let is_click = buttons.just_pressed(MouseButton::Left);
    let Some(cursor) = window.cursor_position().filter(|_| is_click) else { return Ok(()) };
    let (mut layer, placed) = layer.into_inner();
    let in_world = camera.0.viewport_to_world_2d(camera.1, cursor)?;
    let position = placed.affine().inverse().transform_point3(in_world.extend(0.0));

    if let Some(cell) = layer.cell_at(position.truncate()) {
        let is_grass = layer.get(cell) == layer.material("grass");
        let beneath = layer.material(if is_grass { "sand" } else { "water" });
        layer.set(cell, beneath.unwrap_or(0))?;
    }
    Ok(())
}
