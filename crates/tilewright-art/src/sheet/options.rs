//! How to read a sheet.

use std::fmt;

use tilewright::{
    GridKind,
    advice::{Flags, Hint, Phrase, Setting, Value},
};

use crate::{Error, Image, Layout, error::check_size, image::MAX_TILE};

/// How the tile that holds the four inner corners is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Donor {
    /// A whole tile with four notches. Its quarters replace the base tile's, clear pixels too.
    Replace,
    /// A clear tile that holds only the four pieces, which are drawn over the base tile.
    Overlay,
}

impl fmt::Display for Donor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Replace => "replace",
            Self::Overlay => "overlay",
        })
    }
}

/// What is known about a sheet. [`Sheet::read`](crate::Sheet::read) works out the rest.
///
/// It displays as the flags that say the same on the command line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SheetOptions {
    pub(crate) layout: Option<Layout>,
    pub(crate) tile: Option<(u32, u32)>,
    pub(crate) at: Option<(u32, u32)>,
    pub(crate) margin: Option<u32>,
    pub(crate) spacing: Option<u32>,
    pub(crate) cut: Option<(u32, u32)>,
    pub(crate) donor: Option<Donor>,
    pub(crate) donor_image: Option<Image>,
    pub(crate) colour_key: Option<[u8; 3]>,
    pub(crate) frames: Option<u32>,
    pub(crate) block: Option<(u32, u32)>,
    pub(crate) grid: Option<GridKind>,
    pub(crate) cell: Option<(u32, u32)>,
    pub(crate) offset: Option<(i32, i32)>,
}

impl SheetOptions {
    /// The order of the tiles.
    #[must_use]
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// The size of a tile, in pixels.
    #[must_use]
    pub fn tile(self, width: u32, height: u32) -> Self {
        Self { tile: Some((width, height)), ..self }
    }

    /// Where the block of tiles starts inside a larger picture, in pixels.
    #[must_use]
    pub fn at(self, x: u32, y: u32) -> Self {
        Self { at: Some((x, y)), ..self }
    }

    /// The pixels between the start of the block and its first tile, both ways.
    #[must_use]
    pub fn margin(self, pixels: u32) -> Self {
        Self { margin: Some(pixels), ..self }
    }

    /// The pixels between one tile and the next.
    #[must_use]
    pub fn spacing(self, pixels: u32) -> Self {
        Self { spacing: Some(pixels), ..self }
    }

    /// The size of each tile's north-west quarter. Half the tile, rounded down, if unset. In a
    /// diamond or a hex, the middle of its top surface, which is otherwise found from the fill.
    #[must_use]
    pub fn cut(self, x: u32, y: u32) -> Self {
        Self { cut: Some((x, y)), ..self }
    }

    /// How the donor is drawn.
    #[must_use]
    pub fn donor(self, donor: Donor) -> Self {
        Self { donor: Some(donor), ..self }
    }

    /// A donor from a file of its own: one tile, or one for each frame, side by side. The sheet
    /// then needs no room for it.
    #[must_use]
    pub fn donor_image(self, image: Image) -> Self {
        Self { donor_image: Some(image), ..self }
    }

    /// The red, green and blue that stand for transparent.
    #[must_use]
    pub fn colour_key(self, colour: [u8; 3]) -> Self {
        Self { colour_key: Some(colour), ..self }
    }

    /// How many blocks lie side by side as frames of an animation.
    #[must_use]
    pub fn frames(self, count: u32) -> Self {
        Self { frames: Some(count), ..self }
    }

    /// Which block to read from a picture full of them, such as a whole RPG Maker A2 sheet,
    /// counted from 0.
    #[must_use]
    pub fn block(self, column: u32, row: u32) -> Self {
        Self { block: Some((column, row)), ..self }
    }

    /// The shape of the cells that the art is drawn for. Square, if unset.
    #[must_use]
    pub fn grid(self, grid: GridKind) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// The box of a diamond or a hex, in pixels, if its tile is larger. If unset, a tall diamond is
    /// half as high as it is wide, and a hex fills its tile.
    #[must_use]
    pub fn cell(self, width: u32, height: u32) -> Self {
        Self { cell: Some((width, height)), ..self }
    }

    /// How far right and down the bottom left of a diamond's or a hex's tile lies from that of its
    /// cell, as in Tiled. If unset, the tile stands on the middle of its cell.
    #[must_use]
    pub fn offset(self, x: i32, y: i32) -> Self {
        Self { offset: Some((x, y)), ..self }
    }

    /// These options, with those of `fallback` wherever they say nothing.
    #[must_use]
    pub fn or(self, fallback: Self) -> Self {
        Self {
            layout: self.layout.or(fallback.layout),
            tile: self.tile.or(fallback.tile),
            at: self.at.or(fallback.at),
            margin: self.margin.or(fallback.margin),
            spacing: self.spacing.or(fallback.spacing),
            cut: self.cut.or(fallback.cut),
            donor: self.donor.or(fallback.donor),
            donor_image: self.donor_image.or(fallback.donor_image),
            colour_key: self.colour_key.or(fallback.colour_key),
            frames: self.frames.or(fallback.frames),
            block: self.block.or(fallback.block),
            grid: self.grid.or(fallback.grid),
            cell: self.cell.or(fallback.cell),
            offset: self.offset.or(fallback.offset),
        }
    }

