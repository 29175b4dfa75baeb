//! Diamonds and hexes.

use tilewright::{
    Composition, Grid, GridKind, HexMask, Map, Material, Materials, Painter, Projection, Rect,
    Shape, Terrain, Tiling,
};
use tilewright_art::{
    Art, Edging, Error, Fault, Image, Layout, Picture, Report, Rgba, Sheet, SheetOptions, TileSet,
};

const ISOMETRIC: (GridKind, (u32, u32)) = (GridKind::Isometric, (64, 32));
const HEXES: [(GridKind, (u32, u32)); 2] =
    [(GridKind::HexPointy, (56, 64)), (GridKind::HexFlat, (64, 56))];
const ALL: [(GridKind, (u32, u32)); 3] = [ISOMETRIC, HEXES[0], HEXES[1]];
const GROUND: Rgba = [40, 160, 60, 255];
const BORDER: Rgba = [90, 40, 10, 255];

fn named(name: &str) -> Layout {
    Layout::named(name).unwrap()
}

fn options(grid: GridKind, layout: &Layout) -> SheetOptions {
    SheetOptions::default().grid(grid).layout(layout.clone())
}

fn baked(picture: Image, options: &SheetOptions) -> TileSet {
    Sheet::bake(&picture.into(), options).unwrap().frames()[0].clone()
}

fn painted(area: Rect, colour: impl Fn(i32, i32) -> Rgba) -> Image {
    let bytes = area.cells().flat_map(|(x, y)| colour(x, y)).collect();
    Image::from_rgba(bytes, area.width, area.height).unwrap()
}

/// A patch of ground with no tiles in it: a pixel is border if there is no ground a little way off.
fn drawn_whole(cells: &Projection, area: Rect, holds: impl Fn((i32, i32)) -> bool) -> Image {
    let round = [(-6, 0), (6, 0), (0, -3), (0, 3)];
    let is_ground = |x: i32, y: i32| holds(cells.cell_at(x.into(), y.into()));
    painted(area, |x, y| match is_ground(x, y) {
        false => [0; 4],
        true if round.iter().all(|&(dx, dy)| is_ground(x + dx, y + dy)) => GROUND,
        true => BORDER,
    })
}

fn noise(grid: GridKind, tiling: Tiling, side: u32) -> Map {
    let cell = |at: u32| {
        u8::from(
            (at + 1).wrapping_mul(2_654_435_761).rotate_left(13).wrapping_mul(40_503) >> 8 & 7 < 5,
        )
    };
    let cells = Grid::from_vec((0..side * side).map(cell).collect(), side, side).unwrap();
    Map::new(cells, Materials::on_grid(grid, [Material::new("a").tiling(tiling)]).unwrap()).unwrap()
}

fn art_for(map: &Map, set: &TileSet) -> Art {
    Art::new(map.materials().clone(), |_, _, _| Some(set.clone())).unwrap()
}

fn rendered(map: &Map, set: &TileSet) -> Image {
    Picture::new(&art_for(map, set), [map], map.bounds()).to_image().unwrap()
}

#[test]
fn one_island_draws_any_map_as_if_it_were_drawn_whole() {
    for (grid, cell) in HEXES {
        let cells = Projection::new(grid, cell).unwrap();
        let flower: Vec<_> = cells.neighbours(1, 1).chain([(1, 1)]).collect();
        let corner = |pick: fn((i64, i64)) -> i64| {
            flower.iter().map(|&(x, y)| pick(cells.position(x, y))).min().unwrap() as i32
        };
        let size = if grid == GridKind::HexFlat { (160, 168) } else { (168, 160) };
        let area = Rect::new(corner(|it| it.0), corner(|it| it.1), size.0, size.1);
        let island = drawn_whole(&cells, area, |cell| flower.contains(&cell));
        let sheet = Sheet::read(&island.into(), &SheetOptions::default().grid(grid)).unwrap();
        assert_eq!(sheet.layout().name(), "hex-island");

        for origin in [0, 1] {
            let map = noise(grid, Tiling::Hex, 7).with_origin(origin, origin);
            let cells = cells.with_origin(origin, origin);
            let holds = |(x, y)| map.get(x, y) == Some(1);
            let whole = drawn_whole(&cells, cells.bounds(map.bounds()), holds);
            assert!(rendered(&map, &sheet.frames()[0]) == whole, "{grid} from {origin}");
        }
    }
}

#[test]
fn seventeen_diamonds_draw_any_map_as_if_it_were_drawn_whole() {
    let (grid, cell) = ISOMETRIC;
    let cells = Projection::new(grid, cell).unwrap();
    let tile = |sides: u32, has_diagonals: bool| {
        let holds = |(x, y): (i32, i32)| {
            let joins = [(y < 0, 1), (x > 0, 2), (y > 0, 4), (x < 0, 8)];
            joins.iter().all(|&(is_beyond, bit)| !is_beyond || sides & bit != 0)
                && (has_diagonals || x * y == 0)
        };
        let whole = drawn_whole(&cells, Rect::new(0, 0, 64, 32), holds);
        painted(Rect::new(0, 0, 64, 32), |x, y| match cells.cell_at(x.into(), y.into()) {
            (0, 0) => whole.row(y as u32)[x as usize],
            _ => [0; 4],
        })
    };
    let tiles: Vec<_> = (0..16).map(|sides| tile(sides, true)).chain([tile(15, false)]).collect();
    let set = baked(Image::grid(&tiles, 17, 0).unwrap(), &options(grid, &named("binary16-strip")));

    let map = noise(grid, Tiling::Blob, 9);
    let holds = |(x, y)| map.get(x, y) == Some(1);
    assert!(rendered(&map, &set) == drawn_whole(&cells, cells.bounds(map.bounds()), holds));
}

