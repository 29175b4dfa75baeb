use std::path::Path;

use tilewright::Rect;

use super::*;
use crate::{
    error::{Error, Result},
    model::{Destination, Import, Landing},
};

fn drop_on(document: &mut Document, file: Incoming, destination: Destination) -> Result {
    let mut import = Import::new(file, destination, document.contents())?;
    match import.landing(document.contents().namesake(&import.file), document.contents()) {
        Landing::Redraws(name) => document.edit("", |it| it.redraw_file(&name, &import.file)),
        Landing::Settled(sheet) => document.edit("", |it| it.import(&import, &sheet)).map(drop),
        Landing::InDoubt | Landing::Clashes(_) => Err(Error::Refused("in doubt")),
    }
}

#[test]
fn a_dropped_sheet_becomes_a_material_that_can_be_painted_and_saved() {
    let mut document = Document::built_in();
    drop_on(&mut document, sheet("Brick.png", "ascending-8x6", 1), Destination::NewMaterial)
        .unwrap();
    assert_eq!(
        (document.contents().name_of(8), tiles(document.contents(), 8)),
        ("Brick", tiles(document.contents(), WALL))
    );
    dab(&mut document, 1, 8, (0, 0));
    assert_eq!(reloaded(&document).sheet(8).unwrap().layout().name(), "ascending-8x6");
}

#[test]
fn a_file_of_the_same_name_replaces_the_art_and_keeps_the_settings() {
    let mut document = Document::built_in();
    document.edit("", |it| it.set(Entry::Material(WALL), Key::Cut((7, 9)))).unwrap();
    let (settings, before) = (text(&document, demo::PROJECT), tiles(document.contents(), WALL));
    let redrawn = Incoming::new("WALL.png", recoloured(&demo::read("wall.png").unwrap()));
    drop_on(&mut document, redrawn, Destination::NewMaterial).unwrap();
    assert_eq!(text(&document, demo::PROJECT), settings);
    assert_ne!(tiles(document.contents(), WALL), before);

    drop_on(&mut document, sheet("wall.png", "ascending-8x6", 1), Destination::NewMaterial)
        .unwrap();
    let project = reloaded(&document);
    assert_eq!(
        (project.sheet(WALL).unwrap().layout().name(), project.collider(WALL).is_some()),
        ("ascending-8x6", true)
    );
    assert_eq!(project.level().materials().count(), 7);
}

#[test]
fn a_box_picks_a_block_out_of_a_larger_picture() {
    let mut document = Document::built_in();
    let mut large = Image::new(208, 176).unwrap();
    large.paste(&Image::from_png(&demo::read("grass.png").unwrap()).unwrap(), 0, 0);
    large.paste(&Image::from_png(&demo::read("wall.png").unwrap()).unwrap(), 112, 96);
    let file = Incoming::new("pack.png", large.to_png().unwrap());
    let mut import = Import::new(file, Destination::NewMaterial, document.contents()).unwrap();
    import.area = Some(Rect::new(112, 96, 80, 64));
    import.detect();
    let id = document.edit("", |it| it.import(&import, &import.candidates[0])).unwrap();
    assert_eq!(tiles(document.contents(), id), tiles(document.contents(), WALL));
    assert_eq!(reloaded(&document).sheet(id).unwrap().options().get_at(), Some((112, 96)));
}

#[test]
fn a_sheet_of_another_size_can_only_start_a_project() {
    let (mut document, file) = (Document::built_in(), sheet("big.png", "binary16", 2));
    let refusal = drop_on(&mut document, file.clone(), Destination::NewMaterial);
    assert!(matches!(refusal, Err(Error::OtherTileSize { found, .. }) if found == "32×32 pixels"));
    let import = Import::new(file, Destination::NewMaterial, document.contents()).unwrap();
    let fresh = Document::from_sheet(&import, &import.candidates[0]).unwrap();
    assert_eq!(reloaded(&fresh).art().tile_size(), (32, 32));
    assert!(saved(&fresh).keys().eq(["big.png", "level.txt", demo::PROJECT]));
}

#[test]
fn variants_are_added_and_removed() {
    let mut document = Document::built_in();
    let grass = Destination::VariantOf(document.contents().material_id(GRASS));
    drop_on(&mut document, sheet("mossy.png", "ascending-8x6", 1), grass).unwrap();
    assert_eq!(reloaded(&document).level().materials().get(GRASS).unwrap().variants.len(), 4);
    document.edit("", |it| it.remove_variant(GRASS, 2)).unwrap();
    assert_eq!(saved(&document), saved(&Document::built_in()));
}

#[test]
fn removing_a_material_bares_what_it_lay_over() {
    let mut document = Document::built_in();
    document.edit("", |it| it.remove_material(GRASS)).unwrap();
    let ground = String::from_utf8(demo::read("ground.txt").unwrap()).unwrap();
    assert_eq!(text(&document, "ground.txt"), ground.replace('g', ":"));
    reloaded(&document);
}

