//! The npm package's exports and types.
//!
//! The release's declarations are turned into a program that uses all of them: it calls each
//! function and method with the old parameters, reads each field and builds each object. That program
//! must compile against today's declarations, which may thus grow, but not narrow.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{Release, expect_none};
use crate::{
    npm::{self, node},
    shell::{Run, target},
};

pub(super) fn check(release: &Release) -> Result<String> {
    let (today, released) = (npm::prepare("bindings/js")?, release.root().join("bindings/js"));
    let (was, is) = (entry_points(&released)?, entry_points(&today)?);
    expect_none(&was.difference(&is).map(|name| format!("{name} is gone")).collect::<Vec<_>>())?;

    let folder = target().join("promises/npm");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let tsc = |folder: &Path, arguments: &str| {
        let mut tsc = node(folder);
        tsc.arg(today.join("node_modules/typescript/bin/tsc")).args(arguments.split(' '));
        tsc
    };
    for (source, name) in [(&released, "released"), (&today, "today")] {
        let arguments = "-p tsconfig.build.json --emitDeclarationOnly --removeComments --outDir";
        tsc(source, arguments).arg(folder.join(name)).read()?;
    }
    let program = Program::using(&folder.join("released"))?;
    fs::write(folder.join("user.mts"), program.source())?;
    fs::write(folder.join("package.json"), r#"{ "type": "module" }"#)?;
    let arguments = "--ignoreConfig --strict --noEmit --pretty --module nodenext user.mts";
    tsc(&folder, arguments).read().context("this would break its users")?;
    Ok(format!("{} uses of {} exports still compile", program.uses.len(), program.imports.len()))
}

fn entry_points(package: &Path) -> Result<BTreeSet<String>> {
    let package: Value = fs::read_to_string(package.join("package.json"))?.parse()?;
    Ok(package["exports"].as_object().context("no `exports`")?.keys().cloned().collect())
}

#[derive(Default)]
struct Program {
    imports: BTreeSet<String>,
    /// Arrow functions.
    uses: Vec<String>,
}

/// An `export` of a declaration file, in which TypeScript writes one member a line.
struct Declaration<'a> {
    kind: &'a str,
    name: &'a str,
    /// The rest of its first line.
    rest: &'a str,
    members: Vec<&'a str>,
}

impl Program {
    fn using(folder: &Path) -> Result<Self> {
        let mut text = String::new();
        for file in fs::read_dir(folder)? {
            text += &fs::read_to_string(file?.path())?;
        }
        let all = declarations(&text);
        let mut program = Self::default();
        for line in fs::read_to_string(folder.join("index.d.ts"))?.lines() {
            let (names, file) = line.split_once(" from ").context("a line of the index")?;
            let file = file.trim_matches(['"', ';']).replace(".js", ".d.ts");
            let text = fs::read_to_string(folder.join(file))?;
            for declaration in declarations(&text) {
                if names.split([' ', ',']).any(|name| name == declaration.name || name == "*") {
                    program.add(&declaration, &all)?;
                }
            }
        }
        ensure!(!program.uses.is_empty(), "the release exports nothing");
        Ok(program)
    }

    fn add(&mut self, declaration: &Declaration, all: &[Declaration]) -> Result<()> {
        let &Declaration { kind, name, rest, .. } = declaration;
        self.imports.insert(name.to_owned());
        match (kind, rest.strip_prefix(" = ")) {
            ("const", Some(value)) => self.uses.push(format!("(): {value} => {name}")),
            ("type", Some(was)) => self.uses.push(format!("(it: {was}): {name} => it")),
            ("function", None) => self.uses.push(call("", name, rest)?),
            ("class" | "interface", None) => self.add_members(declaration, all)?,
            _ => bail!("no use is known for `{kind} {name}{rest}`"),
        }
        Ok(())
    }

    fn add_members(&mut self, declaration: &Declaration, all: &[Declaration]) -> Result<()> {
        let &Declaration { kind, name, rest, .. } = declaration;
        let generics = rest.strip_prefix('<').and_then(|rest| rest.split_once('>'));
        let (generics, this) = generics.map_or((String::new(), name.to_owned()), |(list, _)| {
            (format!("<{list},>"), format!("{name}<{}>", list.split(' ').next().unwrap_or(list)))
        });
        let members = declaration.with_inherited(all);
        let mut uses = Vec::new();
        if kind == "interface" {
            uses.push(format!("(it: {{ {} }}): {this} => it", members.join("; ")));
        }
        for member in members {
            let member = member.trim_start_matches("readonly ");
            let (key, rest) = member.split_at(member.find(['(', ':', '?']).context("a member")?);
            let (key, rest) = match key.strip_prefix("get ") {
                Some(key) => (key, rest.trim_start_matches("()")),
                None => (key, rest),
            };
            let place = if key.starts_with('[') { format!("it{key}") } else { format!("it.{key}") };
            uses.push(match rest.split_once(": ") {
                _ if key == "constructor" => {
                    call("", &format!("new {name}"), &format!("{rest}: {this}"))?
                }
                Some(("", was)) => format!("(it: {this}): {was} => {place}"),
                // An option may come to take more, so it is only given what it took before.
                Some(("?", was)) => format!("(it: {this}, was: {was}) => ({place} = was)"),
                _ => call(&format!("it: {this}, "), &place, rest)?,
            });
        }
        self.uses.extend(uses.into_iter().map(|it| format!("{generics}{it}")));
        Ok(())
    }

    fn source(&self) -> String {
        let imports = Vec::from_iter(self.imports.iter().map(String::as_str)).join(",\n  ");
        let uses = self.uses.join(",\n  ");
        format!("import {{\n  {imports}\n}} from \"./today/index.js\";\n\n[\n  {uses}\n];\n")
    }
}

/// A function that passes on the parameters of `signature`, and gives back its result.
fn call(receiver: &str, callee: &str, signature: &str) -> Result<String> {
    let parts = signature.strip_prefix('(').and_then(|rest| rest.rsplit_once("): "));
    let (parameters, result) = parts.with_context(|| format!("the signature of {callee}"))?;
    Ok(format!("({receiver}...all: [{parameters}]): {result} => {callee}(...all)"))
}

fn declarations(text: &str) -> Vec<Declaration<'_>> {
    let mut found: Vec<Declaration> = Vec::new();
    for line in text.lines().map(|line| line.trim_end_matches(';')) {
        if let Some(head) = line.strip_prefix("export ") {
            let head = head.trim_start_matches("declare ").trim_start_matches("abstract ");
            let (kind, rest) = head.split_once(' ').unwrap_or_default();
            let (name, rest) = rest.split_at(rest.find([' ', '(', '<', ':']).unwrap_or_default());
            found.push(Declaration { kind, name, rest, members: Vec::new() });
        } else if let (Some(member), Some(owner)) = (line.strip_prefix("    "), found.last_mut()) {
            owner.members.extend((member != "#private").then_some(member));
        }
    }
    found
}

impl<'a> Declaration<'a> {
    fn with_inherited(&self, all: &[Self]) -> Vec<&'a str> {
        let is_base = |base: &&Self| self.rest.starts_with(&format!(" extends {} ", base.name));
        let inherited = all.iter().filter(is_base).flat_map(|base| base.with_inherited(all));
        inherited.chain(self.members.iter().copied()).collect()
    }
}
