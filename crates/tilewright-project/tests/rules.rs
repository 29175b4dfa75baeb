//! The project file's rules: what each key places, and what is said of their faults.

use std::io;

use tilewright::{Decorator, Rect, Terrain, decor::Decal};
use tilewright_art::Image;
use tilewright_project::{Error, Files, Loader, Project};

const TILE: u32 = 4;

/// Keys that follow this belong to the wall.
const MATERIALS: &str = r##"
tile = 4
[[layer]]
map = "room.txt"
[[material]]
name = "floor"
symbols = [":"]
sheet = "pack.png"
layout = "single"
at = [0, 0]
[[material]]
name = "wall"
symbols = ["#"]
sheet = "pack.png"
layout = "single"
at = [4, 0]
solid = true
"##;

const TORCH: &str = r#"
[[rule]]
name = "torch"
pattern = ["W", "o"]
legend = { W = "wall", o = { not = ["wall"] } }
origin = [0, 0]
sheet = "props.png"
at = [32, 0]
size = [1, 2]
offset = [0, -1]
"#;

/// A pixel's red and green are its position in its picture, so any can be traced.
struct Folder {
    project: String,
    room: String,
    mentioned: Vec<String>,
}

impl Folder {
    /// The rows of `room` are parted by spaces.
    fn new(room: &str, keys: &str) -> Self {
        let (project, room) = (format!("{MATERIALS}{keys}"), room.replace(' ', "\n"));
        Self { project, room, mentioned: Vec::new() }
    }
}

impl Files for Folder {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let mut picture = Image::new(64, 64).unwrap();
        for ((x, y), pixel) in Rect::new(0, 0, 64, 64).cells().zip(picture.pixels_mut()) {
            *pixel = [x as u8, y as u8, 0, 255];
        }
        match path {
            "a.toml" => Ok(self.project.clone().into()),
            "room.txt" => Ok(self.room.clone().into()),
            "roof.txt" => Ok(b"#.\n..".into()),
            "pack.png" | "props.png" => Ok(picture.to_png().unwrap()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn mention(&mut self, path: &str) {
        self.mentioned.push(path.into());
    }
}

fn load(room: &str, keys: &str) -> Result<Project, Error> {
    Loader::new().project("a.toml").load(&mut Folder::new(room, keys))
}

fn decals(project: &Project) -> Vec<Decal> {
    let (map, mut decals) = (project.level().layers()[0].map(), Vec::new());
    Decorator::new().owned_by(map, map.bounds(), |decal| decals.push(decal));
    decals
}

fn cells(room: &str, keys: &str) -> Vec<(i32, i32)> {
    decals(&load(room, keys).unwrap()).iter().map(|decal| (decal.x, decal.y)).collect()
}

fn rule(keys: &str) -> String {
    format!("[[rule]]\nname = 'it'\nsheet = 'props.png'\n{keys}\n")
}

/// Where the pixel at `(x, y)` of a picture was taken from.
fn source(picture: &Image, x: u32, y: u32) -> [u8; 2] {
    let [x, y, ..] = picture.row(y)[x as usize];
    [x, y]
}

fn open_floor(side: usize) -> String {
    vec![":".repeat(side); side].join(" ")
}

#[test]
fn a_rule_draws_its_prop_where_its_pattern_fits() {
    let project = load("## #: :: ::", TORCH).unwrap();
    let placed: Vec<_> = decals(&project).iter().map(|it| (it.x, it.y, it.size)).collect();
    assert_eq!(placed, [(1, 0, (4, 8)), (0, 1, (4, 8))]);
    let picture = project.picture().unwrap().to_image().unwrap();
    let column = [2, 3, 10, 11].map(|y| source(&picture, 0, y));
    assert_eq!(column, [[4, 2], [32, 0], [32, 7], [0, 3]]);
}

#[test]
fn each_kind_of_test_picks_its_cells() {
    for (meaning, columns) in [
        ("'wall'", &[0][..]),
        ("['floor', '.']", &[1, 2]),
        ("{ not = 'floor' }", &[0, 2]),
        ("{ has = 'floor' }", &[0, 1]),
        ("{ not = { has = 'floor' } }", &[2]),
    ] {
        let keys = rule(&format!("pattern = 'x'\nlegend = {{ x = {meaning} }}"));
        let found = cells("#:.", &format!("over = 'floor'\n{keys}"));
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.0)), columns, "{meaning}");
    }
}

