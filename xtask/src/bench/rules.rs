//! The cost of one edit to a map that has rules.

use anyhow::Result;
use tilewright::{
    Map, Material, Materials,
    decor::{Noise, Prop, Rule, Rules, Test},
};

use super::{Row, maps, timing::quickest};

const NAMES: [&str; 3] = ["rock", "ore", "ice"];

/// Forty rules of up to 5x5 cells, among which every costly feature turns up.
fn forty_rules() -> impl Iterator<Item = Rule> {
    (0..40).map(|number| {
        let prop = Prop::new(number, (16, 16 + number % 2 * 16));
        let mut rule = Rule::new(format!("rule {number}")).places(prop);
        for test in 0..2 + number % 4 {
            let random = maps::hash(number, test);
            let is = Test::is([NAMES[random as usize % 3]]);
            let [dx, dy] = [8, 16].map(|shift| (random >> shift) as i32 % 5 - 2);
            rule = rule.when(dx, dy, if test % 2 == 0 { is } else { !is });
        }
        (rule.mirror.0, rule.apart, rule.sort) =
            (number % 3 == 0, number % 8 == 0, number % 8 == 1);
        rule.chance = if number % 2 == 0 { 0.2 } else { 1.0 };
        rule.noise = (number % 10 == 0).then(|| Noise::new(8, 0.5));
        rule.group = (number >= 20).then(|| "borders".into());
        rule
    })
}

/// A job that makes 256 edits, scattered over the whole map. Each changes its cell.
fn editing(side: u32) -> Result<impl FnMut()> {
    let materials = Materials::new(NAMES.map(Material::new))?;
    let rules = Rules::new(&materials, (16, 16), forty_rules())?;
    let (mut map, mut count) = (Map::new(maps::cave(side, 3), materials)?.with_rules(rules)?, 0);
    Ok(move || {
        for _ in 0..256 {
            count += 1;
            let [x, y] = [0, 1].map(|axis| (maps::hash(count, axis) % side) as i32);
            let cell = (map.cells().get(x, y) + 1 + (count % 3) as u8) % 4;
            std::hint::black_box(map.set(x, y, cell).expect("the cell is on the map"));
        }
    })
}

pub(super) fn rows() -> Result<Vec<Row>> {
    let [small, large] = quickest([&mut editing(256)?, &mut editing(4096)?]);
    let name = "one edit with 40 rules: time at 4096² over that at 256²";
    Ok(vec![Row::at_most(name, large / small, 2.0)])
}
