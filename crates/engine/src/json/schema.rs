//! A type as clients are told of it: as JSON Schema, and by name.

use std::fmt;

use serde_json::json;

use super::render::field_key;
use super::{STRUCT_KEY, is_object_key};
use crate::{IntType, Json, ObjectPath, Type};

impl Type {
    /// The schema of what [`Editor::from_json`](crate::Editor::from_json) takes, in the plain
    /// subset that every MCP client accepts: no references, no unions and no lists of types.
    ///
    /// Structs and enums that lie `depth` or more structs deep are only named, so a caller can
    /// trade detail for size.
    pub fn json_schema(&self, depth: usize) -> Json {
        let described = |ty: &str, text: String| json!({ "type": ty, "description": text });
        let array = |items: Json| json!({ "type": "array", "items": items });
        let leaf = ObjectPath::leaf_of;
        match self {
            Self::Bool => json!({ "type": "boolean" }),
            Self::Int(ty) if ty.bits < 32 => {
                let (minimum, maximum) = ty.range().into_inner();
                json!({ "type": "integer", "minimum": minimum, "maximum": maximum })
            }
            Self::Int(IntType { signed: false, .. }) => json!({ "type": "integer", "minimum": 0 }),
            Self::Int(_) => json!({ "type": "integer" }),
            Self::Float | Self::Double => json!({ "type": "number" }),
            Self::Name | Self::String | Self::Text => json!({ "type": "string" }),
            Self::Enum(ty) if depth > 0 && ty.complete && !ty.entries.is_empty() => {
                let entries = Vec::from_iter(ty.entries.iter().map(|entry| entry.public_name()));
                json!({ "type": "string", "enum": entries })
            }
            Self::Enum(_) => described("string", format!("An entry of {self}.")),
            Self::Struct(ty) if depth > 0 => {
                let fields = (ty.fields.iter())
                    .map(|field| (field_key(ty, field), field.ty.json_schema(depth - 1)));
                json!({ "type": "object", "properties": Json::from_iter(fields) })
            }
            Self::Struct(_) => described("object", format!("Fields of {self}.")),
            Self::InstancedStruct => {
                described("object", format!("A struct's fields, and its path as {STRUCT_KEY}."))
            }
            Self::Array(element) | Self::Set(element) => array(element.json_schema(depth)),
            Self::FixedArray(element, len) => {
                let items = element.json_schema(depth);
                json!({ "type": "array", "items": items, "minItems": len, "maxItems": len })
            }
            Self::Map(key, value) if is_object_key(key) => {
                json!({ "type": "object", "additionalProperties": value.json_schema(depth) })
            }
            Self::Map(key, value) => array(json!({
                "type": "object",
                "properties": { "key": key.json_schema(depth), "value": value.json_schema(depth) },
                "required": ["key", "value"],
            })),
            Self::Object(class) | Self::Interface(class) | Self::SoftObject(class) => {
                described("string", format!("{}: a path, or an actor's label.", leaf(class)))
            }
            Self::Class(base) | Self::SoftClass(base) => {
                described("string", format!("A subclass of {}, by name or path.", leaf(base)))
            }
            Self::Opaque(_) => described("string", format!("{self} in Unreal's text form.")),
        }
    }
}

/// Much as C++ spells it. Reflection does not know a class's prefix, so classes have none.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let leaf = ObjectPath::leaf_of;
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Int(ty) => write!(f, "{}int{}", if ty.signed { "" } else { "u" }, ty.bits),
            Self::Float => f.write_str("float"),
            Self::Double => f.write_str("double"),
            Self::Name => f.write_str("FName"),
            Self::String => f.write_str("FString"),
            Self::Text => f.write_str("FText"),
            Self::Enum(ty) => f.write_str(leaf(&ty.path)),
            Self::Struct(ty) => write!(f, "F{}", ty.name()),
            Self::InstancedStruct => f.write_str("FInstancedStruct"),
            Self::Array(element) => write!(f, "TArray<{element}>"),
            Self::FixedArray(element, len) => write!(f, "{element}[{len}]"),
            Self::Set(element) => write!(f, "TSet<{element}>"),
            Self::Map(key, value) => write!(f, "TMap<{key}, {value}>"),
            Self::Object(class) => write!(f, "{}*", leaf(class)),
            Self::Class(base) => write!(f, "TSubclassOf<{}>", leaf(base)),
            Self::Interface(class) => write!(f, "TScriptInterface<{}>", leaf(class)),
            Self::SoftObject(class) => write!(f, "TSoftObjectPtr<{}>", leaf(class)),
            Self::SoftClass(base) => write!(f, "TSoftClassPtr<{}>", leaf(base)),
            Self::Opaque(name) => f.write_str(name),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Property, StructType};

    fn structure(path: &str, field: &str, ty: Type) -> Type {
        let field = Property { name: field.into(), display_name: None, ty, flags: <_>::default() };
        Type::Struct(StructType { path: path.into(), fields: vec![field], complete: true }.into())
    }

    #[test]
    fn depth_trades_detail_for_size() {
        let vector = structure("/Script/CoreUObject.Vector", "X", Type::Double);
        let route = structure("/Script/Game.Route", "Points", Type::Array(vector.into()));
        let point = |depth| route.json_schema(depth)["properties"]["Points"]["items"].clone();
        assert_eq!(point(2)["properties"], json!({ "x": { "type": "number" } }));
        assert_eq!(point(1), json!({ "type": "object", "description": "Fields of FVector." }));
    }

    #[test]
    fn a_map_has_the_shape_that_its_keys_allow() {
        let actor = Arc::new(Type::Object("/Script/Engine.Actor".into()));
        let by_name = Type::Map(Type::Name.into(), actor.clone());
        let by_actor = Type::Map(actor, Type::Int(IntType::U8).into());
        assert_eq!(by_name.json_schema(1)["additionalProperties"]["type"], "string");
        assert_eq!(by_actor.json_schema(1)["items"]["properties"]["value"]["maximum"], 255);
        assert_eq!(by_actor.to_string(), "TMap<Actor*, uint8>");
    }
}
