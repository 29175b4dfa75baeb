//! An export as `.tsx` and `.tmx`.

use std::io::{self, Write};

use quick_xml::{
    ElementWriter, Writer,
    events::{BytesDecl, Event},
};
use tilewright_art::Image;

use super::{
    Content, LayerTree, Node, gid_rows,
    objects::{Form, Object},
    terrain,
};
use crate::{
    Error,
    editors::tiled::{DUAL_GRID, MATERIAL, PLANES, ROLE},
    export::{
        Export,
        atlas::{AtlasTile, SHARED_PICTURE, Terrain},
        output::{Output, Row},
        scene::Scene,
    },
};

const TILESET: &str = "tileset.tsx";

type Xml = Writer<Output>;

/// Starts an element, with attributes of any type that displays.
macro_rules! element {
    ($xml:expr, $name:expr $(, $key:tt = $value:expr)*) => {
        $xml.create_element($name)$(.set(stringify!($key), Some($value)))*
    };
}

trait Element: Sized {
    fn set(self, key: &str, value: Option<impl ToString>) -> Self;
    fn holding(self, content: impl FnOnce(&mut Xml) -> io::Result<()>) -> io::Result<()>;
}

impl Element for ElementWriter<'_, Output> {
    fn set(self, key: &str, value: Option<impl ToString>) -> Self {
        // XML has no way at all to hold these.
        let is_unfit =
            |c| matches!(c, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !"\t\n\r".contains(c);
        let value = value.map(|value| value.to_string().replace(is_unfit, "\u{fffd}"));
        self.with_attributes(value.as_deref().map(|value| (key, value)))
    }

    fn holding(self, content: impl FnOnce(&mut Xml) -> io::Result<()>) -> io::Result<()> {
        self.write_inner_content(content).map(drop)
    }
}

pub(crate) fn write(scene: &Scene<'_, '_>, export: &mut Export) -> Result<(), Error> {
    let picture = export.add_shared_picture(scene.atlas)?;
    export.add_tileset(TILESET, document(|xml| tileset(xml, scene, &picture))?);
    if !scene.layers.is_empty() {
        let tree = LayerTree::of(scene)?;
        export.add_map("map.tmx", document(|xml| map(xml, scene, &tree))?);
    }
    scene.warn_of_brush(export);
    Ok(())
}

