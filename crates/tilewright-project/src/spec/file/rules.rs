//! The rules of a project file, as an editor lists and changes them.

use tilewright_formats::{Symbol, path_beside};
use toml_edit::{InlineTable, Item, Table, TableLike, Value};

use super::{
    Entry, MATERIAL, Pattern, ProjectFile, RULE,
    comments::{push, remove_item, remove_key},
    values::{edit_list, set, set_or_remove},
};

/// A `[[rule]]`, or a key of a material that stands for one. Materials count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleId {
    /// A `[[rule]]`, counted from 0.
    Written(usize),
    /// One entry of a material's `scatter`, counted from 0.
    Scatter(u8, usize),
    /// A material's `face`.
    Face(u8),
    /// A material's `slope`.
    Slope(u8),
    /// A material's `fillers`.
    Fillers(u8),
}

/// What a rule's table says, with the defaults filled in. It may have other keys too.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RuleEntry {
    /// Where it is written.
    pub id: RuleId,
    /// What its decals go by.
    pub name: String,
    /// The only layer that it is for.
    pub layer: Option<String>,
    /// Only a `[[rule]]` has one.
    pub pattern: Option<Pattern>,
    /// Its picture, or its first choice. A face that comes with its material's layout has none.
    pub art: Option<RuleArt>,
    /// In pixels right and down.
    pub offset: (i32, i32),
    /// Its `chance`, or a scatter's `density`.
    pub chance: f64,
    /// The size in cells of the patches that its `noise` keeps it to.
    pub patches: Option<u32>,
    /// The columns and rows from one cell that it tries to the next.
    pub every: (u32, u32),
    /// How many rows a face hangs, if not as many as are drawn.
    pub height: Option<u32>,
    /// Those that are on.
    pub switches: Vec<Switch>,
}

/// Where a rule's picture lies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleArt {
    /// The path of the file.
    pub sheet: String,
    /// Its first pixel.
    pub at: (u32, u32),
    /// In tiles.
    pub size: (u32, u32),
    /// The pixels between those tiles.
    pub spacing: u32,
    /// The colour that stands for transparent.
    pub colour_key: Option<[u8; 3]>,
}

/// A key of a rule that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switch {
    /// `mirror`
    Mirror,
    /// `turn`
    Turn,
    /// `apart`
    Apart,
    /// `sort`
    Sort,
    /// A scatter's `inside`.
    Inside,
}

/// A key of a rule, with the value to give it. `None` takes the key out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum RuleKey {
    /// Its `name`.
    Name(String),
    /// Its `layer`.
    Layer(Option<String>),
    /// Its `pattern`, `legend` and `origin`.
    Pattern(Pattern),
    /// One still picture, in the place of whatever it had.
    Art(RuleArt),
    /// Its `offset`.
    Offset((i32, i32)),
    /// Its `chance`, or a scatter's `density`.
    Chance(f64),
    /// The size of its `noise`, whose other keys stay.
    Patches(Option<u32>),
    /// Its `every`.
    Every((u32, u32)),
    /// A face's `height`.
    Height(Option<u32>),
    /// Whether a switch is on.
    Switch(Switch, bool),
}

impl Switch {
    const ALL: [Self; 5] = [Self::Mirror, Self::Turn, Self::Apart, Self::Sort, Self::Inside];

    fn key(self) -> &'static str {
        match self {
            Self::Mirror => "mirror",
            Self::Turn => "turn",
            Self::Apart => "apart",
            Self::Sort => "sort",
            Self::Inside => "inside",
        }
    }
}

impl RuleId {
    /// Its material and its key there, unless it is a `[[rule]]`.
    fn owner(self) -> Option<(u8, &'static str)> {
        match self {
            Self::Written(_) => None,
            Self::Scatter(material, _) => Some((material, "scatter")),
            Self::Face(material) => Some((material, "face")),
            Self::Slope(material) => Some((material, "slope")),
            Self::Fillers(material) => Some((material, "fillers")),
        }
    }

    fn chance_key(self) -> &'static str {
        if matches!(self, Self::Scatter(..)) { "density" } else { "chance" }
    }
}

pub(super) fn pair((x, y): (i64, i64)) -> Value {
    Value::from_iter([x, y])
}

/// Two numbers, or one for both.
pub(super) fn pair_of(table: &dyn TableLike, key: &str) -> Option<(i64, i64)> {
    let item = table.get(key)?;
    let number = |at: usize| item.get(at).unwrap_or(item).as_integer();
    number(0).zip(number(1))
}

