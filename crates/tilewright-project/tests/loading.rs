//! The project file: all that it can say, and what is said of its faults.

use std::{collections::HashMap, io};

use tilewright::{Edge, Edges, Look, Rect, Shape, Terrain, Tile, Tiling, Variant, Vertex};
use tilewright_art::Image;
use tilewright_project::{Error, Files, Loader, Project};

const SAMPLE: &str = include_str!("samples/0.1/tilewright.toml");

struct Folder(HashMap<String, Vec<u8>>);

impl Files for Folder {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn siblings(&mut self, _: &str) -> Vec<String> {
        self.0.keys().map(|path| path.replace("game/", "")).collect()
    }
}

/// The sample's files. A pixel's red is the number in its file's name, and its green and blue are
/// its position, so any tile can be traced to where it came from.
fn folder(project: impl Into<Vec<u8>>) -> Folder {
    let sizes = [(10, 10, 8), (11, 2, 2), (12, 2, 2), (13, 4, 2), (20, 20, 8), (21, 20, 8)];
    let sizes =
        sizes.into_iter().chain([(22, 10, 8), (23, 10, 8), (24, 2, 2), (30, 14, 14), (40, 4, 2)]);
    let pictures = sizes.map(|(tag, width, height)| {
        let mut image = Image::new(width, height).unwrap();
        for ((x, y), pixel) in Rect::new(0, 0, width, height).cells().zip(image.pixels_mut()) {
            *pixel = [tag, x as u8, y as u8, 255];
        }
        (
            format!("game/{}{tag}.png", if matches!(tag, 20 | 21) { "art/" } else { "" }),
            image.to_png().unwrap(),
        )
    });
    let texts = [
        ("tilewright.toml", project.into()),
        ("ground.txt", b":g_\n#.1\n".into()),
        ("props.csv", b"crate,0\n".into()),
    ];
    Folder(pictures.chain(texts.map(|(name, bytes)| (format!("game/{name}"), bytes))).collect())
}

fn load(loader: Loader, project: impl Into<Vec<u8>>) -> Result<Project, Error> {
    loader.project("game/tilewright.toml").load(&mut folder(project))
}

/// The file and position of a tile's top left pixel.
fn origin(project: &Project, material: u8, shape: Shape, variant: u8, frame: usize) -> [u8; 3] {
    let [tag, x, y, _] =
        project.art().tile(Look::new(material, shape, variant), frame).unwrap().pixels()[0];
    [tag, x, y]
}

fn blob(byte: u8) -> Shape {
    Shape::Blob(Tile::from_byte(byte).unwrap())
}

#[test]
fn the_first_format_loads_whole() {
    let project = load(Loader::new(), SAMPLE).unwrap();
    let (level, materials) = (project.level(), project.level().materials());
    let [ground, props] = level.layers() else { panic!("two layers") };
    assert_eq!(
        (ground.name(), ground.map().grid().as_slice()),
        ("ground", &[1, 2, 0, 3, 0, 1][..])
    );
    assert_eq!((props.name(), props.map().grid().as_slice()), ("props", &[4, 0, 0, 0, 0, 0][..]));
    assert_eq!(ground.map().edges(), Edges { x: Edge::Wrap, y: Edge::Empty });
    assert_eq!((props.map().edges(), props.map().seed()), (Edge::Extend.into(), 7));

    let grass = materials.get(2).unwrap();
    assert!(materials.stack(2).eq([2, 1]) && materials.joins(2, 3) && !materials.joins(3, 2));
    assert_eq!(grass.frames, [100, 300]);
    assert_eq!(
        grass.variants,
        [Variant::sheet(10_000), Variant::sheet(2500), Variant::sheet(10_000), Variant::fill(5000)]
    );
    assert_eq!(ground.map().materials().get(3).unwrap().tiling, Tiling::DualGrid);
    assert!(
        project.collider(3).is_some_and(|it| it.traced && it.one_way)
            && project.collider(1).is_none()
    );

    for (material, shape, variant, frame, expected) in [
        (1, blob(5), 0, 0, [10, 2, 2]),
        (1, blob(255), 0, 0, [11, 0, 0]),
        (1, blob(0), 0, 0, [12, 0, 0]),
        (1, blob(2), 0, 0, [13, 2, 0]),
        (2, blob(1), 0, 1, [20, 12, 0]),
        (2, blob(1), 1, 1, [21, 12, 0]),
        (2, blob(1), 2, 1, [23, 2, 0]),
        (2, blob(15), 3, 1, [24, 0, 0]),
        (3, Shape::Dual(Vertex::FILL), 0, 0, [30, 8, 5]),
        (4, Shape::Single, 0, 0, [40, 2, 0]),
    ] {
        assert_eq!(origin(&project, material, shape, variant, frame), expected);
    }
}