#[test]
fn keys_narrow_and_widen_where_a_rule_fires() {
    let beside = "pattern = 'W?'\norigin = [1, 0]\nlegend = { W = 'wall' }";
    for (keys, expected) in [
        (beside.to_owned(), &[(2, 1)][..]),
        (format!("{beside}\nmirror = 'x'"), &[(0, 1), (2, 1)]),
        (format!("{beside}\nturn = true"), &[(1, 0), (0, 1), (2, 1), (1, 2)]),
        (beside.replace("'wall'", "{ is = '.', beyond = true }"), &[(0, 0), (0, 1), (0, 2)]),
        ("pattern = '?'\nevery = [2, 3]\nstart = [0, 1]".into(), &[(0, 1), (2, 1)]),
        ("pattern = '''\n  W?\n  ??\n'''\nlegend.W = 'wall'".into(), &[(1, 1)]),
        ("pattern = '?'\nchance = 0".into(), &[]),
    ] {
        assert_eq!(cells("::: :#: :::", &rule(&keys)), expected, "{keys}");
    }
}

#[test]
fn a_rule_reads_another_layer_even_if_that_is_not_shown() {
    let keys = rule("layer = 'room'\npattern = 'R'\nlegend.R = { is = 'wall', layer = 'roof' }");
    let mut folder = Folder::new(":: ::", &format!("[[layer]]\nmap = 'roof.txt'\n{keys}"));
    for loader in [Loader::new(), Loader::new().layer("room"), Loader::new().map("room.txt")] {
        let project = loader.project("a.toml").load(&mut folder).unwrap();
        assert_eq!(Vec::from_iter(decals(&project).iter().map(|it| (it.x, it.y))), [(0, 0)]);
    }
}

#[test]
fn a_face_has_a_piece_for_each_end_and_is_stretched_to_its_height() {
    let face = "face = { at = [0, 16], size = [4, 2], height = 3 }";
    let project = load("###:# ::::: ::::: ::::: :::::", face).unwrap();
    let picture = project.picture().unwrap().to_image().unwrap();
    let across = [0, 1, 2, 3, 4].map(|column| source(&picture, column * TILE, TILE));
    assert_eq!(across, [[0, 16], [4, 16], [8, 16], [0, 0], [12, 16]]);
    // The row that is made up goes on from the first, and leads into the last.
    let down = [4, 6, 8, 10, 12, 14, 16].map(|y| source(&picture, 0, y)[1]);
    assert_eq!(down, [16, 18, 20, 18, 20, 22, 0]);
}

#[test]
fn a_slope_replaces_its_step_and_cuts_the_outline() {
    let project = load(".## ### ###", "slope = { at = [16, 16] }").unwrap();
    let map = project.level().layers()[0].map();
    let mut ring = map.outlines(map.bounds()).unwrap().remove(0).outer;
    ring.sort_unstable();
    assert_eq!(ring, [(0, 1), (0, 3), (1, 1), (2, 0), (3, 0), (3, 3)]);
    let picture = project.picture().unwrap().to_image().unwrap();
    assert_eq!([0, TILE].map(|y| source(&picture, TILE, y)), [[16, 16], [16, 20]]);
}

#[test]
fn fillers_close_a_diagonal() {
    assert_eq!(cells("#. .#", "fillers = { at = [16, 16] }"), [(1, 0), (0, 1)]);
}

#[test]
fn scatter_has_its_density_and_keeps_to_its_material() {
    let room = open_floor(64).replacen(':', "#", 32 * 64);
    let found = cells(&room, "scatter = { at = [8, 8], density = 0.25 }");
    assert!((440..590).contains(&found.len()) && found.iter().all(|it| it.1 < 32), "{found:?}");
    let inner = cells("### ### ###", "scatter = { at = [8, 8], density = 1, inside = true }");
    assert_eq!(inner, [(1, 1)]);
}

#[test]
fn cells_out_of_step_show_different_frames_and_all_move_on() {
    let keys = rule("pattern = '?'\nframes = 3\nduration = 100\nout_of_step = true");
    let project = load(&open_floor(6), &keys).unwrap();
    let frames_at = |millis| {
        let picture = project.picture().unwrap().time(millis).to_image().unwrap();
        let frame = |(x, y)| source(&picture, x as u32 * TILE, y as u32 * TILE)[0] / TILE as u8;
        Vec::from_iter(project.level().bounds().cells().map(frame))
    };
    let first = frames_at(0);
    assert!((0..3).all(|frame| first.contains(&frame)), "{first:?}");
    assert_eq!(frames_at(100), Vec::from_iter(first.iter().map(|frame| (frame + 1) % 3)));
}

