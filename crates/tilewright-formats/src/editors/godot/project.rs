//! Following references from one of a project's files to another.
//!
//! A reference has a path, which is relative or starts at the project's root, `res://`. It may also
//! have a uid, which wins: a file that was moved outside the editor leaves stale paths behind.

use std::{collections::HashMap, io, iter::successors, rc::Rc};

use super::resource::{Resource, Section, Value};
use crate::{Error, ErrorKind, Files, encoding::decode, path_beside};

/// How far above a file its project's root may lie, and how far below the root a uid is sought.
const MAX_FOLDERS: usize = 24;
/// The files and folders that are looked at to find a uid.
const MAX_ENTRIES: usize = 100_000;
/// Of references inside references.
const MAX_DEPTH: usize = 32;
/// Of all the text that is parsed for one file's sake.
const MAX_BYTES: usize = 1 << 30;

/// A parsed scene or resource.
pub(super) struct File<'a> {
    pub(super) path: Rc<str>,
    pub(super) sections: Vec<Section<'a>>,
    /// The `ext_resource` and `sub_resource` sections, by kind and id.
    ids: HashMap<(&'a str, String), usize>,
}

/// An `ext_resource`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Reference {
    from: Rc<str>,
    pub(super) path: String,
    uid: Option<String>,
}

/// What a value refers to.
pub(super) enum Target<'f, 'a> {
    Inside(&'f Section<'a>),
    Outside(Reference),
}

impl<'a> File<'a> {
    pub(super) fn parse(path: &str, text: &'a str) -> Result<Self, Error> {
        let sections = Resource::parse(text)?.sections;
        if sections[0].attribute("format").is_some_and(|it| matches!(it.scalar(), Ok(1_u8 | 2))) {
            let help = "open its project in Godot 4, let that convert it, and save the file again";
            return Err(Error::unsupported("this file is from Godot 3", help));
        }
        let ids = sections.iter().enumerate();
        let ids =
            ids.filter_map(|(at, it)| Some(((it.kind, id(it.attribute("id")?)), at))).collect();
        Ok(Self { path: path.into(), sections, ids })
    }

    /// The class of one of its resources.
    pub(super) fn class_of(&self, section: &Section<'_>) -> String {
        let head = if section.kind == "resource" { &self.sections[0] } else { section };
        head.attribute("type").and_then(|it| it.text().ok()).unwrap_or_default().into_owned()
    }

    /// `None` for `null`.
    pub(super) fn target(&self, value: Value<'_>) -> Result<Option<Target<'_, 'a>>, Error> {
        if value.raw() == "null" {
            return Ok(None);
        }
        let find = |call, kind| {
            let wanted = id(value.arguments(call)?.next()?);
            Some(&self.sections[*self.ids.get(&(kind, wanted))?])
        };
        if let Some(section) = find("SubResource", "sub_resource") {
            return Ok(Some(Target::Inside(section)));
        }
        let section = find("ExtResource", "ext_resource");
        let section = section.ok_or_else(|| value.fault("names no resource of this file"))?;
        self.reference(section).map(|reference| Some(Target::Outside(reference)))
    }

    pub(super) fn has_id(&self, id: &str) -> bool {
        ["ext_resource", "sub_resource"]
            .into_iter()
            .any(|kind| self.ids.contains_key(&(kind, id.into())))
    }

    /// Each `ext_resource` that can be read, with its id.
    pub(super) fn references(&self) -> impl Iterator<Item = (String, Reference)> {
        let outside = self.sections.iter().filter(|section| section.kind == "ext_resource");
        outside.filter_map(|it| Some((id(it.attribute("id")?), self.reference(it).ok()?)))
    }

    fn reference(&self, section: &Section<'_>) -> Result<Reference, Error> {
        let text = |key| section.attribute(key).map(|it| it.text().map(String::from)).transpose();
        let path = text("path")?.unwrap_or_default();
        let uid = text("uid")?.or_else(|| path.starts_with("uid://").then(|| path.clone()));
        Ok(Reference { from: Rc::clone(&self.path), path, uid })
    }
}

fn id(value: Value<'_>) -> String {
    value.text().map_or_else(|_| value.raw().to_owned(), String::from)
}

/// The files round a scene or a tile set.
pub(super) struct Project<'f> {
    pub(super) files: &'f mut dyn Files,
    name: String,
    /// The folder that holds `project.godot`, once it has been looked for.
    root: Option<Option<String>>,
    /// The path of each uid, once one has had to be looked for.
    uids: Option<HashMap<String, String>>,
    depth: usize,
    bytes_parsed: usize,
}

impl<'f> Project<'f> {
    /// The project of the file called `name`.
    pub(super) fn new(name: &str, files: &'f mut dyn Files) -> Self {
        Self { files, name: name.to_owned(), root: None, uids: None, depth: 0, bytes_parsed: 0 }
    }

    /// Reads the resource that `value` refers to, in this file or another. `None` for `null`.
    pub(super) fn follow<T>(
        &mut self,
        file: &File<'_>,
        value: Value<'_>,
        read: impl FnOnce(&mut Self, &File<'_>, &Section<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let read = match file.target(value)? {
            None => return Ok(None),
            Some(Target::Inside(section)) => {
                self.deeper(section.span.len(), |project| read(project, file, section))
            }
            Some(Target::Outside(reference)) => self.open(&reference, |project, file| {
                let main = file.sections.iter().rfind(|section| section.kind == "resource");
                read(
                    project,
                    file,
                    main.ok_or_else(|| value.fault("is not a resource").in_file(&reference.from))?,
                )
            }),
        };
        read.map(Some)
    }

