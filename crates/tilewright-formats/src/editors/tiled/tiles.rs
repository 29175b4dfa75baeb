//! What each gid of a map is made of.

use std::collections::HashMap;

use tilewright::advice::{Message, Phrase, Setting};

use super::{
    classes, gid,
    tileset::{Tileset, TilesetEntry},
};
use crate::{
    Error, ErrorKind, Symbol,
    cells::{numbers::SAVE_AGAIN, resolver::Resolver},
    error::quote,
    files::Referenced,
};

/// The one value of all tiles that only have a number, where those are too many to be materials.
pub(super) const UNMARKED: &str = "unmarked";

/// Reads an external tileset, or the project's classes, when first needed.
pub(super) struct Tiles<'a> {
    tilesets: Vec<TilesetEntry>,
    referenced: Referenced<'a>,
    classes: Option<HashMap<String, String>>,
    /// Where each terrain's name was first met: a tileset's first gid, a set in it, and words for that.
    homes: HashMap<String, (u32, usize, String)>,
    pub(super) pools_unmarked: bool,
    pub(super) ran_out_of_materials: bool,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(mut tilesets: Vec<TilesetEntry>, referenced: Referenced<'a>) -> Self {
        tilesets.sort_by_key(|entry| entry.first_gid);
        let (classes, homes) = Default::default();
        Self {
            tilesets,
            referenced,
            classes,
            homes,
            pools_unmarked: false,
            ran_out_of_materials: false,
        }
    }

    pub(super) fn material(
        &mut self,
        gid: u32,
        is_dual: bool,
        resolver: &mut Resolver<'_>,
    ) -> Result<u8, Error> {
        let (gid, _) = gid::split(gid);
        if gid == 0 {
            return Ok(0);
        }
        let Some(at) = self.tilesets.iter().rposition(|entry| entry.first_gid <= gid) else {
            return Err(Error::malformed(format_args!("tile {gid} is in no tileset"), SAVE_AGAIN));
        };
        self.open(at, is_dual, resolver)?;
        let TilesetEntry { first_gid, tileset, .. } = &self.tilesets[at];
        let tile = gid - first_gid;
        if is_dual && !tileset.main_terrains.get(&tile).is_some_and(|it| it.holds_south_east) {
            return Ok(0);
        }
        if tileset.fringes.contains(&tile) {
            return Ok(0);
        }
        let number = Symbol::from(i64::from(gid) - 1);
        let symbol =
            match self.property(at, tile, resolver).or_else(|| self.terrain(at, tile, resolver)) {
                Some(symbol) => symbol,
                None if self.pools_unmarked && !resolver.is_named(&number) => UNMARKED.into(),
                None => number,
            };
        let is_full =
            |error: &Error| self.ran_out_of_materials = error.kind() == ErrorKind::TooLarge;
        resolver.material(&symbol).inspect_err(is_full)
    }

    fn open(
        &mut self,
        at: usize,
        needs_marks: bool,
        resolver: &mut Resolver<'_>,
    ) -> Result<(), Error> {
        let entry = &mut self.tilesets[at];
        let Some(source) = entry.source.take() else { return Ok(()) };
        if TilesetEntry::is_built_in(&source) {
            let source = quote(&source);
            resolver.warn(format!(
                "the tileset {source} is built into Tiled, so its tiles go by their numbers"
            ));
            return Ok(());
        }
        match self.referenced.parse("tileset", &source, Tileset::parse) {
            Ok(tileset) => entry.tileset = tileset,
            Err(error) if needs_marks || !matches!(error.kind(), ErrorKind::Io(_)) => {
                return Err(error);
            }
            Err(error) if resolver.merges() => {
                resolver.warn(error.in_file(self.referenced.name).message())
            }
            Err(error) => {
                return Err(error
                    .or(Phrase::new("take all tiles as one material with {}", [Setting::Merge])));
            }
        }
        Ok(())
    }

    /// A tile's own `material`, or else that of its class.
    fn property(&mut self, at: usize, tile: u32, resolver: &mut Resolver<'_>) -> Option<Symbol> {
        let tileset = &self.tilesets[at].tileset;
        let read_classes = || {
            let unread = classes::materials(&mut self.referenced);
            unread.map_err(|error| resolver.warn(error.message())).unwrap_or_default()
        };
        let name = match tileset.materials.get(&tile) {
            Some(own) => own,
            None => {
                let class = tileset.classes.get(&tile)?;
                self.classes.get_or_insert_with(read_classes).get(class)?
            }
        };
        (!name.is_empty()).then(|| Symbol::parse(name))
    }

    /// A terrain goes by its name, unless the caller knows it as `tileset/name` or `set/name`.
    fn terrain(&mut self, at: usize, tile: u32, resolver: &mut Resolver<'_>) -> Option<Symbol> {
        let TilesetEntry { first_gid, tileset, .. } = &self.tilesets[at];
        let main = tileset.main_terrains.get(&tile)?;
        let set = &tileset.sets[main.set];
        let name = &set.terrains[main.index];
        let [by_tileset, by_set] = [&tileset.name, &set.name].map(|home| format!("{home}/{name}"));
        let mut known = [&by_tileset, &by_set].into_iter().map(|it| Symbol::parse(it));
        if let Some(symbol) = known.find(|symbol| resolver.is_named(symbol)) {
            return Some(symbol);
        }
        let own = || (*first_gid, main.set, tileset.name.clone());
        let (other_gid, other_set, other_tileset) =
            &*self.homes.entry(name.clone()).or_insert_with(own);
        let (kind, homes, symbol) = match other_gid == first_gid {
            true => ("terrain sets", [&tileset.sets[*other_set].name, &set.name], &by_set),
            false => ("tilesets", [other_tileset, &tileset.name], &by_tileset),
        };
        if (*other_gid, *other_set) != (*first_gid, main.set) && !resolver.merges() {
            let [a, b, name, symbol] = [homes[0], homes[1], name, symbol].map(|it| quote(it));
            let cause = format!(
                "the {kind} {a} and {b} each have a terrain {name}, and these are joined as one material"
            );
            resolver.note(
                Message::new(cause)
                    .or(format!("to part them, give {symbol} a sheet or a material of its own")),
            );
        }
        Some(Symbol::parse(name))
    }
}
