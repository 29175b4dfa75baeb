//! The decals of a terrain, and those that an edit changed.

use std::{ffi::c_char, mem::MaybeUninit, ptr, sync::Arc};

use tilewright::{
    Changes, Decorator, Flip, Terrain,
    decor::{Decal, Rules},
};
use tilewright_art::PropAtlas;

use super::{Texts, TwProject, TwStamp};
use crate::{
    TwPoint, TwRect, TwStatus, TwTerrain,
    arguments::{lend, refill, required},
    draw::Drawing,
    edit::unlisted,
    terrain::{Kind, either},
};

/// How a picture is mirrored: a sum of `TW_FLIP_` constants. The diagonal is applied first.
pub type TwFlip = u32;
/// Left and right change places.
pub const TW_FLIP_X: TwFlip = 1;
/// Top and bottom change places.
pub const TW_FLIP_Y: TwFlip = 2;
/// Rows and columns change places. With `TW_FLIP_X`, that is a quarter turn clockwise.
pub const TW_FLIP_DIAGONAL: TwFlip = 4;

pub(super) fn flip(Flip { x, y, diagonal }: Flip) -> TwFlip {
    TW_FLIP_X * u32::from(x) + TW_FLIP_Y * u32::from(y) + TW_FLIP_DIAGONAL * u32::from(diagonal)
}

/// A prop that a rule placed. Decals are drawn in the order of their first six fields, and
/// `rule`, `y`, `x` and `serial` tell one from any other of its terrain.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwDecal {
    /// The rule's turn to be drawn. Rules that `sort` share one.
    pub tier: u32,
    /// The pixel row below it if its rule sorts, or else 0. It stops at the limits of its type.
    pub bottom: i32,
    /// The rule's number: see `tw_terrain_rule_name`.
    pub rule: u32,
    /// The row of the cell at which the rule fired.
    pub y: i32,
    /// The column of that cell.
    pub x: i32,
    /// Its turn among those that the rule placed there.
    pub serial: u32,
    /// Pixels from the top left of the cell's box to its own.
    pub offset: TwPoint,
    /// The pixels to take from `tw_project_props`, at the time set by `tw_terrain_set_time`.
    pub source: TwRect,
    /// How they are mirrored or turned.
    pub flip: TwFlip,
    /// From 0, unseen, to 255, as drawn.
    pub opacity: u32,
    /// It lies beneath the sprites of this pass and over those of earlier ones. Most lie over all,
    /// and have one more than the last pass.
    pub pass: u32,
    /// How many frames its rule has, or 0 if it is still.
    pub frames: u32,
}

/// What a terrain with rules needs to list its decals, and the memory in which they are lent.
#[derive(Debug, Default)]
pub(crate) struct Decor {
    pub(super) props: Option<Arc<PropAtlas>>,
    rule_names: Texts,
    pub(super) other_layers: Texts,
    decorator: Decorator,
    shown: Vec<TwDecal>,
    removed: Vec<TwDecal>,
    added: Vec<TwDecal>,
    pub(super) stamps: Vec<TwStamp>,
}

impl Decor {
    pub(super) fn adopt(&mut self, project: &TwProject, rules: Option<&Rules>) {
        self.props = Some(Arc::clone(&project.props));
        self.rule_names = Texts::new(rules.into_iter().flat_map(Rules::iter).map(|it| &it.name));
        self.other_layers = Texts::new(rules.into_iter().flat_map(Rules::other_layers));
    }
}

impl Kind {
    pub(super) fn rules(&self) -> Option<&Rules> {
        either!(self, it => it.rules())
    }
}

/// Spells out the decals of one terrain.
fn speller<'a>(
    kind: &'a Kind,
    drawing: &'a Drawing,
    props: Option<&'a PropAtlas>,
) -> impl Fn(Decal) -> TwDecal + 'a {
    let over_all = kind.materials().passes().count() as u32;
    move |decal| {
        let frame = kind.rules().map_or(0, |rules| rules.frame_at(&decal, drawing.millis));
        let rule = kind.rules().and_then(|rules| rules.get(decal.rule));
        TwDecal {
            tier: decal.tier.into(),
            bottom: decal.bottom.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            rule: decal.rule.into(),
            y: decal.y,
            x: decal.x,
            serial: decal.serial.into(),
            offset: decal.offset.into(),
            source: props.and_then(|it| it.place(decal.prop, frame)).unwrap_or_default().into(),
            flip: flip(decal.flip),
            opacity: decal.opacity.into(),
            pass: decal.under.map_or(over_all, |id| drawing.planes.get(id).pass),
            frames: rule.map_or(0, |rule| rule.frames.len() as u32),
        }
    }
}

/// Lends every decal whose picture touches `area`, from back to front.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_decals(
    terrain: Option<&mut TwTerrain>,
    area: TwRect,
    out: Option<&mut MaybeUninit<*const TwDecal>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || {
        let TwTerrain { kind, drawing, decor, .. } = required(terrain, "terrain")?;
        let Decor { props, decorator, shown, .. } = decor;
        let (spelt, mut room) = (speller(kind, drawing, props.as_deref()), Ok(()));
        shown.clear();
        let keep: &mut dyn FnMut(Decal) = &mut |decal| {
            if room.is_ok() {
                room = shown.try_reserve(1).map(|()| shown.push(spelt(decal)));
            }
        };
        either!(&*kind, it => decorator.draw(it, area.into(), keep));
        room?;
        Ok(shown)
    })
}

/// Lends each decal that the last edit took away, in drawing order. One that changed is taken away
/// and added anew, so apply these first.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_removed_decals(
    terrain: Option<&mut TwTerrain>,
    out: Option<&mut MaybeUninit<*const TwDecal>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || changed(terrain, false))
}

/// Lends each decal that the last edit added, in drawing order.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_added_decals(
    terrain: Option<&mut TwTerrain>,
    out: Option<&mut MaybeUninit<*const TwDecal>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || changed(terrain, true))
}

fn changed(terrain: Option<&mut TwTerrain>, is_added: bool) -> crate::status::Result<&[TwDecal]> {
    let TwTerrain { kind, last_edit, drawing, decor, .. } = required(terrain, "terrain")?;
    let (list, lent): (fn(&Changes) -> &[Decal], _) = match is_added {
        true => (Changes::added_decals, &mut decor.added),
        false => (Changes::removed_decals, &mut decor.removed),
    };
    let decals = last_edit.changes(kind).map(list).unwrap_or_default().iter().copied();
    refill(lent, decals.map(speller(kind, drawing, decor.props.as_deref()))).map_err(unlisted)?;
    Ok(lent)
}

/// The name of a terrain's rule, counting from 0, or NULL past the last. It lasts until the terrain
/// is freed or given other rules.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_rule_name(terrain: Option<&TwTerrain>, rule: usize) -> *const c_char {
    terrain.map_or(ptr::null(), |terrain| terrain.decor.rule_names.get(rule))
}
