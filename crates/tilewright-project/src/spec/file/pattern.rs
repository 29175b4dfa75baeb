//! A rule's `pattern`, `legend` and `origin`, as a grid to draw on.

use toml_edit::{Array, InlineTable, Item, TableLike, Value};

use super::{
    comments::remove_key,
    rules::{pair, pair_of},
    values::set,
};

/// The cells that a rule looks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// From the top, all of one length, and at most 9 by 9.
    pub rows: Vec<Vec<PatternCell>>,
    /// The column and row of the cell that gets the picture.
    pub origin: (usize, usize),
}

/// What a cell of a [`Pattern`] must hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternCell {
    /// It is not looked at.
    Anything,
    /// It is empty.
    Empty,
    /// It has this material on top.
    Is(String),
    /// It has anything else, or nothing.
    Not(String),
    /// It passes some other test, which the legend has under this character.
    Other(char),
}

impl PatternCell {
    fn read(character: char, legend: Option<&dyn TableLike>) -> Self {
        let meaning = legend.and_then(|legend| legend.get(&character.to_string()));
        let name = |item: &Item| {
            let only = item.as_array().filter(|it| it.len() == 1).and_then(|it| it.get(0));
            let name = only.or(item.as_value()).and_then(Value::as_str);
            name.filter(|&name| name != "." && name != "empty").map(str::to_owned)
        };
        let table = meaning.and_then(Item::as_table_like).filter(|table| table.len() == 1);
        match (character, meaning.and_then(name), table.and_then(|it| name(it.get("not")?))) {
            ('?', ..) => Self::Anything,
            ('.', ..) => Self::Empty,
            (_, Some(name), _) => Self::Is(name),
            (_, _, Some(name)) => Self::Not(name),
            _ => Self::Other(character),
        }
    }

    /// The character that stands for it, which is added to the legend if none does yet.
    fn spell(&self, legend: &mut dyn TableLike) -> char {
        let (name, meaning) = match self {
            Self::Anything => return '?',
            Self::Empty => return '.',
            Self::Other(character) => return *character,
            Self::Is(name) => (name.to_uppercase(), Value::from(name)),
            Self::Not(name) => {
                (name.to_lowercase(), InlineTable::from_iter([("not", name)]).into())
            }
        };
        let keys = Vec::from_iter(legend.iter().filter_map(|(key, _)| key.parse::<char>().ok()));
        if let Some(&known) = keys.iter().find(|&&it| Self::read(it, Some(legend)) == *self) {
            return known;
        }
        let own = name.chars().filter(char::is_ascii_alphabetic);
        let mut all = own.chain('A'..='Z').chain('a'..='z').chain('À'..);
        let character = all.find(|it| !keys.contains(it)).unwrap_or('?');
        set(legend, &character.to_string(), meaning);
        character
    }
}

impl Pattern {
    /// These rows, in which the cell at `origin` gets the picture.
    pub fn new(rows: Vec<Vec<PatternCell>>, origin: (usize, usize)) -> Self {
        Self { rows, origin }
    }

    pub(super) fn read(rule: &dyn TableLike) -> Option<Self> {
        let (pattern, legend) = (rule.get("pattern")?, rule.get("legend"));
        let texts = match pattern.as_array() {
            Some(list) => list.iter().filter_map(Value::as_str).collect(),
            None => vec![pattern.as_str()?],
        };
        let mut rows: Vec<Vec<_>> = Vec::new();
        for text in texts {
            let is_block = text.contains('\n');
            let lines = text.split('\n').map(|line| if is_block { line.trim() } else { line });
            let cell =
                |character| PatternCell::read(character, legend.and_then(Item::as_table_like));
            rows.extend(lines.filter(|it| !it.is_empty()).map(|it| it.chars().map(cell).collect()));
        }
        let middle = ((rows.first()?.len() - 1) / 2, (rows.len() - 1) / 2);
        let origin = pair_of(rule, "origin").map_or(middle, |(x, y)| (x as usize, y as usize));
        Some(Self { rows, origin })
    }

    /// Entries of the legend that no cell uses any more are taken out.
    pub(super) fn write(&self, rule: &mut dyn TableLike) {
        set(rule, "pattern", Array::new());
        if !rule.contains_key("legend") {
            set(rule, "legend", InlineTable::new());
        }
        let Some(legend) = rule.get_mut("legend").and_then(Item::as_table_like_mut) else { return };
        let spell =
            |row: &Vec<PatternCell>| String::from_iter(row.iter().map(|it| it.spell(legend)));
        let rows = Vec::from_iter(self.rows.iter().map(spell));
        let keys = Vec::from_iter(legend.iter().map(|(key, _)| key.to_owned()));
        for key in keys.iter().filter(|&key| rows.iter().all(|row| !row.contains(key))) {
            remove_key(legend, key);
        }
        if let Some(legend) = rule.get_mut("legend").and_then(Item::as_inline_table_mut)
            && !legend.to_string().contains('\n')
        {
            legend.fmt();
        }
        set(rule, "pattern", Array::from_iter(rows));
        set(rule, "origin", pair((self.origin.0 as i64, self.origin.1 as i64)));
    }
}
