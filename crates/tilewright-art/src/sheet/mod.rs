//! Reading a sheet: a picture and what is known about it in, tile sets out.

mod assemble;
mod blanks;
mod options;
mod placement;
mod projected;
mod remarks;
mod settled;

use std::{borrow::Cow, iter::repeat_n};

pub(crate) use self::{
    assemble::Block,
    placement::Placement,
    projected::{Part, Reader},
};
pub use self::{
    options::{Donor, SheetOptions},
    remarks::{Note, Warning},
};
use tilewright::{GridKind, Tiling};

use crate::{
    Error, Image, Layout, Source, TileSet, layout::Cell, table::Completed, tileset::Quarters,
};

/// A material's art, read: a [`TileSet`] for each frame, and how it was got.
#[derive(Clone, Debug)]
pub struct Sheet {
    frames: Vec<TileSet>,
    durations: Vec<u32>,
    face: Vec<[Image; 4]>,
    layout: Layout,
    placement: Placement,
    options: SheetOptions,
    notes: Vec<Note>,
    warnings: Vec<Warning>,
}

impl Sheet {
    /// Reads a sheet without detection, and so with far less code. Unless `options` say otherwise,
    /// the layout is the [usual](Layout::usual) one and fills the picture.
    pub fn bake(source: &Source, options: &SheetOptions) -> Result<Self, Error> {
        if let Some(grid) = options.projected() {
            return Self::bake_projected(source, grid, options);
        }
        let layout = options.layout.clone().unwrap_or_default();
        let placement = Placement::new(source.frames()[0].size(), &layout, options)?;
        let quarters = quarters(&layout, placement.tile, options.cut)?;
        let donor_image = options.donor_image.as_ref().map(|it| keyed(it, options)).transpose()?;
        let count = source.frames().len() as u32 * placement.frames;
        let donor_step = match &donor_image {
            Some(image) => donor_step(image, &layout, placement.tile, count)?,
            None => 0,
        };

        let mut donor = options.donor.filter(|_| layout.has_donor());
        let (mut frames, mut face, mut lack) = (Vec::new(), Vec::new(), None);
        for picture in source.frames() {
            let picture = &*keyed(picture, options)?;
            for frame in 0..placement.frames {
                if let Some(table) = layout.table() {
                    let cut = |at| placement.cut_out(picture, frame, at);
                    let completed = table.complete(quarters, &cut)?;
                    if frames.is_empty() {
                        (face, lack) = (completed.face, completed.lack);
                    }
                    frames.extend(completed.frames);
                    continue;
                }
                let own = donor_image.as_deref().map(|it| (it, frames.len() as u32 * donor_step));
                let layout = &layout;
                let block = Block { picture, donor: own, layout, placement, quarters, frame };
                if donor.is_none() && layout.has_donor() {
                    donor = Some(block.donor_kind());
                }
                frames.push(block.assemble(donor.unwrap_or(Donor::Replace))?);
            }
        }

        let settled = SheetOptions {
            tile: Some(placement.tile),
            cut: Some(quarters.cut),
            donor,
            ..options.clone().layout(layout)
        };
        Ok(Self::new(source, Completed { frames, face, lack }, placement, settled, options))
    }

    fn bake_projected(
        source: &Source,
        grid: GridKind,
        options: &SheetOptions,
    ) -> Result<Self, Error> {
        if options.donor_image.is_some() {
            return Err(Error::Options("only a square sheet can take its donor from another file"));
        }
        let layout = options.layout.clone().unwrap_or_else(|| Layout::usual(grid));
        let reader = Reader::new(&*keyed(&source.frames()[0], options)?, &layout, grid, options)?;
        let Reader { placement, footprint, .. } = reader;

        let mut donor = options.donor.filter(|_| layout.has_donor());
        let (mut frames, mut lack, mut blanks) = (Vec::new(), None, Vec::new());
        for picture in source.frames() {
            let picture = &*keyed(picture, options)?;
            for frame in 0..placement.frames {
                if let Some(table) = layout.table() {
                    let cut = |at| placement.cut_out(picture, frame, at);
                    let completed = table.complete(Quarters::on(footprint), &cut)?;
                    lack = lack.or(completed.lack);
                    frames.extend(completed.frames);
                    continue;
                }
                let parts = reader.parts(picture, frame)?;
                if frames.is_empty() {
                    donor = donor.or_else(|| layout.has_donor().then(|| reader.donor_kind(&parts)));
                    blanks = blanks::among(&parts, &reader.layout);
                }
                frames.push(reader.assemble(&parts, donor.unwrap_or(Donor::Replace))?);
            }
        }
        let settled = SheetOptions {
            tile: Some(reader.tile),
            cell: Some(footprint.cell()),
            offset: Some(reader.offset),
            cut: (layout.tiling() != Tiling::HexDual).then_some(footprint.cut),
            donor,
            ..options.clone().layout(layout)
        };
        let art = Completed { frames, face: Vec::new(), lack };
        let mut sheet = Self::new(source, art, placement, settled, options);
        sheet.warnings.extend(blanks);
        Ok(sheet)
    }

