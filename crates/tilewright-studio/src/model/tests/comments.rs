use super::*;
use crate::error::Result;

const TOP: &str = "format = 1\ntile = 16\n";
const LAYER: &str = "\n[[layer]]\nmap = \"m.txt\"\n";

fn material(name: &str, rest: &str) -> String {
    format!(
        "\n[[material]]\nname = \"{name}\"\nsheet = \"wall.png\"\nlayout = \"binary16\"\n{rest}"
    )
}

fn edited(project: &str, change: impl FnOnce(&mut Contents) -> Result) -> String {
    let mut document = open(&[(demo::PROJECT, project), ("m.txt", ".")]);
    document.edit("", change).unwrap();
    reloaded(&document);
    text(&document, demo::PROJECT)
}

/// Changes the first of three materials, whose table ends as `before` and should as `after`.
#[track_caller]
fn check(before: &str, change: impl FnOnce(&mut Contents) -> Result, after: &str) {
    let project =
        |rest| [TOP, &material("a", rest), &material("b", ""), &material("c", ""), LAYER].concat();
    assert_eq!(edited(&project(before), change), project(after));
}

#[test]
fn an_item_of_a_list_takes_only_the_comment_on_its_own_line() {
    let both = "connects = [ # all\n  \"b\", # bee\n  # \"d\",\n  \"c\", # sea\n]\n";
    let only_b = "connects = [ # all\n  \"b\", # bee\n  # \"d\",\n]\n";
    let only_c = "connects = [ # all\n  # \"d\",\n  \"c\", # sea\n]\n";
    check(both, |it| it.set_connects(1, 3, false), only_b);
    check(both, |it| it.set_connects(1, 2, false), only_c);
    check(
        "connects = [\"b\", \"c\"] # x\n",
        |it| it.set_connects(1, 2, false),
        "connects = [\"c\"] # x\n",
    );
}

#[test]
fn a_new_item_goes_after_the_comment_of_the_last() {
    let after = "connects = [\n  \"b\", # bee\n  \"c\",\n]\n";
    check("connects = [\n  \"b\", # bee\n]\n", |it| it.set_connects(1, 3, true), after);
    check("connects = [\n  \"b\" # bee\n]\n", |it| it.set_connects(1, 3, true), after);
}

#[test]
fn the_lines_above_a_key_outlive_it() {
    let before = "# one_way = true\nover = \"b\" # why\nsolid = true\n";
    check(before, |it| it.set_over(1, None), "# one_way = true\nsolid = true\n");
}

#[test]
fn variants_keep_the_form_that_they_were_written_in() {
    let variant =
        |weight| format!("\n# rare\n[[material.variants]]\nfill = \"tree.png\" # oak\n{weight}");
    check(
        &variant(""),
        |it| it.set(Entry::Variant(1, 0), Key::Weight(0.5)),
        &variant("weight = 0.5\n"),
    );
    let inline = |weight| format!("variants = [{{ fill = \"tree.png\"{weight} }}] # oak\n");
    check(
        &inline(""),
        |it| it.set(Entry::Variant(1, 0), Key::Weight(0.5)),
        &inline(", weight = 0.5"),
    );
}

#[test]
fn the_lines_above_a_table_outlive_it() {
    let (a, b, notes) = (material("a", ""), material("b", ""), "\n# Art by me.\n");
    let project = [TOP, notes, &a, &b, LAYER].concat();
    let left = edited(&project, |it| it.remove_material(1));
    assert_eq!(left.replace("\n\n\n", "\n\n"), [TOP, notes, &b, LAYER].concat());
    let project = [TOP, &a, notes, &b, LAYER].concat();
    assert!(edited(&project, |it| it.remove_material(2)).contains(notes));
}

#[test]
fn the_comments_in_an_inline_list_of_layers_are_kept() {
    let layers = "# Lowest first.\nlayer = [\n  # Mine.\n  { map = \"m.txt\" }, # The floor.\n]\n";
    let written = edited(&[TOP, layers, &material("a", "")].concat(), |it| {
        it.set(Entry::Material(1), Key::Solid(true))
    });
    assert!(written.contains("# Lowest first.\n\n# Mine.\n# The floor.\n[[layer]]"), "{written}");
}