#[test]
fn every_template_is_recognised_and_sound() {
    for (grid, (width, height)) in ALL {
        for layout in Layout::for_grid(grid).filter(|it| it.tiling() != Tiling::Single) {
            let source = layout.template_on(grid, width, height).unwrap().into();
            let report = Report::check(&source, &SheetOptions::default().grid(grid)).unwrap();
            let set = &report.sheet().frames()[0];
            assert_eq!(report.findings(), [], "{layout} on {grid}");
            assert_eq!(set.cell_size(), (width, height), "{layout} on {grid}");
            assert_eq!(set, &baked(source.frames()[0].clone(), &options(grid, layout)), "{layout}");
        }
    }
}

#[test]
fn hexes_go_through_every_layout_unchanged() {
    for (grid, (width, height)) in HEXES {
        let fill = painted(Rect::new(0, 0, width, height), |x, y| [x as u8, y as u8, 99, 255]);
        let set =
            TileSet::from_fill_on(grid, &fill, &Edging::default().inset(2).radius(6)).unwrap();
        let map = noise(grid, Tiling::Hex, 8);
        for layout in Layout::hexes() {
            let converted = set.convert(layout, 1).unwrap();
            assert_eq!(converted.warnings, [], "{layout} on {grid}");
            let back = baked(converted.image, &converted.options);
            let is_same = rendered(&noise(grid, layout.tiling(), 8), &back) == rendered(&map, &set);
            assert!(is_same, "{layout} on {grid}");
        }
    }
}

#[test]
fn layouts_of_hexes_are_written_as_files_and_read_back() {
    for layout in Layout::hexes() {
        let read = Layout::from_toml(&layout.to_toml()).unwrap();
        let template = |layout: &Layout| layout.template_on(GridKind::HexFlat, 32, 28).unwrap();
        assert!(template(&read) == template(layout), "{layout}");
    }
    let lacking = Layout::from_toml("tiling = 'hex'\ncells = [[0, 21, 63]]").unwrap_err();
    assert!(lacking.to_string().contains("pieces of mask"), "{lacking}");
}

#[test]
fn check_finds_a_blank_a_swap_a_lost_edge_and_a_step() {
    for (grid, (width, height)) in ALL {
        let layout = named(if grid.is_hex() { "hex-64" } else { "godot" });
        let sound = layout.template_on(grid, width, height).unwrap();
        let place = |shape: Shape| {
            let (at, columns) = (layout.index_of(shape).unwrap(), layout.size().0);
            (at % columns, at / columns)
        };
        let area =
            |(x, y): (u32, u32)| Rect::new((x * width) as i32, (y * height) as i32, width, height);
        let faults = |changes: &[((u32, u32), Image)]| {
            let mut sheet = sound.clone();
            changes.iter().for_each(|(at, tile)| sheet.paste(tile, area(*at).x, area(*at).y));
            let report = Report::check(&sheet.into(), &options(grid, &layout)).unwrap();
            report.picture().unwrap();
            Vec::from_iter(report.findings().iter().map(|it| (it.cell, it.fault)))
        };
        let tile = |at| sound.crop(area(at)).unwrap();
        let shapes: Vec<_> = layout.tiling().shapes().collect();
        let [a, b, fill] = [shapes[1], shapes[2], layout.tiling().fill()].map(place);

        assert_eq!(faults(&[(a, Image::new(width, height).unwrap())]), [(a, Fault::Blank)]);
        let swapped = faults(&[(a, tile(b)), (b, tile(a))]);
        assert!(matches!(swapped[..], [(_, Fault::Swapped { .. })]), "{grid}: {swapped:?}");
        let lost = faults(&[(a, tile(fill))]);
        assert!(
            !lost.is_empty() && lost.iter().all(|&it| it == (a, Fault::MissingEdge)),
            "{lost:?}"
        );

        // The same tile, with no band inside its outline.
        let plain = tile(fill);
        let plain = painted(Rect::new(0, 0, width, height), |_, _| {
            plain.row(height / 2)[width as usize / 2]
        });
        let (from, edging) = (Rect::new(0, 0, height, height), Edging::default());
        let fill = if grid.is_hex() { plain } else { plain.crop(from).unwrap() };
        let thin = TileSet::from_fill_on(grid, &fill, &edging).unwrap();
        let stepped = faults(&[(a, thin.tile(shapes[1]).unwrap().clone())]);
        let is_seam = |(at, fault): &(_, _)| *at == a && matches!(fault, Fault::Seam { .. });
        assert!(!stepped.is_empty() && stepped.iter().all(is_seam), "{grid}: {stepped:?}");
    }
}

