//! Loads an asset again when a file that it failed on changes.
//!
//! Bevy learns which files an asset needs only from a load that succeeds. So after a failure, each
//! file is loaded as an asset of its own, which Bevy does watch, even while the file is missing.

use std::{error::Error, fmt, hash::BuildHasher, io};

use bevy::{
    asset::{
        AssetLoadError, AssetLoadFailedEvent, AssetLoader, AssetPath, LoadContext, io::Reader,
    },
    platform::{collections::HashMap, hash::FixedHasher},
    prelude::*,
};

/// Why an asset did not load, and each other file that it asked for, as it was then.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) message: String,
    pub(crate) files: Vec<(AssetPath<'static>, Option<Fingerprint>)>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for Failure {}

/// Stands for the content of a file.
#[derive(Asset, TypePath, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self(FixedHasher.hash_one(bytes))
    }
}

#[derive(TypePath)]
pub(crate) struct FingerprintLoader;

impl AssetLoader for FingerprintLoader {
    type Asset = Fingerprint;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<Fingerprint> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Fingerprint::of(&bytes))
    }
}

type Watched = Vec<(Handle<Fingerprint>, Option<Fingerprint>)>;

pub(crate) fn reload_mended<A: Asset>(
    server: Res<AssetServer>,
    fingerprints: Res<Assets<Fingerprint>>,
    mut failures: MessageReader<AssetLoadFailedEvent<A>>,
    mut loads: MessageReader<AssetEvent<A>>,
    mut saves: MessageReader<AssetEvent<Fingerprint>>,
    mut failed: Local<HashMap<AssetId<A>, Watched>>,
) {
    for load in loads.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = load {
            failed.remove(id);
        }
    }
    for event in failures.read().filter(|_| server.watching_for_changes()) {
        if let AssetLoadError::AssetLoaderError(error) = &event.error
            && let Some(Failure { files, .. }) = error.error().downcast_ref()
        {
            let watched = files.iter().map(|(path, then)| (server.load(path.clone()), *then));
            failed.insert(event.id, watched.collect());
        }
    }
    let is_any_saved = saves.read().count() > 0;
    failed.retain(|&asset, files| {
        // An asset that the game has let go of has no path.
        let Some(path) = server.get_path(asset) else { return false };
        let mut now = files.iter().filter_map(|(file, then)| Some((fingerprints.get(file)?, then)));
        if is_any_saved && now.any(|(now, then)| Some(now) != then.as_ref()) {
            server.reload(path);
        }
        true
    });
}
