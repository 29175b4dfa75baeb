//! Gives a loader the files that it asks for, through Bevy's asset server.

use std::{collections::BTreeSet, io, mem};

use bevy::{
    asset::{AssetPath, LoadContext, io::Reader},
    platform::collections::HashMap,
    prelude::*,
};
use tilewright_project::Files;

use crate::retry::{Failure, Fingerprint};

/// The files that have been read so far, and those that are known to be needed next.
struct Fetched {
    files: HashMap<String, Result<Vec<u8>, String>>,
    wanted: BTreeSet<String>,
}

impl Files for Fetched {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.mention(path);
        let file = self.files.get(path).ok_or(io::ErrorKind::WouldBlock)?;
        file.clone().map_err(io::Error::other)
    }

    fn mention(&mut self, path: &str) {
        if !self.files.contains_key(path) {
            self.wanted.insert(path.to_owned());
        }
    }
}

/// Runs `load` on the asset's own path. It cannot wait for a file, and on the web nothing may block.
/// So it is run again with the files that it turns out to need. Bevy reloads the asset when any of
/// them changes.
pub(crate) async fn fetching<T>(
    reader: &mut dyn Reader,
    context: &mut LoadContext<'_>,
    load: impl Fn(&str, &mut dyn Files) -> Result<T, String>,
) -> Result<T> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await?;
    let own = context.path().path().to_string_lossy().replace('\\', "/");
    let mut fetched = Fetched { files: [(own.clone(), Ok(bytes))].into(), wanted: BTreeSet::new() };
    let root = AssetPath::default().with_source(context.path().source().clone_owned());
    let mut files = Vec::new();
    loop {
        let outcome = load(&own, &mut fetched);
        if fetched.wanted.is_empty() {
            return Ok(outcome.map_err(|message| Failure { message, files })?);
        }
        for name in mem::take(&mut fetched.wanted) {
            // Resolving drops each `..`, so that the path is the one that Bevy's watcher reports.
            let path = root.resolve(&AssetPath::from_path_buf(name.clone().into()));
            let file = context.read_asset_bytes(path.clone()).await;
            files.push((path, file.as_deref().ok().map(Fingerprint::of)));
            fetched.files.insert(name, file.map_err(|error| error.to_string()));
        }
    }
}
