//! Faults in a sheet of diamonds or hexes.

use tilewright::{GridKind, Rect, Side};

use super::{Fault, Finding, Report, picture::Exhibit};
use crate::{
    Error, Sheet, Source, TileSet,
    grid::DIAMOND,
    probe::{Crossing, Probe, Spot, Survey, median},
    sheet::{Part, Reader, keyed},
};

/// A border may step by this many pixels, or this share of a side, and pass for hand-drawn.
const WOBBLE: (f32, f32) = (2.0, 0.125);

impl Report {
    pub(super) fn check_projected(
        source: &Source,
        sheet: Sheet,
        grid: GridKind,
    ) -> Result<Self, Error> {
        let (options, first) = (sheet.options(), keyed(&source.frames()[0], sheet.options())?);
        let reader = Reader::new(&first, sheet.layout(), grid, options)?;
        let (mut findings, mut exhibit) = (Vec::<Finding>::new(), None);
        let frames = source
            .frames()
            .iter()
            .flat_map(|it| (0..reader.placement.frames).map(move |at| (it, at)));
        // Of a table that has frames of its own, the first is checked.
        let each = sheet.frames().len() / frames.clone().count();
        for (index, (picture, frame)) in (0..).step_by(each).zip(frames) {
            let picture = &*keyed(picture, options)?;
            let parts = reader.parts(picture, frame)?;
            let found =
                Subject { reader: &reader, parts: &parts, set: &sheet.frames()[index] }.findings();
            if exhibit.is_none() || findings.is_empty() && !found.is_empty() {
                exhibit = Some(Exhibit::of_parts(picture, &parts, &found)?);
            }
            findings.extend(found.into_iter().map(|it| Finding { frame: index, ..it }));
        }
        let exhibit = exhibit.ok_or(Error::Options("a sheet has at least 1 frame"))?;
        Ok(Self { sheet, findings, exhibit, block: None, counts: true })
    }
}

/// One frame under examination.
struct Subject<'a> {
    reader: &'a Reader,
    parts: &'a [Part],
    set: &'a TileSet,
}

impl Subject<'_> {
    /// Coarse faults come first, and a tile that has one is not searched for finer ones.
    fn findings(&self) -> Vec<Finding> {
        let layout = &self.reader.layout;
        // A table's blank tiles are made from its others, and a clear fill is meant.
        let is_missed = |part: &&Part| {
            // Neither a triangle nor a dual grid's empty tile is a shape, but a triangle is needed.
            let shape = layout.shape_in(part.cell);
            let is_needed = shape.map_or(layout.tiling().is_hex(), |shape| !shape.is_fill());
            part.is_blank() && layout.table().is_none() && is_needed
        };
        let blanks = self.parts.iter().filter(is_missed);
        let mut findings: Vec<_> =
            blanks.map(|it| self.about(Fault::Blank, it, None, it.image.bounds())).collect();

        let survey = Survey::new(self.reader, self.parts, self.set);
        let mistakes = survey.mistakes();
        if let Some((a, b)) = swapped(&survey, &mistakes) {
            let (part, with) = (&self.parts[a], self.parts[b].place);
            findings.push(self.about(Fault::Swapped { with }, part, None, part.image.bounds()));
        } else {
            findings.extend(mistakes.iter().map(|probe| self.about_mistake(probe)));
        }

        let is_sound = |it: &&Crossing| mistakes.iter().all(|probe| probe.part != it.part);
        let crossings: Vec<_> = survey.crossings.iter().filter(is_sound).collect();
        for crossing in &crossings {
            let rivals = crossings.iter().filter(|it| it.heading == crossing.heading);
            let usual = median(rivals.clone().map(|it| it.depth).collect()).unwrap_or(0.0);
            let with =
                rivals.min_by(|a, b| (a.depth - usual).abs().total_cmp(&(b.depth - usual).abs()));
            let is_off = (crossing.depth - usual).abs() > WOBBLE.0.max(WOBBLE.1 * crossing.length);
            if let Some(with) = with.filter(|_| is_off) {
                let fault = Fault::Seam { with: self.parts[with.part].place, on_cut: false };
                let spot = Some(Spot::Side(crossing.side));
                findings.push(self.about(fault, &self.parts[crossing.part], spot, crossing.area));
            }
        }
        findings.sort_by_key(|finding| (finding.cell.1, finding.cell.0));
        findings
    }

    fn about_mistake(&self, probe: &Probe) -> Finding {
        let fault = match (probe.spot, probe.is_inside) {
            (Spot::Side(_), true) => Fault::StrayEdge,
            (Spot::Side(_), false) => Fault::MissingEdge,
            (Spot::Corner(_), true) => Fault::StrayCorner,
            (Spot::Corner(_), false) => Fault::MissingCorner,
        };
        self.about(fault, &self.parts[probe.part], Some(probe.spot), probe.area)
    }

    fn about(&self, fault: Fault, part: &Part, spot: Option<Spot>, area: Rect) -> Finding {
        let (grid, shape) = (self.set.grid(), self.reader.layout.shape_in(part.cell));
        let (mut side, mut quarter, mut hex_side) = (None, None, None);
        match spot {
            Some(Spot::Side(at)) if grid == GridKind::Isometric => side = Some(Side::ALL[at]),
            Some(Spot::Corner(at)) if grid == GridKind::Isometric => quarter = Some(DIAMOND[at]),
            Some(Spot::Side(at)) if shape.is_some() => hex_side = Some(at),
            _ => {}
        }
        Finding {
            fault,
            frame: 0,
            cell: part.place,
            side,
            quarter,
            hex_side,
            pixels: Rect { x: part.area.x + area.x, y: part.area.y + area.y, ..area },
            shape: shape.unwrap_or(self.set.tiling().fill()),
            pixels_in_tile: area,
        }
    }
}

/// The only two parts that are wrong, if each shows just what the other should.
fn swapped(survey: &Survey, mistakes: &[Probe]) -> Option<(usize, usize)> {
    let (a, b) = (mistakes.first()?.part, mistakes.last()?.part);
    let is_for_other = |wrong: &Probe| {
        let other = a + b - wrong.part;
        let twin = survey.probes.iter().find(|it| (it.part, it.spot) == (other, wrong.spot));
        twin.is_none_or(|twin| twin.is_inside != wrong.is_inside)
    };
    let is_explained = |wrong: &Probe| [a, b].contains(&wrong.part) && is_for_other(wrong);
    (a != b && mistakes.iter().all(is_explained)).then_some((a, b))
}
