use std::path::Path;

use tilewright_formats::NoFiles;

use super::*;
use crate::model::{MapChoice, unzip, zip};

const TMX: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
<tile id="0"><properties><property name="material" value="wall"/></properties></tile></tileset>
<layer name="low" width="3" height="1"><data encoding="csv">1,0,0</data></layer>
<layer name="high" width="3" height="1"><data encoding="csv">0,0,1</data></layer></map>"#;

fn open_map(document: &mut Document, name: &str, bytes: &[u8]) -> crate::error::Result {
    document.edit("", |it| {
        it.open_map(&Incoming::new(name, bytes), &MapChoice::default(), &mut NoFiles)
    })
}

#[test]
fn an_untouched_project_saves_byte_for_byte() {
    let files = saved(&Document::built_in());
    assert_eq!(files.len(), demo::FILES.len());
    demo::FILES.iter().for_each(|(name, bytes)| assert_eq!(&*files[*name], *bytes, "{name}"));
    assert_eq!(rows(&room("@# 0#")), "@# 0#");
}

#[test]
fn an_edit_changes_only_its_own_words_of_the_project_file() {
    let before = String::from_utf8(demo::read(demo::PROJECT).unwrap()).unwrap();
    for ending in ["\n", "\r\n"] {
        let mut document = open(&[(demo::PROJECT, &before.replace('\n', ending))]);
        let change = |it: &mut Contents| {
            it.set_seed(8)?;
            it.rename_material(WATER, "sea")?;
            it.set(Entry::Variant(GRASS, 1), Key::Weight(0.5))
        };
        document.edit("", change).unwrap();
        let expected = before
            .replace("seed = 7", "seed = 8")
            .replace("\"water\"", "\"sea\"")
            .replace("0.08", "0.5");
        assert_eq!(text(&document, demo::PROJECT), expected.replace('\n', ending));
    }
}

#[test]
fn what_was_detected_is_written_down() {
    let bare = "# Mine\n[[material]]\nname = \"wall\" # stone\nsheet = \"wall.png\"\n";
    let document = open(&[(demo::PROJECT, bare)]);
    let written = text(&document, demo::PROJECT);
    for part in ["# Mine", "# stone", "tile = 16", "layout = \"binary16\""] {
        assert!(written.contains(part), "{part} is not in:\n{written}");
    }
    assert!(reloaded(&document).sheet(1).unwrap().notes().is_empty());
}

#[test]
fn every_spelling_of_the_lists_can_be_edited() {
    for project in [
        "material = [{ name = \"wall\", sheet = \"wall.png\", variants = { fill = \"tree.png\" } }]\nlayer = { map = \"m.csv\" }",
        "[layer]\nmap = \"m.csv\"\n[material]\nname = \"wall\"\nsheet = \"wall.png\"\n[[material.variants]]\nfill = \"tree.png\"",
    ] {
        let mut document = open(&[(demo::PROJECT, project), ("m.csv", "wall,-1")]);
        document
            .edit("", |it| {
                it.rename_material(1, "rock")
                    .and_then(|()| it.set(Entry::Variant(1, 0), Key::Weight(2.0)))
            })
            .unwrap();
        document.edit("", |it| it.add_layer()).unwrap();
        assert_eq!(document.contents().project().variants(1).nth(1), Some(("tree.png", 2.0)));
        reloaded(&document);
    }
}

#[test]
fn a_map_of_any_simple_kind_is_opened_painted_and_saved_as_that_kind() {
    let png = Image::from_rgba(vec![9, 9, 9, 255, 0, 0, 0, 0], 2, 1).unwrap().to_png().unwrap();
    let maps: [(&str, &[u8]); 6] = [
        ("m.txt", b"X."),
        ("m.csv", b"7,-1"),
        ("m.tsv", b"rock\t-1"),
        ("m.json", b"[[7,-1]]"),
        ("m.map", b"type octile\nheight 1\nwidth 2\nmap\n@.\n"),
        ("m.png", &png),
    ];
    for (name, bytes) in maps {
        let mut document = Document::built_in();
        open_map(&mut document, name, bytes).unwrap();
        assert_ne!(document.contents().layers()[0].cell((0, 0)), 0, "{name}");
        dab(&mut document, 0, GRASS, (1, 0));
        assert_eq!(reloaded(&document).level().layers()[0].file().unwrap().0, name);
    }
}

