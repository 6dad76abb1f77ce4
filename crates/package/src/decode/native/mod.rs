//! Structs, which are tagged unless they have a layout of their own.

use super::Decoder;
use crate::cursor::Cursor;
use crate::error::Parse;
use crate::{Kind, Properties, Property, PropertyType, Value, version};

impl<'a> Decoder<'a> {
    pub(super) fn sized_struct(&mut self, ty: &PropertyType, window: Cursor<'a>) -> Parse<Value> {
        self.exactly(window, |this| this.struct_value(ty))
    }

    pub(super) fn struct_value(&mut self, ty: &PropertyType) -> Parse<Value> {
        let real =
            if self.has(version::LARGE_WORLD_COORDINATES) { Kind::Double } else { Kind::Float };
        let (kind, names): (_, &[&'static str]) = match ty.name.as_deref().unwrap_or("") {
            "Guid" => return self.guid().map(Value::Guid),
            "SoftObjectPath" | "SoftClassPath" => return self.soft_path().map(Value::SoftObject),
            "Vector" => (real, &["X", "Y", "Z"]),
            "Vector2D" => (real, &["X", "Y"]),
            "Quat" | "Vector4" => (real, &["X", "Y", "Z", "W"]),
            "Rotator" => (real, &["Pitch", "Yaw", "Roll"]),
            "LinearColor" => (Kind::Float, &["R", "G", "B", "A"]),
            "Color" => (Kind::Byte, &["B", "G", "R", "A"]),
            _ => return self.tagged_properties().map(Value::Struct),
        };
        let fields = names.iter().map(|&name| {
            let ty = kind.into();
            Ok(Property { name: name.into(), index: 0, value: self.value(&ty)?, ty })
        });
        Ok(Value::Struct(Properties(fields.collect::<Parse<_>>()?)))
    }
}