    /// Parses another file. Errors in it name that file.
    pub(super) fn open<T>(
        &mut self,
        reference: &Reference,
        read: impl FnOnce(&mut Self, &File<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (path, bytes) = self.fetch(reference);
        let bytes = bytes.map_err(|error| {
            let cause = format!("{:?} cannot be read: {error}", reference.path);
            let help = match self.root {
                Some(None) => "keep the file in its project, below `project.godot`",
                _ => "put that file back, or fix the dependency in Godot",
            };
            Error::new(ErrorKind::Io(error.kind()), cause, help)
        })?;
        if bytes.starts_with(b"RSRC") || bytes.starts_with(b"RSCC") {
            let help = "save it from Godot as a .tres or .tscn file";
            return Err(Error::unsupported("this resource is binary", help).in_file(&path));
        }
        let read = self
            .deeper(bytes.len(), |project| read(project, &File::parse(&path, &decode(bytes)?)?));
        read.map_err(|error| error.in_file(&path))
    }

    /// Where a file lies, or would most likely lie if it is missing.
    pub(super) fn locate(&mut self, reference: &Reference) -> String {
        self.fetch(reference).0
    }

    fn deeper<T>(
        &mut self,
        bytes: usize,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        // Even an empty file costs something to open.
        self.bytes_parsed = self.bytes_parsed.saturating_add(bytes.max(16 << 10));
        if self.depth == MAX_DEPTH || self.bytes_parsed > MAX_BYTES {
            let cause =
                format!("its references go over {MAX_DEPTH} deep, or to over 1 GiB of text");
            return Err(Error::new(
                ErrorKind::TooLarge,
                cause,
                "check that nothing refers to itself",
            ));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn fetch(&mut self, reference: &Reference) -> (String, io::Result<Vec<u8>>) {
        let mut found = None;
        for path in self.places(reference) {
            let bytes = self.files.read(&path);
            if bytes.is_ok() || found.is_none() {
                found = Some((path, bytes));
            }
            if matches!(found, Some((_, Ok(_)))) {
                break;
            }
        }
        let missing = || (reference.path.clone(), Err(io::ErrorKind::NotFound.into()));
        let (path, bytes) = found.unwrap_or_else(missing);
        if let Some(uid) = &reference.uid
            && !bytes.as_ref().is_ok_and(|bytes| uid_in(bytes).is_none_or(|own| own == uid))
            && let Some(moved) = self.uids().get(uid).cloned()
        {
            let bytes = self.files.read(&moved);
            return (moved, bytes);
        }
        (path, bytes)
    }

    /// Where a reference's path may lead, the likeliest first.
    fn places(&mut self, Reference { from, path, .. }: &Reference) -> Vec<String> {
        let Some(rest) = path.strip_prefix("res://") else {
            return Vec::from_iter((!path.starts_with("uid://")).then(|| path_beside(from, path)));
        };
        if let Some(root) = self.root() {
            return vec![format!("{root}{rest}")];
        }
        // A file that was copied out of its project often has what it needs beside it.
        let tails = successors(Some(rest), |rest| Some(rest.split_once('/')?.1));
        tails.take(MAX_FOLDERS).map(|tail| path_beside(from, tail)).collect()
    }

    fn root(&mut self) -> Option<String> {
        let Self { files, name, root, .. } = self;
        let find = || {
            let mut folders =
                successors(Some(path_beside(name, "")), |it| parent(it)).take(MAX_FOLDERS);
            folders.find(|folder| files.read(&format!("{folder}project.godot")).is_ok())
        };
        root.get_or_insert_with(find).clone()
    }

    fn uids(&mut self) -> &HashMap<String, String> {
        let root = self.root();
        let files = &mut *self.files;
        self.uids.get_or_insert_with(|| root.map(|root| find_uids(files, root)).unwrap_or_default())
    }
}

/// A folder is empty, or ends in a slash.
fn parent(folder: &str) -> Option<String> {
    let path = folder.trim_end_matches(['/', '\\']);
    let start = path.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    match &path[start..] {
        "" if !folder.is_empty() => None,
        "" | "." | ".." => Some(format!("{folder}../")),
        _ => Some(path[..start].to_owned()),
    }
}

/// A scene or resource has its uid in its first line, and a picture in the `.import` file beside it.
fn find_uids(files: &mut dyn Files, root: String) -> HashMap<String, String> {
    let (mut uids, mut folders, mut seen) = (HashMap::new(), vec![(root, 0)], 0);
    while let Some((folder, depth)) = folders.pop().filter(|_| seen < MAX_ENTRIES) {
        let mut names = files.siblings(&format!("{folder}project.godot"));
        names.sort();
        seen += names.len();
        if names.iter().any(|name| name == ".gdignore") {
            continue;
        }
        for name in names.iter().filter(|name| !name.starts_with('.')) {
            let path = format!("{folder}{name}");
            if [".tres", ".tscn", ".import"].iter().any(|end| name.ends_with(end)) {
                if let Some(uid) = files.read(&path).ok().as_deref().and_then(uid_in) {
                    uids.entry(uid.to_owned()).or_insert(path.trim_end_matches(".import").into());
                }
            } else if depth < MAX_FOLDERS {
                folders.push((path + "/", depth + 1));
            }
        }
    }
    uids
}

fn uid_in(file: &[u8]) -> Option<&str> {
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii_start();
    let head = match file.starts_with(b"[remap]") {
        true => file,
        false => file.strip_prefix(b"[gd_")?.split(|&byte| byte == b']').next()?,
    };
    let rest = &head[memchr::memmem::find(head, b"uid=\"")? + 5..];
    str::from_utf8(rest.split(|&byte| byte == b'"').next()?).ok()
}
