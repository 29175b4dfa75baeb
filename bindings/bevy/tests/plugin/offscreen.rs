//! Real frames, drawn by Bevy's renderer with no window.

use std::{env, fs, path::PathBuf, sync::mpsc};

use bevy::{
    camera::RenderTarget,
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::ExitCondition,
    winit::WinitPlugin,
};
use bevy_tilewright::{TileLayer, Tilemap};
use tilewright_project::demo;

use crate::game::{Game, project};

pub(crate) struct Screen {
    pub(crate) game: Game,
    target: Handle<Image>,
}

impl Screen {
    /// Shows the project that `prepare` leaves in the folder, a pixel to a pixel.
    pub(crate) fn new(prepare: impl FnOnce(&Game)) -> Self {
        let mut game = Self::game(true);
        prepare(&game);
        game.show(Tilemap::new(game.tileset(demo::PROJECT)));
        let world = game.app.world_mut();
        let layer = world.query::<&TileLayer>().iter(world).next().unwrap();
        let pixels = layer.projection().bounds(layer.map().bounds());
        Self::looking_at(game, ivec2(pixels.x, pixels.y), uvec2(pixels.width, pixels.height))
    }

    /// Shows so many pixels to the right of the origin and below it. Its folder is not watched, as
    /// late news of the files that a test writes would start a level again.
    pub(crate) fn empty(size: UVec2) -> Self {
        Self::looking_at(Self::game(false), IVec2::ZERO, size)
    }

    fn game(watches: bool) -> Game {
        Game::new(|app, assets| {
            let assets = AssetPlugin { watch_for_changes_override: Some(watches), ..assets };
            let exit_condition = ExitCondition::DontExit;
            let plugins = (DefaultPlugins.set(assets))
                .set(WindowPlugin { primary_window: None, exit_condition, ..default() })
                .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
            let plugins = plugins.disable::<WinitPlugin>().disable::<PipelinedRenderingPlugin>();
            app.add_plugins(plugins.disable::<LogPlugin>())
                .insert_resource(ClearColor(Color::NONE));
        })
    }

    fn looking_at(mut game: Game, top_left: IVec2, size: UVec2) -> Self {
        let world = game.app.world_mut();
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = world.resource_mut::<Assets<Image>>().add(image);
        let middle = top_left.as_vec2() + size.as_vec2() / 2.0;
        let middle = Transform::from_xyz(middle.x, -middle.y, 0.0);
        world.spawn((Camera2d, Msaa::Off, RenderTarget::Image(target.clone().into()), middle));
        // The first frames are blank while the shaders load.
        (0..5).for_each(|_| game.app.update());
        Self { game, target }
    }

    /// The next frame, as RGBA.
    pub(crate) fn shoot(&mut self) -> Vec<u8> {
        let (sender, shots) = mpsc::channel();
        let keep =
            move |shot: On<ScreenshotCaptured>| sender.send(shot.image.data.clone()).unwrap();
        self.game.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(keep);
        let mut pixels = None;
        self.game.until("the screenshot arrives", |_| {
            pixels = shots.try_recv().ok().flatten();
            pixels.is_some()
        });
        pixels.unwrap()
    }

    pub(crate) fn is_as_rendered(&mut self) -> bool {
        self.shoot() == self.game.rendered(project()).as_bytes()
    }
}

#[test]
fn frames_are_what_render_draws_through_edits_animation_and_a_reload() {
    let mut screen = Screen::new(|_| {});
    assert!(screen.is_as_rendered(), "at first");
    screen.game.layer("ground").fill(ivec2(28, 8), uvec2(8, 5), 1).unwrap();
    assert!(screen.is_as_rendered(), "in the frame of an edit");
    screen.game.pass_time(300);
    assert!(screen.is_as_rendered(), "in the next frame of the water");

    screen.game.write("path.png", demo::read("wall.png").unwrap());
    screen.game.until("the new art arrives", |game| game.matches(project()));
    assert!(screen.is_as_rendered(), "after a reload");
}

/// Draws the project in the folder `TILEWRIGHT_SCENE` after 250 ms, to `bevy.rgba` there.
#[test]
#[ignore = "`cargo xtask e2e bindings` runs it, and compares the frame with the command line's"]
fn scene() {
    let scene = PathBuf::from(env::var_os("TILEWRIGHT_SCENE").unwrap());
    let mut screen = Screen::new(|game| {
        for file in fs::read_dir(&scene).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), game.folder().join(file.file_name())).unwrap();
        }
    });
    screen.game.pass_time(250);
    fs::write(scene.join("bevy.rgba"), screen.shoot()).unwrap();
}
