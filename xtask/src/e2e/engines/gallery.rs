//! Many Godot 4 exports in one project, and a scene that shows them beneath each other.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

/// More than any art hangs over the border of its map.
const GAP: u32 = 64;

pub(super) struct Gallery {
    /// The pixel at which each export's picture starts.
    pub(super) places: Vec<(u32, u32)>,
    pub(super) size: (u32, u32),
}

impl Gallery {
    /// Holds `all.tscn`, and nothing else.
    pub(super) const FOLDER: &str = "gallery";

    /// Of an export's folder and node.
    pub(super) fn name(number: usize) -> String {
        format!("export{number}")
    }

    /// Copies each export's folder into `project`. It comes with the pixel of its scene at which
    /// its picture starts, and that picture's size.
    pub(super) fn new(
        project: &Path,
        exports: impl IntoIterator<Item = (PathBuf, (i64, i64), (u32, u32))>,
    ) -> Result<Self> {
        let mut gallery = Self { places: Vec::new(), size: (0, 0) };
        let (mut scenes, mut nodes) = (String::new(), String::new());
        for (number, (export, corner, (width, height))) in exports.into_iter().enumerate() {
            let (name, top) = (Self::name(number), gallery.size.1);
            let (x, y) = (-corner.0, i64::from(top) - corner.1);
            fs::create_dir_all(project.join(&name))?;
            for file in fs::read_dir(export)? {
                let file = file?;
                fs::copy(file.path(), project.join(&name).join(file.file_name()))?;
            }
            scenes += &format!(
                "[ext_resource type=\"PackedScene\" path=\"res://{name}/map.tscn\" id=\"{name}\"]\n"
            );
            nodes += &format!(
                "[node name=\"{name}\" parent=\".\" instance=ExtResource(\"{name}\")]\nposition = Vector2({x}, {y})\n"
            );
            gallery.places.push((0, top));
            gallery.size = (gallery.size.0.max(width), top + height + GAP);
        }
        let root = "[node name=\"Gallery\" type=\"Node2D\"]";
        fs::create_dir_all(project.join(Self::FOLDER))?;
        fs::write(
            project.join(Self::FOLDER).join("all.tscn"),
            format!("[gd_scene format=3]\n{scenes}{root}\n{nodes}"),
        )?;
        Ok(gallery)
    }
}
