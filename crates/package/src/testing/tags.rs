//! Tagged properties, for writing.

use super::Encoder;
use crate::{Kind, Property, PropertyType, Value};

/// The structs whose fields are written in the order given, without tags.
const UNTAGGED: [&str; 8] =
    ["Vector", "Vector2D", "Vector4", "Rotator", "Quat", "Color", "LinearColor", "IntPoint"];

impl Encoder<'_> {
    /// Tagged properties and the closing `None`.
    pub fn properties(&mut self, properties: &[Property]) -> &mut Self {
        for Property { name, index, ty, value } in properties {
            let bytes = self.aside(|out| match (ty.kind, value) {
                (Kind::Bool, _) => {}
                (_, Value::Array(items)) if out.flat_tags && ty.inner[0].kind == Kind::Struct => {
                    let element = &ty.inner[0];
                    let bytes =
                        out.aside(|out| items.iter().for_each(|it| _ = out.value(element, it)));
                    out.size(items.len()).name(name);
                    out.flat_tag(element, bytes.len(), 0, value).raw(bytes);
                }
                _ => _ = out.value(ty, value),
            });
            self.name(name);
            if self.flat_tags {
                self.flat_tag(ty, bytes.len(), *index, value);
            } else {
                self.tree_tag(ty, bytes.len(), *index, value);
            }
            self.raw(bytes);
        }
        self.name("None")
    }

    fn flat_tag(&mut self, ty: &PropertyType, size: usize, index: u32, value: &Value) -> &mut Self {
        self.name(ty.kind.class_name()).size(size).i32(index as i32);
        let type_name = ty.name.as_deref().unwrap_or("None");
        match ty.kind {
            Kind::Struct => self.name(type_name).zeros(16),
            Kind::Byte | Kind::Enum => self.name(type_name),
            Kind::Bool => self.raw([u8::from(*value == Value::Bool(true))]),
            _ => ty.inner.iter().fold(self, |out, inner| out.name(inner.kind.class_name())),
        }
        .zeros(1)
    }

    fn tree_tag(&mut self, ty: &PropertyType, size: usize, index: u32, value: &Value) {
        let is_native =
            ty.kind == Kind::Struct && (is_untagged(ty) || !matches!(value, Value::Struct(_)));
        let is_true = *value == Value::Bool(true);
        self.type_tree(ty);
        self.size(size);
        self.raw([u8::from(index != 0) | u8::from(is_native) << 3 | u8::from(is_true) << 4]);
        if index != 0 {
            self.i32(index as i32);
        }
    }

    fn type_tree(&mut self, ty: &PropertyType) {
        self.name(ty.kind.class_name()).size(ty.inner.len() + usize::from(ty.name.is_some()));
        if let Some(name) = &ty.name {
            self.name(name).size(ty.package.iter().len());
            ty.package.iter().fold(&mut *self, |out, package| out.name(package).size(0));
        }
        ty.inner.iter().for_each(|inner| self.type_tree(inner));
    }

    fn value(&mut self, ty: &PropertyType, value: &Value) -> &mut Self {
        match value {
            Value::Bool(value) => self.raw([u8::from(*value)]),
            Value::Int(value) => self.raw(&value.to_le_bytes()[..integer_size(ty.kind)]),
            Value::UInt(value) => self.raw(value.to_le_bytes()),
            Value::Float(value) => self.raw(value.to_le_bytes()),
            Value::Double(value) => self.raw(value.to_le_bytes()),
            Value::Name(name) | Value::Enum(name) => self.name(name),
            Value::Str(text) => self.string(text),
            Value::Text(text) => self.text(text),
            Value::Object(object) => self.object(*object),
            Value::SoftObject(path) => self.soft_path(path),
            Value::Guid(guid) => self.guid(*guid),
            Value::FieldPath { path, owner } => {
                path.iter().fold(self.size(path.len()), |out, name| out.name(name)).object(*owner)
            }
            Value::Delegates(bound) => {
                if ty.kind != Kind::Delegate {
                    self.size(bound.len());
                }
                bound.iter().fold(self, |out, it| out.object(it.object).name(&it.function))
            }
            Value::Struct(fields) if is_untagged(ty) => {
                fields.iter().fold(self, |out, field| out.value(&field.ty, &field.value))
            }
            Value::Struct(fields) => self.properties(fields),
            Value::Instanced { struct_type, value } => {
                let bytes = self.aside(|out| _ = out.value(&Kind::Struct.into(), value));
                self.object(*struct_type).size(bytes.len()).raw(bytes)
            }
            Value::Bytes(bytes) if ty.kind == Kind::Array => self.size(bytes.len()).raw(bytes),
            Value::Bytes(bytes) => self.raw(bytes),
            Value::Array(items) => self.list(&ty.inner[0], items),
            Value::Set { items, removed } => {
                self.list(&ty.inner[0], removed).list(&ty.inner[0], items)
            }
            Value::Map { entries, removed } => {
                self.list(&ty.inner[0], removed).size(entries.len());
                for (key, value) in entries {
                    self.value(&ty.inner[0], key).value(&ty.inner[1], value);
                }
                self
            }
            Value::Optional(None) => self.i32(0),
            Value::Optional(Some(value)) => self.i32(1).value(&ty.inner[0], value),
            Value::Undecoded(undecoded) => self.raw(vec![0xFE; undecoded.size]),
        }
    }

    fn list(&mut self, element: &PropertyType, items: &[Value]) -> &mut Self {
        items.iter().fold(self.size(items.len()), |out, item| out.value(element, item))
    }
}

fn is_untagged(ty: &PropertyType) -> bool {
    ty.name.as_deref().is_some_and(|name| UNTAGGED.contains(&name))
}

fn integer_size(kind: Kind) -> usize {
    match kind {
        Kind::Byte | Kind::Int8 => 1,
        Kind::Int16 | Kind::UInt16 => 2,
        Kind::Int64 => 8,
        _ => 4,
    }
}
