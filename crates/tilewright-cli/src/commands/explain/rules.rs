//! What came of each of a project's rules at one cell.

use std::fmt::{self, Formatter};

use tilewright::{
    Decorator, Flip, Map, Materials, Rect, Terrain,
    decor::{Decal, Rule, Rules, Test, Verdict},
};

pub(super) fn explain(f: &mut Formatter<'_>, map: &Map, (x, y): (i32, i32)) -> fmt::Result {
    let Some(rules) = map.rules() else { return Ok(()) };
    writeln!(f, "\nrules")?;
    let width = rules.iter().map(|rule| rule.name.chars().count()).max().unwrap_or(0).min(48);
    for (rule, verdict) in rules.iter().zip(Decorator::explain(map, x, y)) {
        writeln!(f, "  {:width$}  {}", rule.name, outcome(rules, rule, &verdict, (x, y)))?;
    }
    // Art that is larger than a cell, or moved, shows here although its rule fired elsewhere.
    let mut written = Ok(());
    Decorator::new().draw(map, Rect::new(x, y, 1, 1), |decal| {
        if let Some(rule) = rules.get(decal.rule).filter(|_| (decal.x, decal.y) != (x, y)) {
            written = written.and_then(|()| {
                writeln!(f, "  {:width$}  reaches here from {},{}", rule.name, decal.x, decal.y)
            });
        }
    });
    written
}

fn outcome(rules: &Rules, rule: &Rule, verdict: &Verdict, (x, y): (i32, i32)) -> String {
    match verdict {
        Verdict::Fired(decals) => {
            let decals: Vec<String> = decals.iter().map(|decal| placed(rule, decal)).collect();
            format!("fired: {}", decals.join("; "))
        }
        Verdict::Pattern { test, found, .. } => {
            let ((dx, dy), test) = &rule.pattern[*test];
            let found = match found {
                Some(cell) => rules.materials().get(*cell).map_or("empty", |it| &it.name),
                None => "beyond the map",
            };
            let layer = test.layer.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
            let is_fixed = rule.mirror == (false, false) && !rule.turn;
            let others = if is_fixed { "" } else { "; it fits no other way round" };
            format!(
                "no: {},{}{layer} is {found}, but must {}{others}",
                x + dx,
                y + dy,
                wanted(test, rules.materials())
            )
        }
        Verdict::Group(earlier) => {
            let earlier = rules.get(*earlier).map_or("", |rule| &rule.name);
            format!("no: it fits, but {earlier:?} comes first in its group")
        }
        Verdict::Lattice => {
            let (columns, rows) = rule.lattice.every;
            format!("no: it fits, but the cell is not on its lattice of every {columns}x{rows}")
        }
        Verdict::Chance => format!("no: it fits, but missed its chance of {}", rule.chance),
        Verdict::Noise => {
            "no: it fits, but the cell is outside the patches of its noise".to_owned()
        }
        Verdict::GaveWay => "no: it fits, but keeps apart, and gave way to a rival".to_owned(),
        _ => "no".to_owned(),
    }
}

fn placed(rule: &Rule, decal: &Decal) -> String {
    let Decal { size: (width, height), offset: (dx, dy), .. } = *decal;
    let mut text = format!("{width}x{height} pixels at {dx:+},{dy:+}");
    let mut choices = rule.choices.iter().map(|it| it.props.iter().any(|it| it.id == decal.prop));
    if let Some(at) = choices.position(|is_it| is_it).filter(|_| rule.choices.len() > 1) {
        text += &format!(", choice {} of {}", at + 1, rule.choices.len());
    }
    text + match decal.flip {
        Flip { diagonal: false, x: false, y: false } => "",
        Flip { diagonal: false, x: true, y: false } => ", mirrored in x",
        Flip { diagonal: false, x: false, y: true } => ", mirrored in y",
        Flip { diagonal: false, x: true, y: true } => ", turned half round",
        Flip { diagonal: true, x: true, y: false } => ", turned clockwise",
        Flip { diagonal: true, x: false, y: true } => ", turned anticlockwise",
        Flip { diagonal: true, .. } => ", turned and mirrored",
    }
}

/// What a test asks, to follow "must".
fn wanted(test: &Test, materials: &Materials) -> String {
    let mut beneath = materials.iter().filter_map(|(_, material)| material.over.as_ref());
    let can_be_covered = beneath.any(|name| test.names.contains(name));
    let names = test.names.iter().map(String::as_str).chain(test.empty.then_some("empty"));
    let names = Vec::from_iter(names).join(" or ");
    match (test.negated, test.in_stack && can_be_covered) {
        (false, _) if names.is_empty() => "be beyond the map".to_owned(),
        (false, false) => format!("be {names}"),
        (true, false) => format!("not be {names}"),
        (false, true) => format!("have {names} in its stack"),
        (true, true) => format!("not have {names} in its stack"),
    }
}