    /// What [`layout`](Self::layout) set.
    pub fn get_layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    /// What [`tile`](Self::tile) set.
    pub fn get_tile(&self) -> Option<(u32, u32)> {
        self.tile
    }

    /// What [`at`](Self::at) set.
    pub fn get_at(&self) -> Option<(u32, u32)> {
        self.at
    }

    /// What [`margin`](Self::margin) set.
    pub fn get_margin(&self) -> Option<u32> {
        self.margin
    }

    /// What [`spacing`](Self::spacing) set.
    pub fn get_spacing(&self) -> Option<u32> {
        self.spacing
    }

    /// What [`cut`](Self::cut) set.
    pub fn get_cut(&self) -> Option<(u32, u32)> {
        self.cut
    }

    /// What [`donor`](Self::donor) set.
    pub fn get_donor(&self) -> Option<Donor> {
        self.donor
    }

    /// What [`donor_image`](Self::donor_image) set.
    pub fn get_donor_image(&self) -> Option<&Image> {
        self.donor_image.as_ref()
    }

    /// What [`colour_key`](Self::colour_key) set.
    pub fn get_colour_key(&self) -> Option<[u8; 3]> {
        self.colour_key
    }

    /// What [`frames`](Self::frames) set.
    pub fn get_frames(&self) -> Option<u32> {
        self.frames
    }

    /// What [`block`](Self::block) set.
    pub fn get_block(&self) -> Option<(u32, u32)> {
        self.block
    }

    /// What [`grid`](Self::grid) set.
    pub fn get_grid(&self) -> Option<GridKind> {
        self.grid
    }

    /// What [`cell`](Self::cell) set.
    pub fn get_cell(&self) -> Option<(u32, u32)> {
        self.cell
    }

    /// What [`offset`](Self::offset) set.
    pub fn get_offset(&self) -> Option<(i32, i32)> {
        self.offset
    }

    /// The grid, unless it is square.
    pub(crate) fn projected(&self) -> Option<GridKind> {
        self.grid.filter(|&grid| grid != GridKind::Square)
    }

    /// What is set, for a front end to word. What goes without saying, such as no margin, is left
    /// out.
    pub fn phrase(&self) -> Phrase {
        let mut hints = self.hints();
        let first = hints.next().map(Phrase::from).unwrap_or_default();
        hints.fold(first, |phrase, hint| phrase.then(" ").then(hint))
    }

    /// Refuses what is out of range whatever the picture, before any reading is tried.
    pub(crate) fn check_limits(&self) -> Result<(), Error> {
        if let Some(tile) = self.tile {
            check_size("a tile", tile, MAX_TILE)?;
        }
        if let Some(cell) = self.cell {
            check_size("a cell", cell, MAX_TILE)?;
        }
        if self.offset.is_some_and(|(x, y)| x.unsigned_abs().max(y.unsigned_abs()) > MAX_TILE) {
            return Err(Error::Options("an offset is at most 1024 pixels each way"));
        }
        if let Some(layout) = &self.layout {
            layout.on(self.grid.unwrap_or_default())?;
        }
        if self.projected().is_none() && (self.cell.is_some() || self.offset.is_some()) {
            return Err(Error::Options("only isometric and hex art has a cell size and an offset"));
        }
        match self.frames.map(|count| count as usize) {
            Some(0) => Err(Error::Options("a sheet has at least 1 frame")),
            Some(count) if count > tilewright::Material::MAX_FRAMES => {
                Err(Error::Options("a sheet has at most 256 frames"))
            }
            _ => Ok(()),
        }
    }

    fn hints(&self) -> impl Iterator<Item = Hint> {
        let size = |(width, height)| match width == height {
            true => Value::Number(width),
            false => Value::Pair(width, height),
        };
        let above =
            |least: u32, value: Option<u32>| value.filter(|&it| it > least).map(Value::from);
        // A table without a name cannot be asked for. Its place is enough to find it again.
        let named = self.layout.as_ref().filter(|it| it.table().is_none() || it.name() != "table");
        let values = [
            (Setting::Grid, self.projected().map(|grid| grid.name().into())),
            (Setting::Layout, named.map(|layout| Value::Text(layout.to_string()))),
            (Setting::Tile, self.tile.map(size)),
            (Setting::Cell, self.cell.filter(|&cell| Some(cell) != self.tile).map(size)),
            (
                Setting::Offset,
                self.offset.filter(|&it| it != (0, 0)).map(|(x, y)| Value::Offset(x, y)),
            ),
            (Setting::At, self.at.map(Value::from)),
            (Setting::Block, self.block.map(Value::from)),
            (Setting::Margin, above(0, self.margin)),
            (Setting::Spacing, above(0, self.spacing)),
            (Setting::Frames, above(1, self.frames)),
            (Setting::Cut, self.cut.map(Value::from)),
            (Setting::Donor, self.donor.map(|donor| Value::Text(donor.to_string()))),
            (Setting::ColourKey, self.colour_key.map(Value::Colour)),
        ];
        values.into_iter().filter_map(|(setting, value)| Some(setting.to(value?)))
    }
}

impl fmt::Display for SheetOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.phrase().worded(&Flags))
    }
}