#[test]
fn a_save_in_another_program_is_taken_in_and_outlives_undo() {
    let (mut document, home) = (Document::built_in(), Path::new("home"));
    document.mark_saved(Some(home), &saved(&document));
    document.edit("", |it| it.set(Entry::Material(GRASS), Key::Solid(true))).unwrap();
    let before = tiles(document.contents(), WALL);
    let with_wall = |bytes: Vec<u8>| {
        move |path: &Path| match path.file_name().unwrap().to_str().unwrap() {
            "wall.png" => Ok(bytes.clone()),
            name => demo::read(name),
        }
    };

    let redrawn = recoloured(&demo::read("wall.png").unwrap());
    let (broken, _) = document.saved_elsewhere(with_wall(redrawn[..100].to_vec()));
    assert!(document.take_in(&broken).is_err());
    assert_eq!(tiles(document.contents(), WALL), before);
    let (sheets, others) = document.saved_elsewhere(with_wall(redrawn.clone()));
    assert_eq!((sheets.len(), others.len()), (1, 0));
    document.take_in(&sheets).unwrap();
    document.undo().unwrap();
    assert_ne!(tiles(document.contents(), WALL), before);
    assert_eq!((&*saved(&document)["wall.png"], document.is_modified()), (&redrawn[..], false));
}

#[test]
fn an_aseprite_file_brings_its_frames_and_may_gain_more() {
    let wall = Image::from_png(&demo::read("wall.png").unwrap()).unwrap();
    let mut document = Document::built_in();
    for millis in [&[100, 300][..], &[100, 300, 50], &[70]] {
        let frames = Vec::from_iter(millis.iter().map(|&millis| (wall.clone(), millis)));
        let file = Incoming::new("keep.aseprite", aseprite(&frames));
        drop_on(&mut document, file, Destination::NewMaterial).unwrap();
        let keep = reloaded(&document).level().materials().get(8).unwrap().clone();
        let lengths = millis.iter().filter(|_| millis.len() > 1).map(|&it| u32::from(it));
        assert_eq!((keep.name.as_str(), keep.frames), ("keep", Vec::from_iter(lengths)));
        assert_eq!(tiles(document.contents(), 8), tiles(document.contents(), WALL));
    }
}

#[test]
fn art_that_is_made_here_never_takes_the_name_of_a_file_that_was_removed() {
    let mut document = Document::built_in();
    document.edit("", |it| it.remove_material(WALL)).unwrap();
    let template = Layout::default().template(16, 16).unwrap();
    let id = document.edit("", |it| it.add_drawn_material("wall", &template, &Layout::default()));
    assert_eq!(document.contents().sheet_file(id.unwrap()).unwrap(), "wall-2.png");
}

#[test]
fn a_sheet_in_an_order_of_its_own_is_offered_as_such_before_those_it_resembles() {
    let godot = Image::from_png(&sheet("", "godot", 1).bytes).unwrap();
    let mut image = Image::new(192, 64).unwrap();
    [16, -176].into_iter().for_each(|x| image.paste(&godot, x, 0));
    let (mut document, file) =
        (Document::built_in(), Incoming::new("mine.png", image.to_png().unwrap()));
    let import = Import::new(file, Destination::NewMaterial, document.contents()).unwrap();
    let names = Vec::from_iter(import.candidates.iter().map(|it| it.layout().name()));
    assert!(names[0] == "mine" && names.len() > 1 && !import.is_sure, "{names:?}");
    document.edit("", |it| it.import(&import, &import.candidates[0])).unwrap();
    assert_eq!(tiles(document.contents(), 8), tiles(document.contents(), WALL));
    reloaded(&document);
}

#[test]
fn a_sheet_named_as_a_symbol_becomes_a_material_of_another_name() {
    let mut document = Document::built_in();
    drop_on(&mut document, sheet("g.png", "binary16", 1), Destination::NewMaterial).unwrap();
    assert_eq!(reloaded(&document).level().materials().id("g-2"), Some(8));
}

#[test]
fn an_edit_decodes_only_the_pictures_that_changed() {
    /// A picture that was decoded again is another allocation.
    fn decodes(document: &mut Document, change: impl FnOnce(&mut Document) -> Result) -> usize {
        let before = std::sync::Arc::clone(document.contents().project());
        change(document).unwrap();
        let after = document.contents().project();
        let paths = std::collections::BTreeSet::from_iter(after.sheets().map(|(path, _)| path));
        assert!(paths.len() >= 8);
        let is_new = |path: &&str| {
            !before.source(path).is_some_and(|it| std::ptr::eq(it, after.source(path).unwrap()))
        };
        paths.into_iter().filter(is_new).count()
    }
    let document = &mut Document::built_in();
    for key in [Key::Solid(false), Key::Cut((7, 9)), Key::Name(Some("keep"))] {
        let set = |it: &mut Contents| it.set(Entry::Material(WALL), key);
        assert_eq!(decodes(document, |it| it.edit("", set)), 0, "{key:?}");
    }
    let redrawn = Incoming::new("water.png", recoloured(&demo::read("water.png").unwrap()));
    for file in [redrawn, sheet("brick.png", "godot", 1)] {
        assert_eq!(decodes(document, |it| drop_on(it, file, Destination::NewMaterial)), 1);
    }
    assert_eq!(decodes(document, Document::undo), 0);
}
