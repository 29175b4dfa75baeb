//! A checked list of materials, and what follows from `over` and `connects`.

use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};
use core::{fmt, iter};

use crate::{
    Error, GridKind, Material, Rect, Tiling,
    material::{Atlas, IdSet, Ladder, Relation, name_key},
};

/// Up to 255 materials, numbered from 1 in the order given. A cell holds one of those ids, or 0.
///
/// A cell shows a *stack*: its material, whatever that lies over, and so on down. Each material is
/// solved as its own *plane*, which joins a neighbour whose stack holds that material or one that
/// it `connects` to. Clones are cheap, so the layers of a level can share one list.
///
/// ```
/// use tilewright::{Material, Materials};
///
/// let materials = Materials::new([
///     Material::new("water").solid(true),
///     Material::new("sand").over("water"),
///     Material::new("grass").over("sand"),
/// ])?;
/// assert_eq!(materials.id("grass"), Some(3));
/// assert!(materials.stack(3).eq([3, 2, 1]));
/// assert!(materials.joins(2, 3), "there is sand beneath the grass");
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone)]
pub struct Materials(Arc<Tables>);

struct Tables {
    grid: GridKind,
    atlas: Atlas,
    planes: Vec<Plane>,
    passes: Vec<Pass>,
    dual_grids: Vec<u8>,
    /// Joins each cell as its top material would.
    top: Relation,
    solid: IdSet,
}

pub(crate) struct Plane {
    pub(crate) material: Material,
    pub(crate) grid: GridKind,
    /// The cell values whose stack holds this material.
    pub(crate) holders: IdSet,
    /// The cell values that this plane joins.
    pub(crate) joins: IdSet,
    pub(crate) relation: Relation,
    pub(crate) key: u64,
    /// The variants of its borders, and of its fill.
    pub(crate) ladders: [Ladder; 2],
    pub(crate) pass: usize,
    beneath: Option<u8>,
}

/// Planes that follow each other in drawing order and never overlap, so one solve serves them all.
pub(crate) struct Pass {
    pub(crate) members: Vec<u8>,
    /// For each cell value, the member in its stack, or 0.
    pub(crate) member_of: Box<[u8; 256]>,
    pub(crate) relation: Relation,
    /// That of its first member.
    pub(crate) tiling: Tiling,
}

impl Pass {
    /// The cells whose tiles show in `area`: those of a dual grid reach half-way into it.
    pub(crate) fn reach(&self, area: Rect) -> Rect {
        if self.tiling == Tiling::DualGrid { area.vertices() } else { area }
    }
}

impl Materials {
    /// Checks the materials and their references to each other.
    pub fn new(materials: impl IntoIterator<Item = Material>) -> Result<Self, Error> {
        Self::on_grid(GridKind::Square, materials)
    }

    /// The same for any grid, which the maps and worlds made with them then have. Each material
    /// takes [the grid's own kind](GridKind::tiling) of its tiling.
    ///
    /// ```
    /// use tilewright::{Grid, GridKind, Map, Material, Materials, Terrain};
    ///
    /// let materials = Materials::on_grid(GridKind::HexPointy, [Material::new("land")])?;
    /// let map = Map::new(Grid::from_vec(vec![1; 4], 2, 2)?, materials)?;
    /// let right_and_lower_right = 2 + 4;
    /// assert_eq!(map.look(0, 0, 1).map(|it| it.shape.number()), Some(right_and_lower_right));
    /// # Ok::<(), tilewright::Error>(())
    /// ```
    pub fn on_grid(
        grid: GridKind,
        materials: impl IntoIterator<Item = Material>,
    ) -> Result<Self, Error> {
        let mut materials: Vec<Material> = materials.into_iter().collect();
        for material in &mut materials {
            material.tiling = grid.tiling(material.tiling);
            if material.tiling.is_hex() && !grid.is_hex() {
                let problem = "has tiles for hexes, but the grid is not hex-pointy or hex-flat";
                return Err(Error::BadMaterial { material: material.name.clone(), problem });
            }
        }
        let last = u8::try_from(materials.len())
            .map_err(|_| Error::TooManyMaterials { count: materials.len() })?;
        let links = Links::resolve(&materials)?;
        let atlas = Atlas::new(&materials);
        let mut planes = links.planes(grid, &atlas, materials);
        let passes = passes(&mut planes, &links.depths);

        let ids_where = |test: fn(&Material) -> bool| {
            (1..=last)
                .zip(&planes)
                .filter(move |(_, plane)| test(&plane.material))
                .map(|(id, _)| id)
        };
        let dual_grids = ids_where(|material| material.tiling.is_dual()).collect();
        let mut solid = IdSet::default();
        ids_where(|material| material.solid).for_each(|id| solid.insert(id));
        let top = Relation::new(last, |cell| Some(planes[slot(cell)].joins));
        Ok(Self(Arc::new(Tables { grid, atlas, planes, passes, dual_grids, top, solid })))
    }

