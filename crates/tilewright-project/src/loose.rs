//! Makes up the materials for a map and sheets that come with no project.

use tilewright::advice::{Message, Phrase, Setting};
use tilewright_art::SheetOptions;
use tilewright_formats::{Symbol, names::unique, terrains::is_tile_set};

use crate::{
    Error,
    demo::{BUILT_IN, BuiltIn},
    level::Remarks,
    open::stem,
    spec::{MaterialSpec, SheetSpec},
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
        Some(stem(&self.path)).filter(|stem| !["", "-"].contains(stem)).unwrap_or("terrain")
    }
}

/// One material for each list of symbols. The first are those that `sheets` name, in their order.
pub(crate) fn materials(
    values: &[Vec<Symbol>],
    sheets: &[LooseSheet],
    remarks: &mut Remarks,
) -> Result<Vec<MaterialSpec>, Error> {
    let (named, unnamed): (Vec<_>, Vec<_>) = sheets.iter().partition(|sheet| sheet.value.is_some());
    let built_in = built_in_sheets(values);
    let art_of = |at: usize| match named.iter().chain(&unnamed).nth(at).or(unnamed.last()) {
        Some(sheet) => Ok((sheet.material_name(sheets), sheet.spec())),
        None if sheets.is_empty() => Ok((built_in[at].name, built_in_spec(built_in[at]))),
        None => Err(Error::new(
            Message::new(format!("the map's value `{}` has no sheet", values[at][0]))
                .or(Phrase::new("add {}", [Setting::Sheet.to(&*values[at][0].to_string())]))
                .or(Phrase::new("a {} for all other values", [Setting::Sheet]))
                .or(Phrase::new("list it in {}", [Setting::Empty])),
        )),
    };
    let art = (0..values.len()).map(art_of).collect::<Result<Vec<_>, _>>()?;

    let mut materials: Vec<MaterialSpec> = Vec::new();
    for (symbols, (art_name, sheet)) in values.iter().zip(&art) {
        // Names follow values, never the order in which a map happens to hold them.
        let is_shared = art.iter().filter(|(other, _)| other == art_name).count() > 1;
        let name = match symbols.as_slice() {
            [only] if only.as_word().is_some_and(|word| word.chars().count() > 1) => {
                only.to_string()
            }
            [only] if is_shared => format!("{art_name}-{only}"),
            _ => art_name.to_string(),
        };
        let symbols = symbols.iter().map(|symbol| (symbol.clone(), None)).collect();
        let name = unique(&name, "-", |name| materials.iter().any(|it| it.name.text == name));
        let mut material =
            MaterialSpec { name: name.as_str().into(), symbols, ..Default::default() };
        material.main.sheet = sheet.clone();
        materials.push(material);
    }

    if let ([sheet], sharing @ 2..) = (unnamed.as_slice(), values.len().saturating_sub(named.len()))
        && !is_tile_set(&sheet.path)
    {
        remarks.warnings.push(shared_sheet(sharing, &sheet.path));
    }
    Ok(materials)
}

pub(crate) fn shared_sheet(values: usize, path: &str) -> Message {
    let cause = format!("{values} values are drawn with {path}, each with a border of its own");
    Message::new(cause).or(Phrase::new("add {} if they are one terrain", [Setting::Merge]))
}

/// The sheet that each value asks for. The rest take the unused ones, lowest value first.
fn built_in_sheets(values: &[Vec<Symbol>]) -> Vec<BuiltIn> {
    let mut sheets: Vec<_> =
        values.iter().map(|symbols| symbols.iter().find_map(BuiltIn::named_by)).collect();
    let unused: Vec<_> =
        BUILT_IN.into_iter().filter(|sheet| !sheets.contains(&Some(*sheet))).collect();
    let mut waiting: Vec<_> =
        values.iter().zip(&mut sheets).filter(|(_, sheet)| sheet.is_none()).collect();
    waiting.sort_by_key(|&(symbols, _)| symbols);
    for ((_, sheet), spare) in
        waiting.into_iter().zip(unused.into_iter().chain(BUILT_IN.into_iter().cycle()))
    {
        *sheet = Some(spare);
    }
    sheets.into_iter().flatten().collect()
}

fn built_in_spec(sheet: BuiltIn) -> SheetSpec {
    SheetSpec {
        files: vec![format!("{}.png", sheet.name).as_str().into()],
        is_built_in: true,
        options: SheetOptions::default().frames(sheet.frames),
        ..SheetSpec::default()
    }
}
