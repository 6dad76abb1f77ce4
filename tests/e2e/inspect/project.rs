//! A project of small assets, and a way to check part of a reply.

use gantry_package::testing::{PackageWriter, property};
use gantry_package::{Guid, Kind, ObjectRef, Properties, Property, Value};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::host::{Scratch, call};

pub(super) struct Project(TempDir);

/// An asset's package, while it is being written.
pub(super) struct Draft {
    pub writer: PackageWriter,
    pub root: ObjectRef,
    expressions: usize,
}

impl Project {
    pub(super) fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("Tiny.uproject", "{}");
        project
    }

    pub(super) fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    /// Saves `/Game/{name}`, of a class such as `Engine.Material`.
    pub(super) fn asset(
        &self,
        name: &str,
        class: &str,
        tags: &[(&str, &str)],
        properties: impl FnOnce(&mut Draft) -> Vec<Property>,
    ) {
        let writer = PackageWriter::new(&format!("/Game/{name}"));
        let mut draft = Draft { writer, root: ObjectRef::Null, expressions: 0 };
        draft.root = draft.inner(name, class, vec![]);
        let properties = properties(&mut draft);
        draft.writer.set_properties(draft.root, properties);
        draft.writer.registry_entry(name, &format!("/Script/{class}"), tags);
        let extension = if class == "Engine.World" { "umap" } else { "uasset" };
        self.write(&format!("Content/{name}.{extension}"), draft.writer.to_bytes());
    }

    pub(super) fn open(&self) -> Scratch {
        Scratch::open(Some(self.0.path()), "")
    }

    #[track_caller]
    pub(super) fn inspect(&self, tool: &str, name: &str) -> Json {
        call(&mut self.open().client(), tool, json!({ "path": format!("/Game/{name}") }))
    }
}

impl Draft {
    /// Adds an object inside the asset.
    pub(super) fn inner(&mut self, name: &str, class: &str, own: Vec<Property>) -> ObjectRef {
        self.within(self.root, name, class, own)
    }

    pub(super) fn within(
        &mut self,
        outer: ObjectRef,
        name: &str,
        class: &str,
        own: Vec<Property>,
    ) -> ObjectRef {
        let (module, class) = class.split_once('.').unwrap();
        let class = self.writer.import_class(&format!("/Script/{module}"), class);
        let export = self.writer.export(name, class, outer);
        self.writer.set_properties(export, own);
        export
    }

    pub(super) fn expression(&mut self, kind: &str, own: Vec<Property>) -> ObjectRef {
        self.expressions += 1;
        let name = format!("Expression{}", self.expressions);
        self.inner(&name, &format!("Engine.MaterialExpression{kind}"), own)
    }

    /// Refers to `/Game/{name}`, of one of the engine's classes.
    pub(super) fn import(&mut self, name: &str, class: &str) -> ObjectRef {
        let package = self.writer.import_package(&format!("/Game/{name}"));
        self.writer.import(name, &format!("/Script/Engine.{class}"), package)
    }
}

/// A linear key, as the engine saves one: three modes, then six floats.
pub(super) fn curve_key(time: f32, value: f32) -> Value {
    let numbers = [time, value, 0.0, 0.0, 0.0, 0.0].into_iter().flat_map(f32::to_le_bytes);
    Value::Bytes([0; 3].into_iter().chain(numbers).collect())
}

pub(super) fn objects(name: &str, items: impl IntoIterator<Item = ObjectRef>) -> Property {
    property::array(name, Kind::Object, items.into_iter().map(Value::Object).collect())
}

pub(super) fn structs(
    name: &str,
    ty: &str,
    items: impl IntoIterator<Item = Vec<Property>>,
) -> Property {
    let items = items.into_iter().map(|fields| Value::Struct(Properties(fields)));
    property::array(name, property::struct_type(ty), items.collect())
}

pub(super) fn guid(name: &str, first: u32) -> Property {
    property::new(name, property::struct_type("Guid"), Value::Guid(Guid([first, 2, 3, u32::MAX])))
}

pub(super) fn unknown() -> Json {
    json!({ "$unknown": "default" })
}

/// The reply may have more keys than are expected, but not more items.
#[track_caller]
pub(super) fn assert_has(reply: &Json, expected: &Json) {
    assert!(has(reply, expected), "{reply}\nlacks\n{expected}");
}

fn has(reply: &Json, expected: &Json) -> bool {
    match (reply, expected) {
        (Json::Object(reply), Json::Object(expected)) => {
            expected.iter().all(|(key, value)| reply.get(key).is_some_and(|it| has(it, value)))
        }
        (Json::Array(reply), Json::Array(expected)) => {
            reply.len() == expected.len() && reply.iter().zip(expected).all(|(a, b)| has(a, b))
        }
        _ => reply == expected,
    }
}
