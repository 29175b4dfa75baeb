//! Pictures, held to a renderer that works out one pixel at a time.

use std::io::{self, Cursor};

use tilewright::{
    Decorator, Edge, Grid, LayerStyle, Map, Material, Materials, Painter, Rect, SheetGeometry,
    Terrain, Tiling, Variant,
    decor::{Matches, Prop, Rule, Rules, Test},
};
use tilewright_art::{Art, Donor, Image, Layout, Picture, RenderError, Rgba, Sheet, SheetOptions};

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

/// Two layers of four materials that use every feature, in sheets of noise.
struct Scene {
    art: Art,
    layers: [Map; 2],
    /// By material, variant and frame.
    sheets: Vec<((u8, usize, usize), Image)>,
}

const TILE: (u32, u32) = (5, 3);
const CUT: (u32, u32) = (1, 2);

fn scene(colours: &[Rgba], (width, height): (u32, u32)) -> Scene {
    let mut random = Random(9);
    let materials = Materials::new([
        Material::new("grass").over("sand").variants([
            Variant::sheet(2),
            Variant::fill(1),
            Variant::sheet(1),
        ]),
        Material::new("water").frames([100, 200]).connects("post"),
        Material::new("sand").over("water").tiling(Tiling::DualGrid),
        Material::new("post").tiling(Tiling::Single).frames([100, 50]),
    ])
    .unwrap();
    let mut sheets = Vec::new();
    let art = Art::new(materials.clone(), |id, variant, frame| {
        let material = materials.get(id)?;
        let layout = match material.tiling {
            Tiling::Blob if !material.variants[variant].fill_only => "binary16",
            Tiling::DualGrid => "dual-grid",
            Tiling::Blob | Tiling::Single => "single",
            Tiling::Hex | Tiling::HexDual => unreachable!(),
            _ => unreachable!(),
        };
        let layout = Layout::named(layout).unwrap();
        let mut sheet = Image::new(layout.size().0 * TILE.0, layout.size().1 * TILE.1).unwrap();
        sheet.pixels_mut().fill_with(|| colours[random.below(colours.len())]);
        sheets.push(((id, variant, frame), sheet.clone()));
        let options =
            SheetOptions::default().layout(layout).cut(CUT.0, CUT.1).donor(Donor::Replace);
        Sheet::bake(&sheet.into(), &options).unwrap().frames().first().cloned()
    })
    .unwrap();
    let layers = [Edge::Wrap, Edge::Empty].map(|edge| {
        let cells = (0..width * height).map(|_| random.below(9).saturating_sub(4) as u8).collect();
        Map::new(Grid::from_vec(cells, width, height).unwrap(), materials.clone())
            .unwrap()
            .with_edges(edge)
    });
    Scene { art, layers, sheets }
}

const CUT_OUT: [Rgba; 4] = [[9, 9, 9, 0], [255, 0, 0, 255], [0, 99, 0, 255], [1, 2, 3, 255]];
const SHADOWED: [Rgba; 3] = [[0; 4], [200, 100, 0, 255], [0, 0, 0, 90]];
const GLASSY: [Rgba; 5] =
    [[0; 4], [200, 100, 0, 255], [0, 0, 9, 90], [250, 7, 7, 33], [7, 250, 7, 200]];

fn over(top: Rgba, below: Rgba) -> Rgba {
    let [a, b] = [top[3], below[3]].map(f64::from);
    let total = a * 255.0 + b * (255.0 - a);
    let mix = |at: usize| {
        (f64::from(top[at]) * a * 255.0 + f64::from(below[at]) * b * (255.0 - a)) / total
    };
    if a == 0.0 {
        below
    } else {
        [mix(0), mix(1), mix(2), total / 255.0].map(|value| value.round() as u8)
    }
}

impl Scene {
    fn picture(&self) -> Picture<'_> {
        Picture::new(&self.art, &self.layers, self.layers[0].bounds())
    }

    /// By the per-cell path, asking of each pixel what lies on it.
    fn expected(&self, millis: u64) -> Image {
        let (width, height) = self.picture().size().unwrap();
        let mut image = Image::new(width, height).unwrap();
        for ((x, y), pixel) in Rect::new(0, 0, width, height).cells().zip(image.pixels_mut()) {
            for (layer, id) in
                self.layers.iter().flat_map(|layer| [2, 4, 3, 1].map(|id| (layer, id)))
            {
                let (x, y) =
                    if id == 3 { (x as u32 + 2, y as u32 + 1) } else { (x as u32, y as u32) };
                if let Some(look) = layer.look((x / TILE.0) as i32, (y / TILE.1) as i32, id) {
                    let frame = layer.materials().get(id).unwrap().frame_at(millis);
                    *pixel = over(
                        self.art.tile(look, frame).unwrap().row(y % TILE.1)[(x % TILE.0) as usize],
                        *pixel,
                    );
                }
            }
        }
        image
    }
}

