//! Applies a legend to one file, value by value.

use std::collections::HashMap;

use tilewright::advice::{Message, Messages, Phrase, Setting};

use crate::{Error, ErrorKind, Legend, MapKind, Symbol, error::quote};

/// Merging a photograph meets millions of values. Only this many are remembered.
pub(crate) const REMEMBERED: usize = 4096;

/// Gives each symbol its material, and keeps a record for the summary.
#[derive(Clone, Debug)]
pub(crate) struct Resolver<'a> {
    legend: &'a Legend,
    usual_empties: Vec<Symbol>,
    doubt: Option<Doubt>,
    /// Whether numbers may have come from Tiled, with flips in them.
    has_flips: bool,
    known: HashMap<Symbol, u8>,
    /// The symbols met, by material; the empty ones come first.
    symbols: Vec<Vec<Symbol>>,
    notes: Vec<Message>,
    pub(crate) warnings: Vec<Message>,
}

/// A value that is empty only in a file that has no surer way to say so.
#[derive(Clone, Debug)]
struct Doubt {
    value: Symbol,
    surer: Symbol,
    surer_seen: bool,
    taken_as_empty: bool,
    /// What to tell the user if the value is empty, and if it is not.
    notes: [&'static str; 2],
}

impl Doubt {
    fn of(kind: MapKind) -> Option<Self> {
        let (value, surer, notes) = match kind {
            MapKind::Csv | MapKind::Tsv | MapKind::Json => (
                0.into(),
                (-1).into(),
                ["0 is empty, as the file has no -1", "0 is a material, as the file has -1"],
            ),
            MapKind::Png => (
                Symbol::colour([255; 4]),
                Symbol::colour([0; 4]),
                [
                    "white is empty, as no pixel is transparent",
                    "white is a material, as some pixels are transparent",
                ],
            ),
            _ => return None,
        };
        Some(Self { value, surer, surer_seen: false, taken_as_empty: false, notes })
    }
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(legend: &'a Legend, kind: MapKind) -> Self {
        let replaced = legend.guesses && legend.empty.is_some();
        Self {
            legend,
            usual_empties: if replaced { Vec::new() } else { kind.usual_empties() },
            doubt: Doubt::of(kind).filter(|_| legend.guesses && !replaced),
            has_flips: matches!(kind, MapKind::Csv | MapKind::Tsv | MapKind::Json),
            known: HashMap::new(),
            symbols: vec![Vec::new(); 256],
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// For an export of ours, where each value is a material's name, even `0` or `-1`.
    pub(crate) fn expect_only_names(&mut self) {
        self.usual_empties.clear();
        self.doubt = None;
        self.has_flips = false;
    }

    /// Runs `read`, and once more if the rest of the file showed a guess to be wrong.
    pub(crate) fn settle<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let first = read(self)?;
        match &mut self.doubt {
            Some(doubt) if doubt.taken_as_empty && doubt.surer_seen => doubt.taken_as_empty = false,
            _ => return Ok(first),
        }
        drop(first);
        self.known.clear();
        self.notes.clear();
        self.symbols.iter_mut().for_each(Vec::clear);
        read(self)
    }

    /// The material that `symbol` stands for, or 0.
    pub(crate) fn material(&mut self, symbol: &Symbol) -> Result<u8, Error> {
        if let Some(&material) = self.known.get(symbol) {
            return Ok(material);
        }
        if let Some(tile) = symbol.unflipped().filter(|_| self.has_flips && !self.is_named(symbol))
        {
            self.note("Tiled's flips are taken off the numbers");
            if let Some(doubt) = self.doubt.as_mut().filter(|it| it.value == tile && !it.surer_seen)
            {
                doubt.surer_seen = true;
                doubt.notes[1] = "0 is a material, as it is flipped in places";
            }
            return self.material(&tile);
        }
        let material = self.decide(symbol)?;
        if self.known.len() < REMEMBERED {
            self.known.insert(symbol.clone(), material);
            self.symbols[usize::from(material)].push(symbol.clone());
        }
        Ok(material)
    }

    pub(crate) fn legend(&self) -> &'a Legend {
        self.legend
    }

    /// Whether the caller has said what `symbol` means.
    pub(crate) fn is_named(&self, symbol: &Symbol) -> bool {
        self.legend.names(symbol)
    }

    pub(crate) fn is_made_empty(&self, symbol: &Symbol) -> bool {
        self.legend.makes_empty(symbol)
    }

    pub(crate) fn note(&mut self, note: impl Into<Message>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(crate) fn warn(&mut self, warning: impl Into<Message>) {
        self.warnings.push(warning.into());
    }

    /// Whether all values are one material.
    pub(crate) fn merges(&self) -> bool {
        self.legend.merges
    }

    /// The symbols by material, and the notes.
    pub(crate) fn finish(mut self) -> (Vec<Vec<Symbol>>, Messages) {
        let words = self.symbols[1..].iter().filter_map(|symbols| symbols.first()?.as_word());
        let mut seen = HashMap::new();
        for word in words.filter(|word| self.legend.guesses && word.chars().count() > 1) {
            if let Some(other) = seen.insert(word.to_lowercase(), word) {
                let (word, other) = (quote(word), quote(other));
                self.notes.push(
                    format!("{other} and {word} differ only in case, yet are two materials").into(),
                );
            }
        }
        while self.symbols.len() > 1 && self.symbols.pop_if(|last| last.is_empty()).is_some() {}
        let mut notes = Messages::default();
        notes.extend(self.notes);
        (self.symbols, notes)
    }

    fn decide(&mut self, symbol: &Symbol) -> Result<u8, Error> {
        let legend = self.legend;
        if legend.makes_empty(symbol) {
            return Ok(0);
        }
        if let Some(&material) = legend.claims.get(symbol) {
            return Ok(if legend.merges { material.min(1) } else { material });
        }
        if self.is_usually_empty(symbol) {
            Ok(0)
        } else if legend.merges {
            Ok(1)
        } else if legend.guesses {
            self.free_material(symbol)
        } else {
            Err(Error::new(
                ErrorKind::Unclaimed,
                format_args!("no material claims {}", symbol.quoted()),
                "add it to a material's `symbols`",
            )
            .or(Phrase::new("make it empty with {}", [Setting::Empty])))
        }
    }

    fn is_usually_empty(&mut self, symbol: &Symbol) -> bool {
        if let Some(doubt) = &mut self.doubt {
            doubt.surer_seen |= *symbol == doubt.surer;
            if *symbol == doubt.value {
                let (is_empty, note) =
                    (!doubt.surer_seen, doubt.notes[usize::from(doubt.surer_seen)]);
                doubt.taken_as_empty |= is_empty;
                self.note(note);
                return is_empty;
            }
        }
        symbol.is_nothing() || self.usual_empties.contains(symbol)
    }

    fn free_material(&self, symbol: &Symbol) -> Result<u8, Error> {
        let is_free = |&material: &u8| {
            self.symbols[usize::from(material)].is_empty()
                && self.legend.claims.values().all(|&claimed| claimed != material)
        };
        (1..=255).find(is_free).ok_or_else(|| {
            Error::new(
                ErrorKind::TooLarge,
                format_args!("{} would be material 256, and the limit is 255", symbol.quoted()),
                Phrase::new("make all values one material with {}", [Setting::Merge]),
            )
            .or("group values with a project's `symbols`")
        })
    }
}
