//! The decals that do not lie on the grid, as sprite nodes.

use std::{collections::BTreeSet, io::Write};

use super::spelling::{Text, seconds, write_position};
use crate::{
    Error,
    export::{Atlas, DecalLayer, Output, PlacedPiece, Scene, Target, picture_name},
};

/// The pictures and animations that a scene's sprites use, which come before its first node.
pub(super) struct Resources {
    pub(super) count: usize,
    pub(super) text: Vec<u8>,
}

impl Resources {
    pub(super) fn of(scene: &Scene<'_, '_>) -> Result<Self, Error> {
        let layers = scene.layers.iter().flat_map(|layer| &layer.decals);
        let pieces = layers.filter(|layer| !layer.run.is_on_grid).flat_map(|layer| &layer.pieces);
        let used = BTreeSet::from_iter(pieces.map(|piece| (piece.terrain, piece.slot)));
        let terrains = BTreeSet::from_iter(used.iter().map(|&(terrain, _)| terrain));
        let mut resources = Self { count: 0, text: Vec::new() };
        match scene.exporter.target {
            Target::Godot3 => resources.add_for_three(scene.atlas, &terrains)?,
            _ => resources.add_for_four(scene.atlas, &terrains, &used)?,
        }
        Ok(resources)
    }

    fn add(&mut self, section: std::fmt::Arguments<'_>) -> std::io::Result<()> {
        self.count += 1;
        writeln!(self.text, "{section}")
    }

    /// A picture for each frame, and a texture that plays them.
    fn add_for_three(
        &mut self,
        atlas: &Atlas<'_>,
        terrains: &BTreeSet<usize>,
    ) -> Result<(), Error> {
        for &number in terrains {
            let terrain = &atlas.terrains[number];
            for frame in 0..terrain.durations().len().max(1) {
                let (path, id) =
                    (picture_name(number, &terrain.name, frame), picture_id(number, frame));
                self.add(format_args!(r#"[ext_resource path="{path}" type="Texture" id={id}]"#))?;
            }
        }
        for &number in terrains.iter().filter(|&&it| !atlas.terrains[it].durations().is_empty()) {
            let durations = atlas.terrains[number].durations();
            self.add(format_args!("\n[sub_resource type=\"AnimatedTexture\" id={}]", number + 1))?;
            writeln!(self.text, "flags = 0\nframes = {}\nfps = 0.0", durations.len())?;
            for (frame, &millis) in durations.iter().enumerate() {
                let id = picture_id(number, frame);
                writeln!(self.text, "frame_{frame}/texture = ExtResource( {id} )")?;
                writeln!(self.text, "frame_{frame}/delay_sec = {}", seconds(millis))?;
            }
        }
        Ok(())
    }

    /// One picture with all frames, and a list of its regions for each piece that moves.
    fn add_for_four(
        &mut self,
        atlas: &Atlas<'_>,
        terrains: &BTreeSet<usize>,
        used: &BTreeSet<(usize, u32)>,
    ) -> Result<(), Error> {
        for &number in terrains {
            let (path, id) =
                (picture_name(number, &atlas.terrains[number].name, 0), picture_id(number, 0));
            self.add(format_args!(r#"[ext_resource type="Texture2D" path="{path}" id="{id}"]"#))?;
        }
        for &(number, slot) in used {
            let (mut frames, id) = (Vec::new(), picture_id(number, 0));
            // Godot plays the first frame for one unit, whatever its duration, so that is the unit.
            let durations = atlas.terrains[number].durations();
            let unit = f64::from(durations.first().copied().unwrap_or(1));
            for (frame, &millis) in durations.iter().enumerate() {
                let name = format!("Frame_{number}_{slot}_{frame}");
                self.add(format_args!("\n[sub_resource type=\"AtlasTexture\" id=\"{name}\"]"))?;
                let region = region(atlas, number, slot, frame);
                writeln!(self.text, "atlas = ExtResource(\"{id}\")\nregion = {region}")?;
                let duration = f64::from(millis) / unit;
                frames.push(format!(
                    r#"{{"duration": {duration:?}, "texture": SubResource("{name}")}}"#
                ));
            }
            if !frames.is_empty() {
                self.add(format_args!(
                    "\n[sub_resource type=\"SpriteFrames\" id=\"Frames_{number}_{slot}\"]"
                ))?;
                let (frames, speed) = (frames.join(", "), 1000.0 / unit);
                writeln!(
                    self.text,
                    r#"animations = [{{"frames": [{frames}], "loop": true, "name": &"default", "speed": {speed:?}}}]"#
                )?;
            }
        }
        Ok(())
    }
}

/// The tile set has the id 1.
fn picture_id(terrain: usize, frame: usize) -> usize {
    2 + terrain * tilewright::Material::MAX_FRAMES + frame
}

/// Where a piece lies in a picture whose frames are side by side.
fn region(atlas: &Atlas<'_>, terrain: usize, slot: u32, frame: usize) -> String {
    let geometry = atlas.geometry;
    let ((x, y), (width, height)) = (geometry.pixel(slot), geometry.tile);
    let columns =
        if frame == 0 { 0 } else { geometry.extent(atlas.terrains[terrain].slot_count()).0 };
    let x = x + frame as u64 * u64::from(columns * (width + 2 * geometry.extrude));
    format!("Rect2({x}, {y}, {width}, {height})")
}

/// A node for each decal, under `parent`. One of several pieces has a sprite for each.
pub(super) fn write(
    out: &mut Output,
    scene: &Scene<'_, '_>,
    layer: &DecalLayer,
    parent: &str,
) -> Result<(), Error> {
    for (pieces, number) in layer.pieces.chunk_by(|a, b| a.decal == b.decal).zip(1..) {
        let (name, origin) = (format!("Prop{number}"), pieces[0].at);
        if let [only] = pieces {
            sprite(out, scene, (&name, parent), *only)?;
            continue;
        }
        writeln!(out, "\n[node name=\"{name}\" type=\"Node2D\" parent={}]", Text(parent))?;
        write_position(out, origin)?;
        for (piece, part) in pieces.iter().zip(1..) {
            let piece =
                PlacedPiece { at: (piece.at.0 - origin.0, piece.at.1 - origin.1), ..*piece };
            sprite(out, scene, (&format!("Part{part}"), &format!("{parent}/{name}")), piece)?;
        }
    }
    Ok(())
}

fn sprite(
    out: &mut Output,
    scene: &Scene<'_, '_>,
    (name, parent): (&str, &str),
    PlacedPiece { at, terrain, slot, .. }: PlacedPiece,
) -> Result<(), Error> {
    let (id, is_still) =
        (picture_id(terrain, 0), scene.atlas.terrains[terrain].durations().is_empty());
    let part =
        format!("region_enabled = true\nregion_rect = {}", region(scene.atlas, terrain, slot, 0));
    let (kind, look) = match (scene.exporter.target == Target::Godot3, is_still) {
        (true, true) => ("Sprite", format!("texture = ExtResource( {id} )\n{part}")),
        (true, false) => ("Sprite", format!("texture = SubResource( {} )\n{part}", terrain + 1)),
        (false, true) => ("Sprite2D", format!("texture = ExtResource(\"{id}\")\n{part}")),
        (false, false) => (
            "AnimatedSprite2D",
            format!(
                "sprite_frames = SubResource(\"Frames_{terrain}_{slot}\")\nautoplay = \"default\""
            ),
        ),
    };
    writeln!(out, "\n[node name=\"{name}\" type=\"{kind}\" parent={}]", Text(parent))?;
    write_position(out, at)?;
    Ok(writeln!(out, "{look}\ncentered = false")?)
}