#[test]
fn a_layer_is_drawn_at_its_offset_and_opacity() {
    let Scene { art, layers: [_, layer], .. } = scene(&GLASSY, (9, 8));
    let posts = layer.grid().as_slice().iter().map(|&cell| cell & 4).collect();
    let plain = Map::new(Grid::from_vec(posts, 9, 8).unwrap(), art.materials().clone()).unwrap();
    let styled = plain.clone().with_style(LayerStyle::default().offset(7, -4).opacity(100));

    let mut expected = Image::new(45, 24).unwrap();
    expected.paste(&Picture::new(&art, [&plain], plain.bounds()).to_image().unwrap(), 7, -4);
    for pixel in expected.pixels_mut() {
        pixel[3] = (f64::from(pixel[3]) * 100.0 / 255.0).round() as u8;
    }
    for cells in [plain.bounds(), Rect::new(3, 2, 4, 3)] {
        let pixels = Rect::new(cells.x * 5, cells.y * 3, cells.width * 5, cells.height * 3);
        let picture = Picture::new(&art, [&styled], cells);
        assert!(picture.to_image().unwrap() == expected.crop(pixels).unwrap());
        assert!(decode(&png(&picture))[0].1 == expected.crop(pixels).unwrap().as_bytes());
    }
}

#[test]
fn decals_are_flipped_faded_and_animated_and_a_region_equals_the_whole() {
    for (colours, opacity) in [(&CUT_OUT[..], 255), (&GLASSY[..], 255), (&CUT_OUT[..], 99)] {
        let mut scene = scene(colours, (9, 8));
        let mut random = Random(4);
        let frames = [(); 2].map(|()| {
            let mut image = Image::new(7, 4).unwrap();
            image.pixels_mut().fill_with(|| colours[random.below(colours.len())]);
            image
        });
        let mut rule = Rule::new("vine").when(1, 0, Test::is(["post"]));
        rule.choices = vec![Prop::new(0, (7, 4)).offset(-3, 2).into()];
        (rule.mirror, rule.turn, rule.matches) = ((true, true), true, Matches::Random);
        (rule.frames, rule.out_of_step, rule.opacity) = (vec![150, 150], true, opacity);
        let rules = Rules::new(scene.art.materials(), TILE, [rule]).unwrap();
        let (bare, top) = (scene.expected(160), scene.layers[1].clone());
        scene.layers[1] = top.with_rules(rules).unwrap();
        assert!(matches!(scene.picture().size(), Err(RenderError::OtherProps { .. })));
        scene.art = scene.art.with_props([frames.to_vec()]);

        let (mut expected, mut flips) = (bare, std::collections::HashSet::new());
        Decorator::new().owned_by(&scene.layers[1], scene.layers[1].bounds(), |decal| {
            flips.insert(decal.flip);
            let (frame, (left, top)) =
                (&frames[(1 + decal.phase as usize) % 2], decal.position(TILE));
            for ((x, y), &(mut pixel)) in Rect::new(0, 0, 7, 4).cells().zip(frame.pixels()) {
                let (x, y) = if decal.flip.diagonal { (y, x) } else { (x, y) };
                let x = left as i32 + if decal.flip.x { decal.size.0 as i32 - 1 - x } else { x };
                let y = top as i32 + if decal.flip.y { decal.size.1 as i32 - 1 - y } else { y };
                pixel[3] = (f64::from(pixel[3]) * f64::from(opacity) / 255.0).round() as u8;
                if Rect::new(0, 0, 45, 24).contains(x, y) {
                    let below = &mut expected.pixels_mut()[(y * 45 + x) as usize];
                    *below = over(pixel, *below);
                }
            }
        });
        assert_eq!(flips.len(), 8);
        assert!(scene.picture().time(160).to_image().unwrap() == expected);
        assert!(decode(&png(&scene.picture().time(160)))[0].1 == expected.as_bytes());
        let part = Picture::new(&scene.art, &scene.layers, Rect::new(3, 2, 4, 3)).time(160);
        assert!(part.to_image().unwrap() == expected.crop(Rect::new(15, 6, 20, 9)).unwrap());
    }
}

fn png(picture: &Picture<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_png(&mut bytes, |_, _| {}).unwrap();
    bytes
}

/// Each frame's delay in milliseconds, and its pixels. Checksums are verified.
fn decode(bytes: &[u8]) -> Vec<(u16, Vec<u8>)> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    let frames = reader.info().animation_control.map_or(1, |control| control.num_frames);
    let frame = |_| {
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        (reader.info().frame_control.map_or(0, |control| control.delay_num), pixels)
    };
    (0..frames).map(frame).collect()
}

#[test]
fn images_and_files_match_the_reference_and_are_indexed_when_they_can_be() {
    for (colours, colour_type) in [(&CUT_OUT[..], 3), (&SHADOWED, 3), (&GLASSY, 6)] {
        let scene = scene(colours, (23, 17));
        let expected = scene.expected(120);
        assert!(scene.picture().time(120).to_image().unwrap() == expected);
        let bytes = png(&scene.picture().frame(3));
        assert_eq!(bytes[25], colour_type);
        assert!(decode(&bytes)[0].1 == expected.as_bytes());
    }
}

