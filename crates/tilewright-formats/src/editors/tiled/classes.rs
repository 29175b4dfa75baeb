//! The materials that tiles inherit from their classes, which only Tiled's project file holds.

use std::collections::HashMap;

use serde_json::Value;

use super::{MATERIAL, is_json, item::Item, xml};
use crate::{Error, files::Referenced, json, path_beside};

/// How many folders above a map its project is looked for.
const MOST_STEPS_UP: usize = 6;

/// The `material` of each class that has one, in the project nearest above the map.
pub(super) fn materials(referenced: &mut Referenced<'_>) -> Result<HashMap<String, String>, Error> {
    let project = (0..=MOST_STEPS_UP).find_map(|steps| {
        let up = "../".repeat(steps);
        let names = referenced.files.siblings(&path_beside(referenced.name, &format!("{up}map")));
        names
            .into_iter()
            .filter(|name| name.ends_with(".tiled-project"))
            .min()
            .map(|name| up + &name)
    });
    let Some(path) = project else { return Ok(HashMap::new()) };
    let project: Value = referenced.parse("project", &path, |text| json::parse(text))?;
    let mut materials = HashMap::new();
    // Before Tiled 1.9, they were object types, in a file of their own.
    if let Some(file) = project["objectTypesFile"].as_str().filter(|file| !file.is_empty()) {
        materials = referenced.parse("object types", &path_beside(&path, file), object_types)?;
    }
    materials.extend(of(Item::Json(&project).list(&[], "propertyTypes"), "members"));
    Ok(materials)
}

fn object_types(text: &str) -> Result<HashMap<String, String>, Error> {
    Ok(if is_json(text.trim_start().trim_start_matches('[')) {
        of(json::parse::<Vec<Value>>(text)?.iter().map(Item::Json).collect(), "properties")
    } else {
        of(Item::Xml(xml::parse(text, "objecttypes")?.root_element()).list(&["objecttype"], ""), "")
    })
}

fn of(classes: Vec<Item<'_, '_>>, members: &str) -> HashMap<String, String> {
    let material = |class: Item<'_, '_>| {
        let mut all = class.list(&["property"], members).into_iter();
        let member = all.find(|member| member.name().eq_ignore_ascii_case(MATERIAL))?;
        Some((class.name().into(), member.get("value").or_else(|| member.get("default"))?.into()))
    };
    classes.into_iter().filter_map(material).collect()
}
