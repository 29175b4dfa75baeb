//! Mending the tiles of a level inside its editor's own file, with every other byte kept.
//!
//! ```
//! use tilewright_formats::update::Updater;
//!
//! let level = r#"<map width="2" height="1">
//!  <tileset firstgid="1"><wangsets><wangset type="edge"><wangcolor name="pipe"/>
//!   <wangtile tileid="0" wangid="0,0,1,0,0,0,1,0"/><wangtile tileid="1" wangid="0,0,0,0,0,0,1,0"/>
//!  </wangset></wangsets></tileset>
//!  <layer name="Pipes" width="2" height="1"><data encoding="csv">1,0</data></layer>
//! </map>"#;
//! let update = Updater::new().update("level.tmx", &mut |_: &str| Ok(level.into()))?;
//! // The pipe led into an empty cell, and now has an end.
//! assert_eq!(update.layers()[0].changed, [(0, 0)]);
//! let (_path, bytes) = update.files().next().unwrap();
//! assert_eq!(bytes, level.replace(">1,0<", ">2,0<").as_bytes());
//! # Ok::<(), tilewright_formats::Error>(())
//! ```

use tilewright::{Edges, advice::Message};

pub use crate::editors::updating::{Update, UpdatedLayer};
#[cfg(feature = "export")]
pub use crate::editors::{Needs, OurArt};
use crate::{
    Error, Files,
    editors::{self, updating::Updating},
    marks::mend::Mending,
};

/// Works out how an editor's file must change. It writes nothing itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Updater {
    layer: Option<String>,
    mending: Mending,
}

impl Updater {
    /// An updater that mends every layer, and only where marks disagree.
    pub fn new() -> Self {
        Self::default()
    }

    /// Touches only this layer, or group of layers.
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.layer = Some(name.into());
        self
    }

    /// What lies beyond a finite map. Without it, what faces out of the map stays as it is.
    pub fn edges(mut self, edges: Edges) -> Self {
        self.mending.edges = Some(edges);
        self
    }

    /// Whether to apply the rule to every marked cell, those placed by hand too.
    pub fn all(mut self, all: bool) -> Self {
        self.mending.all = all;
        self
    }

    /// Updates the file at `path`, and those that it leads to. All come from `files`.
    pub fn update(&self, path: &str, files: &mut dyn Files) -> Result<Update, Error> {
        Self::run(self.start(path, files))
    }

    /// What art must be like to draw a Tiled map or world, or a Godot scene. `None` for other files.
    #[cfg(feature = "export")]
    pub fn needs(&self, path: &str, files: &mut dyn Files) -> Result<Option<Needs>, Error> {
        let needs = editors::bringer(path).map(|it| (it.survey)(&mut self.start(path, files)));
        needs.transpose().map_err(|error| error.in_file(path))
    }

    /// As [`update`](Self::update), and draws with `art` the terrains or IntGrid values that it
    /// claims. Its pictures and a record of their tiles' places go beside the file.
    #[cfg(feature = "export")]
    pub fn update_with(
        &self,
        art: &OurArt<'_>,
        path: &str,
        files: &mut dyn Files,
    ) -> Result<Update, Error> {
        let mut updating = self.start(path, files);
        if let Some(bringer) = editors::bringer(path) {
            (bringer.bring)(art, &mut updating).map_err(|error| error.in_file(path))?;
        }
        // What the art has not drawn is then mended as ever.
        let update = updating.update;
        let written = update.files().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        let (mut files, drawn) = (Written { files, written }, update.layers().to_vec());
        Self::run(Updating { art: Some(art), drawn, update, ..self.start(path, &mut files) })
    }

    pub(crate) fn start<'u>(&'u self, name: &'u str, files: &'u mut dyn Files) -> Updating<'u> {
        Updating {
            name,
            files,
            layer: self.layer.as_deref(),
            mending: self.mending,
            #[cfg(feature = "export")]
            art: None,
            drawn: Vec::new(),
            update: Update::default(),
        }
    }

    fn run(mut updating: Updating<'_>) -> Result<Update, Error> {
        let path = updating.name;
        let unknown = || {
            let remedy = "give a Tiled map or world, an LDtk project or a Godot 4 scene";
            Error::unsupported("this is no editor's level", remedy).in_file(path)
        };
        let update = editors::updater(path).ok_or_else(unknown)?;
        update(&mut updating).map_err(|error| error.in_file(path))?;
        if updating.update.is_silent() {
            let hint = Message::new("it has no layer with terrains to mend");
            updating.warn(
                hint.or("mark a terrain in its tile set")
                    .or("take `ignore` off a layer that has it")
                    .about(path),
            );
        }
        Ok(updating.update)
    }
}

/// The files as they will be, once some have been written.
#[cfg(feature = "export")]
struct Written<'f> {
    files: &'f mut dyn Files,
    written: std::collections::HashMap<String, Vec<u8>>,
}

#[cfg(feature = "export")]
impl Files for Written<'_> {
    fn read(&mut self, path: &str) -> std::io::Result<Vec<u8>> {
        self.written.get(path).cloned().map_or_else(|| self.files.read(path), Ok)
    }

    fn siblings(&mut self, path: &str) -> Vec<String> {
        self.files.siblings(path)
    }

    fn full_path(&self, path: &str) -> String {
        self.files.full_path(path)
    }

    fn mention(&mut self, path: &str) {
        self.files.mention(path);
    }
}
