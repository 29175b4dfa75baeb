//! A map's tile layers as Tiled draws them.

use std::collections::{BTreeSet, HashMap};

use tilewright::Rect;

use super::{
    data,
    document::Document,
    gid,
    item::Item,
    layers::{self, Leaf},
    orientation::{Orientation, union},
    terrains::{Drawer, with_root},
};
use crate::{
    Error, Legend, MapKind,
    cells::{canvas, numbers::SAVE_AGAIN, resolver::Resolver},
    editors::{
        own_art::{Canvas, Drawing, Stamp},
        terrains::Piece,
    },
    error::quote,
    path_beside,
};

/// An infinite map is as large as its chunks that hold tiles, whatever chunks its file has.
const CHUNK: i32 = 16;

/// The cells of a layer that hold a tile, each with its gid.
type Tiles = Vec<((i32, i32), u32)>;

/// What a tile shows, and the pixels by which its tileset moves it.
type Look = (Piece, (i32, i32));

pub(super) fn draw(mut drawing: Drawing<'_>) -> Result<(), Error> {
    let text = drawing.text;
    let map = Document::parse(text)?;
    if drawing.level.is_some() {
        return Err(Error::unsupported(
            "Tiled maps have no levels to choose from",
            "leave that out",
        ));
    }
    let (leaves, legend) = (layers::flatten(&map.layers), Legend::guess());
    let chosen =
        layers::choose(&leaves, drawing.layer, &mut Resolver::new(&legend, MapKind::Tiled))?;
    let is_shown = |leaf: &Leaf<'_, '_>| {
        chosen.iter().any(|one| std::ptr::eq(*one, leaf))
            && (drawing.layer.is_some() || leaf.is_visible())
    };
    let tiles = leaves.iter().map(|leaf| tiles_of(leaf).map_err(|error| leaf.locate(error)));
    let mut layers = Vec::from_iter(leaves.iter().zip(tiles.collect::<Result<Vec<_>, _>>()?));
    drawing.canvas.start(bounds(&map, &layers), map.tile)?;
    layers.retain(|(leaf, _)| is_shown(leaf));

    let used = layers.iter().flat_map(|(_, tiles)| tiles).map(|&(_, gid)| gid::split(gid).0);
    let used = used.fold(BTreeSet::new(), |mut used, id| {
        used.insert(id);
        used
    });
    let (looks, order) = with_root(text, "map", |root| {
        Ok((
            looks(root, used, &mut drawing)?,
            root.get("renderorder").unwrap_or_default().into_owned(),
        ))
    })?;
    let lattice = map.orientation.lattice;
    let step = |is_backward: bool| if is_backward && lattice.is_square() { -1 } else { 1 };
    let (across, down) = (step(order.starts_with("left")), step(order.ends_with("up")));
    for (leaf, mut tiles) in layers {
        tiles.sort_by_key(|&(cell, _)| {
            let (x, y) = lattice.steps(cell);
            (y * down, x * across)
        });
        drawing.canvas.enter_layer(&leaf.full_name());
        draw_layer(leaf, &tiles, (&looks, &map.orientation), &mut drawing)?;
    }
    Ok(())
}

fn tiles_of(leaf: &Leaf<'_, '_>) -> Result<Tiles, Error> {
    let mut tiles = Tiles::new();
    for chunk in leaf.chunks {
        let area = canvas::area(chunk.at.0.into(), chunk.at.1.into(), chunk.size.0, chunk.size.1)?;
        let gids = data::gids(&chunk.data, area)?;
        let filled = area.cells().zip(gids).filter(|&(_, gid)| gid::split(gid).0 != 0);
        for tile in filled {
            tiles.try_reserve(1).map_err(Error::too_large)?;
            tiles.push(tile);
        }
    }
    Ok(tiles)
}

/// The map's cells, with room on each side for the layer that is moved furthest that way.
fn bounds(map: &Document<'_>, layers: &[(&Leaf<'_, '_>, Tiles)]) -> [i64; 4] {
    let chunk = |&((x, y), _): &((i32, i32), u32)| {
        let [x, y] = [x, y].map(|at| at - at.rem_euclid(CHUNK));
        [x, y, x + CHUNK, y + CHUNK].map(i64::from)
    };
    let [left, top, right, bottom] = match map.is_infinite {
        true => {
            layers.iter().flat_map(|(_, tiles)| tiles).map(chunk).reduce(union).unwrap_or_default()
        }
        false => [0, 0, map.size.0, map.size.1].map(|side| side.min(1 << 30) as i64),
    };
    let [width, height] = [right - left, bottom - top].map(|side| side.min(1 << 30) as u32);
    let pixels = map.orientation.extent(Rect::new(left as i32, top as i32, width, height));
    let offsets = layers.iter().map(|(leaf, _)| {
        let (x, y) = leaf.pixel_offset();
        [x.floor(), y.floor(), x.ceil(), y.ceil()].map(|pixels| pixels as i64)
    });
    let margins = offsets.fold([0; 4], union);
    std::array::from_fn(|at| pixels[at].saturating_add(margins[at]))
}

