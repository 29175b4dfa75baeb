//! Where the user was in the work, which is kept apart from it so that a pan writes no map.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Camera, Studio};
use crate::error::Result;

/// Things go by name here, as identities last only while the program runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Session {
    project: Option<PathBuf>,
    /// The size of the map, to tell projects apart that have no path.
    size: (u32, u32),
    level: String,
    camera: Option<Camera>,
    layer: String,
    is_layer_chosen: bool,
    material: String,
    hidden: Vec<String>,
}

impl Studio {
    pub(super) fn session(&self) -> Session {
        let (contents, toolbox) = (self.contents(), &self.toolbox);
        let hidden = contents.layers().iter().filter(|layer| !toolbox.shows(layer));
        Session {
            project: self.document.project_path(),
            size: (contents.bounds().width, contents.bounds().height),
            level: contents.level_name(),
            camera: self.camera,
            layer: contents.layers()[toolbox.layer()].name.clone(),
            is_layer_chosen: toolbox.is_layer_chosen(),
            material: contents.name_of(toolbox.material()).to_owned(),
            hidden: hidden.map(|layer| layer.name.clone()).collect(),
        }
    }

    /// Goes back to the last session. Its project is opened only if the window `is_idle`.
    pub(super) fn resume(&mut self, session: &str, is_idle: bool) -> Result {
        // A view is not worth a complaint if it cannot be read.
        let Ok(session) = serde_json::from_str::<Session>(session) else { return Ok(()) };
        if let Some(path) = session.project.clone().filter(|path| is_idle && path.exists()) {
            self.replace_document(super::outside_changes::open_on_disk(path)?);
        }
        let level = self.contents().levels().into_iter().find(|(_, name)| *name == session.level);
        if let Some((number, _)) = level.filter(|_| session.project == self.document.project_path())
        {
            self.go_to_level(number)?;
        }
        let now = self.session();
        if (&now.project, now.size) != (&session.project, session.size) {
            return Ok(());
        }
        let (contents, toolbox) = (self.document.contents(), &mut self.toolbox);
        self.camera = session.camera.map(Camera::at_a_known_zoom);
        let hidden = contents.layers().iter().filter(|layer| session.hidden.contains(&layer.name));
        toolbox.hidden = hidden.map(|layer| layer.id).collect();
        match contents.layer_named(&session.layer) {
            Some(at) if session.is_layer_chosen => toolbox.choose_layer(contents, at),
            Some(at) => toolbox.guess_layer(contents, at),
            None => {}
        }
        let material = contents.materials().id(&session.material);
        toolbox.take_material(contents, material.unwrap_or(toolbox.material()));
        Ok(())
    }
}
