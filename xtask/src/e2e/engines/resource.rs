//! Godot 3's text resources and scenes, split into sections and properties.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

pub(super) struct Resource {
    pub(super) folder: PathBuf,
    pub(super) sections: Vec<Section>,
}

/// Values are kept as they are written.
#[derive(Default)]
pub(super) struct Section {
    pub(super) tag: String,
    attributes: Vec<(String, String)>,
    pub(super) properties: Vec<(String, String)>,
}

impl Resource {
    pub(super) fn load(path: &Path) -> Result<Self> {
        let text =
            fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))?;
        let mut sections: Vec<Section> = Vec::new();
        for line in split_outside_brackets(&text, '\n')? {
            if let Some(header) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                let words = split_outside_brackets(header, ' ')?;
                let attributes = words[1..].iter().map(|word| pair(word)).collect::<Result<_>>()?;
                sections.push(Section { tag: words[0].into(), attributes, ..Section::default() });
            } else {
                sections
                    .last_mut()
                    .context("a property comes before any section")?
                    .properties
                    .push(pair(line)?);
            }
        }
        Ok(Self { folder: path.parent().unwrap_or(path).into(), sections })
    }

    /// The section that `ExtResource(id)` or `SubResource(id)` refers to.
    pub(super) fn follow(&self, reference: &str) -> Result<&Section> {
        let tag = if reference.starts_with("Ext") { "ext_resource" } else { "sub_resource" };
        let is_it = |section: &&Section| {
            section.tag == tag && section.attribute("id") == Some(arguments(reference))
        };
        self.sections.iter().find(is_it).with_context(|| format!("{reference} is not declared"))
    }

    /// The file that an `ExtResource(id)` names.
    pub(super) fn file(&self, reference: &str) -> Result<PathBuf> {
        let path = string(self.follow(reference)?.attribute("path").context("no path")?)?;
        Ok(self.folder.join(path))
    }

    pub(super) fn main(&self) -> Result<&Section> {
        self.sections
            .iter()
            .find(|section| section.tag == "resource")
            .context("there is no [resource]")
    }
}

impl Section {
    pub(super) fn attribute(&self, key: &str) -> Option<&str> {
        find(&self.attributes, key)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        find(&self.properties, key)
    }

    pub(super) fn need(&self, key: &str) -> Result<&str> {
        self.get(key).with_context(|| format!("there is no `{key}`"))
    }

    pub(super) fn vector(&self, key: &str, default: i64) -> Result<(i64, i64)> {
        self.get(key).map_or(Ok((default, default)), vector)
    }
}

fn find<'a>(pairs: &'a [(String, String)], key: &str) -> Option<&'a str> {
    pairs.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
}

fn pair(text: &str) -> Result<(String, String)> {
    let (key, value) =
        text.split_once('=').with_context(|| format!("{text:.60} is not `key = value`"))?;
    Ok((key.trim().into(), value.trim().into()))
}

/// Splits at each `separator` that is in no string and no bracket, and drops blank parts.
fn split_outside_brackets(text: &str, separator: char) -> Result<Vec<&str>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    let (mut in_string, mut is_escaped) = (false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' if in_string => is_escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            _ if depth == 0 && char::from(byte) == separator => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    ensure!(depth == 0 && !in_string, "a string or bracket is never closed");
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    Ok(parts)
}

/// What lies between the parentheses of `Type(...)`.
fn arguments(value: &str) -> &str {
    value.split_once('(').map_or(value, |(_, rest)| rest.trim_end_matches(')')).trim()
}

pub(super) fn numbers(value: &str) -> Result<Vec<f64>> {
    let number =
        |text: &str| text.trim().parse().with_context(|| format!("{text:.40} is no number"));
    arguments(value).split_terminator(',').map(number).collect()
}

fn vector(value: &str) -> Result<(i64, i64)> {
    let [x, y] = numbers(value)?[..] else { bail!("{value} is not a vector") };
    Ok((x as i64, y as i64))
}

/// The escapes that we write are those of JSON.
fn string(value: &str) -> Result<String> {
    serde_json::from_str(value).with_context(|| format!("{value:.60} is not one string"))
}
