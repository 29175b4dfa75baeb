//! `.world` files: which maps there are, and where each lies.

use regex_lite::Regex;
use serde::Deserialize;

use crate::{Error, editors::updating::Updating, error::quote, json, path_beside};

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Listed>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Maps beside the world, placed by two numbers in their names.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<i32>,
    multiplier_y: Option<i32>,
    #[serde(default)]
    offset_x: i32,
    #[serde(default)]
    offset_y: i32,
}

/// A map's path, and its place in pixels.
pub(super) type PlacedMap = (String, (i64, i64));

/// Each map of the world, once.
pub(super) fn maps(updating: &mut Updating<'_>) -> Result<Vec<PlacedMap>, Error> {
    let World { mut maps, patterns } = json::parse(&updating.open(updating.name)?.text)?;
    for pattern in patterns {
        let regex = Regex::new(&pattern.regexp).map_err(|error| {
            let cause = format!("the pattern {} cannot be used: {error}", quote(&pattern.regexp));
            Error::unsupported(cause, "list its maps under `maps`")
        })?;
        let mut names = updating.files.siblings(updating.name);
        names.sort_unstable();
        maps.extend(names.into_iter().filter_map(|name| pattern.place(&regex, name)));
    }
    if maps.is_empty() {
        return Err(Error::unsupported("it lists no map that is there", "add one to it in Tiled"));
    }
    let mut seen = std::collections::HashSet::new();
    let placed = maps
        .into_iter()
        .map(|map| (path_beside(updating.name, &map.file_name), (map.x as i64, map.y as i64)));
    Ok(placed.filter(|(path, _)| seen.insert(path.clone())).collect())
}

impl Pattern {
    fn place(&self, regex: &Regex, file_name: String) -> Option<Listed> {
        let numbers = regex.captures(&file_name)?;
        let along = |group, multiplier: Option<i32>, offset: i32| {
            let number: i32 = numbers.get(group)?.as_str().parse().ok()?;
            Some(f64::from(number) * f64::from(multiplier.unwrap_or(1)) + f64::from(offset))
        };
        let (x, y) = (
            along(1, self.multiplier_x, self.offset_x)?,
            along(2, self.multiplier_y, self.offset_y)?,
        );
        Some(Listed { file_name, x, y })
    }
}