#[test]
fn an_editors_file_is_never_written() {
    let project = ROOM.replace("room.txt\"", "level.tmx\" # from Tiled");
    let mut document = open(&[(demo::PROJECT, &project), ("level.tmx", TMX)]);
    assert_eq!(
        (text(&document, demo::PROJECT), text(&document, "level.tmx")),
        (project, TMX.into())
    );

    let mut opened_alone = room("#");
    open_map(&mut opened_alone, "level.tmx", TMX.as_bytes()).unwrap();
    for document in [&mut document, &mut opened_alone] {
        dab(document, 1, 1, (1, 0));
        assert!(!saved(document).contains_key("level.tmx"));
        assert_eq!(
            (text(document, "low.txt").trim(), text(document, "high.txt").trim()),
            ("#..", ".##")
        );
        reloaded(document);
    }
}

#[test]
fn a_bad_map_changes_nothing() {
    let mut document = Document::built_in();
    let error = open_map(&mut document, "m.csv", b"1,2\n3\n4,5").unwrap_err().to_string();
    assert!(error.contains("m.csv"), "{error}");
    assert_eq!((saved(&document), document.is_modified()), (saved(&Document::built_in()), false));
}

#[test]
fn files_from_outside_the_folder_stay_there_at_home_and_come_along_elsewhere() {
    let project = ROOM.replace("wall.png", "../art/wall.png").replace("room.txt", "../things.txt");
    let project = project.replace("\"@\"", "\"T\"");
    let file = Incoming {
        path: Some(Path::new("home").join(demo::PROJECT)),
        ..Incoming::new(demo::PROJECT, project.as_bytes())
    };
    let (document, _) =
        Document::open(&file, &mut |path: &str| demo::read(crate::model::file_name(path))).unwrap();
    assert!(document.files_for(Some(Path::new("home"))).unwrap().contains_key("../art/wall.png"));
    assert!(saved(&document).keys().eq(["things.txt", demo::PROJECT, "wall.png"]));
    reloaded(&document);
}

#[test]
fn unsaved_work_and_downloads_come_back_whole() {
    let mut document = Document::built_in();
    dab(&mut document, 1, WALL, (0, 0));
    let bytes = document.snapshot().into_bytes().unwrap();
    let recovered = Document::recover(&bytes).unwrap();
    assert_eq!((saved(&recovered), recovered.is_modified()), (saved(&document), true));
    assert!(
        (0..bytes.len()).step_by(997).all(|length| Document::recover(&bytes[..length]).is_err())
    );

    let download = unzip(&zip(saved(&document)).unwrap()).unwrap();
    assert!(download.into_iter().map(|file| (file.name, file.bytes)).eq(saved(&document)));
}

#[test]
fn unsaved_work_from_the_first_release_comes_back() {
    let document =
        Document::recover(include_bytes!("../../../tests/samples/0.1/unsaved.zip")).unwrap();
    let things = text(&document, "things.txt");
    assert_eq!(&things.lines().nth(17).unwrap()[17..30], ".###########.");
    assert_eq!(picture(&document).size(), (768, 432));

    // The sample holds the checksums of a map of three letters and a sheet of no bytes.
    let disk = |path: &Path| Ok(if path.ends_with("things.txt") { b"abc".into() } else { vec![] });
    let (sheets, others) = document.saved_elsewhere(disk);
    assert_eq!((document.watched().len(), sheets.len(), others.len()), (2, 0, 0));
    assert_eq!(document.folder(), Some(Path::new("/game")));
}

