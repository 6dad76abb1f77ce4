//! Short ways to write assets, and to check part of a reply.

use gantry_package::testing::{PackageWriter, property};
use gantry_package::{Guid, ObjectRef, Property, Value};
use serde_json::{Value as Json, json};

use crate::content::{Content, export, import};
use crate::host::call;

/// An asset's package, while it is being written.
pub(super) struct Draft<'a> {
    pub writer: &'a mut PackageWriter,
    pub root: ObjectRef,
    expressions: usize,
}

impl Content {
    /// Saves `/Game/{name}`, with the properties that `fill` returns.
    pub(super) fn asset(
        &self,
        name: &str,
        class: &str,
        tags: &[(&str, &str)],
        fill: impl FnOnce(&mut Draft) -> Vec<Property>,
    ) {
        self.add(&format!("/Game/{name}"), class, tags, |writer, root| {
            let properties = fill(&mut Draft { writer, root, expressions: 0 });
            writer.set_properties(root, properties);
        });
    }

    #[track_caller]
    pub(super) fn inspect(&self, tool: &str, name: &str) -> Json {
        call(&mut self.open().client(), tool, json!({ "path": format!("/Game/{name}") }))
    }
}

impl Draft<'_> {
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
        let object = export(self.writer, name, class, outer);
        self.writer.set_properties(object, own);
        object
    }

    pub(super) fn expression(&mut self, kind: &str, own: Vec<Property>) -> ObjectRef {
        self.expressions += 1;
        let name = format!("Expression{}", self.expressions);
        self.inner(&name, &format!("Engine.MaterialExpression{kind}"), own)
    }

    /// Refers to `/Game/{name}`, of one of the engine's classes.
    pub(super) fn import(&mut self, name: &str, class: &str) -> ObjectRef {
        import(self.writer, name, name, &format!("Engine.{class}"))
    }
}

/// A linear key, as the engine saves one: three modes, then six floats.
pub(super) fn curve_key(time: f32, value: f32) -> Value {
    let numbers = [time, value, 0.0, 0.0, 0.0, 0.0].into_iter().flat_map(f32::to_le_bytes);
    Value::Bytes([0; 3].into_iter().chain(numbers).collect())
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
