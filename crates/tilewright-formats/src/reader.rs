//! The way in for every kind of map.

use tilewright::advice::{Phrase, Setting};

use crate::{
    Error, ErrorKind, Files, Legend, MapFile, MapKind, MapLayer,
    cells::resolver::Resolver,
    editors::{self, Reading},
    encoding::decode,
    files::Referenced,
    names,
    plain::detect,
};

/// Reads a map of any [`MapKind`].
#[derive(Clone, Debug)]
#[must_use]
pub struct MapReader {
    legend: Legend,
    layer: Option<String>,
    level: Option<String>,
}

impl MapReader {
    /// A reader of every visible layer.
    pub fn new(legend: Legend) -> Self {
        Self { legend, layer: None, level: None }
    }

    /// Reads only this layer, or group of layers, of a Tiled or LDtk file, even if it is hidden.
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.layer = Some(name.into());
        self
    }

    /// Reads only this level, or world, of an LDtk project.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.level = Some(name.into());
        self
    }

    /// Reads the file called `name`. Its extension gives the kind; failing that, its content does.
    ///
    /// A text map is decoded in place, so pass a `Vec` if you have one.
    pub fn read(
        &self,
        name: &str,
        bytes: impl Into<Vec<u8>>,
        files: &mut dyn Files,
    ) -> Result<MapFile, Error> {
        self.read_any(name, bytes.into(), files).map_err(|error| error.in_file(name))
    }

    fn read_any(
        &self,
        name: &str,
        bytes: Vec<u8>,
        files: &mut dyn Files,
    ) -> Result<MapFile, Error> {
        let named = MapKind::from_name(name);
        let is_png = named == Some(MapKind::Png) || bytes.starts_with(b"\x89PNG");
        let (picture, text) =
            if is_png { (bytes, String::new()) } else { (Vec::new(), decode(bytes)?) };
        let kind = if is_png { MapKind::Png } else { detect::kind_of(named, &text, &self.legend)? };
        let editor = editors::reader(kind, &text);
        self.check_choices(kind, editor.is_some())?;

        let mut resolver = Resolver::new(&self.legend, kind);
        let stem =
            Some(names::stem(name)).filter(|stem| !["", "-"].contains(stem)).unwrap_or("map");
        let alone = |grid| vec![MapLayer::new(stem, grid, (0, 0))];
        let layers: Vec<MapLayer> = match kind {
            _ if let Some(read) = editor => read(Reading {
                text: &text,
                layer: self.layer.as_deref(),
                level: self.level.as_deref(),
                referenced: Referenced { name, files },
                resolver: &mut resolver,
            })?,
            #[cfg(feature = "text")]
            MapKind::Text => alone(crate::plain::text::read(text, &mut resolver)?),
            #[cfg(feature = "csv")]
            MapKind::Csv | MapKind::Tsv => {
                alone(resolver.settle(|resolver| crate::plain::csv::read(&text, resolver))?)
            }
            #[cfg(feature = "json")]
            MapKind::Json => alone(crate::plain::json::read(&text, &self.legend, &mut resolver)?),
            #[cfg(feature = "png")]
            MapKind::Png => {
                alone(resolver.settle(|resolver| crate::plain::png::read(&picture, resolver))?)
            }
            #[cfg(feature = "movingai")]
            MapKind::MovingAi => alone(crate::plain::movingai::read(text, &mut resolver)?),
            #[allow(unreachable_patterns, reason = "reached when a feature is off")]
            _ => return Err(Error::left_out(kind)),
        };
        let warnings = std::mem::take(&mut resolver.warnings);
        if matches!(named, Some(MapKind::Text | MapKind::Csv | MapKind::Tsv)) && named != Some(kind)
        {
            resolver.note(format!("read as {kind}, going by its content"));
        }
        let (symbols, notes) = resolver.finish();
        Ok(MapFile { name: name.into(), kind, layers, symbols, notes, warnings })
    }

    fn check_choices(&self, kind: MapKind, has_layers: bool) -> Result<(), Error> {
        let what = match kind {
            MapKind::Ldtk => return Ok(()),
            _ if self.level.is_some() => Setting::Level,
            _ if self.layer.is_some() && !has_layers => Setting::Layer,
            _ => return Ok(()),
        };
        let cause = format!("{kind} maps have no {}s to choose from", what.name());
        Err(Error::new(ErrorKind::Choice, cause, Phrase::new("leave out {}", [what])))
    }
}
