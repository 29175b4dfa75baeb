use tilewright::{Edge, Edges};

use super::*;
use crate::model::Scene;

#[test]
fn each_tool_paints_its_shape() {
    for (tool, expected) in [
        (Tool::Brush, "#### ...# ..## #..."),
        (Tool::Line, "#... ##.. .##. #..."),
        (Tool::Rectangle, "###. ###. ###. #..."),
        (Tool::Fill, "#### #### #### ####"),
        (Tool::Pan, ".... .... .... #..."),
    ] {
        let mut document = room(".... .... .... #...");
        let mut toolbox = holding(&document, tool, 0, 1);
        stroke(&mut document, &mut toolbox, Gesture::default(), &[(0, 0), (3, 0), (3, 2), (2, 2)]);
        assert_eq!(rows(&document), expected, "{tool:?}");
    }
}

#[test]
fn the_right_button_erases_with_any_tool_and_off_the_map_is_harmless() {
    let mut document = room("### ### ###");
    let erases = Gesture { erases: true, ..Gesture::default() };
    let mut toolbox = holding(&document, Tool::Rectangle, 0, 1);
    stroke(&mut document, &mut toolbox, erases, &[(1, 1), (900, -40)]);
    assert_eq!(rows(&document), "#.. #.. ###");
}

#[test]
fn shift_joins_a_click_to_the_last_cell_painted_and_not_to_one_picked_since() {
    let mut document = room(".....");
    let mut toolbox = holding(&document, Tool::Brush, 0, 1);
    stroke(&mut document, &mut toolbox, Gesture::default(), &[(0, 0)]);
    stroke(&mut document, &mut toolbox, Gesture { picks: true, ..Gesture::default() }, &[(4, 0)]);
    stroke(
        &mut document,
        &mut toolbox,
        Gesture { continues: true, ..Gesture::default() },
        &[(3, 0)],
    );
    assert_eq!(rows(&document), "####.");
}

#[test]
fn the_picker_takes_the_topmost_material_and_its_layer() {
    let mut document = Document::built_in();
    let mut toolbox = holding(&document, Tool::Picker, 0, 1);
    dab(&mut document, 1, WALL, (0, 0));
    for (cell, expected) in [((0, 0), (WALL, 1)), ((1, 0), (WATER, 0))] {
        stroke(&mut document, &mut toolbox, Gesture::default(), &[cell]);
        assert_eq!((toolbox.material(), toolbox.layer()), expected);
    }
}

#[test]
fn a_stroke_that_is_cancelled_or_changes_nothing_is_no_step() {
    let mut document = room("#..");
    let mut toolbox = holding(&document, Tool::Brush, 0, 1);
    stroke(&mut document, &mut toolbox, Gesture::default(), &[(0, 0)]);
    toolbox.press(&mut document, (2, 0), Gesture::default()).unwrap();
    toolbox.cancel(&mut document).unwrap();
    assert_eq!(
        (rows(&document).as_str(), document.undo_label(), document.is_modified()),
        ("#..", None, false)
    );
}

#[test]
fn resizing_keeps_the_cells_at_the_anchor() {
    for (size, anchor, expected) in
        [((4, 3), (2, 2), ".... ..#. ..##"), ((4, 2), (1, 0), ".#.. .##."), ((1, 1), (2, 0), ".")]
    {
        let mut document = room("#. ##");
        document.edit("resizing", |it| it.resize(size, anchor)).unwrap();
        assert_eq!(rows(&document), expected);
    }
}

#[test]
fn a_refused_change_leaves_everything_as_it_was() {
    let mut document = Document::built_in();
    let before = saved(&document);
    assert!(document.edit("", |it| it.resize((65_536, 65_536), (0, 0))).is_err());
    assert!(document.edit("", |it| it.set_over(WATER, Some(GRASS))).is_err());
    assert!(document.edit("", |it| it.rename_material(WATER, "sand")).is_err());
    assert_eq!((saved(&document), document.is_modified()), (before, false));
}

#[test]
fn any_run_of_changes_saves_as_it_shows_and_undoes_step_by_step() {
    for seed in 1..=4_u64 {
        let mut random = dice(seed);
        let mut document = Document::built_in();
        let mut states = vec![saved(&document)];
        for turn in 0..30 {
            let (materials, layers) = (
                document.contents().materials().count().into(),
                document.contents().layers().len(),
            );
            let (id, other, layer) =
                (1 + random(materials) as u8, 1 + random(materials) as u8, random(layers));
            let (kind, size) = (random(14), (1 + random(40) as u32, 1 + random(30) as u32));
            let is_step = if kind > 10 {
                let mut toolbox = holding(
                    &document,
                    [Tool::Brush, Tool::Rectangle, Tool::Fill][kind - 11],
                    layer,
                    id,
                );
                toolbox.size = 1 + random(9) as u32;
                stroke(
                    &mut document,
                    &mut toolbox,
                    Gesture::default(),
                    &[0; 3].map(|_| (random(40) as i32, random(20) as i32)),
                );
                states.last() != Some(&saved(&document))
            } else {
                let change = |it: &mut Contents| match kind {
                    0 => it.add_layer(),
                    1 => it.remove_layer(layer),
                    2 => it.rename_layer(layer, &format!("a \"b\" ../{turn}")),
                    3 => it.remove_material(id),
                    4 => it.rename_material(id, &format!("a\"b<c>&]\\{turn}")),
                    5 => it.set_over(id, Some(other)),
                    6 => it.set_connects(id, other, true),
                    7 => it.resize(size, (1, 1)),
                    8 => it.generate(
                        [Scene::Cave, Scene::Island][turn % 2],
                        id,
                        layer,
                        seed,
                        &[].into(),
                    ),
                    9 => it.clear_layer(layer),
                    _ => {
                        it.swap_layers(0, layer)?;
                        it.set_edges(layer, Edges { x: Edge::Wrap, y: Edge::Empty })?;
                        it.set_seed(u64::MAX - seed)
                    }
                };
                document.edit("a change", change).is_ok()
            };
            states.extend(is_step.then(|| saved(&document)));
            if turn % 6 == 5 {
                reloaded(&document);
            }
        }
        for expected in states.iter().rev() {
            assert_eq!(&saved(&document), expected, "seed {seed}");
            document.undo().unwrap();
        }
        assert!(!document.is_modified());
        for expected in &states[1..] {
            document.redo().unwrap();
            assert_eq!(&saved(&document), expected, "seed {seed}");
        }
    }
}