    /// The shape of the cells that they are for.
    #[inline]
    pub fn grid(&self) -> GridKind {
        self.0.grid
    }

    /// How many there are, which is also the last id.
    pub fn count(&self) -> u8 {
        self.0.planes.len() as u8
    }

    /// The id of the material with this name.
    pub fn id(&self, name: &str) -> Option<u8> {
        self.iter().find(|(_, material)| material.name == name).map(|(id, _)| id)
    }

    /// The material with this id.
    #[inline]
    pub fn get(&self, id: u8) -> Option<&Material> {
        Some(&self.plane(id)?.material)
    }

    /// Each id with its material.
    pub fn iter(&self) -> impl Iterator<Item = (u8, &Material)> + Clone {
        (1..=u8::MAX).zip(self.0.planes.iter().map(|plane| &plane.material))
    }

    /// The materials that a cell shows, from the top down.
    #[inline]
    pub fn stack(&self, cell: u8) -> impl Iterator<Item = u8> + Clone {
        iter::successors(self.plane(cell).map(|_| cell), |&id| self.plane(id)?.beneath)
    }

    /// Whether the plane of `material` joins a neighbouring cell that holds `neighbour`.
    pub fn joins(&self, material: u8, neighbour: u8) -> bool {
        self.plane(material).is_some_and(|plane| plane.joins.contains(neighbour))
    }

    /// The ids in drawing order (by depth in the stack, then as declared), in groups whose tiles
    /// never overlap. An engine needs one tile layer for each group. A dual-grid material is
    /// always alone in its group.
    pub fn passes(&self) -> impl ExactSizeIterator<Item = &[u8]> + DoubleEndedIterator + Clone {
        self.0.passes.iter().map(|pass| pass.members.as_slice())
    }

    #[inline]
    pub(crate) fn plane(&self, id: u8) -> Option<&Plane> {
        self.0.planes.get(usize::from(id).wrapping_sub(1))
    }

    /// The planes of a cell's stack, from the top down.
    #[inline]
    pub(crate) fn planes_of(&self, cell: u8) -> impl Iterator<Item = (u8, &Plane)> {
        let with_plane = |id| Some((id, self.plane(id)?));
        iter::successors(with_plane(cell), move |(_, plane)| with_plane(plane.beneath?))
    }

    #[inline]
    pub(crate) fn dual_planes(&self) -> impl Iterator<Item = (u8, &Plane)> {
        self.0.dual_grids.iter().map(|&id| (id, &self.0.planes[slot(id)]))
    }

    pub(crate) fn solver_passes(&self) -> &[Pass] {
        &self.0.passes
    }

    #[inline]
    pub(crate) fn atlas(&self) -> &Atlas {
        &self.0.atlas
    }

    pub(crate) fn top(&self) -> &Relation {
        &self.0.top
    }

    #[inline]
    pub(crate) fn is_solid(&self, cell: u8) -> bool {
        self.0.solid.contains(cell)
    }

    pub(crate) fn solid(&self) -> &IdSet {
        &self.0.solid
    }

    /// The material that a rule refers to.
    pub(crate) fn named_by(&self, rule: &str, name: &str) -> Result<(u8, &Plane), Error> {
        let found = self.id(name).map(|id| (id, &self.0.planes[slot(id)]));
        found.ok_or_else(|| Error::UnknownName { material: rule.into(), name: name.into() })
    }

    pub(crate) fn expect_plane(&self, id: u8) -> Result<&Plane, Error> {
        self.plane(id).ok_or(Error::NoSuchMaterial { id, last: self.count() })
    }

    pub(crate) fn expect_pass(&self, pass: usize) -> Result<&Pass, Error> {
        self.0.passes.get(pass).ok_or(Error::NoSuchPass { pass, count: self.0.passes.len() })
    }

