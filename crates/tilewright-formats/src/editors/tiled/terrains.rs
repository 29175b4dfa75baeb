//! The terrains of a tileset, or of those that a map holds or uses.

use std::collections::{BTreeMap, BTreeSet};

use tilewright::{GridKind, Rect};
use tilewright_art::SheetOptions;

use super::{MATERIAL, hexes, is_json, item::Item, wang, xml};
use crate::{
    Error, Symbol,
    editors::terrains::{Drawing, Frame, Picture, Piece, Terrain, from_hex_marks, from_marks},
    files::Referenced,
    json,
    marks::TileId,
    path_beside,
};

type Size = (u16, u16);

pub(super) fn read(text: &str, mut referenced: Referenced<'_>) -> Result<Vec<Terrain>, Error> {
    let name = referenced.name;
    let is_map = text.contains("<map ");
    with_root(text, if is_map { "map" } else { "tileset" }, |root| {
        let entries = root.list(&["tileset"], "tilesets");
        let mut terrains =
            if entries.is_empty() && !is_map { of_tileset(root, name)? } else { Vec::new() };
        for entry in entries {
            terrains.extend(match entry.get("source") {
                Some(source) => referenced.parse("tileset", &source, |text| {
                    with_root(text, "tileset", |root| of_tileset(root, &path_beside(name, &source)))
                })?,
                None => of_tileset(entry, name)?,
            });
        }
        if root.get("orientation").as_deref() == Some("hexagonal") {
            put_on_hexes(&mut terrains, root)?;
        }
        Ok(terrains)
    })
}

/// Only a map says which way its hexes point.
fn put_on_hexes(terrains: &mut [Terrain], map: Item<'_, '_>) -> Result<(), Error> {
    let is_flat = map.get("staggeraxis").as_deref() == Some("x");
    let grid = if is_flat { GridKind::HexFlat } else { GridKind::HexPointy };
    let (width, height) = (map.required("tilewidth")?, map.required("tileheight")?);
    for terrain in terrains.iter_mut().filter(|it| it.is_hex || it.matching.is_none()) {
        terrain.fit = terrain.fit.clone().grid(grid).cell(width, height);
    }
    Ok(())
}

pub(super) fn with_root<T>(
    text: &str,
    tag: &str,
    read: impl FnOnce(Item<'_, '_>) -> Result<T, Error>,
) -> Result<T, Error> {
    match is_json(text) {
        true => read(Item::Json(&json::parse(text)?)),
        false => read(Item::Xml(xml::parse(text, tag)?.root_element())),
    }
}

fn of_tileset(tileset: Item<'_, '_>, file: &str) -> Result<Vec<Terrain>, Error> {
    let drawer = Drawer::new(tileset, file)?;
    let mut terrains = from_hex_marks(&hexes::terrain_set(tileset)?, &mut |id| drawer.drawing(id))?;
    let fit = fit(tileset, !terrains.is_empty())?;
    for mut set in wang::terrain_sets(tileset)? {
        // A diamond's marks are not where a flip would take those of a square.
        set.flips.retain(|_| fit.get_grid().is_none());
        terrains.extend(from_marks(&set, &mut |id| drawer.drawing(id))?);
    }

    // A tile that only serves as a frame of another is no variant.
    let later_frames = drawer.tiles.values().flat_map(|&tile| frames(tile).into_iter().skip(1));
    let later_frames =
        BTreeSet::from_iter(later_frames.filter_map(|it| it.required::<TileId>("tileid").ok()));
    let mut plain = BTreeMap::new();
    for (&id, &tile) in &drawer.tiles {
        if let Some(name) = tile.property(MATERIAL).filter(|name| !name.is_empty())
            && terrains.iter().all(|terrain| terrain.name != name)
            && (!later_frames.contains(&id) || !frames(tile).is_empty())
        {
            let (size, drawing) = drawer.drawing(id)?;
            plain
                .entry(name)
                .or_insert((size, Vec::new()))
                .1
                .push((wang::probability(tile)?, drawing));
        }
    }
    terrains
        .extend(plain.into_iter().map(|(name, (size, tiles))| Terrain::plain(&name, size, tiles)));

    terrains.iter_mut().for_each(|terrain| terrain.fit = fit.clone());
    Ok(terrains)
}

/// What a tileset says of how its diamonds or hexes lie on their cells.
fn fit(tileset: Item<'_, '_>, has_hexes: bool) -> Result<SheetOptions, Error> {
    let grid = match tileset {
        Item::Xml(_) => tileset.list(&["grid"], "").pop(),
        Item::Json(object) => object.get("grid").map(Item::Json),
    };
    let mut fit = SheetOptions::default();
    if grid.is_some_and(|it| it.get("orientation").as_deref() == Some("isometric")) {
        fit = fit.grid(GridKind::Isometric);
    } else if !has_hexes {
        return Ok(fit);
    }
    // A collection of pictures has a grid of one pixel until someone sets it.
    if let Some(grid) = grid.filter(|it| it.get("width").as_deref() != Some("1")) {
        fit = fit.cell(grid.required("width")?, grid.required("height")?);
    }
    let (x, y) = offset(tileset)?;
    Ok(fit.offset(x, y))
}

