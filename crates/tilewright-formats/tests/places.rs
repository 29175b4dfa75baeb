//! Tiles keep their places through merges, renamings and growth.

use serde_json::{Value, json};
use tilewright::{Grid, LayerStyle, Map, Material, Materials, Variant};
use tilewright_art::{Art, Image, Sheet, SheetOptions, Source};
use tilewright_formats::{
    ErrorKind, Legend, MapReader, NoFiles,
    export::{Export, Exporter, Places, Target},
};

/// Blank art for these materials, each with so many variants besides its main sheet.
fn art((width, height): (u32, u32), names: &[&str], variants: usize) -> Art {
    let source = Source::from(Image::new(5 * width, 4 * height).unwrap());
    let sheet = Sheet::bake(&source, &SheetOptions::default().tile(width, height)).unwrap();
    let material =
        |&name: &&str| Material::new(name).variants(vec![Variant::sheet(1); variants + 1]);
    let materials = Materials::new(names.iter().map(material)).unwrap();
    Art::new(materials, |_, _, _| sheet.frames().first().cloned()).unwrap()
}

fn run(exporter: &Exporter<'_>, places: &Places) -> Export {
    exporter.export(places, &mut NoFiles, &mut |_| {}).unwrap()
}

fn places(target: Target, names: &[&str], earlier: &Places) -> Places {
    run(&Exporter::new(target, &art((2, 2), names, 0)), earlier).places().clone()
}

fn file<'a>(export: &'a Export, name: &str) -> &'a [u8] {
    &export.files().iter().find(|file| file.name == name).unwrap().bytes
}

fn json_file(export: &Export, name: &str) -> Value {
    serde_json::from_slice(file(export, name)).unwrap()
}

fn edited(places: &Places, edit: impl FnOnce(&mut Value)) -> Places {
    let mut stored = json!(places);
    edit(&mut stored);
    serde_json::from_value(stored).unwrap()
}

/// As the first release stored them.
fn without_slots(places: &Places) -> Places {
    edited(places, |stored| {
        stored.as_object_mut().unwrap().remove("identity");
        for block in stored["blocks"].as_array_mut().unwrap() {
            block.as_object_mut().unwrap().retain(|key, _| key != "slot" && key != "page");
        }
    })
}

#[test]
fn branches_are_joined_only_if_no_tile_moves() {
    for &target in Target::ALL {
        let base = places(target, &["wall"], &Places::default());
        let [ice, lava] = ["ice", "lava"].map(|name| places(target, &["wall", name], &base));
        assert_eq!(base.joined(&ice).as_ref(), Some(&ice));
        assert_eq!(ice.joined(&without_slots(&base)).as_ref(), Some(&ice));
        assert_eq!(ice.joined(&lava), None);
        assert_eq!(without_slots(&ice).joined(&lava), None);
    }
    // Each material has a picture of its own here, so a variant and a material can both be added.
    let base = places(Target::Godot4, &["wall"], &Places::default());
    let varied = run(&Exporter::new(Target::Godot4, &art((2, 2), &["wall"], 1)), &base);
    let joined = varied.places().joined(&places(Target::Godot4, &["wall", "ice"], &base));
    assert_eq!(json!(joined)["blocks"].as_array().unwrap().len(), 3);
}