#[test]
fn it_reads_as_editors_save_it() {
    let clean = load(Loader::new(), SAMPLE).unwrap().picture().unwrap().to_image().unwrap();
    let windows = SAMPLE
        .replace('\n', "\r\n")
        .replace("art/", "art\\\\")
        .replace("\"wrap\"", "\"Wrap\"")
        .replace("seed = 7", "seed = 7.0");
    let utf16 = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{windows}").into_bytes(), utf16] {
        assert!(
            load(Loader::new(), bytes).unwrap().picture().unwrap().to_image().unwrap() == clean
        );
    }
}

#[test]
fn settings_win_over_the_file() {
    let loader = Loader::new()
        .edges(Edge::Wrap)
        .seed(9)
        .layer("props")
        .solid(true)
        .sheet_for(":", "game/22.png");
    let options = tilewright_art::SheetOptions::default().layout(tilewright_art::Layout::default());
    let project = load(loader.sheet_options(options), SAMPLE).unwrap();
    let map = project.level().only_layer().unwrap().map();
    assert_eq!((map.edges(), map.seed(), map.get(0, 0)), (Edge::Wrap.into(), 9, Some(4)));
    assert_eq!(origin(&project, 1, blob(0), 0, 0), [22, 0, 0]);
    assert_eq!(origin(&project, 4, Shape::Single, 0, 0), [40, 2, 0]);
    assert!(project.collider(1).is_some());

    let replaced = load(Loader::new().map("game/props.csv"), SAMPLE).unwrap();
    assert_eq!(replaced.level().only_layer().unwrap().map().grid().as_slice(), [4, 0]);
}

#[test]
fn a_map_that_stands_in_keeps_the_edge_of_the_layer_with_its_name() {
    let edges = |map: &str| {
        let project = load(Loader::new().map(map), SAMPLE).unwrap();
        project.level().only_layer().unwrap().map().edges()
    };
    assert_eq!(edges("game/props.csv"), Edge::Extend.into());
    assert_eq!(edges("game/ground.txt"), Edges { x: Edge::Wrap, y: Edge::Empty });
}

