//! Where the cells of levels lie in their world.
//!
//! A level may lie at any pixel, and each of its layers at any offset from that: making a level
//! wider to the left moves it off the grid, and its layers back on. So it is the layers' cells that
//! must line up from one level to the next.

use tilewright::{
    Rect,
    advice::{Phrase, Setting},
};

use super::document::{LayerDefinition, LayerInstance, Level, World};
use crate::{Error, cells::canvas, error::quote, files::Referenced, json::parse, path_beside};

type Pixel = [i64; 2];

/// A level, and the path and text of the file that holds its layers if it has one.
pub(super) struct LevelFile<'d, 'a> {
    pub(super) level: &'d Level<'a>,
    own_file: Option<(String, String)>,
    position: Pixel,
}

pub(super) fn position(level: &Level<'_>, world: &World<'_>) -> Pixel {
    if world.is_spatial() { [level.world_x, level.world_y].map(i64::from) } else { [0, 0] }
}

impl<'d, 'a> LevelFile<'d, 'a> {
    pub(super) fn open(
        level: &'d Level<'a>,
        world: &World<'_>,
        referenced: &mut Referenced<'_>,
    ) -> Result<Self, Error> {
        let mut own_file = None;
        if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
            let text = referenced.parse("level file", path, |text| Ok(text.to_owned()))?;
            own_file = Some((path_beside(referenced.name, path), text));
        }
        Ok(Self { level, own_file, position: position(level, world) })
    }

    /// Its instances of `definitions`, in their order.
    pub(super) fn layers(
        &self,
        definitions: &[&LayerDefinition],
    ) -> Result<Vec<Option<LayerInstance<'_>>>, Error> {
        let instances = match &self.own_file {
            Some((path, text)) => {
                parse::<Level<'_>>(text).map_err(|it| it.in_file(path))?.layer_instances
            }
            None => self.level.layer_instances.clone(),
        };
        let find = |uid| instances.iter().flatten().find(|it| it.layer_def_uid == uid).cloned();
        Ok(definitions.iter().map(|definition| find(definition.uid)).collect())
    }

    pub(super) fn locate(&self, error: Error) -> Error {
        let error = error.within(format_args!("level {}", quote(&self.level.identifier)));
        self.own_file.iter().fold(error, |error, (path, _)| error.in_file(path))
    }

    fn origin_of(&self, layer: &LayerInstance<'_>) -> Pixel {
        [self.position[0] + i64::from(layer.offset_x), self.position[1] + i64::from(layer.offset_y)]
    }
}

/// The grid that the map's cells lie on, and how far each layer lies off it.
pub(super) struct Lattice {
    size: i64,
    origin: Pixel,
    /// For each layer, once a level has it: less than a cell, and the level that said so.
    shifts: Vec<Option<(Pixel, String)>>,
}

impl Lattice {
    /// The world's own, unless the first level lies off that: then the one of its lowest layer.
    pub(super) fn new(
        size: u32,
        first: &LevelFile<'_, '_>,
        layers: &[Option<LayerInstance<'_>>],
    ) -> Self {
        let size = i64::from(size);
        let lowest =
            layers.iter().flatten().next().map_or(first.position, |it| first.origin_of(it));
        let origin = [0, 1].map(|axis| {
            if first.position[axis] % size == 0 { 0 } else { lowest[axis].rem_euclid(size) }
        });
        Self { size, origin, shifts: vec![None; layers.len()] }
    }

    pub(super) fn shift(&self, layer: usize) -> (i32, i32) {
        self.shifts[layer].as_ref().map_or((0, 0), |([x, y], _)| (*x as i32, *y as i32))
    }

    /// The cells of each of a level's layers, and those that the level covers.
    pub(super) fn place(
        &mut self,
        file: &LevelFile<'_, '_>,
        layers: &[Option<LayerInstance<'_>>],
    ) -> Result<(Vec<Rect>, Rect), Error> {
        let (size, Level { px_wid, px_hei, identifier, .. }) = (self.size, file.level);
        let on_grid = |pixel: Pixel| [0, 1].map(|axis| pixel[axis] - self.origin[axis]);
        let corner = on_grid(file.position);
        // The cells that the level's pixels touch, of a grid that is moved by `shift`.
        let touched = |shift: Pixel| {
            let [x, y] = [0, 1].map(|axis| corner[axis] - shift[axis]);
            let span = |start: i64, pixels: u64| {
                pixels.saturating_add(start.rem_euclid(size) as u64).div_ceil(size as u64)
            };
            canvas::area(x.div_euclid(size), y.div_euclid(size), span(x, *px_wid), span(y, *px_hei))
        };
        let (mut areas, mut covered) = (Vec::new(), Vec::new());
        for (layer, shift) in layers.iter().zip(&mut self.shifts) {
            let Some(layer) = layer else {
                areas.push(Rect::default());
                continue;
            };
            let origin = on_grid(file.origin_of(layer));
            let own =
                || [0, 1].map(|axis| (origin[axis] - corner[axis].div_euclid(size) * size) % size);
            let (shift, first) = &*shift.get_or_insert_with(|| (own(), identifier.clone()));
            let [x, y] = [0, 1].map(|axis| origin[axis] - shift[axis]);
            if x % size != 0 || y % size != 0 {
                let cause = format!("its cells do not line up with those of {}", quote(first));
                let error = Error::unsupported(
                    cause,
                    format!("move it until they lie a multiple of {size} pixels from those"),
                );
                return Err(error.or(Phrase::new("choose one level with {}", [Setting::Level])));
            }
            let area = canvas::area(x / size, y / size, layer.columns, layer.rows)?;
            covered.extend(area.intersection(touched(*shift)?));
            areas.push(area);
        }
        if covered.is_empty() || corner.iter().all(|pixels| pixels % size == 0) {
            covered.push(touched([0, 0])?);
        }
        Ok((areas, canvas::bounds(covered)?))
    }
}
