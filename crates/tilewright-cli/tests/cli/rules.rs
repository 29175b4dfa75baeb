use tilewright::Rect;

use crate::sandbox::Sandbox;

fn starter(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("new . --starter {name}"));
    sandbox
}

#[test]
fn each_starter_draws_moves_and_gives_a_region_of_the_whole() {
    for name in ["dungeon", "platformer"] {
        let sandbox = starter(name);
        let said = sandbox.ok("render -o whole.png").stderr;
        assert!(!said.contains("warning"), "{said}");
        sandbox.ok("check");
        let whole = sandbox.image("whole.png");
        assert!(whole.pixels().iter().all(|pixel| pixel[3] == 255), "{name} has a hole");

        sandbox.ok("render --region 5,2,9,10 -o part.png");
        let part = whole.crop(Rect::new(80, 32, 144, 160)).unwrap();
        assert!(sandbox.image("part.png").pixels() == part.pixels());
        sandbox.ok("render --region 5,2,9,10 --frame 1 -o next.png");
        assert!(sandbox.image("next.png").pixels() != part.pixels());
    }
}

#[test]
fn a_picture_that_only_a_rule_names_is_never_overwritten() {
    let sandbox = starter("dungeon");
    for name in ["torch.png", "face.png"] {
        let before = sandbox.read(name);
        sandbox.fails(&format!("render -o {name}"), &[name]);
        sandbox.fails(&format!("solve things.txt -o {name}"), &[name]);
        assert!(sandbox.read(name) == before);
    }
}

#[test]
fn explain_says_what_fired_and_why_the_rest_did_not() {
    let sandbox = starter("dungeon");
    for (cell, rule, verdict) in [
        ("2 2", "torch", "fired: 16x16 pixels at +0,+5"),
        ("3 2", "torch", "no: it fits, but the cell is not on its lattice of every 4x1"),
        ("3 6", "torch", "no: 3,5 is floor, but must be wall"),
        ("3 2", "torchlight", "reaches here from 2,2"),
        ("1 4", "shadow below a face", "no: it fits, but \"shadow in a corner\" comes first"),
    ] {
        let run = sandbox.ok(&format!("explain rooms.txt {cell}"));
        let mut lines = run.text().lines().filter_map(|line| line.trim().split_once("  "));
        let is_said = lines.any(|(name, said)| name == rule && said.trim().starts_with(verdict));
        assert!(is_said, "{rule} at {cell}:\n{}", run.text());
    }
}

/// Moss grows on the layer `walls` wherever `ground` has no water.
fn with_moss(more: &str) -> Sandbox {
    let sandbox = Sandbox::with_demo();
    let material = |name| format!("[[material]]\nname = '{name}'\nsheet = 'wall.png'\n");
    let rule = "[[rule]]\nname = 'moss'\nlayer = 'walls'\npattern = ['d']\nsheet = 'tree.png'\n\
                legend = { d = { not = 'water', layer = 'ground' } }\n";
    sandbox.write(
        "tilewright.toml",
        format!("{more}\n{}{}{rule}", material("wall"), material("water")),
    );
    sandbox
}

#[test]
fn a_rule_reads_the_other_layer_of_its_own_file_though_that_is_not_shown() {
    let sandbox = with_moss("");
    let tile = |id, name| {
        format!(
            r#"<tile id="{id}"><properties><property name="material" value="{name}"/></properties></tile>"#
        )
    };
    let layer = |name, cells| {
        format!(
            r#"<layer name="{name}" width="2" height="1"><data encoding="csv">{cells}</data></layer>"#
        )
    };
    let map = |ground| {
        let (tiles, layers) =
            (tile(0, "wall") + &tile(1, "water"), layer(ground, "2,0") + &layer("walls", "1,1"));
        format!(
            r#"<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" tilecount="2">{tiles}</tileset>{layers}</map>"#
        )
    };
    sandbox.write("level.tmx", map("ground")).write("renamed.tmx", map("floor"));
    let fires =
        |x| sandbox.ok(&format!("explain level.tmx {x} 0 --layer walls")).text().contains("fired");
    assert_eq!([0, 1].map(fires), [false, true]);
    sandbox
        .ok("update renamed.tmx --project tilewright.toml")
        .says(&["the layer \"ground\"", "floor"]);
}

#[test]
fn a_level_with_none_of_the_layers_that_rules_are_for_is_warned_of() {
    let levels = "levels = [{ name = 'a', layers = ['ground.csv', 'walls.csv'] }, { name = 'b', layers = ['cellar.csv'] }]";
    let sandbox = with_moss(levels);
    ["ground", "walls", "cellar"]
        .iter()
        .for_each(|it| _ = sandbox.write(&format!("{it}.csv"), "wall,wall\n"));
    sandbox.ok("export --to json -o out").says(&["cellar.csv", "no layer \"walls\""]);
}