#[test]
fn work_that_a_later_release_kept_is_refused_as_such() {
    let error = Document::recover(&zip([("note.json", r#"{"format": 2}"#)]).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "a newer version of the studio kept it");
}

#[test]
fn a_map_that_was_not_painted_on_is_written_if_it_would_now_read_wrongly() {
    let mut named_as_empty = room("#0");
    named_as_empty.edit("", |it| it.rename_material(1, "0")).unwrap();
    assert_eq!(rows(&named_as_empty), "#.");

    // The floor takes the number that the wall had.
    let floor = "over = \"floor\"\n[[material]]\nname = \"floor\"\nsheet = \"sand.png\"\n[[layer]]";
    let mut bared = open(&[(demo::PROJECT, &ROOM.replace("[[layer]]", floor)), ("room.txt", "#.")]);
    bared.edit("", |it| it.remove_material(1)).unwrap();
    assert_eq!(rows(&bared), "f.");

    let project = format!("{ROOM}[[layer]]\nmap = \"wide.txt\"");
    let mut padded = open(&[(demo::PROJECT, &project), ("room.txt", "#"), ("wide.txt", "...")]);
    padded.edit("", |it| it.remove_layer(1)).unwrap();
    assert_eq!(rows(&padded), "#..");
}

#[test]
fn a_project_goes_on_reading_an_editors_file_while_other_things_change() {
    let tree =
        "[[material]]\nname = \"tree\"\nsheet = \"tree.png\"\nlayout = \"single\"\n[[material]]";
    let project = ROOM.replace("[[material]]", tree) + "[[layer]]\nmap = \"level.tmx\"";
    let mut document = open(&[(demo::PROJECT, &project), ("room.txt", "..."), ("level.tmx", TMX)]);
    document.edit("", |it| it.remove_material(1)).unwrap();
    dab(&mut document, 0, 1, (1, 0));
    assert!(saved(&document).keys().eq(["level.tmx", "room.txt", demo::PROJECT, "wall.png"]));
    assert_eq!(rows(&document), ".#.");
    reloaded(&document);
}

#[test]
fn a_level_of_a_world_shows_as_it_saves_before_and_after_it_is_painted_on() {
    let project =
        ROOM.replace("\"@\"", "1").replace("room.txt\"", "world.ldtk\"\nlevel = \"east\"");
    let mut document = open(&[(demo::PROJECT, &project), ("world.ldtk", &ldtk("GridVania"))]);
    let place = |document: &Document| {
        reloaded(document);
        let map = &document.contents().layers()[0].map;
        (map.origin(), map.neighbours().to_vec())
    };
    document.edit("", |it| it.set(Entry::Material(1), Key::Solid(true))).unwrap();
    assert_eq!(place(&document), ((2, 0), vec![(-1, 0, 1)]));
    dab(&mut document, 0, 1, (1, 0));
    assert_eq!(place(&document), ((0, 0), vec![]));
    document.undo().unwrap();
    assert_eq!(place(&document), ((2, 0), vec![(-1, 0, 1)]));
}

#[test]
fn the_other_levels_of_a_project_come_along_unchanged() {
    let project = format!("levels = [\"../cellar.txt\", \"attic.csv\"]\n{ROOM}");
    let maps = [("room.txt", "#."), ("../cellar.txt", "@@"), ("attic.csv", "wall,-1")];
    let mut document = open(&[&[(demo::PROJECT, project.as_str())][..], &maps[..]].concat());
    document.edit("", |it| it.rename_material(1, "rock")).unwrap();
    let files = saved(&document);
    let loader = Loader::new().project(demo::PROJECT);
    let all = loader.load_levels(&[] as &[&str], &mut |path: &str| files::read(&files, path));
    let cells = |level: &tilewright_project::Level| level.layers()[0].map().grid().clone();
    let cells = Vec::from_iter(all.unwrap().levels().map(cells));
    assert_eq!(Vec::from_iter(cells.iter().map(|it| it.as_slice())), [[1, 0], [1, 1], [1, 0]]);
}

#[test]
fn a_terrain_comes_along_with_a_picture_that_only_its_tile_set_names() {
    let tile = |id: u8| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| id >> corner & 1);
        format!("<wangtile tileid='{id}' wangid='0,{a},0,{b},0,{c},0,{d}'/>")
    };
    let tile_set = format!(
        "<tileset name='t' tilewidth='16' tileheight='16' tilecount='20' columns='5'>
        <image source='../../shared/wall.png' width='80' height='64'/><wangsets>
        <wangset name='s' type='corner'><wangcolor name='rock'/>{}</wangset></wangsets></tileset>",
        String::from_iter((1..16).map(tile))
    );
    let project = ROOM
        .replace("wall.png", "tiles/set.tsx")
        .replace("layout", "terrain")
        .replace("binary16", "rock");
    let mut document =
        open(&[(demo::PROJECT, &project), ("room.txt", "#."), ("tiles/set.tsx", &tile_set)]);
    dab(&mut document, 0, 1, (1, 0));
    let names = ["art/project/tiles/set.tsx", "art/shared/wall.png", "room.txt", demo::PROJECT];
    assert_eq!(Vec::from_iter(saved(&document).into_keys()), names);
    reloaded(&document);
}
