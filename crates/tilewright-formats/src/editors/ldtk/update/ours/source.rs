//! An IntGrid layer that has values which our art draws.

use std::collections::HashMap;

use tilewright::{Grid, Map, Materials, Rect, advice::Message};

use crate::{
    Error, Symbol,
    editors::{
        OurArt,
        ldtk::{
            auto::{Layer, Level},
            remarks::Remarks,
            write::rules::Values,
        },
        updating::Updating,
    },
    error::{list, quote},
};

pub(super) struct Source {
    pub(super) name: String,
    pub(super) uid: i64,
    /// Its position in every level's layers.
    pub(super) layer: usize,
    pub(super) values: Values,
    /// Whether the project is an export of ours.
    pub(super) is_exported: bool,
    /// Whether its last row and column were added for a dual grid's last vertices.
    has_spare_border: bool,
    /// By the number of a value, its cell in `values`.
    cells: HashMap<u32, u8>,
}

impl Source {
    /// Those that are chosen, lowest first. There is at least one.
    pub(super) fn all(
        level: &Level,
        is_exported: bool,
        art: &OurArt<'_>,
        updating: &mut Updating<'_>,
    ) -> Result<Vec<Self>, Error> {
        let (tile, mut sources, mut misfit) = (art.exporter.art.tile_size(), Vec::new(), None);
        for (at, layer) in level.layers().iter().enumerate() {
            let source = Self::new(at, layer, is_exported, art);
            if !updating.is_chosen(layer.name()) || !source.draws_anything() {
                continue;
            }
            if tile == (layer.cell_size(), layer.cell_size()) {
                sources.push(source);
                continue;
            }
            let (name, side) = (quote(layer.name()), layer.cell_size());
            let cause = format!(
                "the cells of {name} are {side} pixels wide, but the art's tiles are {}x{}",
                tile.0, tile.1
            );
            misfit = Some(Error::unsupported(cause, "use art of that size"));
        }
        match misfit {
            Some(error) if sources.is_empty() => return Err(error),
            Some(error) => updating.warn(error.in_file(updating.name).message()),
            None if sources.is_empty() => {
                let help = "give a sheet or a material the number or the identifier of one";
                return Err(Error::unsupported("the art names none of its IntGrid values", help));
            }
            None => {}
        }
        let is_shown = |id| sources.iter().any(|source| source.shows(art.materials(), id));
        let unused = art.materials().iter().filter(|&(id, _)| !is_shown(id));
        let unused = list(unused.map(|(_, material)| &*material.name));
        if !unused.is_empty() && updating.layer.is_none() {
            let cause = format!("no IntGrid value is drawn with {unused}");
            let help = "to paint with a material, add a value of its name in LDtk";
            updating.warn(Message::new(cause).or(help).about(updating.name));
        }
        art.warn_of_missing_layers(&Vec::from_iter(sources.iter().map(|it| &*it.name)), updating);
        Ok(sources)
    }

    fn new(at: usize, layer: &Layer, is_exported: bool, art: &OurArt<'_>) -> Self {
        let remarks = Remarks::from_doc(layer.def.doc.as_deref());
        // A pattern takes a number from 1000 on for a group.
        let defs = layer.def.values().filter(|&(number, _)| layer.is_int_grid() && number < 1000);
        let defs = defs.take(u8::MAX.into()).map(|(number, def)| {
            let names = def
                .identifier
                .iter()
                .flat_map(|name| [remarks.name(name).into(), name.to_lowercase()]);
            let spellings =
                names.map(|name| Symbol::parse(&name)).chain([i64::from(number).into()]);
            (number, def.group_uid, art.material(spellings))
        });
        let defs = Vec::from_iter(defs);
        let cells = defs.iter().map(|def| def.0).zip(1..=u8::MAX).collect();
        let (name, values) = (layer.name().into(), Values::theirs(&defs));
        let (uid, has_spare_border) = (layer.def.uid, remarks.spare_border);
        Self { name, uid, layer: at, values, is_exported, has_spare_border, cells }
    }

    fn draws_anything(&self) -> bool {
        self.values.all.iter().any(|&cell| self.values.material(cell) != 0)
    }

    /// Whether some value shows this material, on top or beneath.
    pub(super) fn shows(&self, materials: &Materials, id: u8) -> bool {
        self.values.holders(materials, id).next().is_some()
    }

    /// The materials whose rules can only approach what they join.
    pub(super) fn inexact<'m>(&self, materials: &'m Materials) -> impl Iterator<Item = &'m str> {
        let shown = materials.iter().filter(move |&(id, _)| self.shows(materials, id));
        shown
            .filter(move |&(id, _)| !self.values.rules(materials, id).is_exact)
            .map(|(_, it)| &*it.name)
    }

    /// A cell of a level, as `values` knows it.
    pub(super) fn cell(&self, level: &Level, x: i32, y: i32) -> u8 {
        let number = level.layers()[self.layer].get(x, y);
        number.and_then(|number| self.cells.get(&number)).copied().unwrap_or(0)
    }

    /// The materials of one level, a map for each source.
    pub(super) fn maps(
        sources: &[Self],
        level: &Level,
        art: &OurArt<'_>,
    ) -> Result<Vec<Map>, Error> {
        let inner = |source: &Self| {
            let whole = level.layers()[source.layer].bounds();
            let inner = Rect::new(0, 0, whole.width.max(2) - 1, whole.height.max(2) - 1);
            let mut border = whole.cells().filter(|&(x, y)| !inner.contains(x, y));
            (source.has_spare_border && border.all(|(x, y)| source.cell(level, x, y) == 0))
                .then_some(inner)
        };
        let inner = sources.iter().map(inner).reduce(|a, b| a.filter(|_| a == b)).flatten();
        let grid = |source: &Self| {
            let bounds = inner.unwrap_or(level.layers()[source.layer].bounds());
            let cells =
                bounds.cells().map(|(x, y)| source.values.material(source.cell(level, x, y)));
            Grid::from_vec(cells.collect(), bounds.width, bounds.height)
        };
        let side = art.exporter.art.tile_size().0 as i32;
        let origin = (level.position().0.div_euclid(side), level.position().1.div_euclid(side));
        let grids = sources.iter().map(|source| Ok((&*source.name, grid(source)?)));
        let maps = grids.collect::<Result<_, _>>().and_then(|grids| art.maps(grids, origin));
        maps.map_err(|error| {
            let error = Error::unsupported(error, "give its IntGrid layers one size");
            error.within(format_args!("level {}", quote(level.name())))
        })
    }
}
