//! The tiles that decals need in the atlas.

use std::collections::{BTreeSet, HashMap};

use tilewright::{
    Flip, Map, Terrain, Tiling,
    decor::{Decal, Rule},
};
use tilewright_art::Image;

use super::StandIn;
use crate::{
    Error, ErrorKind,
    export::{
        Collider, Exporter,
        geometry::picture_failure,
        places::{Key, Role},
    },
    names::UniqueNames,
};

/// The name under which the pieces of all still rules are kept together.
const STILL: &str = "decals";
const MAX_PIECES: usize = 1 << 16;

/// One tile of a prop, in one of its flips, starting at one of its frames.
pub(in crate::export) struct Piece<'a> {
    pub(in crate::export) frames: Vec<Image>,
    pub(in crate::export) durations: &'a [u32],
    /// The blocks that show its frames, where frames have slots.
    pub(in crate::export) frame_keys: Vec<Key>,
}

/// Where the pieces of one picture lie in it, in tiles.
type Parts = Vec<((u32, u32), Key)>;
/// By prop, flip and phase.
type Pictures = HashMap<(u32, Flip, u8), Parts>;

#[derive(Default)]
pub(in crate::export) struct Pieces<'a> {
    /// Every block, in the order in which they take places.
    pub(in crate::export) needed: Vec<(Key, Option<Collider>)>,
    pub(in crate::export) by_key: HashMap<Key, Piece<'a>>,
    /// Each different rule, with its pictures.
    rules: Vec<(&'a Rule, Pictures)>,
}

impl<'a> Pieces<'a> {
    pub(in crate::export) fn new(exporter: &Exporter<'a>) -> Result<Self, Error> {
        let (mut pieces, mut names) = (Self::default(), UniqueNames::default());
        names.claim(STILL);
        let maps = || exporter.maps.iter().flat_map(|(_, layers)| layers).map(|&(_, map)| map);
        for rule in maps().filter_map(Map::rules).flat_map(|rules| rules.iter()) {
            if pieces.rules.iter().all(|(known, _)| !looks_alike(known, rule)) {
                pieces.add_rule(exporter, rule, &names.claim(&rule.name))?;
            }
        }
        let marked = exporter.art.materials().iter().filter(|_| exporter.needs_markers);
        pieces.needed.extend(marked.map(|(_, material)| (Key::marker(material), None)));
        let stand_ins = maps().flat_map(|map| StandIn::all(map, exporter).into_values());
        for stand_in in BTreeSet::from_iter(stand_ins) {
            let key = stand_in.key(exporter.art.materials());
            pieces.needed.extend(key.map(|key| (key, exporter.collider_of(stand_in.material))));
        }
        let materials = exporter.art.materials().iter().map(|(_, material)| material);
        let dual = materials.filter(|material| material.tiling == Tiling::DualGrid);
        if exporter.abilities.needs_blank_vertex {
            pieces.needed.extend(dual.map(|material| (Key::blank(material), None)));
        }
        Ok(pieces)
    }

