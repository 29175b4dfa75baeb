//! The decals of rules in exports.

use serde_json::{Value, json};
use tilewright_art::Image;
use tilewright_project::{
    Loader, Project,
    export::{Exporter, Target},
};

use crate::{Folder, material, project};

const STEP: &str = "000000\n000111\n111111\n111111\n";

fn rule(name: &str, more: &str) -> String {
    format!(
        "[[rule]]\nname = '{name}'\npattern = ['.', 'w']\nlegend = {{ w = 'rock' }}\nsheet = '7.png'\n{more}\n"
    )
}

fn level(rules: &[String]) -> Project {
    let rock = material("rock", 1, "solid = true\nslope = { sheet = '9.png', at = [0, 0] }");
    project(4, &[&[rock], rules].concat(), STEP)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn tile<'t>(tileset: &'t Value, index: &Value) -> &'t Value {
    list(&tileset["tiles"]).iter().find(|tile| tile["index"] == *index).unwrap()
}

/// The one layer of a JSON export whose decals all lie over its one plane.
fn drawn(folder: &Folder, frame: usize) -> Image {
    let (tileset, layer) = (folder.json("tileset.json"), &folder.json("map.json")["layers"][0]);
    let (atlas, mut picture) =
        (Image::from_png(&folder.0["atlas.png"]).unwrap(), Image::new(24, 16).unwrap());
    let rows = (0..).zip(list(&layer["planes"][0]["tiles"]));
    let cells = rows
        .flat_map(|(y, row)| (0..).zip(list(row)).map(move |(x, it)| json!([4 * x, 4 * y, it])));
    let decals = list(&layer["decals"]).iter().flat_map(|decals| list(&decals["tiles"])).cloned();
    for placed in cells.chain(decals).filter(|placed| placed[2] != -1) {
        let frames = list(&tile(&tileset, &placed[2])["frames"]);
        let shown = frames.iter().cycle().nth(frame).unwrap_or(&placed[2]);
        let [index, columns, x, y] = [shown, &tileset["atlas"]["columns"], &placed[0], &placed[1]]
            .map(|it| it.as_i64().unwrap() as i32);
        let [u, v] = [index % columns, index / columns].map(|cell| 1 + 6 * cell);
        picture.lay(&atlas.crop(tilewright::Rect::new(u, v, 4, 4)).unwrap(), x, y);
    }
    picture
}

#[test]
fn every_frame_is_what_render_draws() {
    let project = level(&[
        rule("tree", "size = [2, 2]\nturn = true\nmatches = 'every'\nopacity = 0.5"),
        rule("torch", "pixels = [3, 5]\njitter = [1, 1]\nframes = 3\nout_of_step = true"),
        rule("wave", "frames = 2"),
    ]);
    let folder = Folder::of(Exporter::new(Target::Json), &project);
    for frame in 0..3 {
        let wanted = project.picture().unwrap().frame(frame).to_image().unwrap();
        assert_eq!(drawn(&folder, frame).pixels(), wanted.pixels(), "frame {frame}");
    }
    let decals = &folder.json("map.json")["layers"][0]["decals"];
    let mut kinds = Vec::from_iter(list(decals).iter().map(|it| it["onGrid"] == true));
    kinds.dedup();
    assert_eq!(kinds, [true, false, true]);
}

#[test]
fn a_slope_collides_as_a_triangle_and_reads_back_as_its_material() {
    let folder = Folder::of(Exporter::new(Target::Json), &level(&[]));
    let (tileset, map) = (folder.json("tileset.json"), folder.json("map.json"));
    let shape =
        |y: usize| &tile(&tileset, &map["layers"][0]["planes"][0]["tiles"][y][3])["collision"];
    assert_eq!(*shape(1), json!([[[4, 0], [4, 4], [0, 4]]]));
    assert_eq!(*shape(2), json!([[[0, 0], [4, 0], [4, 4], [0, 4]]]));

    let project = level(&[rule("tuft", "")]);
    let mut folder = Folder::of(Exporter::new(Target::Tiled), &project);
    let read = Loader::new().map("map.tmx").load_level(&mut folder).unwrap();
    assert_eq!(read.only_layer().unwrap().map().grid(), project.level().layers()[0].map().grid());
}

#[test]
fn pieces_keep_their_places_and_art_as_rules_come_and_go() {
    let (tuft, torch) = (rule("tuft", "at = [4, 0]"), rule("torch", "frames = 2\noffset = [1, 0]"));
    let (before, after) =
        (level(&[tuft.clone(), torch]), level(&[rule("new", "size = [1, 3]"), tuft]));
    for &target in Target::ALL {
        let mut folder = Folder::of(Exporter::new(target), &before);
        let first = folder.clone();
        folder.export(Exporter::new(target), &after).unwrap();
        for (name, bytes) in
            first.0.iter().filter(|(name, _)| name.ends_with(".png") && !name.contains("torch"))
        {
            let [old, new] = [bytes, &folder.0[name]].map(|png| Image::from_png(png).unwrap());
            let is_kept = |(old, new): (&[u8; 4], &[u8; 4])| old[3] == 0 || old == new;
            assert!(
                old.width() == new.width() && old.pixels().iter().zip(new.pixels()).all(is_kept),
                "{target} {name}"
            );
        }
    }
}
