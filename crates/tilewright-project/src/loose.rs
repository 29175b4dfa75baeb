//! Makes up the materials for a map and sheets that come with no project.

use tilewright_art::{Layout, SheetOptions};
use tilewright_formats::Symbol;

use crate::{
    Error,
    demo::{BUILT_IN, BuiltIn},
    level::Remarks,
    spec::{MaterialSpec, SheetSpec, Text},
};

/// A sheet given beside the project file, or in place of one.
#[derive(Clone, Debug)]
pub(crate) struct LooseSheet {
    /// The value that it draws; `None` for every value that has no sheet of its own.
    pub(crate) value: Option<String>,
    pub(crate) path: String,
}

impl LooseSheet {
    pub(crate) fn spec(&self) -> SheetSpec {
        SheetSpec { files: vec![self.path.as_str().into()], ..SheetSpec::default() }
    }

    /// An export keeps tiles in place by this name, so it must not hang on the order of `all`.
    fn material_name(&self, all: &[Self]) -> &str {
        let has_namesake =
            all.iter().any(|other| other.stem() == self.stem() && other.path != self.path);
        if has_namesake { self.value.as_deref().unwrap_or(&self.path) } else { self.stem() }
    }

    fn stem(&self) -> &str {
        let file = self.path.rsplit(['/', '\\']).next().unwrap_or(&self.path);
        Some(file.rsplit_once('.').map_or(file, |(stem, _)| stem))
            .filter(|stem| !["", "-"].contains(stem))
            .unwrap_or("terrain")
    }
}

/// One material for each list of symbols. The first are those that `sheets` name, in their order.
pub(crate) fn materials(
    values: &[Vec<Symbol>],
    sheets: &[LooseSheet],
    remarks: &mut Remarks,
) -> Result<Vec<MaterialSpec>, Error> {
    let (named, unnamed): (Vec<_>, Vec<_>) = sheets.iter().partition(|sheet| sheet.value.is_some());
    let asked_for: Vec<_> =
        values.iter().map(|symbols| symbols.iter().find_map(BuiltIn::named_by)).collect();
    let unused = BUILT_IN.into_iter().filter(|sheet| !asked_for.contains(&Some(*sheet)));
    let mut spare = unused.chain(BUILT_IN.into_iter().cycle());

    let mut materials: Vec<MaterialSpec> = Vec::new();
    for (at, symbols) in values.iter().enumerate() {
        let mut material = MaterialSpec::default();
        let own = named.iter().chain(&unnamed).nth(at);
        let art_name = match own.or(unnamed.last()) {
            Some(sheet) => {
                material.main.sheet = sheet.spec();
                sheet.material_name(sheets)
            }
            None if sheets.is_empty() => {
                let sheet = asked_for[at].or_else(|| spare.next()).unwrap_or(BUILT_IN[0]);
                material.main.sheet = built_in(sheet);
                sheet.name
            }
            None => {
                let value = &symbols[0];
                return Err(Error::new(format!(
                    "the map's value `{value}` has no sheet; add --sheet '{value}=FILE', or a --sheet for all other values, or list it in --empty"
                )));
            }
        };
        let word = symbols
            .first()
            .and_then(Symbol::as_word)
            .filter(|word| symbols.len() == 1 && word.chars().count() > 1);
        material.name = unique_name(word.unwrap_or(art_name), &materials);
        material.symbols = symbols.iter().map(|symbol| (symbol.clone(), None)).collect();
        materials.push(material);
    }

    if let ([sheet], sharing @ 2..) = (unnamed.as_slice(), values.len().saturating_sub(named.len()))
    {
        remarks.warnings.push(format!(
            "{sharing} values are drawn with {}, each with a border of its own; add --merge if they are one terrain",
            sheet.path
        ));
    }
    Ok(materials)
}

fn built_in(sheet: BuiltIn) -> SheetSpec {
    SheetSpec {
        files: vec![format!("{}.png", sheet.name).as_str().into()],
        is_built_in: true,
        options: SheetOptions::default()
            .layout(Layout::default())
            .tile(16, 16)
            .frames(sheet.frames),
        ..SheetSpec::default()
    }
}

fn unique_name(wanted: &str, taken: &[MaterialSpec]) -> Text {
    let mut name = wanted.to_owned();
    for number in 2.. {
        if taken.iter().all(|material| material.name.text != name) {
            break;
        }
        name = format!("{wanted}-{number}");
    }
    name.as_str().into()
}