/// How far right and down a tileset's tiles are drawn.
pub(super) fn offset(tileset: Item<'_, '_>) -> Result<(i32, i32), Error> {
    let offset = match tileset {
        Item::Xml(_) => tileset.list(&["tileoffset"], "").pop(),
        Item::Json(object) => object.get("tileoffset").map(Item::Json),
    };
    let along =
        |key| Ok::<_, Error>(offset.map(|it| it.optional(key)).transpose()?.flatten().unwrap_or(0));
    Ok((along("x")?, along("y")?))
}

fn frames<'d, 'a>(tile: Item<'d, 'a>) -> Vec<Item<'d, 'a>> {
    tile.list(&["animation", "frame"], "animation")
}

pub(super) struct Drawer<'f, 'd, 'a> {
    tileset: Item<'d, 'a>,
    file: &'f str,
    tiles: BTreeMap<TileId, Item<'d, 'a>>,
    /// That of the tileset's picture, if it has been seen. Tiled then goes by nothing else.
    pub(super) true_width: Option<u32>,
}

impl<'f, 'd, 'a> Drawer<'f, 'd, 'a> {
    pub(super) fn new(tileset: Item<'d, 'a>, file: &'f str) -> Result<Self, Error> {
        let tiles = tileset.list(&["tile"], "tiles").into_iter();
        let tiles = tiles.map(|tile| Ok((tile.required::<u32>("id")?.into(), tile)));
        Ok(Self { tileset, file, true_width: None, tiles: tiles.collect::<Result<_, Error>>()? })
    }

    /// The one picture of a tileset that is no collection.
    pub(super) fn sheet(&self) -> Result<Option<Picture>, Error> {
        Ok(self.picture(self.tileset)?.map(|(picture, _)| picture))
    }

    /// A tile's size, and its frames.
    pub(super) fn drawing(&self, id: TileId) -> Result<((u32, u32), Drawing), Error> {
        let own = self.piece(id)?;
        let size = (own.area.width, own.area.height);
        let frame = |frame: Item<'_, '_>| {
            let pieces = vec![self.piece(frame.required::<u32>("tileid")?.into())?];
            Ok(Frame { pieces, millis: frame.required("duration")? })
        };
        let frames = self.tiles.get(&id).into_iter().flat_map(|&tile| frames(tile)).map(frame);
        let frames: Vec<Frame> = frames.collect::<Result<_, Error>>()?;
        Ok((size, if frames.is_empty() { Drawing::still(vec![own]) } else { Drawing { frames } }))
    }

    fn piece(&self, id: TileId) -> Result<Piece, Error> {
        let number = |item: Item<'_, '_>, key, default| {
            Ok::<_, Error>(item.optional::<u16>(key)?.unwrap_or(default))
        };
        // In a collection, each tile has a picture of its own.
        if let Some(&tile) = self.tiles.get(&id)
            && let Some((picture, (width, height))) = self.picture(tile)?
        {
            let (x, y) = (number(tile, "x", 0)?, number(tile, "y", 0)?);
            let (width, height) = (number(tile, "width", width)?, number(tile, "height", height)?);
            return Ok(Piece::new(
                picture,
                Rect::new(x.into(), y.into(), width.into(), height.into()),
            ));
        }
        let set = self.tileset;
        let (picture, (across, _)) = self
            .picture(set)?
            .ok_or_else(|| set.fault(format_args!("has no picture for tile {id}")))?;
        let (width, height): (u16, u16) = (set.required("tilewidth")?, set.required("tileheight")?);
        let [margin, spacing] =
            [number(set, "margin", 0)?, number(set, "spacing", 0)?].map(u64::from);
        let pitch = |side: u16| u64::from(side.max(1)) + spacing;
        let fitting = |across: u64| (across + spacing).saturating_sub(margin) / pitch(width);
        let columns = match (self.true_width, number(set, "columns", 0)?) {
            (Some(across), _) => fitting(across.into()),
            (None, 0) => fitting(across.into()),
            (None, columns) => columns.into(),
        };
        if columns == 0 {
            return Err(set.fault("has no `columns`"));
        }
        let start = |steps: u64, side| (margin + steps * pitch(side)).min(1 << 20) as i32;
        let (x, y) = (start(id % columns, width), start(id / columns, height));
        Ok(Piece::new(picture, Rect::new(x, y, width.into(), height.into())))
    }

    /// The picture of a tileset or a tile, and the size that the file gives for it.
    fn picture(&self, owner: Item<'_, '_>) -> Result<Option<(Picture, Size)>, Error> {
        let (item, [source, key, width, height]) = match owner {
            Item::Xml(_) => {
                (owner.list(&["image"], "").pop(), ["source", "trans", "width", "height"])
            }
            Item::Json(_) => {
                (Some(owner), ["image", "transparentcolor", "imagewidth", "imageheight"])
            }
        };
        let Some((item, source)) = item.and_then(|item| Some((item, item.get(source)?))) else {
            return Ok(None);
        };
        let colour =
            item.get(key).map(|it| Symbol::parse(&format!("#{}", it.trim_start_matches('#'))));
        let colour_key = colour.and_then(|it| it.as_colour()).map(|[r, g, b, _]| [r, g, b]);
        let size = (item.optional(width)?.unwrap_or(0), item.optional(height)?.unwrap_or(0));
        Ok(Some((Picture { path: path_beside(self.file, &source).into(), colour_key }, size)))
    }
}
