//! What a scan found, as text and as JSON.

use serde_json::{Map, Value, json};
use tilewright_art::{Image, Matching, Sheet, Slot, Table};

/// The version of what `--json` prints.
const FORMAT: u32 = 1;

#[derive(Default)]
pub(super) struct Listing {
    pub(super) tile: Option<(u32, u32)>,
    pub(super) margin: u32,
    pub(super) spacing: u32,
    pub(super) colour_key: Option<[u8; 3]>,
    pub(super) blocks: Vec<Block>,
    pub(super) picture: Option<Image>,
}

pub(super) struct Block {
    pub(super) at: (u32, u32),
    pub(super) size: (u32, u32),
    /// `None` for a plain tile.
    pub(super) matching: Option<Matching>,
    pub(super) table: Option<Table>,
    pub(super) is_sure: bool,
    pub(super) notes: Vec<String>,
    /// More fields for the JSON.
    pub(super) details: Map<String, Value>,
}

impl Listing {
    pub(super) fn summary(&self) -> String {
        let Some((width, height)) = self.tile.filter(|_| !self.blocks.is_empty()) else {
            return "no terrain found; give --tile and --spacing if you know them".to_owned();
        };
        let sure = self.blocks.iter().filter(|block| block.is_sure).count();
        let blocks = counted(self.blocks.len(), "block");
        let mut text = format!("{blocks}, {sure} sure; {width}x{height} tiles");
        for (word, pixels) in [("margin", self.margin), ("spacing", self.spacing)] {
            if pixels > 0 {
                text += &format!(", {word} {pixels}");
            }
        }
        text
    }

    pub(super) fn table(&self) -> String {
        let line = |[number, at, tiles, tiling, sure, notes]: [&str; 6]| {
            let line = format!("{number:>3}  {at:<11}{tiles:<7}{tiling:<9}{sure:<6}{notes}");
            format!("{}\n", line.trim_end())
        };
        let row = |(number, block): (u32, &Block)| {
            let ((x, y), (columns, rows)) = (block.at, block.size);
            let (at, tiles) = (format!("{x},{y}"), format!("{columns}x{rows}"));
            let sure = if block.is_sure { "yes" } else { "no" };
            line([&number.to_string(), &at, &tiles, block.tiling(), sure, &block.notes.join("; ")])
        };
        let heading =
            self.blocks.first().map(|_| line(["#", "AT", "TILES", "TILING", "SURE", "NOTES"]));
        heading.into_iter().chain((1..).zip(&self.blocks).map(row)).collect()
    }

    pub(super) fn json(&self) -> Value {
        let colour = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
        json!({
            "format": FORMAT,
            "tile": self.tile,
            "margin": self.margin,
            "spacing": self.spacing,
            "colour_key": self.colour_key.map(colour),
            "blocks": self.blocks.iter().map(Block::json).collect::<Value>(),
        })
    }
}

impl Block {
    fn tiling(&self) -> &'static str {
        self.matching.map_or("single", Matching::name)
    }

    fn json(&self) -> Value {
        let mut object = json!({"at": self.at, "tiles": self.size, "tiling": self.tiling(), "sure": self.is_sure});
        if let Some(table) = &self.table {
            let (columns, rows) = table.size();
            let row = |y| (0..columns).map(|x| table.slot(x, y).map(cell)).collect::<Value>();
            object["cells"] = (0..rows).map(row).collect();
        }
        for (key, value) in &self.details {
            object[key] = value.clone();
        }
        object
    }
}

fn cell(slot: Slot) -> Value {
    match slot {
        Slot::Shape(mask) => mask.into(),
        Slot::Overlay(mask) => format!("over:{mask}").into(),
        other => other.to_string().into(),
    }
}

pub(super) fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

/// What a block has besides its shapes, and what it lacks.
pub(super) fn notes(sheet: &Sheet, variants: usize) -> impl Iterator<Item = String> {
    let extras = [
        (sheet.frames().len() > 1).then(|| counted(sheet.frames().len(), "frame")),
        (variants > 0).then(|| counted(variants, "variant")),
        (!sheet.face().is_empty()).then(|| "a wall face".to_owned()),
    ];
    extras.into_iter().flatten().chain(sheet.warnings().iter().map(ToString::to_string))
}
