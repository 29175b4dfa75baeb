use super::*;

const RULES: &str = "
[[rule]]
name = \"oak\"
pattern = [\"W\", \".\"]
legend = { W = { is = [\"wall\"] } } # stone
origin = [0, 1]
sheet = \"tree.png\"
";

const TWO_LAYERS: &str = "
[[layer]]
map = \"roof.txt\"

[[rule]]
name = \"moss\"
layer = \"roof\"
pattern = [\"W\"]
legend = { W = { is = \"wall\", layer = \"room\" } }
sheet = \"grass-tufts.png\"
";

#[test]
fn decals_show_as_the_command_line_draws_them_through_every_kind_of_edit() {
    let mut document = open(&[(demo::PROJECT, &format!("{ROOM}{RULES}")), ("room.txt", "#.\n..")]);
    assert_ne!(picture(&document), picture(&room("#. ..")));
    assert!(saved(&document).contains_key("tree.png"));
    let edits: [fn(&mut Contents) -> crate::error::Result; 5] = [
        |it| it.rename_material(1, "rock"),
        |it| it.resize((30, 30), (0, 0)),
        |it| it.add_layer(),
        |it| it.rename_layer(0, "hall"),
        |it| it.swap_layers(0, 1),
    ];
    for edit in edits {
        document.edit("", edit).unwrap();
        dab(&mut document, 0, 1, (1, 0));
        reloaded(&document);
    }
    let written = text(&document, demo::PROJECT);
    assert!(written.contains("[\"rock\"] } } # stone") && written.contains("layer = \"hall\""));
    assert!(document.edit("", |it| it.remove_layer(1)).is_err());
}

#[test]
fn a_rule_sees_what_is_painted_on_another_layer() {
    let (project, rows) =
        (format!("{ROOM}{TWO_LAYERS}"), format!("{}\n", ".".repeat(20)).repeat(20));
    let mut document = open(&[(demo::PROJECT, &project), ("room.txt", &rows), ("roof.txt", ".")]);
    dab(&mut document, 0, 1, (3, 3));
    reloaded(&document);
    let mut fill = holding(&document, Tool::Fill, 0, 1);
    stroke(&mut document, &mut fill, Gesture::default(), &[(0, 0)]);
    reloaded(&document);
    document.undo().unwrap();
    document.edit("", |it| it.rename_layer(0, "hall")).unwrap();
    reloaded(&document);
}

#[test]
fn the_starters_save_byte_for_byte_and_show_as_they_save_once_painted() {
    for starter in [demo::DUNGEON, demo::PLATFORMER] {
        let files =
            FileSet::from_iter(starter.iter().map(|&(name, bytes)| (name.into(), bytes.into())));
        let project = Incoming::new(demo::PROJECT, files[demo::PROJECT].clone());
        let (mut document, _) =
            Document::open(&project, &mut |path: &str| files::read(&files, path)).unwrap();
        assert!(saved(&document) == files);
        dab(&mut document, 0, 1, (2, 2));
        document
            .edit("", |it| it.rename_material(1, "mine").and_then(|()| it.add_layer()))
            .unwrap();
        reloaded(&document);
    }
}
