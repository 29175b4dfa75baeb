//! What is a grid of cells, and what only lies round one.

use proptest::{prelude::*, test_runner::RngSeed};
use tilewright_formats::{Legend, MapKind, MapReader, NoFiles, decode_text};

use crate::{assert_says, beside, cells, guess, read, refusal};

const NUMBERS: &str = "1 1 _ 12 / 1 _ _ 12 / 1 1 12 12";
const TABLE: &str = "1,1,0,12\n1,0,0,12\n1,1,12,12\n";
const DRAWING: &str = "########\n#..~~..#\n########\n";

/// Checks every case before it fails, as one change to the survey often moves several.
#[track_caller]
fn assert_all(cases: impl IntoIterator<Item = (&'static str, String, &'static str)>) {
    let wrong = cases.into_iter().filter_map(|(name, text, expected)| {
        let (is_right, found) = match read(name, &*text) {
            Ok(map) => (cells(Ok(map.clone())) == expected, cells(Ok(map))),
            Err(error) => (error.to_string().contains(expected), error.to_string()),
        };
        (!is_right).then(|| format!("{name} {text:?} gives {found:?}, not {expected:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn what_cannot_be_a_row_of_numbers_is_left_out() {
    let above = [
        "Harbour\n",
        "Level 1\n\n",
        "L1\n",
        "# made by a script, seed 4\n",
        "Harbour,,,\n,,,\n",
        "4 3\n",
        "3,4\n",
        "4x3\n",
        "4\n3\n",
        "Harbour\n4,3\n",
        "width=4\nheight=3\n",
        "The 5\" map\n",
        "Уровень 1\n",
    ];
    let below = [
        "\n1 = wall\n12 = deep water\n",
        "1,wall\n12,water\n",
        "1,wall,,\n",
        "Legend: 1 wall; 12 sea\n",
        "end\n",
    ];
    let texts = (above.map(|it| format!("{it}{TABLE}")).into_iter())
        .chain(below.map(|it| format!("{TABLE}{it}")))
        .chain([format!("```\n{TABLE}```\n")]);
    let mut cases = Vec::new();
    for text in texts {
        cases.push(("a.csv", text.clone(), NUMBERS));
        cases.push(("a.csv", text.replace(',', ";").replace('\n', "\r\n"), NUMBERS));
        if !text.starts_with("L1") {
            cases.push(("a.txt", text.replace(',', " "), NUMBERS));
            cases.push(("a.txt", text, NUMBERS));
        }
    }
    assert_all(cases);
    let map = read("a.csv", format!("Harbour\n{TABLE}")).unwrap();
    assert_eq!(map.notes()[0], "\"Harbour\" above the map is left out");
    assert_eq!(map.values().count(), 2);
    assert_says(&refusal("a.csv", "Harbour\n1,1\n1,1.5\n"), &["line 3, row 2, column 2"]);
}

#[test]
fn a_file_is_read_as_what_it_plainly_holds() {
    let numbers = [
        " 1  1  0 12\n 1  0  0 12\n 1  1 12 12\n",
        "1  1  0  12\n1  0  0  12\n1  1  12 12\n",
        "[[1,1,0,12],[1,0,0,12],[1,1,12,12]]",
        "[\n  [1, 1, 0, 12],\n  [1, 0, 0, 12],\n  [1, 1, 12, 12]\n]\n",
        "| 1 | 1 | 0 | 12 |\n| 1 | 0 | 0 | 12 |\n| 1 | 1 | 12 | 12 |\n",
        ",0,1,2,3\n0,1,1,0,12\n1,1,0,0,12\n2,1,1,12,12\n",
        "\tA\tB\tC\tD\n1\t1\t1\t0\t12\n2\t1\t0\t0\t12\n3\t1\t1\t12\t12\n",
        "   0  1   2   3\n0  1  1   0  12\n1  1  0   0  12\n2  1  1  12  12\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,1,0,12\n\"2\",1,0,0,12\n\"3\",1,1,12,12\n",
        "y,west,mid,more,east\n0,1,1,0,12\n1,1,0,0,12\n2,1,1,12,12\n",
    ];
    assert_all(
        numbers
            .iter()
            .flat_map(|&it| ["a.txt", "a.csv", "-"].map(|name| (name, it.into(), NUMBERS))),
    );
    assert_all(
        [
            ("a.txt", "sand,sea\nsea,sea\n", "sand sea / sea sea"),
            ("a.txt", "sand sea sea\nsea  sea sand\n", "sand sea sea / sea sea sand"),
            ("a.txt", "[\"#.\",\n\".#\"]", "# _ / _ #"),
            ("a.txt", "Level 1\n110\n011\n", "1 1 _ / _ 1 1"),
            ("a.txt", "3 2\n##.\n.##\n", "# # _ / _ # #"),
            ("a.csv", "##.\n.##\n", "# # _ / _ # #"),
            ("a.txt", "[[1,1],\n[1,", "ends too soon"),
            ("a.txt", "[1, 0]\n[1, 1]\n", "array of rows"),
            ("a.txt", "{\"rows\": [[1]]}", "array of rows"),
            ("a.txt", "1 0 1\n1 0\n1 1 1\n", "2 wide"),
        ]
        .map(|(name, text, expected)| (name, text.into(), expected)),
    );
    assert_says(&read("a.txt", "[\"#.\"]").unwrap().notes()[0], &["read as JSON"]);
}

#[test]
fn what_may_or_may_not_be_cells_is_quoted() {
    let above =
        ["Harbour", "cave", "Map", "Level 01", "### Cave ###", "; 1", "```", "width=8", "Гавань"];
    assert_all(above.map(|it| ("a.txt", format!("{it}\n{DRAWING}"), "line 1: ")));
    let below = ["\n# wall\n~ water", "\n~ = sea", "\nLegend:", "\n#=wall, ~=water", "\n// to do"];
    assert_all(below.map(|it| ("a.txt", format!("{DRAWING}{it}\n"), "line 5: ")));
    assert_all(
        [
            ("a.txt", "01234567\n########\n#......#\n", "column labels"),
            ("a.txt", "1 ####\n2 #..#\n3 ####\n", "a row with a label"),
            ("a.txt", "  0123\n0 #..#\n1 ####\n", "column labels"),
            ("a.txt", "#.#\n###\n3 2\n", "size"),
            ("a.txt", "8 8\n#..#\n####\n", "size"),
            ("a.csv", ",0,1,2\n0,1,,1\n1,,1,1\n", "1 _ 1 / _ 1 1"),
            ("a.txt", "4 9\n####\n#..#\n", "size"),
            ("a.txt", "####\n#..#  the door\n####\n", "line 2: "),
            ("a.txt", "wwgg\nwggs\n\nw water\ns sand\n", "\"w water\" looks like a legend"),
            ("a.txt", "Free for any use.\nCredit is welcome.\n", "writing"),
            ("a.csv", "0,1,2,3\n1,1,0,1\n1,0,0,1\n", "column labels"),
            ("a.csv", "0,1,1\n1,1,0\n2,0,0\n3,1,1\n", "index"),
            ("a.csv", "top,1,1\nmiddle,1,0\nbottom,0,0\n", "index"),
            ("a.csv", "col1,col2,col3\nsand,sea,sea\nsea,sea,sea\n", "column labels"),
            ("a.csv", "Harbour\nsand,sea\nsea,sea\n", "title"),
            ("a.csv", "1,1,1\n1,0,1\n1,x\n", "2 wide"),
            ("a.csv", "1,1\n1,0,1\n1,1,1\n1,1,1\n1,1,1\n", "2 wide"),
        ]
        .map(|(name, text, expected)| (name, text.into(), expected)),
    );
}

#[test]
fn a_sound_map_is_read_however_ragged() {
    for text in [
        "gws\n####\n####",
        "abc\n####\n####",
        "GWSD\n######\n######",
        "####\n####\ngws",
        "sand\nwwww\nwwww",
        "##\n#..SHOP..#\n####",
        "########\n# EXIT #\n########",
        "  ###\n### @#\n#  $.#\n#####",
        "=======\n#.#",
        "<<<<<<<\n=======\n>>>>>>>",
        "1 1\n111\n1 1",
        "11 11\n11 11",
        "1   1\n 1 1\n1  1",
        "[[]]\n[..]",
        "12\n####\n####",
    ] {
        let map = read("a.txt", text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let (grid, width) = (map.layers()[0].grid(), text.lines().map(str::len).max().unwrap());
        assert_eq!(
            (map.kind(), grid.width() as usize, grid.height() as usize),
            (MapKind::Text, width, text.lines().count()),
            "{text:?}"
        );
    }
    assert_all(
        [
            ("a.csv", "1,2,3\n4,5,6\n7,8,9\n", "1 2 3 / 4 5 6 / 7 8 9"),
            ("a.csv", "2,2\n1,1\n1,1\n", "2 2 / 1 1 / 1 1"),
            ("a.csv", "1,1\n1,1\nsand,sand\n", "1 1 / 1 1 / sand sand"),
            ("a.csv", "sand,,\n,sea,\n,,sea\n", "sand _ _ / _ sea _ / _ _ sea"),
        ]
        .map(|(name, text, expected)| (name, text.into(), expected)),
    );
}

#[test]
fn named_values_are_always_cells() {
    let legend = "Cave".chars().fold(Legend::guess(), |legend, letter| legend.claim(letter, 1));
    let map = MapReader::new(legend).read("a.txt", "Cave\n##\n##\n", &mut NoFiles).unwrap();
    assert_eq!(map.layers()[0].grid().height(), 3);
    let project = MapReader::new(Legend::project().claim(1, 1).claim(12, 2));
    assert_eq!(cells(project.read("a.csv", format!("Harbour\n{TABLE}"), &mut NoFiles)), NUMBERS);
}

#[test]
fn remarks_are_found_round_a_map_too_long_to_look_at_whole() {
    let rows: String = (0..3000).map(|row| format!("{row},1,0,1\n")).collect();
    let map = read("a.csv", format!("Harbour\n,0,1,2\n{rows}\n1 = wall\n")).unwrap();
    assert_eq!(map.layers()[0].grid().as_slice(), [1, 0, 1].repeat(3000));
    assert_says(&refusal("a.txt", DRAWING.repeat(3000) + "~ water"), &["line 9001", "legend"]);
}

#[test]
fn a_merge_conflict_is_named_in_every_kind_of_text() {
    for conflict in [
        "<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> lake\n",
        "<<<<<<< a\r\n1\r\n||||||| b\r\n=======\r\n>>>>>>> c\r\n",
        "<<<<<<<<<< .mine\n==========\n>>>>>>>>>> .r4\n",
        "<<<<<<<\n1\n=======\n2\n>>>>>>>\n",
        ">>>>>>> 1a2b3c4 (Dig the lake)\n",
    ] {
        let (text, words) = (format!("1\n{conflict}"), ["line 2: ", "merge conflict"]);
        for extension in MapKind::extensions().filter(|&it| it != "png") {
            assert_says(&refusal(&format!("a.{extension}"), &*text), &words);
        }
        assert_says(&decode_text("a.toml", text.clone().into()).unwrap_err().to_string(), &words);
        let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="b.tsx"/>
            <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
        let error = guess().read("a.tmx", map, &mut beside("b.tsx", &text)).unwrap_err();
        assert_says(&error.to_string(), &["b.tsx, line 2", "merge conflict"]);
    }
}

#[test]
fn spellings_of_one_value_are_one_material() {
    for (name, text, value) in [
        ("a.txt", "ée\u{301}é", "é"),
        ("a.csv", "for\u{ea}t,fore\u{302}t,forêt", "forêt"),
        ("a.json", "[\"한\u{1112}\u{1161}\u{11ab}한\"]", "한"),
        ("a.csv", "1,-2147483647,-1073741823", "1"),
        ("a.json", "[[2147483650,2,3221225474]]", "2"),
        ("a.csv", "0,-2147483648,536870912", "0"),
    ] {
        let map = read(name, text).unwrap();
        assert_eq!(map.layers()[0].grid().as_slice(), [1, 1, 1], "{text}");
        assert_eq!(map.symbols(1), [value.into()]);
    }
    assert_eq!(cells(read("a.csv", "-2,1000000000,4278190080")), "-2 1000000000 4278190080");
    let project = MapReader::new(Legend::project().claim("e\u{301}", 1));
    assert_eq!(cells(project.read("a.txt", "é", &mut NoFiles)), "é");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn ragged_drawings_keep_every_row(rows in prop::collection::vec("[#.~gws@]{1,12}", 1..8)) {
        let map = read("a.txt", rows.join("\n")).unwrap();
        prop_assert_eq!(map.layers()[0].grid().height() as usize, rows.len());
    }

    #[test]
    fn no_text_panics(text in "(Level|é|[0-3]|[,; \t|\"#x\\[\n\n]|\n|\r\n|<<<<<<<){0,24}") {
        for name in ["a.txt", "a.csv", "-"] {
            if let Err(error) = read(name, &*text) {
                prop_assert!(error.file().is_some());
            }
        }
    }
}

#[test]
fn rows_pasted_from_a_program_are_not_taken_for_cells() {
    let cases = [
        ("a.txt", "[1,1,1],\n[1,0,1],\n[1,1,1]\n", "a line of a program"),
        ("a.txt", "\"#####\",\n\"#..~#\",\n\"#####\",\n", "a line of a program"),
        ("a.csv", "{1, 1, 1},\n{1, 0, 1},\n", "a line of a program"),
        ("a.txt", "#####\n#..~#\n#####\nEND\n", "a legend or a remark"),
    ];
    assert_all(cases.map(|(name, text, expected)| (name, text.to_owned(), expected)));
}