#[test]
fn a_scaled_region_is_that_part_of_the_whole() {
    let scene = scene(&GLASSY, (12, 9));
    let whole = scene.expected(0);
    for area in [
        Rect::new(0, 0, 1, 1),
        Rect::new(3, 2, 4, 5),
        Rect::new(11, 0, 1, 9),
        Rect::new(0, 8, 12, 1),
    ] {
        let pixels = Rect::new(area.x * 5, area.y * 3, area.width * 5, area.height * 3);
        let expected = whole.crop(pixels).unwrap().scaled(3).unwrap();
        let picture = Picture::new(&scene.art, &scene.layers, area).scale(3);
        assert!(picture.to_image().unwrap() == expected);
        assert!(decode(&png(&picture))[0].1 == expected.as_bytes());
    }
}

#[test]
fn many_bands_give_the_same_bytes_on_any_number_of_threads() {
    for (size, scale) in [((300, 250), 1), ((2, 1), 400)] {
        let scene = scene(&GLASSY, size);
        let alone = png(&scene.picture().scale(scale).threads(1));
        assert!(alone == png(&scene.picture().scale(scale).threads(3)));
        assert!(decode(&alone)[0].1 == scene.picture().scale(scale).to_image().unwrap().as_bytes());
    }
}

#[test]
fn an_animated_png_holds_one_loop_of_every_animation() {
    let scene = scene(&CUT_OUT, (8, 8));
    let mut bytes = Vec::new();
    scene.picture().write_animated_png(&mut bytes, |_, _| {}).unwrap();
    let steps = [(0, 100), (100, 50), (150, 100), (250, 50)];
    assert!(
        decode(&bytes)
            == steps.map(|(start, delay)| (delay, scene.expected(start).as_bytes().to_vec()))
    );
}

#[test]
fn quads_from_the_sheets_give_the_pixels_of_the_atlas() {
    let scene = scene(&GLASSY, (30, 30));
    let geometry = SheetGeometry::new(TILE.0, TILE.1).unwrap().cut(CUT.0, CUT.1).unwrap();
    let mut image = Image::new(150, 90).unwrap();
    for layer in &scene.layers {
        Painter::new().skip_hidden(scene.art.opaque()).draw(layer, layer.bounds(), |mut sprite| {
            let key = (sprite.look.material, sprite.look.variant.into(), 0);
            let sheet = &scene.sheets.iter().find(|(other, _)| *other == key).unwrap().1;
            if sheet.size() == TILE {
                sprite.look.shape = tilewright::Shape::Single;
            }
            for quad in geometry.quads(sprite) {
                let place = Rect { x: quad.x as i32, y: quad.y as i32, ..quad.source };
                for ((x, y), (u, v)) in place.cells().zip(quad.source.cells()) {
                    if Rect::new(0, 0, 150, 90).contains(x, y) {
                        let pixel = &mut image.pixels_mut()[(y * 150 + x) as usize];
                        *pixel = over(sheet.row(v as u32)[u as usize], *pixel);
                    }
                }
            }
        });
    }
    assert!(image == scene.picture().to_image().unwrap());
}

#[test]
fn impossible_pictures_and_failed_writes_are_errors() {
    let scene = scene(&CUT_OUT, (300, 300));
    for scale in [0, 57, u32::MAX] {
        let written = scene.picture().scale(scale).write_png(io::sink(), |_, _| {});
        assert!(matches!(written, Err(RenderError::Size { .. })), "{scale}");
    }
    let written = scene.picture().scale(2).write_png(&mut [0; 500][..], |_, _| {});
    assert!(
        matches!(written, Err(RenderError::Io(error)) if error.kind() == io::ErrorKind::WriteZero)
    );
}

#[test]
fn every_frame_of_every_prop_is_whole_in_their_atlas() {
    let mut random = Random(9);
    let props = (0..40).map(|id| {
        let mut frames =
            vec![Image::new(1 + id * 7 % 23, 1 + id * 5 % 31).unwrap(); 1 + id as usize % 3];
        let pixels = frames.iter_mut().flat_map(Image::pixels_mut);
        pixels.for_each(|pixel| *pixel = [id as u8, random.below(256) as u8, 0, 255]);
        frames
    });
    let bare = scene(&CUT_OUT, (2, 2)).art;
    assert_eq!(bare.prop_atlas().unwrap().image().size(), (1, 1));
    let art = bare.with_props(props);
    let atlas = art.prop_atlas().unwrap();
    for (id, frame) in (0..40).flat_map(|id| (0..4).map(move |frame| (id, frame))) {
        let packed = atlas.image().crop(atlas.place(id, frame).unwrap()).unwrap();
        assert_eq!(Some(&packed), art.prop(id, frame));
    }
    assert_eq!(atlas.place(40, 0), None);
}