/// The look of each tile in use, by its gid without flips.
fn looks(
    map: Item<'_, '_>,
    mut used: BTreeSet<u32>,
    drawing: &mut Drawing<'_>,
) -> Result<HashMap<u32, Look>, Error> {
    let entries = map.list(&["tileset"], "tilesets").into_iter();
    let entries = entries.map(|entry| Ok((entry.required::<u32>("firstgid")?, entry)));
    let mut entries = entries.collect::<Result<Vec<_>, Error>>()?;
    entries.sort_by_key(|&(first, _)| std::cmp::Reverse(first));
    let (Drawing { referenced, canvas, frame, .. }, mut looks) = (drawing, HashMap::new());
    for (first, entry) in entries {
        let (own, name) = (used.split_off(&first), referenced.name);
        let source = entry.get("source").filter(|_| !own.is_empty());
        let text =
            source.as_ref().map(|it| referenced.parse("tileset", it, |text| Ok(text.to_owned())));
        let mut read = |tileset: Item<'_, '_>, file: &str| -> Result<(), Error> {
            let (mut drawer, offset) = (Drawer::new(tileset, file)?, tile_offset(tileset, canvas)?);
            if let Some(sheet) = drawer.sheet()? {
                let picture = canvas.picture(referenced.files, &sheet.path, sheet.colour_key)?;
                drawer.true_width = Some(canvas.size_of(picture).0);
            }
            for &gid in &own {
                let (_, mut drawing) = drawer.drawing((gid - first).into())?;
                let mut shown = drawing.frames.swap_remove(*frame % drawing.frames.len());
                looks.extend(shown.pieces.pop().map(|piece| (gid, (piece, offset))));
            }
            Ok(())
        };
        match source.zip(text.transpose()?) {
            Some((source, text)) => {
                let path = path_beside(name, &source);
                let outcome = with_root(&text, "tileset", |root| read(root, &path));
                outcome.map_err(|error| error.in_file(&path))?;
            }
            None if own.is_empty() => {}
            None => read(entry, name)?,
        }
    }
    match used.first() {
        Some(gid) => Err(Error::malformed(format_args!("tile {gid} is in no tileset"), SAVE_AGAIN)),
        None => Ok(looks),
    }
}

fn tile_offset(tileset: Item<'_, '_>, canvas: &mut Canvas) -> Result<(i32, i32), Error> {
    if tileset.get("tilerendersize").as_deref() == Some("grid") {
        let name = quote(&tileset.name());
        canvas
            .warnings
            .push(format!("the tiles of {name} are drawn at their own size, not the grid's"));
    }
    super::terrains::offset(tileset)
}

fn draw_layer(
    leaf: &Leaf<'_, '_>,
    tiles: &Tiles,
    (looks, orientation): (&HashMap<u32, Look>, &Orientation),
    Drawing { referenced, canvas, .. }: &mut Drawing<'_>,
) -> Result<(), Error> {
    let (tint, origin) = (leaf.tint(), leaf.pixel_offset());
    let origin = (i64::from(origin.0.round() as i32), i64::from(origin.1.round() as i32));
    let mut pictures = HashMap::new();
    let is_hex = orientation.lattice.grid.is_hex();
    if is_hex && tiles.iter().any(|&(_, gid)| gid::is_turned_hex(gid)) {
        let name = quote(&leaf.full_name());
        canvas.warnings.push(format!("the turned hexes of layer {name} are drawn unturned"));
    }
    for &(cell, gid) in tiles {
        let (id, mut flip) = gid::split(gid);
        flip.diagonal &= !is_hex;
        let Some((piece, offset)) = looks.get(&id) else { continue };
        let picture = match pictures.get(&id) {
            Some(&picture) => picture,
            None => {
                canvas.picture(referenced.files, &piece.picture.path, piece.picture.colour_key)?
            }
        };
        pictures.insert(id, picture);
        // A tile stands on the bottom left of its cell.
        let Rect { width, height, .. } = piece.area;
        let (left, top) = orientation.corner(cell);
        let (left, bottom) =
            (left + i64::from(offset.0), top + orientation.cell.1 + i64::from(offset.1));
        let at = (origin.0 + left, origin.1 + bottom - i64::from(flip.size((width, height)).1));
        canvas.stamp(Stamp { picture, source: piece.area, flip, tint }, at)?;
    }
    Ok(())
}
