//! What an export's plane says of the map that it is a part of, read back from its metadata.

use tilewright::{Edges, Rect};

use super::resource::Value;

pub(super) const PLANE: &str = "metadata/tilewright_plane";

#[derive(Default)]
pub(super) struct Plane {
    /// The same for all planes of one layer.
    pub(super) layer: String,
    pub(super) materials: Vec<String>,
    pub(super) origin: (i32, i32),
    pub(super) bounds: Option<Rect>,
    pub(super) edges: Option<Edges>,
}

impl Plane {
    pub(super) fn read(value: Value<'_>) -> Option<Self> {
        let text = |key| Some(value.member(key)?.text().ok()?.into_owned());
        let names = value.member("materials").map(Value::items).unwrap_or_default();
        let bounds = value.member("bounds").and_then(|it| it.numbers::<u16, 4>("Rect2i").ok());
        let edges = text("edge_x").zip(text("edge_y"));
        Some(Self {
            layer: text("layer")?,
            materials: names.iter().filter_map(|it| Some(it.text().ok()?.into_owned())).collect(),
            origin: value.member("origin").and_then(|it| it.pair().ok()).unwrap_or_default(),
            bounds: bounds.map(|[x, y, w, h]| Rect::new(x.into(), y.into(), w.into(), h.into())),
            edges: edges.and_then(|(x, y)| Some(Edges { x: x.parse().ok()?, y: y.parse().ok()? })),
        })
    }
}
