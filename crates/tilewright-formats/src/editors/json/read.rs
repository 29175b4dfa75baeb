//! The map of a `json` export, read back.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    Error, MapLayer, Symbol,
    cells::{
        canvas::{self, Canvas},
        numbers::{Cells, Known, array_items},
        rows,
    },
    editors::Reading,
    error::{Part, quote},
};

const EXPORT_AGAIN: &str = "export it again";

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Deserialize)]
struct Document<'a> {
    width: u64,
    height: u64,
    origin: (i32, i32),
    #[serde(default, rename = "tileWidth")]
    tile_width: u32,
    #[serde(default, rename = "tileHeight")]
    tile_height: u32,
    #[serde(borrow)]
    grid: Option<StoredGrid<'a>>,
    materials: Vec<String>,
    #[serde(borrow)]
    layers: Vec<StoredLayer<'a>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredGrid<'a> {
    kind: &'a str,
    cell_width: u32,
    cell_height: u32,
}

#[derive(Deserialize)]
struct StoredLayer<'a> {
    name: String,
    #[serde(default)]
    offset: (i32, i32),
    opacity: Option<f64>,
    #[serde(borrow)]
    cells: Vec<&'a RawValue>,
}

pub(super) fn read(reading: Reading<'_, '_>) -> Result<Vec<MapLayer>, Error> {
    let Reading { text, layer: wanted, resolver, .. } = reading;
    let broken = |error| crate::json::syntax(&error, EXPORT_AGAIN);
    let Version { version } = serde_json::from_str(text).map_err(broken)?;
    if version > super::VERSION {
        let cause = format!("the map is of version {version}, which is newer than this program");
        return Err(Error::unsupported(cause, "update Tilewright"));
    }
    let map: Document<'_> = serde_json::from_str(text).map_err(broken)?;
    let area = canvas::bounds([canvas::area(
        map.origin.0.into(),
        map.origin.1.into(),
        map.width,
        map.height,
    )?])?;
    let grid_kind = map.grid.map(|grid| grid.kind.parse()).transpose();
    let grid_kind = grid_kind.map_err(|error| Error::malformed(error, EXPORT_AGAIN))?;
    let tile = (map.tile_width, map.tile_height);
    let cell = map.grid.map_or(tile, |grid| (grid.cell_width, grid.cell_height));
    resolver.expect_only_names();
    let mut meaning = |id: u32| match id.checked_sub(1).map(|at| map.materials.get(at as usize)) {
        None => Ok(0),
        Some(Some(name)) => resolver.material(&Symbol::parse(name)),
        Some(None) => {
            Err(Error::malformed(format_args!("there is no material {id}"), EXPORT_AGAIN))
        }
    };
    let mut known = Known::default();
    let read = |(layer, label): (&StoredLayer<'_>, &String)| {
        let cells = cells_of(layer, Cells::new(area, &mut known, &mut meaning), area.width)
            .map_err(|error| error.within(format_args!("layer {}", quote(&layer.name))))?;
        let mut canvas = Canvas::new(area);
        canvas.paint(area, cells)?;
        let read = MapLayer { label: label.clone(), grid_kind, ..canvas.into_layer(&layer.name)? };
        Ok(read.styled(cell, layer.offset, layer.opacity.unwrap_or(1.0)))
    };
    let labels = crate::names::labels(map.layers.iter().map(|layer| &*layer.name));
    let is_chosen = |(layer, label): &(&StoredLayer<'_>, &String)| {
        wanted.is_none_or(|name| name == layer.name || name == *label)
    };
    let layers: Vec<_> =
        map.layers.iter().zip(&labels).filter(is_chosen).map(read).collect::<Result<_, Error>>()?;
    if layers.is_empty() {
        return Err(Error::choice(
            "there is no such layer",
            Part::Layer,
            labels.iter().map(|it| &**it),
        ));
    }
    Ok(layers)
}

fn cells_of(layer: &StoredLayer<'_>, mut cells: Cells<'_>, width: u32) -> Result<Vec<u8>, Error> {
    for (row, number) in layer.cells.iter().zip(1..) {
        let items = array_items(row.get()).unwrap_or(row.get());
        let found = memchr::memchr_iter(b',', items.as_bytes()).count() + 1;
        if found != width as usize {
            return Err(rows::ragged(found, width as usize).within(format_args!("row {number}")));
        }
        cells.push_list(items)?;
    }
    cells.finish()
}
