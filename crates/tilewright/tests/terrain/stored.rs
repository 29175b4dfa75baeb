//! What serde wrote with any release still reads.

use serde_json::Value;
use tilewright::{
    BlobMask, Change, Corner, Edge, Grid, GridKind, Map, Material, Materials, Polygon, Quad, Shape,
    Side, Sprite, Terrain, Tile, World,
};

const MAP: &str = include_str!("../samples/0.1/map.json");
const WORLD: &str = include_str!("../samples/0.1/world.json");
const SMALL_TYPES: &str = include_str!("../samples/0.1/small-types.json");

#[test]
fn the_samples_read_and_write_back_whole() {
    let map: Map = serde_json::from_str(MAP).unwrap();
    assert_eq!((map.get(1, 0), map.edges().x, map.seed()), (Some(2), Edge::Wrap, 7));
    assert_eq!(serde_json::to_value(&map).unwrap(), MAP.parse::<Value>().unwrap());

    let world: World = serde_json::from_str(WORLD).unwrap();
    assert_eq!((world.get(-2, 6), world.get(0, 0)), (Some(1), None));
    assert_eq!(serde_json::to_value(&world).unwrap(), WORLD.parse::<Value>().unwrap());
}

#[test]
fn the_small_types_read_and_write_back_whole() {
    type All = ([Sprite; 3], [Change; 2], Polygon, Quad, BlobMask, [Side; 4], [Corner; 4]);
    let all: All = serde_json::from_str(SMALL_TYPES).unwrap();
    assert_eq!(serde_json::to_value(&all).unwrap(), SMALL_TYPES.parse::<Value>().unwrap());

    let (sprites, .., mask, sides, corners) = all;
    assert_eq!(sprites[0].look.shape, Shape::Blob(Tile::FILL));
    assert_eq!((mask, sides, corners), (Tile::FILL.mask(), Side::ALL, Corner::ALL));
}

#[test]
fn a_map_keeps_its_grid() {
    for &grid in GridKind::ALL {
        let materials = Materials::on_grid(grid, [Material::new("hex-flat")]).unwrap();
        let map = Map::new(Grid::from_vec(vec![1; 4], 2, 2).unwrap(), materials).unwrap();
        let map = map.with_origin(1, 1);
        let back: Map = serde_json::from_value(serde_json::to_value(&map).unwrap()).unwrap();
        assert_eq!((back.materials(), back.look(0, 0, 1)), (map.materials(), map.look(0, 0, 1)));
    }
}

#[test]
fn damaged_data_is_refused() {
    let error =
        |from, to| serde_json::from_str::<Map>(&MAP.replace(from, to)).unwrap_err().to_string();
    assert!(error("[1, 2]", "[1, 3]").contains("no material 3"));
    assert!(error("[1, 2]", "[1]").contains("2 are needed"));
    assert!(error("\"over\": \"water\"", "\"over\": \"sand\"").contains("sand over sand"));
    assert!(serde_json::from_str::<Tile>("16").is_err());
}
