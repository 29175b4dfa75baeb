//! Isometric and hex maps. Where things should lie is judged in pixels.

use std::collections::BTreeSet;

use eframe::egui::PointerButton::Primary;
use tilewright::GridKind;
use tilewright_project::{Loader, demo};

use super::*;
use crate::studio::Command;

const GRIDS: [GridKind; 3] = [GridKind::Isometric, GridKind::HexPointy, GridKind::HexFlat];

impl User {
    fn run(&mut self, command: Command) {
        self.studio().queue(command);
        self.settle();
    }

    fn on_blank(grid: GridKind) -> Self {
        let mut user = Self::new(LAPTOP);
        for command in [Command::NewOn(grid), Command::Blank, Command::Fit] {
            user.run(command);
        }
        user.studio_mut().messages.0.clear();
        user.settle();
        user
    }

    fn painted(&self) -> Vec<Cell> {
        self.contents().bounds().cells().filter(|&cell| self.cell(cell) != 0).collect()
    }

    /// The middle of each painted cell, from the top left of them all, with each axis times `sign`.
    fn figure(&self, sign: (i64, i64)) -> BTreeSet<(i64, i64)> {
        let middles =
            self.painted().into_iter().map(|(x, y)| self.contents().projection().centre(x, y));
        let middles = Vec::from_iter(middles.map(|(x, y)| (x * sign.0, y * sign.1)));
        let (left, top) =
            (middles.iter().map(|it| it.0).min(), middles.iter().map(|it| it.1).min());
        middles.iter().map(|(x, y)| (x - left.unwrap(), y - top.unwrap())).collect()
    }
}

#[test]
fn a_click_paints_the_cell_under_it_and_the_project_is_saved_on_its_grid() {
    for grid in GRIDS {
        let mut user = User::on_blank(grid);
        // Just inside each corner, where the cell's box is mostly another's.
        for corner in user.view().outline((7, 6)) {
            user.drag(Primary, &[corner.lerp(user.point((7, 6)), 0.3)]);
        }
        assert_eq!(user.painted(), [(7, 6)], "{grid}");
        assert!(user.sees(if grid.is_hex() { "Sides that join" } else { "Diagonals read" }));

        let files = user.files();
        let project =
            Loader::new().project(demo::PROJECT).load(&mut |it: &str| Ok(files[it].to_vec()));
        let level = project.unwrap().into_level();
        assert_eq!(
            (level.grid(), level.layers()[1].map().grid().get(7, 6)),
            (grid, Some(user.cell((7, 6))))
        );
        for command in [Command::Grid, Command::Numbers, Command::Collision] {
            user.run(command);
        }
        user.click("Art");
        assert!(user.sees("On a map") && user.studio().messages.0.is_empty());
    }
}

#[test]
fn a_fill_stays_inside_a_ring_of_hexes_and_a_wand_follows_it() {
    for grid in [GridKind::HexPointy, GridKind::HexFlat] {
        let mut user = User::on_blank(grid);
        let ring = Vec::from_iter(user.contents().projection().neighbours(7, 7));
        user.paint(Primary, &ring);
        user.press(Modifiers::NONE, Key::W);
        user.paint(Primary, &ring[..1]);
        let selection = user.studio().toolbox.selector.selection().unwrap();
        assert!(ring.iter().all(|&cell| selection.contains(cell)), "{grid}");
        user.press(Modifiers::NONE, Key::G);
        user.paint(Primary, &[(7, 7)]);
        assert_eq!(user.painted().len(), 7, "{grid}");
    }
}

#[test]
fn a_selection_keeps_its_shape_when_moved_and_is_mirrored_as_it_looks() {
    for grid in GRIDS {
        let mut user = User::on_blank(grid);
        user.paint(Primary, &[(5, 5), (8, 5), (8, 6), (7, 6), (7, 8)]);
        user.press(Modifiers::NONE, Key::W);
        user.paint(Primary, &[(5, 5)]);
        for by in [(1, 1), (0, 1), (1, 0)] {
            let (before, from) = (user.figure((1, 1)), user.painted()[0]);
            user.paint(Primary, &[from, (from.0 + by.0, from.1 + by.1)]);
            assert_eq!(user.figure((1, 1)), before, "{grid}, by {by:?}");
            for (key, sign) in [(Key::X, (-1, 1)), (Key::Y, (1, -1))] {
                let mirrored = user.figure(sign);
                user.press(Modifiers::NONE, key);
                assert_eq!(user.figure((1, 1)), mirrored, "{grid}, {key:?}");
            }
        }
    }
}

#[test]
fn a_sheet_is_read_for_the_projects_grid() {
    for grid in GRIDS {
        let mut user = User::on_blank(grid);
        let (count, wall) =
            (user.contents().materials().count(), user.contents().materials().id("wall").unwrap());
        user.drop_file("brick.png", &demo::read_on(grid, "wall.png").unwrap());
        if !user.studio().prompts.is_empty() {
            user.click("Use this");
        }
        let tiles = |id| crate::model::tests::tiles(user.contents(), id);
        assert_eq!(
            user.contents().materials().count(),
            count + 1,
            "{grid}: {:?}",
            user.studio().messages
        );
        assert!(tiles(count + 1) == tiles(wall), "{grid}");

        for command in [Command::MakeSet, Command::Template] {
            user.run(command);
            user.click("Add as a material");
        }
        assert_eq!(
            user.contents().materials().count(),
            count + 3,
            "{grid}: {:?}",
            user.studio().messages
        );
    }
}

#[test]
fn a_tiled_map_whose_even_rows_are_shifted_keeps_its_neighbours() {
    let map = r#"<map orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="16"
        width="2" height="2" tilewidth="28" tileheight="32"><tileset firstgid="1"/>
        <layer name="rock" width="2" height="2"><data encoding="csv">1,0,0,1</data></layer></map>"#;
    let mut user = User::new(LAPTOP);
    user.run(Command::NewOn(GridKind::HexPointy));
    user.drop_file("even.tmx", map.as_bytes());
    // The second cell lies half a hex to the right of the first, and so touches it.
    assert_eq!(user.figure((1, 1)), [(0, 0), (14, 24)].into(), "{:?}", user.studio().messages);
}
