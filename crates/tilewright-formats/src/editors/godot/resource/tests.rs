use super::*;

const SCENE: &str = r#"[gd_scene load_steps=2 format=4]

; a comment, with a [bracket and a "quote
[node name="a \"b\" \u00e9\ud83d\ude00]" groups=["x", "y"] instance=ExtResource("1")]
0:1/0/size = Vector2i(-3, 4)
"odd = key" = &"name"
script/source = "line one
[not a section]"
table = {
"a": [1, 2], ; )
"b": Array[int]([3])
}
typed = Array[ExtResource("2")]([])
flag = true

[connection signal="s"]
"#;

#[test]
fn every_part_keeps_its_bytes_whatever_the_line_ends() {
    for text in [SCENE.to_owned(), format!("\u{feff}{}", SCENE.replace('\n', "\r\n"))] {
        let sections = Resource::parse(&text).unwrap().sections;
        let kinds: Vec<_> = sections.iter().map(|section| section.kind).collect();
        assert_eq!(kinds, ["gd_scene", "node", "connection"]);
        assert_eq!(&text[sections[0].span.clone()], "[gd_scene load_steps=2 format=4]");

        let node = &sections[1];
        assert!(text[node.span.clone()].ends_with("flag = true"));
        assert_eq!(node.attribute("name").unwrap().text().unwrap(), "a \"b\" é😀]");
        let keys: Vec<_> = node.properties.iter().map(|it| &text[it.key_span.clone()]).collect();
        assert_eq!(
            keys,
            ["0:1/0/size", "\"odd = key\"", "script/source", "table", "typed", "flag"]
        );
        let value = |key| node.property(key).unwrap();
        assert_eq!(value("0:1/0/size").pair(), Ok((-3, 4)));
        assert_eq!(value("odd = key").text().unwrap(), "name");
        assert_eq!(&text[value("typed").span()], "Array[ExtResource(\"2\")]([])");
        assert_eq!(value("flag").scalar(), Ok(true));
    }
}

#[test]
fn a_fault_is_given_its_place() {
    for (body, wanted) in [
        ("a = [1, 2)", "line 2, column 10: this bracket closes nothing"),
        ("a = \"b", "line 2, column 5: this string is never closed"),
        ("a =", "line 2, column 4: a value is missing"),
        ("a\nb = 1", "line 2, column 1: this is not `key = value`"),
        (&format!("a = {}", "[".repeat(129)), "nested more than 128 deep"),
    ] {
        let error = Resource::parse(&format!("[gd_scene]\n{body}")).err().unwrap().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn no_cut_or_changed_character_causes_a_panic() {
    for at in 0..SCENE.len() {
        let (before, after) = (&SCENE[..at], &SCENE[at + 1..]);
        let changed = "\"\\[]()=;\né".chars().map(|new| format!("{before}{new}{after}"));
        for text in changed.chain([before.to_owned()]) {
            for section in Resource::parse(&text).map_or(Vec::new(), |it| it.sections) {
                for entry in section.attributes.iter().chain(&section.properties) {
                    assert!(entry.value.span().end <= section.span.end);
                    assert!(entry.value.text().is_err() || entry.value.pair::<i32>().is_err());
                }
            }
        }
    }
}
