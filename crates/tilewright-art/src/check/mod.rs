//! Finding what will look wrong on a map, from the sheet alone.
//!
//! No rule here knows what an edge looks like. Each compares a sheet with itself: borders that
//! should be alike with each other, and each join with how ragged the art is inside its tiles.

mod cut;
mod finding;
mod meetings;
mod pack;
mod picture;
mod projected;
mod seams;
mod shapes;
mod table;
mod texture;

use tilewright::{Corner, Rect, Shape, Side, Tile, Tiling};

pub use self::finding::{Fault, Finding};
use self::{
    meetings::{Meetings, Shapes},
    picture::Exhibit,
    seams::{Seam, seams},
    table::Gathered,
    texture::Texture,
};
use crate::{
    Donor, Error, Layout, Matching, Sheet, SheetOptions, Source, Table, Terrain,
    border::{Border, Case, Piece, Profile, pieces},
    scan::roughness,
    sheet::{Block, keyed, quarters},
};

/// A sheet, and the faults in it.
#[derive(Clone, Debug)]
pub struct Report {
    sheet: Sheet,
    findings: Vec<Finding>,
    /// The first frame that has a fault, or else the first.
    exhibit: Exhibit,
    block: Option<Terrain>,
    counts: bool,
}

/// What was found in one frame.
type Examined = (Vec<Finding>, Exhibit);

impl Report {
    /// Reads a sheet as [`Sheet::read`] does, and checks every frame.
    ///
    /// Of a [`Table`](crate::Table) it checks the tiles that are drawn, and not the shapes that
    /// are made up from them.
    pub fn check(source: &Source, options: &SheetOptions) -> Result<Self, Error> {
        let sheet = Sheet::read(source, options)?;
        if let Some(grid) = options.projected() {
            return Self::check_projected(source, sheet, grid);
        }
        let (layout, placement, options) = (sheet.layout(), sheet.placement(), sheet.options());
        let quarters = quarters(layout, placement.tile, options.cut)?;
        let donor = options.donor.unwrap_or(Donor::Replace);
        let donor_image = options.donor_image.as_ref().map(|it| keyed(it, options)).transpose()?;

        let (mut findings, mut exhibit, mut index) = (Vec::new(), None, 0);
        let mut record = |(found, shown): Examined, frame: u32| {
            if exhibit.is_none() || findings.is_empty() && !found.is_empty() {
                exhibit = Some(shown);
            }
            findings.extend(found.into_iter().map(|it| Finding { frame: frame as usize, ..it }));
        };
        for picture in source.frames() {
            let picture = &*keyed(picture, options)?;
            for frame in 0..placement.frames {
                let own =
                    donor_image.as_deref().map(|it| (it, index * placement.tile.0 % it.width()));
                let block = Block { picture, donor: own, layout, placement, quarters, frame };
                for &start in layout.table().map_or(&[(0, 0)][..], Table::starts) {
                    let examined = match layout.table() {
                        Some(table) => examine_table(&block, table, start),
                        None => examine(block, donor, Shapes::Spliced),
                    };
                    record(examined?, index);
                    index += 1;
                }
            }
        }
        let exhibit = exhibit.ok_or(Error::Options("a sheet has at least 1 frame"))?;
        Ok(Self { sheet, findings, exhibit, block: None, counts: true })
    }

