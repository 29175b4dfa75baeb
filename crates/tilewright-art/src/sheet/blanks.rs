//! Tiles that a layout reads, but in which nothing is drawn.

use tilewright::Rect;

use super::{Part, Sheet, Warning};
use crate::{Image, Layout, border::pieces, colour::is_clear};

/// What will be missing from maps because tiles of the first frame are blank. A table's blank tiles
/// are made from its others, and a clear fill is meant, as in art that is only an outline.
pub(super) fn warnings(sheet: &Sheet, picture: &Image) -> Vec<Warning> {
    let Sheet { layout, options, placement, .. } = sheet;
    if layout.table().is_some() || options.projected().is_some() {
        return Vec::new();
    }
    let is_blank = |image: &Image, area: Rect| {
        let mut pixels = area.cells().map(|(x, y)| image.at(x as u32, y as u32));
        pixels.all(|it @ [r, g, b, _]| is_clear(it) || options.colour_key == Some([r, g, b]))
    };
    let mut used = pieces(layout);
    used.dedup_by_key(|piece| piece.cell);
    used.retain(|piece| match &options.donor_image {
        Some(donor) if layout.cells()[piece.cell].is_donor() => is_blank(donor, donor.bounds()),
        _ => {
            !piece.drawn.is_fill() && is_blank(picture, placement.area(0, layout.place(piece.cell)))
        }
    });
    let (donors, tiles): (Vec<_>, Vec<_>) =
        used.into_iter().partition(|piece| layout.cells()[piece.cell].is_donor());
    let donor = donors.first().map(|first| Warning::BlankDonor { cell: layout.place(first.cell) });
    let tile = tiles.first().map(|first| Warning::BlankTiles {
        cell: layout.place(first.cell),
        shape: first.drawn,
        count: tiles.len(),
    });
    donor.into_iter().chain(tile).collect()
}

/// The same for diamonds and hexes.
pub(super) fn among(parts: &[Part], layout: &Layout) -> Vec<Warning> {
    let blank = parts.iter().filter(|part| part.is_blank());
    let blank = blank.filter_map(|part| Some((part, layout.shape_in(part.cell)?)));
    let (donors, tiles): (Vec<_>, Vec<_>) = blank
        .filter(|(_, shape)| !shape.is_fill())
        .partition(|(part, _)| layout.cells()[part.cell].is_donor());
    let donor = donors.first().map(|(part, _)| Warning::BlankDonor { cell: part.place });
    let tile = tiles.first().map(|&(part, shape)| Warning::BlankTiles {
        cell: part.place,
        shape,
        count: tiles.len(),
    });
    donor.into_iter().chain(tile).collect()
}
