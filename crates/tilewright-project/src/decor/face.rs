//! Makes every piece of a wall's face from the few that a pack has.
//!
//! A piece's left half shows whether the face ends on the left, and its right half whether it ends
//! on the right. So the missing pieces are put together from halves, and missing rows likewise.

use tilewright::{Rect, decor::FaceRow};
use tilewright_art::{Image, Sheet};

use super::props::Props;
use crate::{Error, spec::FaceSpec};

/// The lone, left, middle and right pieces.
type Row = [Image; 4];

pub(super) fn rows(
    spec: &FaceSpec,
    sheet: &Sheet,
    props: &mut Props<'_, '_>,
) -> Result<Vec<FaceRow>, Error> {
    let drawn = match &spec.block {
        Some(block) => from_block(&props.cut(block)?.0[0], spec, props)?,
        None => sheet.face().to_vec(),
    };
    if drawn.is_empty() {
        return Err(spec.place.error(format!(
            "a `{}` sheet has no face of its own; say where one lies, as in {{ at = [0, 48], size = [3, 1] }}",
            sheet.layout()
        )));
    }
    let (height, tile) = (spec.height.map_or(drawn.len(), |rows| rows as usize), props.tile);
    props.spend(6 * height as u64 * u64::from(tile.0 * tile.1), &spec.place)?;
    let clear = Image::new(tile.0, tile.1)?;
    let rows = (0..height).map(|at| {
        let row = stretched(&drawn, at, height)?;
        let tucks = [beside(&row[2], &clear)?, beside(&clear, &row[2])?];
        let mut add = |image| props.add(vec![image]);
        Ok(FaceRow::new(row.map(&mut add), tucks.map(&mut add)))
    });
    rows.collect()
}

fn from_block(
    block: &Image,
    spec: &FaceSpec,
    props: &mut Props<'_, '_>,
) -> Result<Vec<Row>, Error> {
    let (width, height) = props.tile;
    let tile = |image: &Image, column: u32, row: u32| {
        image.crop(Rect::new((column * width) as i32, (row * height) as i32, width, height))
    };
    let strays = spec.strays.iter().map(|stray| stray.as_ref().map(|it| props.cut(it)).transpose());
    let strays = strays.collect::<Result<Vec<_>, _>>()?;

    let columns = block.width() / width;
    let row = |row: u32| {
        let stray = |at: usize| strays[at].as_ref().map(|(frames, _)| tile(&frames[0], 0, row));
        let (first, last) = (tile(block, 0, row)?, tile(block, columns.min(3) - 1, row)?);
        let middle = match columns {
            // As RPG Maker has it: each end holds the half of the middle that goes on from it.
            2 => beside(&last, &first)?,
            _ => tile(block, columns.min(3) / 2, row)?,
        };
        let (left, right) = (stray(1).unwrap_or(Ok(first))?, stray(2).unwrap_or(Ok(last))?);
        let lone = stray(0).or_else(|| (columns == 4).then(|| tile(block, 3, row)));
        Ok([lone.unwrap_or_else(|| beside(&left, &right))?, left, middle, right])
    };
    (0..block.height() / height).map(row).collect()
}

/// Row `at` of a face that is `height` rows high. It starts and ends as the drawn one does.
fn stretched(drawn: &[Row], at: usize, height: usize) -> Result<Row, Error> {
    let (first, last) = (&drawn[0], &drawn[drawn.len() - 1]);
    let (upper, lower) = match &drawn[1..] {
        _ if height == 1 => (first, last),
        _ if at == 0 => (first, first),
        _ if at == height - 1 => (last, last),
        [] | [_] => (last, first),
        [between @ .., _] => {
            let row = &between[(at - 1) % between.len()];
            (row, row)
        }
    };
    let [lone, left, middle, right] = [0, 1, 2, 3].map(|piece| {
        let (width, height) = upper[piece].size();
        spliced(&lower[piece], &upper[piece], (width, height / 2))
    });
    Ok([lone?, left?, middle?, right?])
}

/// The left half of one tile beside the right half of another.
fn beside(left: &Image, right: &Image) -> Result<Image, tilewright_art::Error> {
    spliced(right, left, (left.width() / 2, left.height()))
}

/// `base`, with so much of its top left taken from `patch`.
fn spliced(
    base: &Image,
    patch: &Image,
    (width, height): (u32, u32),
) -> Result<Image, tilewright_art::Error> {
    let mut image = base.clone();
    if width > 0 && height > 0 {
        image.paste(&patch.crop(Rect::new(0, 0, width, height))?, 0, 0);
    }
    Ok(image)
}
