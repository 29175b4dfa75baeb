//! Fill tiles put into a map's tile layers, and cells emptied.

use std::{collections::BTreeMap, ops::Range};

use tilewright::Rect;

use super::{
    encode,
    tilesets::{Numbering, Tilesets},
};
use crate::{
    Error,
    cells::{canvas, numbers::SAVE_AGAIN},
    editors::{
        painting::{Found, Painter, Stroke, Survey, object, plain_brush, share_room},
        tiled::{
            data,
            document::{Chunk, Data, Document},
            is_json,
            item::Item,
            layers,
            terrains::with_root,
        },
        updating::{Splice, Updating, offset_in},
    },
    files::Referenced,
    marks::mend::{Brushes, Cell},
    names::stem,
};

pub(in crate::editors::tiled) const PAINTER: Painter =
    Painter { survey, paint, mends_each_layer: true };

fn read<'a>(
    text: &'a str,
    updating: &mut Updating<'_>,
) -> Result<(Document<'a>, Numbering, Brushes), Error> {
    let (mut map, mut tilesets) = (Document::parse(text)?, Tilesets::default());
    map.expect_square()?;
    let beside = Referenced { name: updating.name, files: updating.files };
    let numbering = tilesets.number(&mut map, beside)?;
    Ok((
        map,
        numbering,
        Brushes::new(&Vec::from_iter(tilesets.into_sets().into_iter().map(|set| set.1))),
    ))
}

fn area_of(chunk: &Chunk<'_>) -> Result<Rect, Error> {
    canvas::area(chunk.at.0.into(), chunk.at.1.into(), chunk.size.0, chunk.size.1)
}

fn survey(updating: &mut Updating<'_>, _: usize) -> Result<Survey, Error> {
    let original = updating.open(updating.name)?;
    let (map, numbering, brushes) = read(&original.text, updating)?;
    let mut survey = Survey { cell: map.tile, ..Survey::default() };
    for (index, leaf) in layers::flatten(&map.layers).iter().enumerate() {
        let Some(first) = leaf.chunks.first() else { continue };
        if leaf.is_left_alone() || leaf.is_decals() || leaf.is_added() || !leaf.is_visible() {
            continue;
        }
        let (mut cells, mut has_terrain) = (Vec::new(), false);
        for chunk in leaf.chunks {
            let area = area_of(chunk)?;
            let gids = data::gids(&chunk.data, area).map_err(|error| leaf.locate(error))?;
            for (cell, gid) in area.cells().zip(gids).filter(|&(_, gid)| gid != 0) {
                let (tile, _) = numbering.tile(gid);
                has_terrain |= brushes.is_marked(tile);
                cells.push((cell, brushes.of(tile)));
            }
        }
        if has_terrain || cells.is_empty() {
            let mut found = Found::new(leaf.full_name(), index, leaf.pixel_offset(), map.tile);
            (found.area, found.brushes) =
                (area_of(first)?, brushes.names().map(plain_brush).collect());
            survey.layers.push((found, cells));
        }
    }
    if map.is_infinite {
        share_room(&mut survey.layers)?;
    }
    with_root(&original.text, "map", |root| objects(root, (0.0, 0.0), &mut survey.objects))?;
    Ok(survey)
}

/// Lists the objects that show in a map, a group or an object layer.
fn objects(
    parent: Item<'_, '_>,
    (left, top): (f64, f64),
    all: &mut Vec<(String, Rect)>,
) -> Result<(), Error> {
    let number = |item: Item<'_, '_>, key| item.optional(key).ok().flatten().unwrap_or(0.0);
    let shows =
        |item: &Item<'_, '_>| !matches!(item.get("visible").as_deref(), Some("0" | "false"));
    for item in parent.list(&["object"], "objects").into_iter().filter(shows) {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| number(item, key));
        // One that shows a tile stands on its point.
        let y = if item.get("gid").is_some() { y - height } else { y };
        let mut names = ["name", "type", "class"].into_iter().filter_map(|key| item.get(key));
        let template = || Some(stem(&item.get("template")?).to_owned().into());
        let name = names.find(|name| !name.is_empty()).or_else(template).unwrap_or_default();
        all.push(object(&name, [left + x, top + y, width, height]));
    }
    let inner = [parent.list(&["group"], "layers"), parent.list(&["objectgroup"], "")].concat();
    inner.into_iter().filter(shows).try_for_each(|layer| {
        objects(layer, (left + number(layer, "offsetx"), top + number(layer, "offsety")), all)
    })
}

