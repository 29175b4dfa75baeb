//! The plan where there is no project file, and each of a map's values is a material.

use tilewright::advice::{Message, Phrase, Setting};
use tilewright_formats::{Files, Legend, MapFile, Symbol};

use super::{Plan, ReadLayer};
use crate::{Error, Loader, loose};

impl Loader {
    pub(super) fn plan_loose(&self, files: &mut dyn Files) -> Result<Plan, Error> {
        let claimed = self.sheets.iter().filter_map(|sheet| sheet.value.as_deref());
        let mut values: Vec<Vec<Symbol>> = Vec::new();
        for symbol in claimed.map(Symbol::parse) {
            if values.iter().any(|symbols| symbols[0] == symbol) {
                return Err(Error::new(format!(
                    "the value `{symbol}` is given two sheets; leave one out"
                )));
            }
            values.push(vec![symbol]);
        }

        let mut plan = Plan::default();
        match self.map_layer() {
            None => values.resize(self.sheets.len(), Vec::new()),
            Some(_) if self.merge && self.sheets.len() > 1 => {
                let settings = [Setting::Merge, Setting::Sheet];
                let cause = Phrase::new("{} makes one material, so it takes one {}", settings);
                return Err(Error::new(Message::new(cause)));
            }
            Some(layer) => {
                self.check_one_default()?;
                let claims = (1..=u8::MAX).zip(&values);
                let legend = claims.fold(Legend::guess(), |legend, (id, symbols)| {
                    legend.claim(symbols[0].clone(), id)
                });
                let map = self.read_map(&layer, &self.with_settings(legend), files)?;
                for (_, symbols) in (1..=u8::MAX)
                    .zip(&values)
                    .filter(|&(id, _)| map.symbols(id).is_empty() && self.shared_values.is_none())
                {
                    plan.remarks.warnings.push(format!(
                        "{} has no value `{}`, so its sheet is not used",
                        layer.map.text, symbols[0]
                    ));
                }
                let ids =
                    self.add_values(&map, &mut values).map_err(|it| it.in_file(&layer.map.text))?;
                values.resize(values.len().max(1), Vec::new());
                plan.add(&layer, None, map);
                plan.renumber(&ids);
            }
        }
        plan.spec.materials = loose::materials(&values, &self.sheets, &mut plan.remarks)?;
        Ok(plan)
    }

    /// Adds a map's values to those that sheets claim and other maps have. Gives the material that
    /// each of the map's own numbers becomes.
    fn add_values(&self, map: &MapFile, values: &mut Vec<Vec<Symbol>>) -> Result<[u8; 256], Error> {
        let (claimed, mut ids) = (values.len(), std::array::from_fn(|id| id as u8));
        if let Some(shared) = self.shared_values.as_ref().filter(|shared| !shared.is_empty()) {
            values.clone_from(shared);
        }
        for (id, symbols) in map.values() {
            let at = match usize::from(id) {
                id if self.merge || id <= claimed => id - 1,
                _ => values
                    .iter()
                    .position(|known| known.contains(&symbols[0]))
                    .unwrap_or(values.len()),
            };
            values.resize(values.len().max(at + 1), Vec::new());
            if self.shared_values.is_none() {
                values[at].clear();
            }
            let new = Vec::from_iter(symbols.iter().filter(|it| !values[at].contains(it)).cloned());
            values[at].extend(new);
            ids[usize::from(id)] = u8::try_from(at + 1).map_err(|_| {
                let merge = Phrase::new("make them one material with {}", [Setting::Merge]);
                Error::new(Message::new("the maps have over 255 values between them").or(merge))
            })?;
        }
        Ok(ids)
    }
}

impl Plan {
    fn renumber(&mut self, ids: &[u8; 256]) {
        if ids.is_sorted_by(|a, b| a < b) {
            return;
        }
        for ReadLayer { grid, neighbours, .. } in &mut self.layers {
            let cells =
                grid.as_mut_slice().iter_mut().chain(neighbours.iter_mut().map(|it| &mut it.2));
            cells.for_each(|cell| *cell = ids[usize::from(*cell)]);
        }
        let found = std::mem::take(&mut self.found).into_iter();
        self.found = found.map(|(id, symbols)| (ids[usize::from(id)], symbols)).collect();
    }
}
