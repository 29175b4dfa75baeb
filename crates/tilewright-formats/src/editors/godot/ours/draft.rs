//! A scene or a resource, and the splices that it has got so far.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use crate::{
    Error, Files,
    editors::{
        godot::{
            project::{File, Project},
            resource::Section,
            spelling::Text,
        },
        updating::{Original, Splice, Updating},
    },
    names::{file_name, unique},
};

pub(super) struct Draft<'a> {
    original: &'a Original,
    pub(super) file: File<'a>,
    /// The section of each node, by its path from the root, which is `.`.
    nodes: HashMap<String, usize>,
    splices: Vec<Splice>,
    spliced: HashSet<Range<usize>>,
    /// The ids that are new, each with the path that it refers to, if any.
    new_ids: HashMap<String, String>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(original: &'a Original) -> Result<Self, Error> {
        let file = File::parse(&original.path, &original.text);
        let file = file.map_err(|error| error.in_file(&original.path))?;
        let nodes = file.sections.iter().enumerate().filter(|(_, it)| it.kind == "node");
        let nodes = nodes.map(|(at, section)| (path_of(section), at)).collect();
        let (splices, spliced, new_ids) = Default::default();
        Ok(Self { original, file, nodes, splices, spliced, new_ids })
    }

    pub(super) fn path(&self) -> &'a str {
        &self.original.path
    }

    pub(super) fn text(&self, span: Range<usize>) -> &'a str {
        &self.original.text[span]
    }

    /// Its place among the sections.
    pub(super) fn node(&self, path: &str) -> Option<usize> {
        self.nodes.get(path).copied()
    }

    /// Where the last of the nodes below a node ends, or that node itself.
    pub(super) fn end_of_branch(&self, node: usize) -> usize {
        let (own, prefix) = (&self.file.sections[node], path_of(&self.file.sections[node]) + "/");
        let later = self.file.sections[node + 1..].iter();
        let below = later.take_while(|it| it.kind == "node" && path_of(it).starts_with(&prefix));
        below.last().unwrap_or(own).span.end
    }

    pub(super) fn splice(&mut self, span: Range<usize>, text: &str) {
        let text = match self.original.text.contains("\r\n") {
            true => text.replace("\r\n", "\n").replace('\n', "\r\n"),
            false => text.into(),
        };
        // A scene that holds an instance of itself has each layer twice.
        if span.is_empty() || self.spliced.insert(span.clone()) {
            self.splices.push((span, text));
        }
    }

    /// Gives a section a property, or that a new value.
    pub(super) fn set(&mut self, section: usize, key: &str, value: &str) {
        let section = &self.file.sections[section];
        match section.property(key).map(|old| old.span()) {
            Some(old) => self.splice(old, value),
            None => self.splice(section.span.end..section.span.end, &format!("\n{key} = {value}")),
        }
    }

    pub(super) fn new_id(&mut self, wanted: &str) -> String {
        let id = unique(wanted, "_", |id| self.file.has_id(id) || self.new_ids.contains_key(id));
        self.new_ids.insert(id.clone(), String::new());
        id
    }

    /// The id of a reference to what this file would call `path`.
    fn reference_to(&self, path: &str, files: &mut dyn Files) -> Option<String> {
        let project = &mut Project::new(self.path(), files);
        let mut namesakes =
            self.file.references().filter(|(_, it)| it.path.ends_with(file_name(path)));
        let known = namesakes.find(|(_, reference)| {
            let located = project.locate(reference);
            relative(self.path(), &located, project.files) == path
        });
        let added = || self.new_ids.iter().find(|it| it.1 == path).map(|it| it.0.clone());
        known.map(|(id, _)| id).or_else(added)
    }

    /// A value that refers to the file at `path`, by a reference that is added if there is none.
    pub(super) fn refer(&mut self, class: &str, path: &str, files: &mut dyn Files) -> String {
        let wanted = relative(self.path(), path, files);
        let id = self.reference_to(&wanted, files).unwrap_or_else(|| {
            let id = self.new_id("tilewright");
            let last = self.file.sections.iter().rfind(|it| it.kind == "ext_resource");
            let gap = if last.is_some() || self.new_ids.values().any(|it| !it.is_empty()) {
                ""
            } else {
                "\n"
            };
            let end = last.unwrap_or(&self.file.sections[0]).span.end;
            let line = format!(
                "{gap}\n[ext_resource type=\"{class}\" path={} id=\"{id}\"]",
                Text(&wanted)
            );
            self.splice(end..end, &line);
            self.new_ids.insert(id.clone(), wanted);
            id
        });
        format!("ExtResource({})", Text(&id))
    }

    pub(super) fn save(self, updating: &mut Updating<'_>) {
        updating.save(self.original, self.splices);
    }
}

/// Of a node, from the root of its scene.
pub(super) fn path_of(node: &Section<'_>) -> String {
    let text = |key| node.attribute(key).and_then(|it| it.text().ok());
    text("parent").map_or(".".into(), |parent| child(&parent, &text("name").unwrap_or_default()))
}

pub(super) fn child(parent: &str, name: &str) -> String {
    if parent == "." { name.into() } else { format!("{parent}/{name}") }
}

/// What the file at `from` calls the one at `to`, which was reached from it.
pub(super) fn relative(from: &str, to: &str, files: &dyn Files) -> String {
    fn parts(path: &str) -> Vec<&str> {
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']).filter(|part| !["", "."].contains(part)) {
            if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
                parts.push(part);
            }
        }
        parts
    }
    let (from, to) = (files.full_path(from), files.full_path(to));
    let (mut from, to) = (parts(&from), parts(&to));
    from.pop();
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - shared) + &to[shared..].join("/")
}
