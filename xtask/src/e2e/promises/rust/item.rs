//! One item of rustdoc's JSON, and the types in it: of parameters, results, fields and bounds.
//!
//! Three things are left out, as no caller can tell: the names of parameters, the values of constants,
//! and where a type is defined. A type is known by the first public path that the release gave it.

use std::collections::HashMap;

use serde_json::{Value, json};

/// The public path of each type and trait, by the path of its definition.
pub(super) type TypeNames<'a> = HashMap<String, &'a str>;

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) library: &'a Value,
    pub(super) json: &'a Value,
}

impl<'a> Item<'a> {
    pub(super) fn name(self) -> &'a str {
        self.json["name"].as_str().unwrap_or_default()
    }

    pub(super) fn place(self) -> String {
        let span = &self.json["span"];
        format!("{}:{}", span["filename"].as_str().unwrap_or_default(), span["begin"][0])
    }

    /// Its kind, such as `function`, and the description of that.
    pub(super) fn inner(self) -> (&'a str, &'a Value) {
        let only = self.json["inner"].as_object().and_then(|inner| inner.iter().next());
        only.map_or(("", &Value::Null), |(kind, inner)| (kind, inner))
    }

    /// Another item of the same crate.
    pub(super) fn local(self, id: &Value) -> Option<Self> {
        Some(Self { json: self.library["index"].get(id.to_string())?, ..self })
    }

    pub(super) fn is_public(self) -> bool {
        self.json["visibility"] == "public"
    }

    /// Its fields, variants or items, in order.
    pub(super) fn members(self) -> impl Iterator<Item = Self> {
        let lists =
            ["/items", "/variants", "/kind/plain/fields", "/kind/struct/fields", "/kind/tuple"];
        lists.into_iter().flat_map(move |list| self.listed(list))
    }

    pub(super) fn listed(self, pointer: &str) -> impl Iterator<Item = Self> + use<'a> {
        let ids = self.inner().1.pointer(pointer).and_then(Value::as_array);
        ids.into_iter().flatten().filter_map(move |id| self.local(id))
    }

    /// Where an item that this crate mentions is defined, as `crate::module::Name`.
    pub(super) fn definition(self, id: &Value) -> Option<String> {
        let path = self.library["paths"][id.to_string()]["path"].as_array()?;
        Some(path.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("::"))
    }

    pub(super) fn names_private(self, json: &Value) -> bool {
        match json {
            Value::Array(values) => values.iter().any(|value| self.names_private(value)),
            Value::Object(fields) => {
                self.local(&json["id"]).is_some_and(|it| !it.is_public())
                    || fields.values().any(|value| self.names_private(value))
            }
            _ => false,
        }
    }

    /// What must stay as it is. Members have entries of their own.
    pub(super) fn signature(self, names: &TypeNames) -> Value {
        let (kind, inner) = self.inner();
        let parts = match kind {
            "function" => {
                let inputs = inner["sig"]["inputs"].as_array().into_iter().flatten();
                let inputs: Vec<_> = inputs.map(|name_and_type| &name_and_type[1]).collect();
                json!([
                    inputs,
                    inner["sig"]["output"],
                    inner["generics"],
                    inner["header"]["is_async"]
                ])
            }
            "struct_field" => inner.clone(),
            _ => json!(["type", "generics", "bounds", "trait", "for"].map(|part| &inner[part])),
        };
        json!([kind, self.with_public_names(&parts, names)])
    }

    fn with_public_names(self, json: &Value, names: &TypeNames) -> Value {
        let convert = |value| self.with_public_names(value, names);
        match json {
            Value::Array(values) => values.iter().map(convert).collect(),
            Value::Object(fields) if fields.contains_key("id") => {
                let defined = self.definition(&json["id"]).unwrap_or_default();
                let alias = self.local(&json["id"]).filter(|it| it.inner().0 == "type_alias");
                match (names.get(&defined), alias) {
                    (Some(name), _) => json!([name, convert(&json["args"])]),
                    (None, Some(it)) => {
                        json!([convert(&it.inner().1["type"]), convert(&json["args"])])
                    }
                    (None, None) => json!([defined.rsplit("::").next(), convert(&json["args"])]),
                }
            }
            Value::Object(fields) => {
                fields.iter().map(|(key, it)| (key.clone(), convert(it))).collect()
            }
            _ => json.clone(),
        }
    }
}
