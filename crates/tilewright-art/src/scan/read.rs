//! Reading a sheet with no more said about it than the user knows: a scan that wants one answer.

use tilewright::Tiling;

use super::{Scan, Terrain, projected, terrain::BOX, whole};
use crate::{Error, Image, Sheet, SheetOptions, Source, Warning, sheet::Placement};

const MAX_LISTED: usize = 8;

impl Sheet {
    /// Reads a sheet, working out from the pixels whatever `options` leave unset.
    ///
    /// It never guesses in silence: what was chosen is in [`notes`](Self::notes), and where more
    /// than one reading fits, [`Error::Ambiguous`] lists them. For a picture of several terrains,
    /// see [`Scan`].
    pub fn read(source: &Source, options: &SheetOptions) -> Result<Self, Error> {
        options.check_limits()?;
        let picture = &source.frames()[0];
        let Some(grid) = options.projected() else {
            let reading = settle(picture, options);
            let is_sure = matches!(reading, Ok((_, None)));
            let other = (!is_sure).then(|| projected::other_grid(source, options)).flatten();
            let (settled, doubt) = reading
                .map_err(|error| other.map_or(error, |grid| Error::LooksLikeHexes { grid }))?;
            let doubt = other.map(|grid| Warning::LooksLikeHexes { grid }).or(doubt);
            return Self::read_settled(source, &settled, options, doubt);
        };
        let (settled, doubt) = projected::settle(picture, grid, options)?;
        let mut sheet = Self::read_settled(source, &settled, options, doubt)?;
        if options.cell.is_none() && projected::may_be_tall(&sheet) {
            sheet.warn(Warning::MayBeTall { cell: sheet.frames()[0].cell_size() });
        }
        Ok(sheet)
    }
}

/// `given`, with a layout and a tile size, and a warning if they are in doubt.
fn settle(picture: &Image, given: &SheetOptions) -> Result<(SheetOptions, Option<Warning>), Error> {
    let layout = given.layout.as_ref();
    if layout.is_some_and(|it| given.tile.is_some() || it.tiling() == Tiling::Single) {
        return Ok((given.clone(), None));
    }
    let (whole, complaint) = match whole::read(picture, given) {
        Ok(whole) => match layout.map(|it| Placement::new(picture.size(), it, &whole.options)) {
            Some(Ok(_)) => return Ok((whole.options, None)),
            Some(Err(complaint)) => (None, complaint),
            None => (Some(whole), Error::Unrecognised { size: picture.size() }),
        },
        Err(complaint) => (None, complaint),
    };
    // Both speak of a picture that is all one layout.
    if whole.is_none() && (given.block.is_some() || given.donor_image.is_some()) {
        return Err(complaint);
    }

    let scan = Scan::after(picture, given, whole)?;
    let mut blocks: Vec<&Terrain> = scan.blocks.iter().collect();
    let is_placed = |it: &&Terrain| it.options().at == given.at;
    if given.at.is_some() && blocks.len() > 1 {
        blocks.retain(is_placed);
    }
    let is_any_sure = blocks.iter().any(|block| block.is_sure());
    blocks.retain(|block| block.is_sure() || !is_any_sure);
    // Beside a block in doubt that is most of the picture, a few tiles that join are its props.
    let count = |block: &Terrain| block.layout().tile_count();
    let most = blocks.iter().filter(|it| is_most_of(it, picture)).map(|it| count(it)).max();
    blocks.retain(|block| is_any_sure || 2 * count(block) > most.unwrap_or(0));
    let asked = match &complaint {
        Error::Ambiguous { candidates } => &candidates[..],
        _ => &[],
    };
    let answer = |block: &Terrain| {
        let is_guess = !block.is_sure() && block.layout().table().is_some() && layout.is_none();
        (block.options().clone(), is_guess.then_some(Warning::Guessed))
    };
    match &blocks[..] {
        [only] if is_beside_the_question(only, asked) => Err(complaint),
        [only] if asked.iter().any(|it| only.is_rivalled_by(it)) => {
            let found = [only.options()]
                .into_iter()
                .filter(|it| asked.iter().all(|other| other.layout != it.layout));
            let candidates = asked.iter().take(MAX_LISTED - 1).chain(found).cloned().collect();
            Err(Error::Ambiguous { candidates })
        }
        // Side by side, blocks may be frames or variants, and only the user knows.
        [only] if only.frames() > 1 && !asked.is_empty() => Err(complaint),
        [only]
            if is_most_of(only, picture) || only.is_sure() && only.layout().tile_count() > BOX =>
        {
            Ok(answer(only))
        }
        [only] if only.is_sure() && asked.is_empty() => Ok(answer(only)),
        [] => Err(complaint),
        blocks => {
            let found = blocks.iter().map(|block| block.options());
            let others = asked
                .iter()
                .filter(|it| !is_any_sure && it.tile == scan.tile() || blocks.len() == 1);
            let is_new = |it: &&SheetOptions| {
                blocks.iter().all(|block| it.layout.as_ref() != Some(block.layout()))
            };
            let candidates = found.chain(others.filter(is_new)).take(MAX_LISTED).cloned().collect();
            Err(Error::Ambiguous { candidates })
        }
    }
}

/// Whether a block is what the picture is for, though it could be doubted among props: it fills
/// the picture, or has more tiles than chance would give and spans most of it.
fn is_most_of(block: &Terrain, picture: &Image) -> bool {
    let (tile, size) = (block.options().tile.unwrap_or_default(), block.span());
    let across = (size.0 * tile.0) as f32 / picture.width() as f32;
    let down = (size.1 * tile.1) as f32 / picture.height() as f32;
    let is_ample = block.layout().tile_count() >= 5;
    across.min(down) >= 0.7 || is_ample && across.max(down) >= 0.7 && across.min(down) >= 0.3
}

/// Whether a block is in a layout that was asked about, but at none of the sizes that fit.
fn is_beside_the_question(block: &Terrain, asked: &[SheetOptions]) -> bool {
    let mut alike = asked.iter().filter(|it| it.layout.as_ref() == Some(block.layout())).peekable();
    block.layout().tile_count() > BOX
        && alike.peek().is_some()
        && alike.all(|it| it.tile != block.options().tile)
}