/// The tables of a list, of which a lone one counts as a list of one.
fn tables_in(item: Option<&Item>) -> impl Iterator<Item = &dyn TableLike> {
    let listed = (0..).map_while(move |at: usize| item?.get(at));
    item.into_iter().chain(listed).filter_map(Item::as_table_like)
}

impl ProjectFile {
    /// Every rule: those of each material in turn, and then each `[[rule]]`.
    pub fn rules(&self) -> Vec<RuleEntry> {
        let mut all = Vec::new();
        for (id, material) in (1..=u8::MAX).zip(tables_in(self.document.get(MATERIAL))) {
            let scatter = tables_in(material.get("scatter")).enumerate();
            all.extend(
                scatter.map(|(at, it)| self.entry(RuleId::Scatter(id, at), it, Some(material))),
            );
            for rule in [RuleId::Face(id), RuleId::Slope(id), RuleId::Fillers(id)] {
                let item = rule.owner().and_then(|(_, key)| material.get(key));
                let Some(item) = item.filter(|it| it.as_bool() != Some(false)) else { continue };
                let bare = Table::new();
                all.push(self.entry(rule, item.as_table_like().unwrap_or(&bare), Some(material)));
            }
        }
        let written = tables_in(self.document.get(RULE)).enumerate();
        all.extend(written.map(|(at, table)| self.entry(RuleId::Written(at), table, None)));
        all
    }

    fn entry(&self, id: RuleId, table: &dyn TableLike, owner: Option<&dyn TableLike>) -> RuleEntry {
        let text = |table: &dyn TableLike, key| {
            let item = table.get(key)?;
            Some(item.get(0).unwrap_or(item).as_str()?.to_owned())
        };
        let usual_name = || {
            let material = owner.and_then(|it| text(it, "name")).unwrap_or_default();
            match id {
                RuleId::Scatter(_, at) if at > 0 => format!("{material} scatter {}", at + 1),
                _ => format!("{material} {}", id.owner().unwrap_or_default().1),
            }
        };
        // A choice takes after its rule, and art with no sheet lies in the material's.
        let own = Vec::from_iter(tables_in(table.get("choices")).take(1).chain([table]));
        let has = |key| own.iter().find(|table| table.contains_key(key));
        let holder = has("sheet").copied().or(owner.filter(|_| has("at").is_some()));
        let sides =
            |key| has(key).and_then(|it| pair_of(*it, key)).map(|(x, y)| (x as u32, y as u32));
        let art = holder.and_then(|holder| {
            let told = |key| has(key).copied().unwrap_or(holder);
            let colour = text(told("colour_key"), "colour_key").map(|it| Symbol::parse(&it));
            Some(RuleArt {
                sheet: path_beside(&self.path, &text(holder, "sheet")?),
                at: sides("at").unwrap_or_default(),
                size: sides("size").unwrap_or((1, 1 + u32::from(matches!(id, RuleId::Slope(_))))),
                spacing: pair_of(told("spacing"), "spacing").map_or(0, |it| it.0 as u32),
                colour_key: colour.and_then(|it| it.as_colour()).map(|it| [it[0], it[1], it[2]]),
            })
        });
        let share = |it: &Item| it.as_float().or(it.as_integer().map(|whole| whole as f64));
        let is_on = |it: &Switch| table.get(it.key()).is_some_and(|it| it.as_bool() != Some(false));
        let patches = table.get("noise").and_then(|it| it.get("size").unwrap_or(it).as_integer());
        RuleEntry {
            id,
            name: text(table, "name").unwrap_or_else(usual_name),
            layer: text(table, "layer"),
            pattern: Pattern::read(table),
            art,
            offset: pair_of(table, "offset").map_or((0, 0), |(x, y)| (x as i32, y as i32)),
            chance: table.get(id.chance_key()).and_then(share).unwrap_or(1.0),
            patches: patches.map(|size| size as u32),
            every: pair_of(table, "every").map_or((1, 1), |(x, y)| (x as u32, y as u32)),
            height: pair_of(table, "height").map(|it| it.0 as u32),
            switches: Switch::ALL.into_iter().filter(is_on).collect(),
        }
    }

