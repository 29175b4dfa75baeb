//! Lists the decals of a rectangle of terrain.

use alloc::vec::Vec;

use super::{Shown, Terrain};
use crate::{
    Rect,
    decor::{Decal, Ground, Matcher, Verdict},
    grid::Pixels,
    material::Dice,
};

/// Runs a terrain's [rules](crate::decor) on any rectangle of it. A part has exactly the decals
/// that it has in the whole. It keeps its scratch memory, so one can run every frame.
#[derive(Clone, Debug, Default)]
pub struct Decorator(Matcher);

impl Decorator {
    /// It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives every decal whose picture touches `area`, from back to front. On diamonds and hexes
    /// it also gives some that only come near.
    pub fn draw(&mut self, terrain: &impl Terrain, area: Rect, mut draw: impl FnMut(Decal)) {
        let Some(rules) = terrain.rules().filter(|_| area.area() > 0) else { return };
        let (overhang, (x, y)) = (rules.overhang(), terrain.origin());
        let projection = rules.projection().with_origin(x, y);
        let cells =
            |decal: &Decal| projection.under(Pixels::new(projection.decal(decal), decal.size));
        self.owned_by(terrain, area.grown(overhang), |decal| {
            let cell = Rect::new(decal.x, decal.y, 1, 1);
            if area.encloses(cell.grown(overhang)) || cells(&decal).intersection(area).is_some() {
                draw(decal);
            }
        });
    }

    /// Gives the decals of the rules that fire at the cells of `area`, from back to front, wherever
    /// their pictures lie. Chunks that are listed in this way have no decal in common.
    pub fn owned_by(&mut self, terrain: &impl Terrain, area: Rect, draw: impl FnMut(Decal)) {
        if let Some(rules) = terrain.rules() {
            self.0.run(
                rules,
                &Layers(terrain, |other, area, out: &mut _| terrain.read_other(other, area, out)),
                area,
                draw,
            );
        }
    }

    /// What came of each rule at one cell, in their order. Empty where there is no cell.
    pub fn explain(terrain: &impl Terrain, x: i32, y: i32) -> Vec<Verdict> {
        let ground =
            Layers(terrain, |other, area, out: &mut _| terrain.read_other(other, area, out));
        let rules = terrain.rules().filter(|_| terrain.shown(x, y) == Shown::Cell);
        rules.map(|rules| rules.explain(&ground, x, y)).unwrap_or_default()
    }
}

/// A terrain, and a way to read the other layers that its rules know.
pub(super) struct Layers<'a, T, F>(pub(super) &'a T, pub(super) F);

impl<T: Terrain, F: Fn(usize, Rect, &mut [u8])> Ground for Layers<'_, T, F> {
    fn read(&self, other_layer: Option<usize>, area: Rect, out: &mut [u8]) {
        match other_layer {
            Some(other) => self.1(other, area, out),
            None => self.0.read(area, out),
        }
    }

    fn present(&self, area: Rect, visit: &mut dyn FnMut(Rect)) {
        self.0.shown_parts(area, &mut |part, shown| {
            if shown == Shown::Cell {
                visit(part);
            }
        });
    }

    fn dice(&self) -> Dice {
        self.0.dice()
    }
}
