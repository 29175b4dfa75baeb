//! The cells of an IntGrid layer.

use std::collections::HashMap;

use tilewright::Rect;

use super::document::{InstanceJson, LayerDef};
use crate::{Error, Symbol, cells::numbers::array_items, error::quote};

/// Each cell holds a *rank*: 0 if it is empty, or else its value's place in the layer's list,
/// counted from 1. The values themselves can be of any size.
#[derive(Clone, Debug)]
pub(super) struct Values {
    pub(super) bounds: Rect,
    pub(super) ranks: Vec<u16>,
    rank_of: HashMap<u32, u16>,
}

impl Values {
    pub(super) fn empty(def: &LayerDef, (columns, rows): (u32, u32)) -> Result<Self, Error> {
        let (bounds, mut ranks) = (Rect::new(0, 0, columns, rows), Vec::new());
        ranks.try_reserve_exact(bounds.area() as usize).map_err(Error::too_large)?;
        ranks.resize(bounds.area() as usize, 0);
        let numbers = def.values().map(|(number, _)| number);
        Ok(Self { bounds, ranks, rank_of: numbers.zip(1..=u16::MAX).chain([(0, 0)]).collect() })
    }

    /// Takes the cells of a saved layer. Like the editor, it leaves empty those with a value that
    /// the layer does not define; the first such value is given back.
    pub(super) fn read(&mut self, instance: &InstanceJson<'_>) -> Result<Option<i64>, Error> {
        let (mut undefined, mut last) = (None, (0, 0));
        let mut rank = |value: i64| {
            if value != last.0 {
                let known = u32::try_from(value.max(0)).ok().and_then(|it| self.rank_of.get(&it));
                undefined = undefined.or(known.is_none().then_some(value));
                last = (value, known.copied().unwrap_or(0));
            }
            last.1
        };
        let Rect { width, height, .. } = self.bounds;
        let help =
            format!("give `intGridCsv` a whole number for each of the {width}x{height} cells");
        match (instance.int_grid_csv.and_then(|raw| array_items(raw.get())), &instance.int_grid) {
            (Some(list), _) => {
                let mut count = 0;
                for field in list.trim_ascii().split_terminator(',').map(str::trim_ascii) {
                    let value = field.parse().ok().or_else(|| Symbol::parse(field).as_integer());
                    let Some(value) = value else {
                        let error = Error::malformed(format!("{} is no value", quote(field)), help);
                        let width = width.max(1) as usize;
                        return Err(error.at_cell(count / width, count % width));
                    };
                    if let Some(cell) = self.ranks.get_mut(count) {
                        *cell = rank(value);
                    }
                    count += 1;
                }
                if count != self.ranks.len() {
                    return Err(Error::malformed(format!("it holds {count} values"), help));
                }
            }
            (None, Some(cells)) => {
                for old in cells {
                    if let Some(cell) = self.ranks.get_mut(old.coord_id) {
                        *cell = rank(old.v.saturating_add(1));
                    }
                }
            }
            (None, None) => return Err(Error::malformed("it has no list of values", help)),
        }
        Ok(undefined)
    }

    pub(super) fn rank_of(&self, value: u32) -> Option<u16> {
        self.rank_of.get(&value).copied()
    }

    /// Where a cell is in `ranks`.
    pub(super) fn index(&self, x: i32, y: i32) -> Option<usize> {
        self.bounds.contains(x, y).then(|| y as usize * self.bounds.width as usize + x as usize)
    }
}