#[test]
fn a_record_that_keeps_the_lines_of_both_branches_is_doubted() {
    for &target in Target::ALL {
        let ours =
            run(&Exporter::new(target, &art((2, 2), &["wall", "ice"], 0)), &Places::default());
        let footings = || ours.files().iter().map(|file| &file.footing);
        let theirs = json!(places(target, &["wall", "lava"], &Places::default()));
        let with = |block: &Value| {
            edited(ours.places(), |it| it["blocks"].as_array_mut().unwrap().push(block.clone()))
        };
        assert_eq!(ours.places().doubt(footings()), None);
        assert_eq!(without_slots(ours.places()).doubt(footings()), None);
        let merged = with(&theirs["blocks"][1]);
        assert_eq!(merged.doubt([]).unwrap(), r#""ice" and "lava" claim the same places"#);
        assert!(without_slots(&merged).doubt(footings()).unwrap().contains("141 tiles"));
        assert!(with(&theirs["blocks"][0]).doubt([]).unwrap().contains("two places"));
        let art = art((2, 2), &["wall"], 0);
        assert!(Exporter::new(target, &art).export(&merged, &mut NoFiles, &mut |_| {}).is_err());
    }
}

#[test]
fn a_path_takes_over_the_places_of_its_file_name() {
    let export = |names: &[&str], earlier: &Places| {
        let art = art((2, 2), &["grass"], names.len());
        let named = (1..)
            .zip(names)
            .fold(Exporter::new(Target::Json, &art), |it, (n, &name)| it.variant_name(1, n, name));
        run(&named, earlier).places().clone()
    };
    let order = |places: &Places| {
        let blocks = json!(places)["blocks"].as_array().unwrap().clone();
        Vec::from_iter(
            blocks[1..].iter().map(|block| block["variant"].as_str().unwrap().to_owned()),
        )
        .join(" ")
    };
    let old = without_slots(&export(&["a.png", "a.png"], &Places::default()));
    assert_eq!(order(&export(&["dry/a.png", "a.png"], &old)), "dry/a.png a.png");
    assert_eq!(order(&export(&["dry/a.png"], &old)), "dry/a.png a.png+");
    let paths = export(&["dry/a.png", "snow/a.png"], &old);
    assert_eq!(export(&["snow/a.png", "dry/a.png"], &paths), paths);
    assert_eq!(export(&["snow/a.png"], &paths), paths);
    assert_eq!(
        order(&export(&["art/snow/a.png", "art/dry/a.png"], &paths)),
        "art/dry/a.png art/snow/a.png"
    );
    assert_eq!(order(&export(&["b.png", "snow/a.png"], &paths)), "dry/a.png snow/a.png b.png");
}

/// So tall that a picture holds 15 rows.
const TALL: (u32, u32) = (2, 1024);

#[test]
fn an_atlas_widens_when_it_cannot_lengthen_and_its_tiles_keep_their_numbers() {
    let export = |names: &[&str], earlier: &Places| {
        run(&Exporter::new(Target::Json, &art(TALL, names, 0)), earlier)
    };
    let narrow = export(&["a"], &Places::default());
    let [before, after] = [&narrow, &export(&["c", "b", "a"], narrow.places())]
        .map(|it| json_file(it, "tileset.json"));
    assert!(before["atlas"]["columns"] == 8 && after["atlas"]["columns"] == 24);
    assert_eq!(before["materials"][0]["variants"], after["materials"][2]["variants"]);
}

#[test]
fn a_materials_own_picture_goes_on_to_the_right() {
    let export = run(&Exporter::new(Target::Godot4, &art(TALL, &["a"], 2)), &Places::default());
    assert_eq!(
        Image::from_png(file(&export, "atlas-0-a.png")).unwrap().size(),
        (16 * 4, 15 * 1026)
    );
    let tileset = String::from_utf8_lossy(file(&export, "tileset.tres"));
    assert!(
        tileset.contains("\n7:14/0 = 0")
            && tileset.contains("\n14:2/0 = 0")
            && !tileset.contains(":15/")
    );
}

#[test]
fn an_atlas_past_the_limit_is_refused() {
    let art = art((2, 2), &["a", "b"], 0);
    let refusal = Exporter::new(Target::Tiled, &art).extrude(1000).export(
        &Places::default(),
        &mut NoFiles,
        &mut |_| {},
    );
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::TooLarge);
}