    /// The sheet as it was read.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The faults, frame by frame and tile by tile. Empty if the sheet is sound.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

fn examine(block: Block<'_>, donor: Donor, shapes: Shapes) -> Result<Examined, Error> {
    let (pieces, meetings) = (pieces(block.layout), Meetings::of(block.layout, shapes));
    let mut findings = Subject { block, donor, pieces: &pieces, meetings: &meetings }.findings();
    // A deep border spoils every quarter alike.
    if findings.len() >= Corner::ALL.len()
        && let Some(layout) = sound_corner_set(&block)
    {
        findings = vec![Finding { fault: Fault::DeepBorder { layout }, ..findings[0].clone() }];
    }
    let exhibit = Exhibit::new(&block, &findings)?;
    Ok((findings, exhibit))
}

/// The name of the layout that has the same tiles as a corner set, if they are sound as that.
fn sound_corner_set(block: &Block<'_>) -> Option<&'static str> {
    let table = block.layout.to_table()?.matched_by(Matching::Corners);
    let named = Layout::tables().iter().find(|layout| layout.table() == Some(&table))?;
    examine_table(block, &table, (0, 0)).ok()?.0.is_empty().then(|| named.name())
}

fn examine_table(block: &Block<'_>, table: &Table, start: (u32, u32)) -> Result<Examined, Error> {
    let gathered = Gathered::new(block, table, start)?;
    // An engine's own blocks are drawn to be spliced.
    let shapes = if table.is_whole { Shapes::Spliced } else { Shapes::Drawn };
    let (mut findings, exhibit) = examine(gathered.block(block), Donor::Replace, shapes)?;
    for finding in &mut findings {
        finding.pixels = gathered.in_original(finding.cell, finding.pixels);
    }
    Ok((findings, exhibit))
}

/// One frame under examination.
#[derive(Clone, Copy)]
struct Subject<'a> {
    block: Block<'a>,
    donor: Donor,
    pieces: &'a [Piece],
    meetings: &'a Meetings,
}

impl Subject<'_> {
    /// Coarse faults come first, and a tile that has one is not searched for finer ones.
    fn findings(&self) -> Vec<Finding> {
        let mut borders = self.borders();
        let mut findings = Vec::new();
        for cell in shapes::blank_cells(self, &borders) {
            findings.push(self.about_cell(Fault::Blank, &cell[0]));
        }
        if findings.is_empty()
            && let Some((a, b)) = shapes::swapped(self, &borders)
            && let Some(piece) = self.pieces.iter().find(|piece| piece.cell == a)
        {
            let with = self.block.layout.place(b);
            return vec![self.about_cell(Fault::Swapped { with }, piece)];
        }
        self.set_aside(&mut borders, &findings);

        for (border, seen) in shapes::mistaken(&borders) {
            findings.push(self.about_mistake(border, seen));
        }
        for piece in shapes::undrawn_corners(self, &borders) {
            let area = self.block.quarters.area(piece.quarter);
            findings.push(self.about(Fault::MissingCorner, piece, None, area));
        }
        merge_halves(&mut findings);
        self.set_aside(&mut borders, &findings);

        let texture = self.texture(&borders);
        if seams::is_patchwork(&borders, &texture) {
            borders.iter_mut().for_each(|border| texture::flatten(&mut border.pixels));
        }
        let mut seams = seams(self, &borders, &texture);
        if let Some(on_cut) = seams.iter().find(|seam| seam.border.line.is_cut)
            && findings.is_empty()
            && let Some(better) = cut::better(self, &texture)
        {
            findings.push(self.about_seam(on_cut, Fault::CrossesCut { better }));
            seams.clear();
        }
        findings.extend(seams.iter().map(|seam| {
            let with = self.block.layout.place(seam.with.piece.cell);
            self.about_seam(seam, Fault::Seam { with, on_cut: seam.border.line.is_cut })
        }));
        findings.sort_by_key(|finding| (finding.cell.1, finding.cell.0));
        findings
    }

    fn borders(&self) -> Vec<Border> {
        let borders = self.block.borders(self.pieces, self.donor);
        let has_fill = |piece: &Piece| piece.case() == Some(Case::Fill);
        if self.block.layout.tiling() != Tiling::Blob || self.pieces.iter().any(has_fill) {
            return borders;
        }
        // A sheet of sides alone is drawn either as paths or as islands.
        let filled = |piece: &Piece| match piece.drawn {
            Shape::Blob(tile) => Piece { drawn: Shape::Blob(Tile::base(tile)), ..*piece },
            Shape::Dual(_) | Shape::Single => *piece,
            Shape::Hex(_) | Shape::HexDual(_) => *piece,
            _ => *piece,
        };
        let pieces: Vec<_> = self.pieces.iter().map(filled).collect();
        let as_islands = self.block.borders(&pieces, self.donor);
        if roughness(&as_islands) < roughness(&borders) { as_islands } else { borders }
    }

    fn set_aside(&self, borders: &mut Vec<Border>, findings: &[Finding]) {
        borders.retain(|border| {
            let cell = self.block.layout.place(border.piece.cell);
            let is_about = |it: &Finding| {
                it.cell == cell
                    && (it.fault != Fault::MissingCorner
                        || it.quarter == Some(border.piece.quarter))
            };
            !findings.iter().any(is_about)
        });
    }

