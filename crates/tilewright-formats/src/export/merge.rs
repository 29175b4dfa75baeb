//! Brings a tile set that was edited in its editor up to date, and keeps the edits.
//!
//! It is a three-way merge, of the file as it was last exported, as it is in the folder, and as it
//! would be exported now. An editor saves in a spelling of its own, so each editor's module cuts a
//! file into a tree of [`Entry`]s that say what they *mean*. Whatever still means what was exported
//! follows the new export; all else is the user's, and keeps its very text.

use std::{
    collections::HashMap,
    io::{Read, Write},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Deserialize, Serialize};
use tilewright::advice::Message;

use crate::{Error, encoding::decode};

const MAX_BASELINE: u64 = 64 << 20;
const CLASHES_NAMED: usize = 3;

/// A tile set as an export made it. Store it with serde, and the next export can tell what has
/// been edited since.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baseline(String);

impl Baseline {
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
        packer.write_all(bytes).ok()?;
        Some(Self(STANDARD.encode(packer.finish().ok()?)))
    }

    fn text(&self) -> Option<String> {
        let (packed, mut text) = (STANDARD.decode(&self.0).ok()?, String::new());
        DeflateDecoder::new(&*packed).take(MAX_BASELINE).read_to_string(&mut text).ok()?;
        Some(text)
    }
}

/// An edited tile set, brought up to date.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// Its new content, or `None` if it is up to date as it is.
    pub bytes: Option<Vec<u8>>,
    /// What the export would have changed, but for the edits.
    pub warning: Option<Message>,
}

/// The three versions of a file.
pub(crate) struct Versions<T> {
    pub(crate) exported: Option<T>,
    pub(crate) edited: T,
    pub(crate) wanted: T,
}

impl<T> Versions<T> {
    pub(crate) fn try_map<'s, U>(
        &'s self,
        make: impl Fn(&'s T) -> Result<U, Error>,
    ) -> Result<Versions<U>, Error> {
        let exported = self.exported.as_ref().map(&make).transpose()?;
        Ok(Versions { exported, edited: make(&self.edited)?, wanted: make(&self.wanted)? })
    }
}

/// Cuts an editor's tile set into entries.
pub(crate) type Outline = fn(&Versions<String>) -> Result<Versions<Entry>, Error>;

/// A part of a file.
#[derive(Clone, Default)]
pub(crate) struct Entry {
    /// Tells it from its siblings in every version, and names it in a warning.
    pub(crate) key: String,
    /// A second way to know it, for what can be renamed.
    pub(crate) alias: Option<String>,
    /// As it is written, with the space before it.
    pub(crate) text: String,
    pub(crate) content: Content,
    pub(crate) role: Role,
}

#[derive(Clone)]
pub(crate) enum Content {
    /// The same however it is spelt. `None` for a default, which an editor may leave out.
    Meaning(Option<String>),
    /// Its text is `open`, the entries with `joint` between them, and `close`.
    Entries { open: String, entries: Vec<Entry>, joint: &'static str, close: String },
}

impl Default for Content {
    fn default() -> Self {
        Self::Meaning(None)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Plain,
    /// It follows from the picture or the project, so no edit of it can stand.
    Geometry,
    /// Other entries refer to it, so it must be there, whatever it says.
    Needed,
    /// With no baseline, what a tile lacks may have been taken off it, and is not put back.
    Tile,
}

impl Entry {
    fn entries(&self) -> &[Self] {
        match &self.content {
            Content::Entries { entries, .. } => entries,
            Content::Meaning(_) => &[],
        }
    }