/// LDtk takes a picture's old width over the bare tile size for its old number of columns.
#[test]
fn ldtk_never_sees_a_picture_change_in_a_way_that_renumbers_tiles() {
    let tileset =
        |export: &Export| json_file(export, "project.ldtk")["defs"]["tilesets"][0].clone();
    let (one, two) = (art((2, 2), &["a"], 0), art((2, 2), &["a", "b"], 0));
    let grown = |first: &Export| run(&Exporter::new(Target::Ldtk, &two), first.places());

    let bare = run(&Exporter::new(Target::Ldtk, &one), &Places::default());
    assert_eq!(tileset(&bare)["pxWid"].as_u64().unwrap() / 2, tileset(&grown(&bare))["__cWid"]);
    assert_eq!(tileset(&grown(&bare))["relPath"], "atlas.png");

    let padded = run(&Exporter::new(Target::Ldtk, &one).extrude(1), &Places::default());
    assert_eq!(run(&Exporter::new(Target::Ldtk, &one), padded.places()).files(), padded.files());
    let grown = grown(&padded);
    assert!(tileset(&grown)["relPath"] == "atlas-2.png" && tileset(&grown)["padding"] == 1);
    assert!(grown.files().iter().all(|file| file.name != "atlas.png"));
}

fn row(art: &Art, cells: &[u8]) -> Map {
    Map::new(Grid::from_vec(cells.into(), cells.len() as u32, 1).unwrap(), art.materials().clone())
        .unwrap()
}

#[test]
fn each_ldtk_project_has_ids_of_its_own_and_keeps_them() {
    let art = art((2, 2), &["a"], 0);
    let export = |cells: &[u8], earlier: &Places| {
        run(&Exporter::new(Target::Ldtk, &art).layer("x", &row(&art, cells)), earlier)
    };
    let iids = |export: &Export| {
        let project = json_file(export, "project.ldtk");
        ["/iid", "/dummyWorldIid", "/levels/0/iid", "/levels/0/layerInstances/0/iid"]
            .map(|at| project.pointer(at).unwrap().clone())
    };
    let (castle, lake) = (export(&[1, 0], &Places::default()), export(&[1, 1], &Places::default()));
    assert!(iids(&castle).iter().all(|iid| !iids(&lake).contains(iid)));
    assert_eq!(iids(&export(&[1], castle.places())), iids(&castle));
    assert_eq!(
        iids(&export(&[1], &without_slots(castle.places())))[2],
        "711e0000-0000-4000-8000-000000000002"
    );
}

#[test]
fn several_maps_share_a_tile_set_and_read_back_with_their_styles() {
    let art = art((8, 8), &["a", "b"], 0);
    let style = LayerStyle::default().offset(3, -2).opacity(77);
    let (one, two) = (row(&art, &[1, 0, 2]).with_style(style), row(&art, &[2]).with_style(style));
    for (target, names) in [
        (Target::Tiled, ["one.tmx", "the-cave.tmx"]),
        (Target::TiledJson, ["one.tmj", "the-cave.tmj"]),
        (Target::Json, ["one.json", "the-cave.json"]),
        (Target::Ldtk, ["one", "the_cave"]),
    ] {
        let exporter = Exporter::new(target, &art).map("one").layer("one", &one);
        let export = run(&exporter.map("../the cave").layer("the cave", &two), &Places::default());
        for (name, cells) in names.into_iter().zip([&[1, 0, 2][..], &[2]]) {
            let reader = MapReader::new(Legend::project().claim("a", 1).claim("b", 2));
            let (reader, name) = if target == Target::Ldtk {
                (reader.level(name), "project.ldtk")
            } else {
                (reader, name)
            };
            let map = reader
                .read(name, file(&export, name), &mut |name: &str| Ok(file(&export, name).to_vec()))
                .unwrap();
            let layer = map.only_layer().unwrap();
            assert_eq!((layer.grid().as_slice(), layer.style()), (cells, style), "{target}");
        }
    }
    let alike =
        Exporter::new(Target::Tiled, &art).map("a b").layer("x", &one).map("A-b").layer("x", &two);
    assert!(alike.export(&Places::default(), &mut NoFiles, &mut |_| {}).is_err());
}