#[test]
fn each_fault_is_underlined_and_explained() {
    for (right, wrong, underlined, words) in [
        ("format = 1", "novelty = 1\nformat = 2", "2", "in format 2"),
        ("connects =", "conects =", "conects", "did you mean `connects`?"),
        ("[[layer]]\nmap", "[[layers]]\nmap", "layers", "did you mean `layer`?"),
        ("\"ground.txt\"", "\"grond.txt\"", "\"grond.txt\"", "did you mean `ground.txt`?"),
        ("\"10.png\"", "\"10.PNG\"", "\"10.PNG\"", "did you mean `10.png`?"),
        ("[\"g\"]", "[\"é\", 1.0]", "1.0", "claimed twice: \"dirt\" has it on line 10"),
        ("[\"g\"]", "[\"crate\"]", "\"crate\"", "claimed twice: \"crate\" has it"),
        ("[\"g\"]", "[\"_\"]", "\"_\"", "`empty` too"),
        ("over = \"dirt\"", "over = \"drit\"", "\"drit\"", "did you mean `dirt`?"),
        ("weight = 2", "over = \"grass\"", "\"grass\"", "dirt over grass over dirt"),
        ("name = \"crate\"", "name = \"wall\"", "\"wall\"", "two materials"),
        ("\"dual-grid\"", "\"dualgrid\"", "\"dualgrid\"", "`dual-grid`"),
        ("one_way = true", "connects = \"dirt\"", "\"wall\"", "takes no `connects`"),
        ("\"wrap\"", "\"warp\"", "\"warp\"", "did you mean `wrap`?"),
        ("weight = 0.25", "weight = -1", "-1", "0.0001 to 1000"),
        ("weight = 0.25", "weight = nan", "nan", "0.0001 to 1000"),
        ("mask = 0", "mask = 2", "2", "47 cases"),
        ("[100, 300]", "[1, 2, 3]", "[1, 2, 3]", "3 durations for 2 frames"),
        ("\"23.png\"]", "\"23.png\", \"23.png\"]", "\"22.png\"", "3 frames"),
        ("\"24.png\"", "\"ground.txt\"", "\"ground.txt\"", "PNG"),
        ("sheet = \"40.png\"", "", "\"crate\"", "give it a `sheet`"),
        ("solid = true", "solid = \"yes\"", "\"yes\"", "true or false"),
        ("seed = 7", "seed = seven", "seven", "not valid TOML"),
    ] {
        let error = load(Loader::new(), SAMPLE.replacen(right, wrong, 1)).unwrap_err();
        let (message, excerpt) = (error.to_string(), error.excerpt().unwrap());
        assert!(
            message.starts_with("game/tilewright.toml, line ") && message.contains(words),
            "{message}"
        );
        let (line, marks) = excerpt.split_once('\n').unwrap();
        let marked: String = line
            .chars()
            .zip(marks.chars())
            .filter(|pair| pair.1 == '^')
            .map(|pair| pair.0)
            .collect();
        assert_eq!(marked, underlined, "{message}");
    }
}

#[test]
fn a_value_that_no_material_claims_is_placed() {
    let error = load(Loader::new(), SAMPLE.replace("[\"g\"]", "[\"G\"]")).unwrap_err().to_string();
    assert!(error.contains("game/ground.txt, row 1, column 2"), "{error}");
}

#[test]
fn limits_are_refused() {
    let materials =
        |count| (0..count).map(|at| format!("[[material]]\nname = 'm{at}'\n")).collect::<String>();
    for (project, words) in [
        (format!("#{}", " ".repeat(1 << 20)), "1 MiB"),
        (format!("seed = {}", "[".repeat(100_000)), "not valid TOML"),
        (format!("{} = 1", ["a"; 100_000].join(".")), "not valid TOML"),
        (materials(256), "at most 255"),
        (materials(0), "no [[material]]"),
    ] {
        let error = load(Loader::new(), project).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn loose_materials_keep_their_names_in_any_order() {
    let sheets =
        [("1", "a/tiles.png"), ("2", "b/tiles.png"), ("3", "sand.png"), ("lava", "red.png")];
    for turn in 0..sheets.len() {
        let turned = sheets.iter().cycle().skip(turn).take(sheets.len());
        let loader =
            turned.fold(Loader::new(), |loader, &(value, path)| loader.sheet_for(value, path));
        let level =
            loader.load_level(&mut |_: &str| tilewright_project::demo::read("wall.png")).unwrap();
        let name =
            |(value, _)| &level.materials().get(level.material(value).unwrap()).unwrap().name;
        assert_eq!(sheets.map(name), ["1", "2", "sand", "lava"]);
    }
}

#[test]
fn loose_materials_follow_values_and_not_their_order_in_the_map() {
    for map in ["1,2,3\n", "3,1,2\n"] {
        let mut files = |path: &str| {
            if path == "a.csv" { Ok(map.into()) } else { tilewright_project::demo::read(path) }
        };
        let mut names = |loader: Loader| {
            let level = loader.map("a.csv").load_level(&mut files).unwrap();
            ["1", "2", "3"].map(|value| {
                level.materials().get(level.material(value).unwrap()).unwrap().name.clone()
            })
        };
        assert_eq!(names(Loader::new()), ["wall", "water", "grass"]);
        assert_eq!(names(Loader::new().sheet("sand.png")), ["sand-1", "sand-2", "sand-3"]);
    }
}
