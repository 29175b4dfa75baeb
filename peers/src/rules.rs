//! The 47 blob tiles as pattern rules, run by us and by `micro_autotile`.

use std::hint::black_box;

use micro_autotile::{AutoRuleSet, AutoTileRule, TileLayout, TileMatcher, TileStatus};
use tilewright::{
    Corner, Decorator, Grid, Map, Material, Materials, Side, Tile,
    decor::{Prop, Rule, Rules, Test},
};

use crate::timing::quickest;

/// The peer's patterns are all 7x7.
const MIDDLE: i32 = 24;

/// The cells that settle a tile, each with whether it is rock.
fn pattern(tile: Tile) -> impl Iterator<Item = ((i32, i32), bool)> {
    let sides = Side::ALL.map(|side| (side.offset(), tile.connects(side)));
    let open = Corner::ALL.into_iter().filter(move |&corner| tile.is_open(corner));
    let corners = open.map(move |corner| (corner.offset(), !tile.has_piece(corner)));
    [((0, 0), true)].into_iter().chain(sides).chain(corners)
}

fn our_rules(materials: &Materials) -> Rules {
    let rules = Tile::ALL.map(|tile| {
        let mut rule = Rule::new(format!("{tile:?}")).places(Prop::new(tile.byte().into(), (8, 8)));
        let test = |is_rock| if is_rock { Test::is(["rock"]) } else { !Test::is(["rock"]) };
        rule.pattern = pattern(tile).map(|(offset, is_rock)| (offset, test(is_rock))).collect();
        rule.group = Some("blob".into());
        rule
    });
    Rules::new(materials, (8, 8), rules).expect("the rules are sound")
}

fn their_rules() -> AutoRuleSet {
    let rules = Tile::ALL.map(|tile| {
        let mut matcher = TileMatcher([TileStatus::Ignore; 49]);
        for ((dx, dy), is_rock) in pattern(tile) {
            let status = if is_rock { TileStatus::Is(1) } else { TileStatus::IsNot(1) };
            matcher.0[(MIDDLE + 7 * dy + dx) as usize] = status;
        }
        AutoTileRule::single_when(matcher, tile.byte().into())
    });
    AutoRuleSet(rules.into())
}

/// How many times faster we are, on a map of one material. Both fill a buffer of tiles.
pub(crate) fn speed_over_micro_autotile(grid: Grid) -> f64 {
    let materials = Materials::new([Material::new("rock")]).expect("the material is sound");
    let rules = our_rules(&materials);
    let map = Map::new(grid, materials).and_then(|map| map.with_rules(rules)).expect("they agree");
    let (mut decorator, their_rules) = (Decorator::new(), their_rules());
    let (cells, width) = (map.cells(), map.grid().width() as i32);
    let [mut our_tiles, mut their_tiles] = [(); 2].map(|()| vec![-1; map.bounds().area() as usize]);

    let mut ours = || {
        decorator.owned_by(black_box(&map), map.bounds(), |decal| {
            our_tiles[(decal.y * width + decal.x) as usize] = decal.prop as i32;
        });
    };
    let mut theirs = || {
        for ((x, y), tile) in map.bounds().cells().zip(&mut their_tiles) {
            // Only the cells that these rules read are filled in, which is the least it needs.
            let mut layout = TileLayout([None; 49]);
            for (dx, dy) in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))) {
                layout.0[(MIDDLE + 7 * dy + dx) as usize] = Some(cells.get(x + dx, y + dy).into());
            }
            *tile = their_rules.resolve_match(&layout).unwrap_or(-1);
        }
    };
    let [our_time, their_time] = quickest([&mut ours, &mut theirs]);
    assert!(our_tiles == their_tiles, "the peer gives other tiles");
    their_time / our_time
}