#[test]
fn a_region_is_that_part_of_the_whole() {
    let keys = rule("pattern = '?'\nsize = [3, 2]\njitter = 5\nchance = 0.3\nsort = true");
    let project = load(&open_floor(12), &keys).unwrap();
    let whole = project.picture().unwrap().to_image().unwrap();
    let part = project.picture_of(Rect::new(4, 5, 3, 2)).unwrap().to_image().unwrap();
    assert_eq!(part.pixels(), whole.crop(Rect::new(16, 20, 12, 8)).unwrap().pixels());
}

#[test]
fn pictures_of_props_are_among_the_projects_files() {
    let keys = format!(
        "face.sheet = 'face.png'\nscatter = {{ density = 1, choices = [{{ sheet = 'moss.png' }}] }}\n{TORCH}"
    );
    let mut folder = Folder::new("#", &keys);
    Loader::new().project("a.toml").load(&mut folder).unwrap_err();
    for name in ["face.png", "moss.png", "props.png"] {
        assert!(folder.mentioned.iter().any(|it| it == name), "{name}");
    }
}

#[test]
fn each_fault_is_underlined_and_explained() {
    let pattern = r#"["W", "o"]"#;
    for (right, wrong, underlined, words) in [
        (pattern, r#"["W?", "ox"]"#, "x", "not in the rule's `legend`"),
        (pattern, r#"["W", "oo"]"#, "oo", "2 wide, but the first is 1"),
        (pattern, r#"["WWWWWWWWWW"]"#, r#"["WWWWWWWWWW"]"#, "at most 9"),
        (pattern, "[]", "[]", "at least one cell"),
        ("W = \"wall\"", "W = \"wal\"", "\"wal\"", "did you mean `wall`?"),
        ("W = ", "WW = ", "WW", "one character"),
        ("W = ", "\"?\" = ", "\"?\"", "always anything"),
        ("{ not =", "{ nto =", "nto", "`not`"),
        ("{ not =", "{ layer = 'rom', not =", "'rom'", "did you mean `room`?"),
        ("origin = [0, 0]", "origin = [1, 0]", "[1, 0]", "to [0, 1]"),
        ("origin = [0, 0]", "chance = 25", "25", "from 0 to 1"),
        ("origin = [0, 0]", "duration = [1, 2]", "[1, 2]", "2 durations for 1 frames"),
        ("[32, 0]", "[62, 0]", "[62, 0]", "props.png is 64x64 pixels"),
        ("[1, 2]", "[33, 1]", "33", "1 to 32"),
        ("[0, -1]", "[0, -400]", "\"torch\"", "over 32 cells"),
        ("\"props.png\"", "\"gone.png\"", "\"gone.png\"", "gone.png"),
        ("[[rule]]", "face = true\n[[rule]]", "true", "no face of its own"),
        ("[[rule]]", "[[layer]]\nmap = 'roof.txt'\n[[rule]]", "\"torch\"", "needs a `layer`"),
    ] {
        let error = load("#", &TORCH.replacen(right, wrong, 1)).unwrap_err();
        let (message, excerpt) = (error.to_string(), error.excerpt().unwrap());
        let (line, marks) = excerpt.split_once('\n').unwrap();
        let marked = line.chars().zip(marks.chars()).filter(|pair| pair.1 == '^');
        assert_eq!(String::from_iter(marked.map(|pair| pair.0)), underlined, "{message}");
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn limits_are_refused() {
    let named = |at| rule("pattern = '?'").replace("'it'", &format!("'{at}'"));
    let vast = "{ pixels = 64, sheet = [".to_owned() + &"'props.png',".repeat(256) + "] },";
    for (keys, words) in [
        ((0..4097).map(named).collect(), "at most 4096 rules"),
        (named(1).repeat(2), "two rules are named"),
        (rule(&format!("pattern = '?'\nchoices = [{}]", "{},".repeat(4097))), "4096 props"),
        (rule(&format!("pattern = '?'\nchoices = [{}]", vast.repeat(65))), "2^26 pixels"),
    ] {
        let error = load("#", &keys).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
