//! An export as `.tsx` and `.tmx`.

use std::{fmt, io::Write, ops::RangeFrom};

use tilewright_art::Image;

use super::{
    DUAL_GRID, MATERIAL, PLANES, ROLE,
    objects::{Form, Object, Outlines},
    terrain,
};
use crate::{
    Error,
    export::{
        Export,
        atlas::{AtlasTile, SHARED_PICTURE, Terrain},
        output::Output,
        scene::{Scene, SceneLayer},
    },
};

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
const TILESET: &str = "tileset.tsx";

pub(crate) fn write(scene: &Scene<'_, '_>, export: &mut Export) -> Result<(), Error> {
    let picture = export.add_shared_picture(scene.atlas)?;
    export.add_tileset(TILESET, tileset(scene, &picture)?);
    if !scene.layers.is_empty() {
        export.add_map("map.tmx", map(scene)?);
    }
    scene.warn_of_brush(export);
    Ok(())
}

fn tileset(scene: &Scene<'_, '_>, picture: &Image) -> Result<Output, Error> {
    let (atlas, mut out) = (scene.atlas, Output::default());
    let ((width, height), margin) = (scene.tile_size(), atlas.geometry.extrude);
    let (spacing, count, columns) = (2 * margin, atlas.slot_count(picture), atlas.geometry.columns);
    writeln!(out, "{DECLARATION}")?;
    writeln!(
        out,
        r#"<tileset version="1.8" name="terrain" tilewidth="{width}" tileheight="{height}" spacing="{spacing}" margin="{margin}" tilecount="{count}" columns="{columns}">"#
    )?;
    let (width, height) = picture.size();
    writeln!(out, r#" <image source="{SHARED_PICTURE}" width="{width}" height="{height}"/>"#)?;
    for (slot, terrain, details) in terrain::tiles(atlas) {
        write!(out, r#" <tile id="{slot}""#)?;
        match details.map(|tile| terrain.probability(tile)) {
            Some(probability) if probability != 1.0 => {
                writeln!(out, r#" probability="{probability}">"#)?
            }
            _ => writeln!(out, ">")?,
        }
        property(&mut out, MATERIAL, &terrain.name)?;
        if let Some(details) = details {
            tile(&mut out, terrain, details)?;
        }
        writeln!(out, " </tile>")?;
    }
    writeln!(out, " <wangsets>")?;
    atlas.terrains.iter().try_for_each(|terrain| wang_set(&mut out, terrain))?;
    writeln!(out, " </wangsets>\n</tileset>")?;
    Ok(out)
}

fn tile(out: &mut Output, terrain: &Terrain<'_>, tile: &AtlasTile) -> Result<(), Error> {
    if !tile.polygons.is_empty() {
        writeln!(out, r#"  <objectgroup draworder="index">"#)?;
        for (ring, id) in tile.polygons.iter().zip(1..) {
            object(out, &Object::filled(ring), id, terrain.one_way)?;
        }
        writeln!(out, "  </objectgroup>")?;
    }
    if !tile.frame_slots.is_empty() {
        writeln!(out, "  <animation>")?;
        for (slot, duration) in tile.frame_slots.iter().zip(terrain.durations()) {
            writeln!(out, r#"   <frame tileid="{slot}" duration="{duration}"/>"#)?;
        }
        writeln!(out, "  </animation>")?;
    }
    Ok(())
}

fn wang_set(out: &mut Output, terrain: &Terrain<'_>) -> Result<(), Error> {
    let Some((kind, icon)) = terrain::set_type(terrain).zip(terrain.icon()) else { return Ok(()) };
    let name = Text(&terrain.name);
    writeln!(out, r#"  <wangset name="{name}" type="{kind}" tile="{}">"#, icon.slot)?;
    for (name, colour) in terrain::colours(terrain) {
        let name = Text(&name);
        writeln!(
            out,
            r#"   <wangcolor name="{name}" color="{colour}" tile="-1" probability="1"/>"#
        )?;
    }
    for tile in &terrain.tiles {
        write!(out, r#"   <wangtile tileid="{}" wangid=""#, tile.slot)?;
        out.list(terrain::marks(tile))?;
        writeln!(out, r#""/>"#)?;
    }
    Ok(writeln!(out, "  </wangset>")?)
}

fn map(scene: &Scene<'_, '_>) -> Result<Output, Error> {
    let Outlines { by_layer, next_layer_id, next_object_id } = Outlines::of(scene)?;
    let (width, height) = scene.size_with(scene.has_dual_grid());
    let (tile_width, tile_height) = scene.tile_size();
    let mut out = Output::default();
    writeln!(out, "{DECLARATION}")?;
    writeln!(
        out,
        r#"<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{tile_width}" tileheight="{tile_height}" infinite="0" nextlayerid="{next_layer_id}" nextobjectid="{next_object_id}">"#
    )?;
    writeln!(out, r#" <tileset firstgid="1" source="{TILESET}"/>"#)?;
    let (mut layer_ids, mut object_ids) = (1.., 1..);
    for layer in &scene.layers {
        tile_layers(&mut out, scene, layer, &mut layer_ids)?;
    }
    let outlined = scene.layers.iter().zip(by_layer).filter(|(_, objects)| !objects.is_empty());
    for ((layer, objects), id) in outlined.zip(layer_ids) {
        let name = Text(layer.name);
        writeln!(out, r#" <objectgroup id="{id}" name="{name} collision" visible="0">"#)?;
        for (shape, id) in objects.iter().zip(&mut object_ids) {
            object(&mut out, shape, id, false)?;
        }
        writeln!(out, " </objectgroup>")?;
    }
    writeln!(out, "</map>")?;
    Ok(out)
}

fn tile_layers(
    out: &mut Output,
    scene: &Scene<'_, '_>,
    layer: &SceneLayer<'_>,
    ids: &mut RangeFrom<usize>,
) -> Result<(), Error> {
    let size @ (width, height) = scene.size_with(scene.has_dual_grid());
    let is_grouped = terrain::is_grouped(layer);
    if is_grouped {
        writeln!(out, r#" <group id="{}" name="{}">"#, ids.next().unwrap_or(0), Text(layer.name))?;
        property(out, ROLE, PLANES)?;
    }
    for (plane, id) in layer.planes.iter().zip(ids) {
        let name = Text(if is_grouped { &plane.name } else { layer.name });
        write!(out, r#" <layer id="{id}" name="{name}" width="{width}" height="{height}""#)?;
        if plane.is_dual {
            let (x, y) = scene.dual_offset();
            writeln!(out, r#" offsetx="{x}" offsety="{y}">"#)?;
            property(out, ROLE, DUAL_GRID)?;
        } else {
            writeln!(out, ">")?;
        }
        writeln!(out, r#"  <data encoding="csv">"#)?;
        scene.rows(layer, plane, size, |y, row| {
            out.list(terrain::gids(row))?;
            Ok(out.text(if y + 1 < height { ",\n" } else { "\n" })?)
        })?;
        writeln!(out, "</data>\n </layer>")?;
    }
    Ok(out.text(if is_grouped { " </group>\n" } else { "" })?)
}

fn object(out: &mut Output, object: &Object, id: usize, is_one_way: bool) -> Result<(), Error> {
    let Object { at: (x, y), class, form } = object;
    write!(out, r#"   <object id="{id}" type="{class}" x="{x}" y="{y}""#)?;
    match form {
        Form::Rectangle(width, height) => write!(out, r#" width="{width}" height="{height}">"#)?,
        _ => write!(out, ">")?,
    }
    if is_one_way {
        write!(
            out,
            r#"<properties><property name="one_way" type="bool" value="true"/></properties>"#
        )?;
    }
    if let Form::Polygon(points) | Form::Polyline(points) = form {
        let tag = if matches!(form, Form::Polygon(_)) { "polygon" } else { "polyline" };
        write!(out, r#"<{tag} points=""#)?;
        for (index, (x, y)) in points.iter().enumerate() {
            write!(out, "{}{x},{y}", if index == 0 { "" } else { " " })?;
        }
        write!(out, r#""/>"#)?;
    }
    Ok(writeln!(out, "</object>")?)
}

fn property(out: &mut Output, name: &str, value: &str) -> Result<(), Error> {
    let value = Text(value);
    Ok(writeln!(out, r#"  <properties><property name="{name}" value="{value}"/></properties>"#)?)
}

/// A user's text, as an attribute's value.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\t' | '\n' | '\r' => write!(f, "&#{};", u32::from(character)),
            // XML has no way at all to hold these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_str("\u{fffd}"),
            _ => write!(f, "{character}"),
        })
    }
}
