//! One thing that a write does, as clients are told of it.

use gantry_engine::{Json, ObjectPath};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Create,
    Set,
    Delete,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Change {
    pub action: Action,
    /// The object's path or, for one that does not exist yet, its class's.
    pub object: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Json>,
    /// As read back or, in a dry run, as asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Json>,
    /// What was asked, only where the engine kept something else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requested: Option<Json>,
}

impl Change {
    /// Stands as the property when an actor is moved, rotated or scaled.
    pub const TRANSFORM: &str = "Transform";

    pub fn create(object: String, after: impl Serialize) -> Self {
        Self { after: Some(serde_json::json!(after)), ..Self::new(Action::Create, object) }
    }

    pub fn delete(object: String) -> Self {
        Self::new(Action::Delete, object)
    }

    pub fn set(
        object: String,
        property: impl Into<String>,
        before: impl Serialize,
        after: impl Serialize,
    ) -> Self {
        Self {
            property: Some(property.into()),
            before: Some(serde_json::json!(before)),
            after: Some(serde_json::json!(after)),
            ..Self::new(Action::Set, object)
        }
    }

    /// Notes what was asked, unless it was `kept`.
    #[must_use]
    pub fn unless(self, kept: bool, requested: impl Serialize) -> Self {
        Self { requested: (!kept).then(|| serde_json::json!(requested)), ..self }
    }

    fn new(action: Action, object: String) -> Self {
        Self { action, object, property: None, before: None, after: None, requested: None }
    }

    /// A few words for the editor's undo history.
    pub(super) fn subject(&self) -> String {
        let object = ObjectPath::leaf_of(&self.object);
        self.property
            .as_ref()
            .map_or_else(|| object.to_owned(), |property| format!("{object}.{property}"))
    }
}
