//! An app over a scratch copy of some assets, and the picture that its chunks describe.

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    sprite_render::{TilemapChunk, TilemapChunkMaterial, TilemapChunkPlugin, TilemapChunkTileData},
    time::TimeUpdateStrategy,
};
use bevy_tilewright::{TileLayer, Tilemap, Tileset, TilewrightPlugin};
use tempfile::TempDir;
use tilewright_art::Picture;
use tilewright_project::{Loader, demo};

pub(crate) struct Game {
    pub(crate) app: App,
    folder: TempDir,
}

impl Game {
    /// The built-in project, with no renderer.
    pub(crate) fn headless() -> Self {
        Self::headless_with(|_: &mut App| {})
    }

    pub(crate) fn headless_with(plugin: impl Plugin) -> Self {
        Self::new(|app, assets| {
            app.add_plugins((MinimalPlugins, assets, TilemapChunkPlugin, plugin))
                .init_asset::<Image>()
                .init_asset::<Mesh>()
                .init_asset::<TilemapChunkMaterial>();
        })
    }

    pub(crate) fn new(add_plugins: impl FnOnce(&mut App, AssetPlugin)) -> Self {
        let mut game = Self { app: App::new(), folder: TempDir::new().unwrap() };
        demo::FILES.iter().for_each(|(name, bytes)| game.write(name, bytes));
        let file_path = game.folder.path().canonicalize().unwrap().to_str().unwrap().into();
        add_plugins(&mut game.app, AssetPlugin { file_path, ..default() });
        game.app.add_plugins(TilewrightPlugin);
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        game.app.finish();
        game.app.cleanup();
        game
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub(crate) fn assets(&self) -> &AssetServer {
        self.app.world().resource()
    }

    pub(crate) fn tileset(&self, path: &'static str) -> Handle<Tileset> {
        self.assets().load(path)
    }

    /// Spawns a map, and waits for its layers.
    pub(crate) fn show(&mut self, tilemap: Tilemap) -> Entity {
        let map = self.app.world_mut().spawn(tilemap).id();
        self.until("the layers appear", |game| game.app.world().get::<Children>(map).is_some());
        map
    }

    pub(crate) fn until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed().as_secs() < 60, "gave up waiting until {what}");
            self.app.update();
            thread::sleep(Duration::from_millis(2));
        }
    }

    pub(crate) fn pass_time(&mut self, millis: u64) {
        let mut time = self.app.world_mut().resource_mut::<Time<Virtual>>();
        time.advance_by(Duration::from_millis(millis));
        self.app.update();
    }

    pub(crate) fn layer(&mut self, name: &str) -> Mut<'_, TileLayer> {
        let world = self.app.world_mut();
        let mut layers = world.query::<(Entity, &Name)>();
        let (entity, _) = layers.iter(world).find(|(_, it)| it.as_str() == name).unwrap();
        world.get_mut(entity).unwrap()
    }

    /// What `tilewright render` would draw for the layers as they now stand.
    pub(crate) fn rendered(&mut self, loader: Loader) -> tilewright_art::Image {
        let project = loader.load(&mut |path: &str| fs::read(self.folder().join(path))).unwrap();
        let world = self.app.world_mut();
        let millis = world.resource::<Time>().elapsed().as_millis() as u64;
        let mut layers: Vec<_> = world.query::<(&Transform, &TileLayer)>().iter(world).collect();
        layers.sort_by(|a, b| a.0.translation.z.total_cmp(&b.0.translation.z));
        let maps = layers.iter().map(|(_, layer)| layer.map());
        let picture = Picture::new(project.art(), maps, layers[0].1.map().bounds());
        picture.time(millis).to_image().unwrap()
    }

    /// Whether the chunks, placed by Bevy's own arithmetic, show what `render` would.
    pub(crate) fn matches(&mut self, loader: Loader) -> bool {
        let expected = self.rendered(loader);
        let mut drawn = tilewright_art::Image::new(expected.width(), expected.height()).unwrap();
        let world = self.app.world_mut();
        let mut query =
            world.query::<(&ChildOf, &Transform, &TilemapChunk, &TilemapChunkTileData)>();
        let placed = query.iter(world).map(|(layer, transform, chunk, tiles)| {
            (*world.get::<Transform>(layer.parent()).unwrap() * *transform, chunk, tiles)
        });
        let mut chunks: Vec<_> = placed.collect();
        chunks.sort_by(|a, b| a.0.translation.z.total_cmp(&b.0.translation.z));

        for (transform, chunk, tiles) in chunks {
            let texture = world.resource::<Assets<Image>>().get(&chunk.tileset).unwrap();
            assert!(texture.texture_descriptor.array_layer_count() <= 256);
            let (size, pixels) = (chunk.tile_display_size, texture.data.as_ref().unwrap());
            for (at, tile) in (0..).zip(tiles.iter()) {
                let Some(tile) = tile else { continue };
                let place = UVec2::new(at % chunk.chunk_size.x, at / chunk.chunk_size.x);
                let centre = (transform * chunk.calculate_tile_transform(place)).translation;
                let corner = (Vec2::new(centre.x, -centre.y) - size.as_vec2() / 2.0).as_ivec2();
                let mut layers = pixels.as_chunks().0.chunks(size.element_product() as usize);
                paste(&mut drawn, layers.nth(tile.tileset_index.into()).unwrap(), size.x, corner);
            }
        }
        drawn.pixels() == expected.pixels()
    }
}

/// The art is clear or opaque, so there is nothing to blend.
fn paste(onto: &mut tilewright_art::Image, tile: &[[u8; 4]], width: u32, corner: IVec2) {
    for (at, &pixel) in (0..).zip(tile).filter(|(_, pixel)| pixel[3] > 0) {
        let UVec2 { x, y } = UVec2::new(at % width, at / width).wrapping_add_signed(corner);
        if x < onto.width() && y < onto.height() {
            let at = y * onto.width() + x;
            onto.pixels_mut()[at as usize] = pixel;
        }
    }
}

pub(crate) fn project() -> Loader {
    Loader::new().project(demo::PROJECT)
}