    pub(crate) fn meaning(&self) -> Option<String> {
        if let Content::Meaning(meaning) = &self.content {
            return meaning.clone();
        }
        let member = |entry: &Self| Some(format!("{}={:?}", entry.key, entry.meaning()?));
        let mut members = Vec::from_iter(self.entries().iter().filter_map(member));
        members.sort();
        (!members.is_empty()).then(|| members.join(" "))
    }
}

/// A number, to as many digits as every editor keeps.
pub(crate) fn plain_number(text: &str) -> Option<String> {
    text.trim().parse::<f64>().ok().map(|number| format!("{:.4e}", number + 0.0))
}

pub(super) fn merge(
    outline: Outline,
    wanted: &[u8],
    edited: &[u8],
    baseline: Option<&Baseline>,
) -> Result<Merged, Error> {
    let edited = decode(edited.into())?;
    let line_end = if edited.contains("\r\n") { "\r\n" } else { "\n" };
    let (exported, wanted) = (baseline.and_then(Baseline::text), decode(wanted.into())?);
    let mut versions = Versions { exported, edited: edited.replace("\r\n", "\n"), wanted };
    let (text, clashes) = merged(outline, &versions)?;

    // A damaged file can read as one thing before the merge and another after it.
    if let Some(text) = &text {
        versions.exported = versions.exported.map(|_| versions.wanted.clone());
        versions.edited.clone_from(text);
        if !matches!(merged(outline, &versions), Ok((None, _))) {
            let cause = "its edits cannot be told from what was exported";
            return Err(Error::unsupported(cause, "open it in its editor and save it again"));
        }
    }
    let warning = (!clashes.is_empty()).then(|| {
        let named = clashes[..clashes.len().min(CLASHES_NAMED)].join("; ");
        let more = clashes.len().checked_sub(CLASHES_NAMED).filter(|&more| more > 0);
        let more = more.map(|more| format!("; and {more} more")).unwrap_or_default();
        Message::new(format!("your edits are kept where the export has changed too: {named}{more}"))
    });
    Ok(Merged { bytes: text.map(|text| text.replace('\n', line_end).into()), warning })
}

/// The new text, if it differs, and where both sides have changed.
fn merged(
    outline: Outline,
    versions: &Versions<String>,
) -> Result<(Option<String>, Vec<String>), Error> {
    let Versions { exported, mut edited, wanted } = outline(versions)?;
    let mut merge =
        Merge { has_baseline: exported.is_some(), path: Vec::new(), clashes: Vec::new() };
    let is_changed = merge.within(exported.as_ref(), &mut edited, &wanted, false);
    Ok((is_changed.then_some(edited.text), merge.clashes))
}

struct Merge<'w> {
    has_baseline: bool,
    path: Vec<&'w str>,
    clashes: Vec<String>,
}

impl<'w> Merge<'w> {
    /// Merges what lies in an entry, and says whether that changed it. Of one that `is_settled`,
    /// only the geometry does.
    fn within(
        &mut self,
        exported: Option<&'w Entry>,
        edited: &mut Entry,
        wanted: &'w Entry,
        is_settled: bool,
    ) -> bool {
        let Content::Entries { open, entries, joint, close } = &mut edited.content else {
            return false;
        };
        let exported = exported.map_or(&[][..], Entry::entries);
        let before: HashMap<&str, &Entry> = exported.iter().map(|it| (&*it.key, it)).collect();
        let after: HashMap<&str, &Entry> =
            wanted.entries().iter().map(|it| (&*it.key, it)).collect();
        let mut places = HashMap::new();
        for (at, entry) in entries.iter().enumerate().rev() {
            places.extend(
                [Some(&entry.key), entry.alias.as_ref()]
                    .into_iter()
                    .flatten()
                    .map(|key| (key.clone(), at)),
            );
        }

        // What is new goes after whatever it follows in the export, as order can matter.
        let mut added = vec![Vec::new(); entries.len() + 1];
        let (mut is_removed, mut next, mut is_changed) = (vec![false; entries.len()], 0, false);
        let gone = exported.iter().filter(|it| !after.contains_key(&*it.key));
        for entry in wanted.entries().iter().chain(gone) {
            let (old, new) = (before.get(&*entry.key).copied(), after.get(&*entry.key).copied());
            let at = places.get(&entry.key).or_else(|| places.get(entry.alias.as_ref()?)).copied();
            next = at.map_or(next, |at| next.max(at + 1));
            self.path.push(&entry.key);
            if let (Some(at), Some(new @ Entry { content: Content::Entries { .. }, .. })) =
                (at, new)
            {
                let is_settled = is_settled || !self.has_baseline && new.role == Role::Tile;
                is_changed |= self.within(old, &mut entries[at], new, is_settled);
            } else if self.follows_export(
                entry.role,
                old,
                at.map(|at| &entries[at]),
                new,
                is_settled,
            ) {
                is_changed = true;
                match (at, new) {
                    (Some(at), Some(new)) => entries[at] = new.clone(),
                    (None, Some(new)) => added[next].push(new.clone()),
                    (at, None) => at.into_iter().for_each(|at| is_removed[at] = true),
                }
            }
            self.path.pop();
        }
        if is_changed {
            let kept = entries
                .drain(..)
                .zip(is_removed)
                .map(|(it, is_removed)| (!is_removed).then_some(it));
            let all = added
                .into_iter()
                .zip(kept.chain([None]))
                .flat_map(|(new, kept)| new.into_iter().chain(kept));
            *entries = Vec::from_iter(all);
            let texts = Vec::from_iter(entries.iter().map(|entry| &*entry.text));
            edited.text = format!("{open}{}{close}", texts.join(joint));
        }
        is_changed
    }

    fn follows_export(
        &mut self,
        role: Role,
        exported: Option<&Entry>,
        edited: Option<&Entry>,
        wanted: Option<&Entry>,
        is_settled: bool,
    ) -> bool {
        let [exported, edited, wanted] =
            [exported, edited, wanted].map(|it| it.and_then(Entry::meaning));
        match role {
            _ if edited == wanted => false,
            Role::Geometry => true,
            Role::Needed => edited.is_none(),
            Role::Plain | Role::Tile => {
                if edited != exported && exported != wanted && self.has_baseline {
                    let path = self.path.iter().filter(|key| !key.is_empty());
                    self.clashes.push(Vec::from_iter(path.copied()).join(", "));
                }
                edited == exported && !is_settled
            }
        }
    }
}