    /// Refuses a cell that is neither empty nor a material.
    #[inline]
    pub(crate) fn check_cells(&self, cells: &[u8]) -> Result<(), Error> {
        match cells.iter().fold(0, |highest, &cell| highest.max(cell)) {
            id if id > self.count() => Err(Error::NoSuchMaterial { id, last: self.count() }),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Materials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl PartialEq for Materials {
    fn eq(&self, other: &Self) -> bool {
        self.grid() == other.grid() && self.iter().eq(other.iter())
    }
}

impl Eq for Materials {}

fn slot(id: u8) -> usize {
    usize::from(id) - 1
}

/// The names in `over` and `connects`, turned into ids.
struct Links {
    beneath: Vec<Option<u8>>,
    connects: Vec<Vec<u8>>,
    depths: Vec<usize>,
    holders: Vec<IdSet>,
}

impl Links {
    fn resolve(materials: &[Material]) -> Result<Self, Error> {
        let position = |name: &str| materials.iter().position(|other| other.name == name);
        let (mut beneath, mut connects) = (Vec::new(), Vec::new());
        for (at, material) in materials.iter().enumerate() {
            material.check()?;
            if position(&material.name) != Some(at) {
                return Err(Error::DuplicateName { name: material.name.clone() });
            }
            let id_of = |name: &str| match position(name) {
                Some(at) => Ok(at as u8 + 1),
                None => {
                    Err(Error::UnknownName { material: material.name.clone(), name: name.into() })
                }
            };
            beneath.push(material.over.as_deref().map(id_of).transpose()?);
            connects
                .push(material.connects.iter().map(|name| id_of(name)).collect::<Result<_, _>>()?);
        }

        let (mut depths, mut holders) = (Vec::new(), vec![IdSet::default(); materials.len()]);
        for top in 1..=materials.len() as u8 {
            let mut stack = Vec::new();
            for id in iter::successors(Some(top), |&id| beneath[slot(id)]) {
                if holders[slot(id)].contains(top) {
                    let circle = stack.iter().skip_while(|&&above| above != id).chain([&id]);
                    let names = circle.map(|&id| materials[slot(id)].name.clone()).collect();
                    return Err(Error::OverCycle { names });
                }
                holders[slot(id)].insert(top);
                stack.push(id);
            }
            depths.push(stack.len());
        }
        Ok(Self { beneath, connects, depths, holders })
    }

    fn planes(&self, grid: GridKind, atlas: &Atlas, materials: Vec<Material>) -> Vec<Plane> {
        let last = materials.len() as u8;
        let plane = |(at, material): (usize, Material)| {
            let holders = self.holders[at];
            let connected = self.connects[at].iter().map(|&id| self.holders[slot(id)]);
            let joins = connected.fold(holders, IdSet::union);
            let ladder =
                |on_fill| Ladder::new(&material.variants, on_fill, atlas.shifts(at as u8 + 1));
            Plane {
                relation: Relation::new(last, |cell| holders.contains(cell).then_some(joins)),
                key: name_key(&material.name),
                beneath: self.beneath[at],
                ladders: [ladder(false), ladder(true)],
                pass: 0,
                material,
                grid,
                holders,
                joins,
            }
        };
        materials.into_iter().enumerate().map(plane).collect()
    }
}

/// Groups the planes in drawing order, and tells each which group it is in.
fn passes(planes: &mut [Plane], depths: &[usize]) -> Vec<Pass> {
    let last = planes.len() as u8;
    let deepest = depths.iter().copied().max().unwrap_or(0);
    let at_depth = |depth| (1..=last).filter(move |&id| depths[slot(id)] == depth);
    let order: Vec<u8> = (1..=deepest).flat_map(at_depth).collect();

    let on_cells = |id| !planes[slot(id)].material.tiling.is_dual();
    let together =
        |&a: &u8, &b: &u8| depths[slot(a)] == depths[slot(b)] && on_cells(a) && on_cells(b);
    let groups: Vec<Vec<u8>> = order.chunk_by(together).map(<[u8]>::to_vec).collect();

    let pass = |(index, members): (usize, Vec<u8>)| {
        let mut member_of = Box::new([0; 256]);
        for &id in &members {
            let plane = &mut planes[slot(id)];
            plane.pass = index;
            plane.holders.iter().for_each(|cell| member_of[usize::from(cell)] = id);
        }
        let relation = Relation::new(last, |cell| match member_of[usize::from(cell)] {
            0 => None,
            id => Some(planes[slot(id)].joins),
        });
        let tiling = planes[slot(members[0])].material.tiling;
        Pass { members, member_of, relation, tiling }
    };
    groups.into_iter().enumerate().map(pass).collect()
}