    /// Looks up the parts of a rule's decals.
    pub(in crate::export) fn of_rule<'p>(
        &'p self,
        rule: &Rule,
    ) -> impl Fn(&Decal) -> &'p [((u32, u32), Key)] + use<'p> {
        let pictures =
            self.rules.iter().find(|(known, _)| looks_alike(known, rule)).map(|it| &it.1);
        move |decal| {
            let parts = pictures.and_then(|all| all.get(&(decal.prop, decal.flip, decal.phase)));
            parts.map_or(&[][..], Vec::as_slice)
        }
    }

    /// Cuts up all that a rule can place, so that any of it can also be painted by hand.
    fn add_rule(
        &mut self,
        exporter: &Exporter<'a>,
        rule: &'a Rule,
        name: &str,
    ) -> Result<(), Error> {
        let durations = if rule.frames.len() > 1 { &rule.frames[..] } else { &[] };
        let (art, mut pictures) = (exporter.art, HashMap::new());
        let props = rule.choices.iter().flat_map(|choice| &choice.props);
        for (number, prop) in props.enumerate() {
            let frames = (0..durations.len().max(1)).map(|frame| art.prop(prop.id, frame));
            let frames: Option<Vec<_>> =
                frames.map(|it| it.filter(|it| it.size() == prop.size)).collect();
            let frames = frames.ok_or_else(|| {
                let cause = format!("the art lacks prop {} of the rule {:?}", prop.id, rule.name);
                Error::unsupported(cause, "make the art and the rules together")
            })?;
            for flip in flips(rule) {
                if pictures.contains_key(&(prop.id, flip, 0)) {
                    continue;
                }
                let frames = Vec::from_iter(frames.iter().map(|frame| frame.flipped(flip)));
                let ((width, height), tile) = (frames[0].size(), art.tile_size());
                let (columns, rows) = (width.div_ceil(tile.0), height.div_ceil(tile.1));
                for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
                    let cut = frames.iter().map(|frame| cut(frame, (x, y), tile, rule.opacity));
                    let cut = cut.collect::<Result<Vec<_>, _>>()?;
                    let is_seen = cut.iter().flat_map(Image::pixels).any(|pixel| pixel[3] > 0);
                    let way = u8::from(flip.x) + 2 * u8::from(flip.y) + 4 * u8::from(flip.diagonal);
                    let key = |phase: usize| Key {
                        role: Role::Decal,
                        material: if durations.is_empty() { STILL } else { name }.into(),
                        tiling: Tiling::Single,
                        variant: format!("{name}|{number} {way} {x},{y} {phase}"),
                        only_shape: None,
                        fill_only: false,
                        covered: false,
                        frame: 0,
                    };
                    for phase in 0..if rule.out_of_step { cut.len() } else { 1 } {
                        let parts: &mut Parts =
                            pictures.entry((prop.id, flip, phase as u8)).or_default();
                        if is_seen {
                            parts.push(((x, y), key(phase)));
                            self.add_piece(exporter, rule, (&cut, durations), &key, phase)?;
                        }
                    }
                }
            }
        }
        self.rules.push((rule, pictures));
        Ok(())
    }

    fn add_piece(
        &mut self,
        exporter: &Exporter<'_>,
        rule: &Rule,
        (frames, durations): (&[Image], &'a [u32]),
        key: &dyn Fn(usize) -> Key,
        phase: usize,
    ) -> Result<(), Error> {
        let abilities = exporter.abilities;
        let durations = if abilities.animation { durations } else { &[] };
        let slots = if abilities.picture_per_material { 0 } else { durations.len() };
        // The frames of a piece that is out of step are the first frames of its other phases.
        let frame_keys = Vec::from_iter((0..slots).map(|frame| match rule.out_of_step {
            true => key((phase + frame) % slots),
            false => Key { frame, ..key(0) },
        }));
        let later = frame_keys.iter().filter(|key| key.frame > 0).cloned();
        self.needed.extend([key(phase)].into_iter().chain(later).map(|key| (key, None)));
        if self.needed.len() > MAX_PIECES {
            let cause = format!("the rules' props come to over {MAX_PIECES} tiles");
            return Err(Error::new(
                ErrorKind::TooLarge,
                cause,
                "use fewer choices, flips or frames",
            ));
        }
        let frames = frames.iter().cycle().skip(phase).take(durations.len().max(1)).cloned();
        self.by_key.insert(key(phase), Piece { frames: frames.collect(), durations, frame_keys });
        Ok(())
    }
}

/// Whether two rules have the same pieces. One rule may test other cells in each layer.
fn looks_alike(a: &Rule, b: &Rule) -> bool {
    (&a.name, &a.choices, &a.frames) == (&b.name, &b.choices, &b.frames)
        && (a.opacity, a.out_of_step) == (b.opacity, b.out_of_step)
        && flips(a).eq(flips(b))
}

/// The ways in which a rule's art can be flipped.
pub(in crate::export) fn flips(rule: &Rule) -> impl Iterator<Item = Flip> {
    rule.orientations().filter(|&flip| rule.flip_art || flip == Flip::NONE)
}

/// One tile of a picture, faded. What lies beyond the picture is clear.
fn cut(picture: &Image, (x, y): (u32, u32), tile: (u32, u32), opacity: u8) -> Result<Image, Error> {
    let mut piece = Image::new(tile.0, tile.1).map_err(picture_failure)?;
    piece.paste(picture, -((x * tile.0) as i32), -((y * tile.1) as i32));
    for [.., alpha] in piece.pixels_mut() {
        *alpha = ((u16::from(*alpha) * u16::from(opacity) + 127) / 255) as u8;
    }
    Ok(piece)
}

pub(in crate::export) fn rule_of_piece(key: &Key) -> Option<&str> {
    Some(key.variant.rsplit_once('|').filter(|_| key.role == Role::Decal)?.0)
}
