//! The public API of each library crate, as rustdoc describes it.
//! `api` finds every public path, `item` says what each one's types are, and `rights` what else a
//! caller may do with it. Rustdoc sees no manifests, so features are compared here.

mod api;
mod item;
mod rights;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde_json::Value;

use super::{Release, expect_none};
use crate::shell::{Run, cargo, root, target};

struct Workspace {
    folder: &'static str,
    target: PathBuf,
    libraries: &'static [&'static str],
}

const LIBRARIES: &[&str] = &[
    "tilewright",
    "tilewright_art",
    "tilewright_formats",
    "tilewright_project",
    "tilewright_studio",
    "tilewright_c",
];

pub(super) fn check_workspace(release: &Release) -> Result<String> {
    Workspace { folder: ".", target: target(), libraries: LIBRARIES }.check(release, &[])
}

/// Follows `check_workspace`, as the plugin's signatures name the types of those crates.
pub(super) fn check_bevy(release: &Release) -> Result<String> {
    let (folder, libraries) = ("bindings/bevy", &["bevy_tilewright"]);
    let target = root().join(folder).join("target");
    Workspace { folder, target, libraries }.check(release, LIBRARIES)
}

impl Workspace {
    fn check(&self, release: &Release, dependencies: &[&str]) -> Result<String> {
        let [released, today] = ["released", "today"].map(|it| target().join("promises").join(it));
        self.describe(release.root(), &released)?;
        self.describe(root(), &today)?;

        let (was, is) = (self.features(release.root())?, self.features(root())?);
        let mut breaks: Vec<_> = was.difference(&is).map(|it| format!("{it} is gone")).collect();
        let (count, changed) = api::compare(&released, &today, self.libraries, dependencies)?;
        breaks.extend(changed);
        expect_none(&breaks)?;
        Ok(format!("{count} public items kept"))
    }

    /// Has rustdoc describe the libraries of a checkout, as JSON files in `out`.
    fn describe(&self, checkout: &Path, out: &Path) -> Result<()> {
        // Cargo takes a library's pages as the sign that rustdoc need not run.
        for library in self.libraries {
            _ = fs::remove_file(self.target.join("doc").join(library).join("index.html"));
        }
        // With the examples, dependencies have the features that the lints have checked them with.
        let mut doc = cargo("doc --quiet --no-deps --workspace --all-features --lib --examples");
        doc.current_dir(checkout.join(self.folder)).arg("--target-dir").arg(&self.target);
        doc.env("RUSTDOC", root().join("xtask/rustdoc-json")).read()?;
        fs::create_dir_all(out)?;
        for file in self.libraries.iter().map(|library| format!("{library}.json")) {
            // Moved, so that what one checkout leaves is never taken for the other's.
            let written = self.target.join("doc").join(&file);
            fs::copy(&written, out.join(&file))
                .with_context(|| format!("no {file} was written"))?;
            fs::remove_file(written)?;
        }
        Ok(())
    }

    /// Each feature of each package, and each that is on by default.
    fn features(&self, checkout: &Path) -> Result<BTreeSet<String>> {
        let mut metadata = cargo("metadata --no-deps --format-version 1");
        let metadata: Value = metadata.current_dir(checkout.join(self.folder)).read()?.parse()?;
        let mut found = BTreeSet::new();
        for package in metadata["packages"].as_array().context("no packages")? {
            let (name, features) = (&package["name"], &package["features"]);
            let all = features.as_object().into_iter().flat_map(|features| features.keys());
            found.extend(all.map(|feature| format!("the feature {feature:?} of {name}")));
            let defaults = features["default"].as_array().into_iter().flatten();
            found.extend(defaults.map(|feature| format!("the default {feature} of {name}")));
        }
        Ok(found)
    }
}