#[test]
fn tall_tiles_of_any_size_and_offset_are_drawn_from_back_to_front() {
    for (grid, cell) in ALL {
        let sizes = [(cell, (0, 0)), ((cell.0 + 9, 3 * cell.1 + 1), (-5, 7)), ((20, 90), (30, -4))];
        let images = sizes.map(|((width, height), _)| {
            painted(Rect::new(0, 0, width, height), |x, y| {
                [x as u8, y as u8, width as u8, (x * y) as u8 | 128]
            })
        });
        let sets = std::array::from_fn::<_, 3, _>(|at| {
            let (x, y) = sizes[at].1;
            baked(
                images[at].clone(),
                &options(grid, &named("single")).cell(cell.0, cell.1).offset(x, y),
            )
        });
        let materials = ["a", "b", "c"].map(|name| Material::new(name).tiling(Tiling::Single));
        let materials = Materials::on_grid(grid, materials).unwrap();
        let art = Art::new(materials.clone(), |id, _, _| Some(sets[usize::from(id) - 1].clone()))
            .unwrap();
        let ids = (0..48_u32).map(|at| (at * at / 3 % 4) as u8).collect();
        let map = Map::new(Grid::from_vec(ids, 8, 6).unwrap(), materials).unwrap();

        let cells = Projection::new(grid, cell).unwrap();
        let view = cells.bounds(map.bounds());
        let mut expected = Image::new(view.width, view.height).unwrap();
        let mut order: Vec<_> = map.bounds().cells().collect();
        order.sort_by_key(|&(x, y)| (cells.position(x, y).1, cells.position(x, y).0));
        for (x, y) in order {
            let Some(at) = usize::from(map.get(x, y).unwrap()).checked_sub(1) else { continue };
            let (((_, height), offset), (left, top)) = (sizes[at], cells.position(x, y));
            let top = top as i32 + cell.1 as i32 - height as i32;
            expected.lay(&images[at], left as i32 + offset.0 - view.x, top + offset.1 - view.y);
        }

        let mut png = Vec::new();
        Picture::new(&art, [&map], map.bounds()).write_png(&mut png, |_, _| {}).unwrap();
        assert!(Image::from_png(&png).unwrap() == expected, "{grid}");
        let region = Rect::new(3, 1, 2, 3);
        let part = cells.bounds(region);
        let part = expected.crop(Rect { x: part.x - view.x, y: part.y - view.y, ..part }).unwrap();
        assert!(Picture::new(&art, [&map], region).to_image().unwrap() == part, "{grid}");

        let mut count = 0;
        Composition::projected([&map], art.projection()).draw(
            &mut Painter::new(),
            map.bounds(),
            |it| {
                count += usize::from(art.image(&it).is_some_and(|it| it.size() == art.tile_size()));
            },
        );
        assert_eq!(count, map.grid().as_slice().iter().filter(|&&id| id > 0).count());
    }
}

#[test]
fn the_top_of_a_tall_diamond_is_found_from_its_fill() {
    let flat = Layout::default().template_on(GridKind::Isometric, 32, 16).unwrap();
    let mut tall = Image::new(160, 4 * 40).unwrap();
    for row in 0..4 {
        tall.paste(&flat.crop(Rect::new(0, 16 * row, 160, 16)).unwrap(), 0, 40 * row + 4);
    }
    let [flat, tall] =
        [flat, tall].map(|it| baked(it, &SheetOptions::default().grid(GridKind::Isometric)));
    assert_eq!((tall.cell_size(), tall.tile_size(), tall.cut()), ((32, 16), (32, 40), (16, 12)));
    for shape in Tiling::Blob.shapes() {
        let top = tall.tile(shape).unwrap().crop(Rect::new(0, 4, 32, 16)).unwrap();
        assert!(Some(&top) == flat.tile(shape));
    }
}

#[test]
fn a_layout_or_a_size_that_does_not_suit_the_grid_is_refused() {
    let read = |size: (u32, u32), options: SheetOptions| {
        Sheet::read(&Image::new(size.0, size.1).unwrap().into(), &options)
    };
    let (island, pointy) = (named("hex-island"), GridKind::HexPointy);
    assert!(matches!(
        read((84, 80), options(GridKind::Square, &island)),
        Err(Error::OtherGrid { .. })
    ));
    assert!(matches!(
        read((80, 64), options(pointy, &named("godot"))),
        Err(Error::OtherGrid { .. })
    ));
    assert!(matches!(read((80, 84), options(pointy, &island)), Err(Error::NoIsland { .. })));
    assert!(read((80, 64), SheetOptions::default().cell(16, 8)).is_err());
    for side in 1..12 {
        for layout in Layout::hexes() {
            let sheet = read((3 * side, 4 * side), options(pointy, layout).offset(-1024, 1024));
            assert!(
                sheet.is_err()
                    || sheet.unwrap().frames()[0].tile(Shape::Hex(HexMask::FILL)).is_some()
                        == (layout.tiling() == Tiling::Hex)
            );
        }
    }
}
