//! Reads properties that an object may lack, or that its package may not have saved.
//!
//! A graph node is asked for many properties that it lacks. So unlike `inspect::Node`, this looks its
//! class up once and keeps no reason for a gap, and a damaged object fails the call.

use std::sync::Arc;

use gantry_engine::binding::{Member, Reflected};
use gantry_engine::{Editor, Name, Object, Result, StructType, Value};

use super::bindings::EdGraphNode;

pub(crate) struct Facts<'a> {
    pub editor: &'a Editor,
    pub object: Object,
    pub properties: Arc<StructType>,
}

impl<'a> Facts<'a> {
    /// Fails if the object is gone or damaged.
    pub(crate) fn of(editor: &'a Editor, object: Object) -> Result<Self> {
        Ok(Self { editor, object, properties: editor.properties_of(object)? })
    }

    /// None also for an empty reference.
    pub(crate) fn get<T: Reflected>(&self, member: Member<T>) -> Option<T> {
        self.properties.field(member.name)?;
        member.get(self.editor, self.object).ok()
    }

    pub(crate) fn name(&self, member: Member<Name>) -> Option<Name> {
        self.get(member).filter(|name| *name != Name::NONE)
    }

    pub(crate) fn objects(&self, member: Member<Vec<Option<Object>>>) -> Vec<Object> {
        self.get(member).into_iter().flatten().flatten().collect()
    }

    pub(crate) fn is_disabled(&self) -> bool {
        self.get(EdGraphNode::EnabledState) == Some(Value::Enum("Disabled".into()))
    }

    pub(crate) fn follow(&self, member: Member<Object>) -> Result<Option<Self>> {
        self.get(member).map(|object| Self::of(self.editor, object)).transpose()
    }
}

/// A field of a struct.
pub(crate) fn field<T: Reflected>(value: &Value, member: Member<T>) -> Option<T> {
    let Value::Struct(fields) = value else { return None };
    T::from_value(fields.get(member.name)?.clone()).ok()
}

pub(crate) fn name_field(value: &Value, member: Member<Name>) -> Option<Name> {
    field(value, member).filter(|name| *name != Name::NONE)
}