    fn texture(&self, borders: &[Border]) -> Texture {
        let has_fill_tile = self.pieces.iter().any(|piece| piece.drawn.is_fill());
        let is_fill = |piece: &&Piece| match has_fill_tile {
            true => piece.drawn.is_fill(),
            false => piece.case() == Some(Case::Fill),
        };
        let fill = self.pieces.iter().filter(is_fill).flat_map(|piece| {
            let pixel = self.block.reader(piece, self.donor);
            self.block.quarters.area(piece.quarter).cells().map(move |(x, y)| pixel(x, y))
        });
        let outside = borders.iter().filter(|border| border.profile == Profile::Closed);
        Texture::new(fill, outside.flat_map(|border| border.pixels.iter().copied()))
    }

    fn about(&self, fault: Fault, piece: &Piece, side: Option<Side>, area: Rect) -> Finding {
        let (_, (dx, dy)) = self.block.offset(piece);
        Finding {
            fault,
            frame: 0,
            cell: self.block.layout.place(piece.cell),
            side,
            quarter: piece.case().map(|_| piece.quarter),
            hex_side: None,
            pixels: Rect { x: area.x + dx, y: area.y + dy, ..area },
            shape: piece.shown_in,
            pixels_in_tile: area,
        }
    }

    fn about_cell(&self, fault: Fault, piece: &Piece) -> Finding {
        let (width, height) = self.block.quarters.tile;
        let finding = self.about(fault, piece, None, Rect::new(0, 0, width, height));
        Finding {
            quarter: None,
            pixels: self.block.placement.area(self.block.frame, finding.cell),
            ..finding
        }
    }

    fn about_mistake(&self, border: &Border, seen: Profile) -> Finding {
        let fault = match (border.profile, seen, border.piece.case()) {
            (Profile::Closed, ..) => Fault::MissingEdge,
            (_, Profile::Full, Some(Case::Inner)) => Fault::MissingCorner,
            (_, Profile::Rim, Some(Case::Fill)) => Fault::StrayCorner,
            (_, Profile::Full, _) => Fault::MissingEdge,
            _ => Fault::StrayEdge,
        };
        let quarter = self.block.quarters.area(border.piece.quarter);
        match (fault, border.profile, seen, border.piece.case()) {
            (Fault::MissingCorner | Fault::StrayCorner, ..) => {
                self.about(fault, &border.piece, None, quarter)
            }
            // What this border shows is the end of the edge on the side where it starts.
            (_, Profile::Rim, Profile::Full, Some(_))
            | (_, Profile::Full, Profile::Rim, Some(_)) => {
                let side = border.line.start;
                self.about(fault, &border.piece, Some(side), crate::border::strip(quarter, side, 1))
            }
            _ => self.about(fault, &border.piece, Some(border.side), border.area),
        }
    }

    fn about_seam(&self, seam: &Seam<'_>, fault: Fault) -> Finding {
        let Border { piece, line, side, area, pixels, .. } = seam.border;
        let first = match line.start {
            Side::N | Side::W => seam.span.start,
            Side::E | Side::S => pixels.len() - seam.span.end,
        };
        let (first, length) = (first as i32, seam.span.len() as u32);
        let area = match line.start {
            Side::N | Side::S => Rect { y: area.y + first, height: length, ..*area },
            Side::E | Side::W => Rect { x: area.x + first, width: length, ..*area },
        };
        self.about(fault, piece, Some(*side), area)
    }
}

/// Makes one finding of those that say the same of one side or one corner.
fn merge_halves(findings: &mut Vec<Finding>) {
    for finding in std::mem::take(findings) {
        let is_same = |it: &&mut Finding| {
            (it.fault, it.cell, it.side) == (finding.fault, finding.cell, finding.side)
                && (it.side.is_some() || it.quarter == finding.quarter)
        };
        match findings.iter_mut().find(is_same) {
            Some(known) => {
                known.quarter = known.quarter.filter(|&quarter| Some(quarter) == finding.quarter);
                known.pixels = union(known.pixels, finding.pixels);
                known.pixels_in_tile = union(known.pixels_in_tile, finding.pixels_in_tile);
            }
            None => findings.push(finding),
        }
    }
}

fn union(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let reach = |it: Rect| ((it.x - x) as u32 + it.width, (it.y - y) as u32 + it.height);
    Rect::new(x, y, reach(a).0.max(reach(b).0), reach(a).1.max(reach(b).1))
}
