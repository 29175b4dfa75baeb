//! Decals that lie off the grid. They are sprites in a scene that is all ours, of which the user's
//! holds an instance.

use std::io::Write;

use super::{
    draft::{child, path_of},
    nodes::{Writer, section},
    stacks::Node,
};
use crate::{
    Error,
    editors::{
        godot::{
            OUR_FOLDER,
            resource::{Resource, Section},
            spelling::Text,
            sprites,
        },
        our_art::Added,
    },
    error::quote,
    export::{DecalLayer, Output, Scene},
    names::stem,
    path_beside,
};

const HEAD: &str = "[gd_scene format=3]";
const PARENT: &str = "Sprites";

impl Writer<'_, '_, '_> {
    pub(super) fn refill_props(
        &mut self,
        node: &Node<'_>,
        added: Option<&Added>,
    ) -> Result<(), Error> {
        let Some(at) = node.section else { return Ok(()) };
        if let Some(instance) = self.draft.file.sections[at].attribute("instance") {
            let scene = self.props_scene(&node.name, added)?;
            self.draft.splice(instance.span(), &scene);
            return Ok(());
        }
        // An export holds its sprites itself, and keeps them until they must change.
        let (text, sections) = ((self.props)(added)?, &self.draft.file.sections);
        let path = path_of(&sections[at]);
        let is_same = looks(sections, &path) == looks(&Resource::parse(&text)?.sections, PARENT);
        if is_same && self.redrawn.first_cell == (0, 0) {
            return Ok(());
        }
        let mut gone = Vec::new();
        for (before, section) in sections.iter().zip(&sections[1..]) {
            let own_path = path_of(section);
            let mut above = own_path.match_indices('/').map(|(end, _)| &own_path[..end]);
            if is_sprite(section, &path) {
                gone.push(before.span.end..section.span.end);
            } else if section.kind == "node" && above.any(|it| names_sprite(it, &path)) {
                let cause =
                    format!("the node {} hangs from a prop that must change", quote(&own_path));
                return Err(Error::unsupported(cause, "move it out of there"));
            }
        }
        let scene = self.props_scene(&node.name, added)?;
        let own = &self.draft.file.sections[at];
        let kept =
            Vec::from_iter(own.properties.iter().map(|it| (&*it.key, it.value.raw().into())));
        let (name, parent) = (Text(&node.name), self.stack.parent());
        let head = format!("[node name={name} parent={} instance={scene}]", Text(&parent));
        let (span, text) = (own.span.clone(), section(head, &kept));
        self.draft.splice(span, &text);
        gone.into_iter().for_each(|span| self.draft.splice(span, ""));
        Ok(())
    }

    /// Has the scene for the node `name` written, and gives a value that refers to it.
    pub(super) fn props_scene(
        &mut self,
        name: &str,
        added: Option<&Added>,
    ) -> Result<String, Error> {
        let node = child(&self.stack.parent(), name).replace(|it: char| !it.is_alphanumeric(), "-");
        let file = format!("{OUR_FOLDER}/{}-{node}.tscn", stem(self.draft.path()));
        let path = path_beside(self.draft.path(), &file);
        let text = (self.props)(added)?;
        // Godot may have given it a uid, by which the instance then knows it.
        let old = self.updating.open(&path).map(|old| old.text).unwrap_or_default();
        let head = old.lines().next().filter(|it| it.starts_with("[gd_scene "));
        let text = text.replacen(HEAD, head.unwrap_or(HEAD), 1);
        if text != old.replace("\r\n", "\n") {
            self.updating.put(&path, text.into());
        }
        Ok(self.draft.refer("PackedScene", &path, self.updating.files))
    }
}

/// A scene of a layer's `props`, which are measured from the pixel `[x, y]`. `pictures` is what it
/// calls their folder.
pub(super) fn scene(
    solved: &Scene<'_, '_>,
    props: Option<&DecalLayer>,
    [x, y]: [f64; 2],
    pictures: &str,
) -> Result<String, Error> {
    let (mut out, resources) = (Output::default(), sprites::Resources::of(solved)?);
    let path = format!("path={}", Text(pictures));
    let resources =
        String::from_utf8_lossy(&resources.text).replace("path=\"", &path[..path.len() - 1]);
    writeln!(out, "{HEAD}\n\n{resources}\n[node name=\"Props\" type=\"Node2D\"]\n")?;
    writeln!(out, "[node name=\"{PARENT}\" type=\"Node2D\" parent=\".\"]")?;
    writeln!(out, "position = Vector2({x}, {y})")?;
    props.map_or(Ok(()), |props| sprites::write(&mut out, solved, props, PARENT))?;
    Ok(String::from_utf8_lossy(&out.0).into())
}

/// What each of our sprites below `parent` shows, and where.
fn looks<'a>(sections: &[Section<'a>], parent: &str) -> Vec<[Option<&'a str>; 4]> {
    let below = sections.iter().filter(|it| is_sprite(it, parent));
    let keys = ["position", "texture", "region_rect", "sprite_frames"];
    below.map(|node| keys.map(|key| node.property(key).map(|value| value.raw()))).collect()
}

fn is_sprite(section: &Section<'_>, parent: &str) -> bool {
    section.kind == "node" && names_sprite(&path_of(section), parent)
}

/// Whether a path is one that an export gives to a prop below `parent`, or to a part of one.
fn names_sprite(path: &str, parent: &str) -> bool {
    let is = |name: &str, kind| name.strip_prefix(kind).is_some_and(|it| it.parse::<u32>().is_ok());
    let below = path.strip_prefix(parent).and_then(|rest| rest.strip_prefix('/'));
    below.is_some_and(|below| match below.split_once('/') {
        Some((prop, part)) => is(prop, "Prop") && is(part, "Part"),
        None => is(below, "Prop"),
    })
}