fn document(root: impl FnOnce(&mut Xml) -> io::Result<()>) -> io::Result<Output> {
    let mut xml = Writer::new_with_indent(Output::default(), ' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    root(&mut xml)?;
    writeln!(xml.get_mut()).map(|()| xml.into_inner())
}

fn tileset(xml: &mut Xml, scene: &Scene<'_, '_>, picture: &Image) -> io::Result<()> {
    let (atlas, geometry) = (scene.atlas, scene.atlas.geometry);
    element! {
        xml, "tileset", version = "1.8", name = "terrain", tilewidth = geometry.tile.0,
        tileheight = geometry.tile.1, spacing = 2 * geometry.extrude, margin = geometry.extrude,
        tilecount = atlas.slot_count(picture), columns = geometry.columns
    }
    .holding(|xml| {
        let (width, height) = picture.size();
        element!(xml, "image", source = SHARED_PICTURE, width = width, height = height)
            .write_empty()?;
        for (id, terrain, details) in terrain::tiles(atlas) {
            let probability = details.and_then(|tile| terrain.probability(tile));
            element!(xml, "tile", id = id).set("probability", probability).holding(|xml| {
                property(xml, MATERIAL, None, &terrain.name)?;
                details.map_or(Ok(()), |details| tile(xml, terrain, details))
            })?;
        }
        element!(xml, "wangsets")
            .holding(|xml| atlas.terrains.iter().try_for_each(|one| wang_set(xml, one)))
    })
}

fn tile(xml: &mut Xml, terrain: &Terrain<'_>, tile: &AtlasTile) -> io::Result<()> {
    if !tile.polygons.is_empty() {
        element!(xml, "objectgroup", draworder = "index").holding(|xml| {
            Object::of_tile(tile).try_for_each(|one| object(xml, &one, terrain.one_way))
        })?;
    }
    if tile.frame_slots.is_empty() {
        return Ok(());
    }
    element!(xml, "animation").holding(|xml| {
        tile.frame_slots.iter().zip(terrain.durations()).try_for_each(|(slot, duration)| {
            element!(xml, "frame", tileid = slot, duration = duration).write_empty().map(drop)
        })
    })
}

fn wang_set(xml: &mut Xml, terrain: &Terrain<'_>) -> io::Result<()> {
    let Some((kind, icon)) = terrain::set_type(terrain).zip(terrain.icon()) else { return Ok(()) };
    element!(xml, "wangset", name = &terrain.name, type = kind, tile = icon.slot).holding(|xml| {
        for (name, colour) in terrain::colours(terrain) {
            element!(xml, "wangcolor", name = name, color = colour, tile = -1, probability = 1)
                .write_empty()?;
        }
        terrain.tiles.iter().try_for_each(|tile| {
            let marks = terrain::marks(tile).map(|mark| mark.to_string()).join(",");
            element!(xml, "wangtile", tileid = tile.slot, wangid = marks).write_empty().map(drop)
        })
    })
}

fn map(xml: &mut Xml, scene: &Scene<'_, '_>, tree: &LayerTree<'_>) -> io::Result<()> {
    element! {
        xml, "map", version = "1.8", orientation = "orthogonal", renderorder = "right-down",
        width = tree.size.0, height = tree.size.1,
        tilewidth = scene.tile_size().0, tileheight = scene.tile_size().1, infinite = 0,
        nextlayerid = tree.next_layer_id, nextobjectid = tree.next_object_id
    }
    .holding(|xml| {
        element!(xml, "tileset", firstgid = 1, source = TILESET).write_empty()?;
        tree.nodes.iter().try_for_each(|node| layer(xml, scene, tree.size, node))
    })
}

fn layer(
    xml: &mut Xml,
    scene: &Scene<'_, '_>,
    size: (u32, u32),
    node: &Node<'_>,
) -> io::Result<()> {
    let Node { id, name, content } = node;
    match content {
        Content::Tiles(layer, plane) => {
            element!(xml, "layer", id = id, name = name, width = size.0, height = size.1)
                .set("offsetx", plane.is_dual.then(|| scene.offset_of(plane).0))
                .set("offsety", plane.is_dual.then(|| scene.offset_of(plane).1))
                .holding(|xml| {
                    if plane.is_dual {
                        property(xml, ROLE, None, DUAL_GRID)?;
                    }
                    element!(xml, "data", encoding = "csv").holding(|xml| {
                        gid_rows(scene, layer, plane).enumerate().try_for_each(|(y, row)| {
                            xml.get_mut().write_all(if y == 0 { b"\n" } else { b",\n" })?;
                            xml.get_mut().write_all(&row.0)
                        })
                    })
                })
        }
        Content::Planes(nodes) => element!(xml, "group", id = id, name = name).holding(|xml| {
            property(xml, ROLE, None, PLANES)?;
            nodes.iter().try_for_each(|node| layer(xml, scene, size, node))
        }),
        Content::Outlines(objects) => {
            element!(xml, "objectgroup", id = id, name = name, visible = 0)
                .holding(|xml| objects.iter().try_for_each(|one| object(xml, one, false)))
        }
    }
}

fn object(
    xml: &mut Xml,
    Object { id, at, class, form }: &Object,
    is_one_way: bool,
) -> io::Result<()> {
    let mut object = element!(xml, "object", id = id, type = class, x = at.0, y = at.1);
    if let Form::Rectangle(width, height) = form {
        object = object.set("width", Some(width)).set("height", Some(height));
    }
    object.holding(|xml| {
        if is_one_way {
            property(xml, "one_way", Some("bool"), "true")?;
        }
        let Form::Points(tag, points) = form else { return Ok(()) };
        let spell = |row: Row, &(x, y)| row.text(" ").numbers([x, y]);
        let points = points.iter().fold(Row::default(), spell).0;
        element!(xml, *tag, points = String::from_utf8_lossy(&points[1..])).write_empty().map(drop)
    })
}

fn property(xml: &mut Xml, name: &str, kind: Option<&str>, value: &str) -> io::Result<()> {
    element!(xml, "properties").holding(|xml| {
        let property = element!(xml, "property", name = name).set("type", kind);
        property.set("value", Some(value)).write_empty().map(drop)
    })
}