    /// `options` are those `given`, with all that was worked out.
    fn new(
        source: &Source,
        Completed { frames, face, lack }: Completed,
        placement: Placement,
        options: SheetOptions,
        given: &SheetOptions,
    ) -> Self {
        let layout = options.layout.clone().unwrap_or_default();
        let is_guessed_overlay = given.donor.is_none() && options.donor == Some(Donor::Overlay);
        let each = |&duration: &u32| repeat_n(duration, frames.len() / source.frames().len());
        let durations = match layout.table().and_then(|table| table.duration) {
            Some(duration) if source.durations().is_empty() => vec![duration; frames.len()],
            _ => source.durations().iter().flat_map(each).collect(),
        };
        let incomplete = lack.map(|lack| Warning::Incomplete { lack });
        Self {
            frames,
            durations,
            face,
            options,
            layout,
            placement,
            notes: is_guessed_overlay.then_some(Note::OverlayDonor).into_iter().collect(),
            warnings: placement.warning().into_iter().chain(incomplete).collect(),
        }
    }

    /// The tiles of each frame: at least one.
    pub fn frames(&self) -> &[TileSet] {
        &self.frames
    }

    /// How long each frame shows, in milliseconds. Empty if the file does not say.
    pub fn durations(&self) -> &[u32] {
        &self.durations
    }

    /// The wall face that hangs below a south edge, if the layout has one: a row of tiles for each
    /// cell of its height, from the top. Each row holds the tile that stands alone, the west end,
    /// the middle and the east end.
    pub fn face(&self) -> &[[Image; 4]] {
        &self.face
    }

    /// The layout that the sheet was read in.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Options that read the same sheet again with nothing left to work out.
    pub fn options(&self) -> &SheetOptions {
        &self.options
    }

    /// What was worked out rather than given.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// What may not be as the artist meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning);
    }

    pub(crate) fn placement(&self) -> Placement {
        self.placement
    }
}

/// The quarters of a tile, if `layout` can be cut there.
pub(crate) fn quarters(
    layout: &Layout,
    tile: (u32, u32),
    cut: Option<(u32, u32)>,
) -> Result<Quarters, Error> {
    let centred = Quarters::centred(tile);
    let quarters = cut.map_or(centred, |cut| Quarters { cut, ..centred });
    if quarters.cut.0 > tile.0 || quarters.cut.1 > tile.1 {
        Err(Error::Cut { cut: quarters.cut, tile })
    } else if layout.cells().contains(&Cell::Hole) && !quarters.are_equal() {
        Err(Error::Options(
            "this layout moves quarters across the tile, so it needs an even tile size and a \
             centred cut",
        ))
    } else {
        Ok(quarters)
    }
}

pub(crate) fn keyed<'a>(image: &'a Image, options: &SheetOptions) -> Result<Cow<'a, Image>, Error> {
    options.colour_key.map_or(Ok(Cow::Borrowed(image)), |key| image.keyed(key).map(Cow::Owned))
}

/// How far apart the frames of a donor's own file lie: 0 if one tile serves them all.
fn donor_step(donor: &Image, layout: &Layout, tile: (u32, u32), frames: u32) -> Result<u32, Error> {
    if !layout.has_donor() {
        Err(Error::Options("this layout has no donor, so it cannot take one from another file"))
    } else if donor.size() == (tile.0.saturating_mul(frames), tile.1) {
        Ok(tile.0)
    } else {
        donor.expect_size("the donor", tile).map(|()| 0)
    }
}
