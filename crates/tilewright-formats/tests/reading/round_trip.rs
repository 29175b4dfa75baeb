use proptest::{prelude::*, test_runner::RngSeed};
use tilewright::Grid;
use tilewright_formats::{Legend, MapKind, MapReader, MapWriter, NoFiles, TileCsv};

/// Awkward spellings of three materials, which between them claim the usual empty values.
const SYMBOLS: [[&str; 3]; 3] =
    [["a \"b\", c", ",", "#8b5a2b"], ["-1", ".", "#ffffff"], ["x;y", "水", "#00000080"]];

fn grids() -> impl Strategy<Value = Grid> {
    (1..7u32, 1..7u32).prop_flat_map(|(width, height)| {
        prop::collection::vec(prop_oneof![Just(0), 0..4u8], (width * height) as usize)
            .prop_map(move |cells| Grid::from_vec(cells, width, height).unwrap())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_reads_back_whole(grid in grids()) {
        for name in ["a.txt", "a.csv", "a.tsv", "a.json", "a.png", "a.map"] {
            let mut writer = MapWriter::new(MapKind::from_name(name).unwrap());
            let mut legend = Legend::project();
            for (symbols, material) in SYMBOLS.into_iter().zip(1..) {
                for symbol in symbols {
                    writer = writer.symbol(material, symbol);
                    legend = legend.claim(symbol, material);
                }
            }
            let mut file = Vec::new();
            writer.write(&grid, &mut file).unwrap();
            let map = MapReader::new(legend).read(name, file, &mut NoFiles).unwrap();
            prop_assert_eq!(map.layers()[0].grid(), &grid, "{}", name);
        }
    }

    #[test]
    fn tile_csv_prints_what_format_does(tiles in prop::collection::vec(any::<u8>(), 60), width in 1..7u32) {
        let numbers = std::array::from_fn(|byte| if byte == 7 { i32::MIN } else { byte as i32 - 1 });
        let tiles = tiles.repeat(if width == 6 { 700 } else { 1 });
        let line = |row: &[u8]| {
            row.iter().map(|&tile| numbers[usize::from(tile)].to_string()).collect::<Vec<_>>().join(",") + "\n"
        };
        let mut file = Vec::new();
        TileCsv::new(&numbers).write(&tiles, width, &mut file).unwrap();
        prop_assert!(file == tiles.chunks(width as usize).map(line).collect::<String>().as_bytes());
    }
}

#[test]
fn a_material_that_cannot_be_spelt_writes_nothing() {
    let (grid, mut file) = (Grid::from_vec(vec![1], 1, 1).unwrap(), Vec::new());
    let error =
        MapWriter::new(MapKind::Text).symbol(1, "wall").write(&grid, &mut file).unwrap_err();
    crate::assert_says(&error.to_string(), &["material 1", "single character"]);
    assert!(file.is_empty());
}