    /// Adds a rule of the same kind and material as `like`, with no keys yet: after the others, or
    /// if a material can have only one, in its place.
    pub fn add_rule(&mut self, like: RuleId) -> RuleId {
        let Some((material, key)) = like.owner() else {
            self.arrange(RULE, |tables| tables.push(Table::new()));
            return RuleId::Written(self.tables(RULE).count() - 1);
        };
        let Some(table) = self.table(Entry::Material(material)) else { return like };
        let (RuleId::Scatter(..), count) = (like, tables_in(table.get(key)).count()) else {
            set(table, key, InlineTable::new());
            return like;
        };
        match table.get_mut(key) {
            Some(Item::ArrayOfTables(tables)) => tables.push(Table::new()),
            _ => edit_list(table, key, |list| push(list, InlineTable::new())),
        }
        RuleId::Scatter(material, count)
    }

    /// Removes a rule, but not the comments above it.
    pub fn remove_rule(&mut self, id: RuleId) {
        if self.rule(id).is_none() {
            return;
        }
        if let RuleId::Written(at) = id {
            return self.remove_table(RULE, at);
        }
        let Some((material, key)) = id.owner() else { return };
        let Some(table) = self.table(Entry::Material(material)) else { return };
        match (id, table.get_mut(key)) {
            (RuleId::Scatter(_, at), Some(Item::ArrayOfTables(tables))) => drop(tables.remove(at)),
            (RuleId::Scatter(_, at), _) => edit_list(table, key, |list| remove_item(list, at)),
            _ => remove_key(table, key),
        }
    }

    /// Sets one key of a rule.
    pub fn set_rule(&mut self, id: RuleId, key: &RuleKey) {
        let Some(table) = self.rule(id) else { return };
        let unless = |usual, (x, y): (i64, i64)| ((x, y) != usual).then(|| pair((x, y)));
        match key {
            RuleKey::Name(name) => set(table, "name", name),
            RuleKey::Layer(name) => set_or_remove(table, "layer", name.as_ref()),
            RuleKey::Pattern(pattern) => pattern.write(table),
            RuleKey::Art(RuleArt { sheet, at, size, spacing, colour_key }) => {
                let old =
                    ["choices", "pixels", "frames", "duration", "falling", "lone", "left", "right"];
                old.into_iter().for_each(|key| remove_key(table, key));
                set(table, "sheet", sheet);
                set(table, "at", pair((at.0.into(), at.1.into())));
                let usual = (1, 1 + i64::from(matches!(id, RuleId::Slope(_))));
                set_or_remove(table, "size", unless(usual, (size.0.into(), size.1.into())));
                set_or_remove(table, "spacing", (*spacing > 0).then_some(i64::from(*spacing)));
                let colour = colour_key.map(|[r, g, b]| Symbol::colour([r, g, b, 255]).to_string());
                set_or_remove(table, "colour_key", colour);
            }
            &RuleKey::Offset((x, y)) => {
                set_or_remove(table, "offset", unless((0, 0), (x.into(), y.into())))
            }
            RuleKey::Chance(share) => set(table, id.chance_key(), (share * 1e3).round() / 1e3),
            &RuleKey::Patches(size) => {
                match (table.get_mut("noise").and_then(Item::as_table_like_mut), size) {
                    (Some(noise), Some(size)) => set(noise, "size", i64::from(size)),
                    _ => set_or_remove(table, "noise", size.map(i64::from)),
                }
            }
            &RuleKey::Every((x, y)) => {
                set_or_remove(table, "every", unless((1, 1), (x.into(), y.into())))
            }
            RuleKey::Height(rows) => set_or_remove(table, "height", rows.map(i64::from)),
            &RuleKey::Switch(switch, is_on) => {
                set_or_remove(table, switch.key(), is_on.then_some(true))
            }
        }
    }

    fn rule(&mut self, id: RuleId) -> Option<&mut dyn TableLike> {
        if let RuleId::Written(at) = id {
            return Some(self.tables(RULE).nth(at)?);
        }
        let (material, key) = id.owner()?;
        let item = self.table(Entry::Material(material))?.get_mut(key)?;
        if let Some(flag @ Value::Boolean(_)) = item.as_value_mut() {
            super::values::replace(flag, InlineTable::new());
        }
        let at = if let RuleId::Scatter(_, at) = id { at } else { 0 };
        match item {
            lone if lone.is_table_like() => lone.as_table_like_mut().filter(|_| at == 0),
            list => list.get_mut(at)?.as_table_like_mut(),
        }
    }
}