fn paint(updating: &mut Updating<'_>, _: usize, strokes: &[Stroke<'_>]) -> Result<(), Error> {
    let original = updating.open(updating.name)?;
    let (map, numbering, brushes) = read(&original.text, updating)?;
    let (leaves, mut splices) = (layers::flatten(&map.layers), Vec::new());
    for (layer, dabs) in strokes {
        let gid = |&(cell, brush): &(Cell, Option<usize>)| {
            let fill = brush.map(|brush| brushes.fill(brush, cell));
            Some((cell, fill.map_or(Some(0), |(tile, flip)| numbering.gid(tile, flip))?))
        };
        let mut left = Vec::from_iter(dabs.iter().filter_map(gid));
        let chunks = leaves[layer.index].chunks;
        for chunk in chunks {
            let area = area_of(chunk)?;
            let own = Vec::from_iter(left.extract_if(.., |((x, y), _)| area.contains(*x, *y)));
            if !own.is_empty() {
                let old = data::gids(&chunk.data, area)?;
                let new = with(old.clone(), area, &own);
                splices.extend(respelt(&original.text, chunk, &old, &new)?);
            }
        }
        if let Some(last) = chunks.last().filter(|_| !left.is_empty()) {
            splices.push(new_chunks(&original.text, last, &left)?);
        }
    }
    updating.save(&original, splices);
    Ok(())
}

fn with(mut gids: Vec<u32>, area: Rect, changes: &[(Cell, u32)]) -> Vec<u32> {
    for &((x, y), gid) in changes {
        gids[(y - area.y) as usize * area.width as usize + (x - area.x) as usize] = gid;
    }
    gids
}

/// The splices that turn a chunk's `old` gids into `new`, in the spelling that it has.
fn respelt(text: &str, chunk: &Chunk<'_>, old: &[u32], new: &[u32]) -> Result<Vec<Splice>, Error> {
    let is_elements = match chunk.data {
        Data::Base64 { .. } => return encode::splices(text, chunk, old, new),
        Data::List(_) => false,
        Data::Gids(_) => true,
    };
    let (start, places) = (offset_in(text, chunk.source), places(chunk.source, is_elements));
    if places.len() != old.len() {
        return Err(Error::unsupported("its cells are not plain numbers", SAVE_AGAIN));
    }
    let spell = |gid: u32| match (is_elements, gid) {
        (false, _) => gid.to_string(),
        (true, 0) => "<tile".into(),
        (true, _) => format!("<tile gid=\"{gid}\""),
    };
    let changed = places.into_iter().zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
    Ok(changed.map(|(at, (_, &gid))| (start + at.start..start + at.end, spell(gid))).collect())
}

/// Where each cell is spelt: a number, or a `<tile` up to the end of its attributes.
fn places(data: &str, is_elements: bool) -> Vec<Range<usize>> {
    let (mut places, mut at) = (Vec::new(), 0);
    while let Some(rest) = data.get(at..).filter(|rest| !rest.is_empty()) {
        let length = match is_elements {
            true if rest.starts_with("<tile") => rest.find(['/', '>']).unwrap_or(0),
            true => 0,
            false => rest.bytes().take_while(u8::is_ascii_digit).count(),
        };
        places.extend((length > 0).then_some(at..at + length));
        let comment = rest.starts_with("<!--").then(|| rest.find("-->")).flatten();
        at += comment.unwrap_or(length).max(rest.ceil_char_boundary(1));
    }
    places
}

/// Adds chunks for cells that an infinite layer has none for, each after the pattern of its `last`.
fn new_chunks(text: &str, last: &Chunk<'_>, cells: &[(Cell, u32)]) -> Result<Splice, Error> {
    let (model, start) = (area_of(last)?, offset_in(text, last.source));
    let (end, is_json) = (start + last.source.len(), is_json(text));
    let after = match is_json {
        true => text[end..].find('}').map(|at| end + at + 1),
        false => text[end..].starts_with("</chunk>").then_some(end + "</chunk>".len()),
    };
    let after = after.filter(|_| model.area() > 0);
    let after =
        after.ok_or_else(|| Error::unsupported("its cells are in no chunks", SAVE_AGAIN))?;

    let mut groups = BTreeMap::<Cell, Vec<(Cell, u32)>>::new();
    for &((x, y), gid) in cells {
        let first = |at: i32, model: i32, side: u32| at - (at - model).rem_euclid(side as i32);
        let corner = (first(y, model.y, model.height), first(x, model.x, model.width));
        groups.entry(corner).or_default().push(((x, y), gid));
    }
    let (old, mut added) = (data::gids(&last.data, model)?, String::new());
    let line = if text.contains("\r\n") { "\r\n" } else { "\n" };
    for ((y, x), cells) in groups {
        let (Rect { width, height, .. }, mut data) = (model, last.source.to_owned());
        let new = with(vec![0; old.len()], Rect { x, y, ..model }, &cells);
        for (range, gids) in respelt(text, last, &old, &new)?.into_iter().rev() {
            data.replace_range(range.start - start..range.end - start, &gids);
        }
        added += &if is_json {
            let (open, close) = (&text[start - 1..start], &text[end..=end]);
            format!(
                ",{line}{{\"data\":{open}{data}{close}, \"height\":{height}, \"width\":{width}, \"x\":{x}, \"y\":{y}}}"
            )
        } else {
            format!(
                "{line}   <chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{data}</chunk>"
            )
        };
    }
    Ok((after..after, added))
}
