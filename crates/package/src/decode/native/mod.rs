//! Structs, which are tagged unless they have a layout of their own.

mod animation;
mod gameplay;
mod instanced;
mod layout;
mod math;
mod niagara;
mod rendering;
mod sequencer;

use layout::Layout;
pub(super) use layout::field;

use super::Decoder;
use crate::Value;
use crate::error::Parse;

enum Form {
    Tagged,
    Fields(Layout),
    Guid,
    SoftPath,
    Instanced,
}

fn form(name: &str) -> Form {
    match name {
        "Guid" => Form::Guid,
        "SoftObjectPath" | "SoftClassPath" | "StringAssetReference" | "StringClassReference" => {
            Form::SoftPath
        }
        "InstancedStruct" => Form::Instanced,
        _ => math::layout(name)
            .or_else(|| gameplay::layout(name))
            .or_else(|| animation::layout(name))
            .or_else(|| rendering::layout(name))
            .or_else(|| sequencer::layout(name))
            .or_else(|| niagara::layout(name))
            .or_else(|| instanced::layout(name))
            .map_or(Form::Tagged, Form::Fields),
    }
}

pub(super) fn has_layout(name: &str) -> bool {
    !matches!(form(name), Form::Tagged)
}

impl Decoder<'_> {
    /// Reads the struct with this short name; with no name, a tagged one.
    pub(super) fn struct_value(&mut self, name: Option<&str>) -> Parse<Value> {
        match name.map_or(Form::Tagged, form) {
            Form::Tagged => self.tagged_properties().map(Value::Struct),
            Form::Fields(layout) => self.laid_out(layout),
            Form::Guid => self.guid().map(Value::Guid),
            Form::SoftPath => self.soft_path().map(Value::SoftObject),
            Form::Instanced => self.nested(Self::instanced_struct),
        }
    }
}
