//! Values to JSON.

use serde_json::{Map, json};

use super::{STRUCT_KEY, UNKNOWN_KEY, is_object_key};
use crate::{
    Editor, Error, Fields, Json, Property, Result, StructType, Type, Unknown, Value, code,
};

/// Structs of `CoreUObject` whose names start so have lower-case keys.
const LOWER_CASE_STRUCTS: [&str; 7] =
    ["Vector", "IntVector", "IntPoint", "Rotator", "Quat", "Color", "LinearColor"];

impl Editor {
    /// References come out as paths, so the result outlives the objects.
    pub fn to_json(&self, value: &Value, ty: &Type) -> Result<Json> {
        Ok(match (value, ty) {
            (Value::Bool(it), _) => json!(it),
            (Value::Int(it), _) => json!(it),
            (Value::Float(it), _) => float_to_json(*it, ty),
            (Value::Name(it), _) => json!(it),
            (Value::String(it) | Value::Exported(it), _) => json!(it),
            (Value::Text(it), _) => json!(it.display),
            (Value::Enum(name), Type::Enum(ty)) => {
                let entry = ty.entries.iter().find(|entry| entry.name == *name);
                json!(entry.map_or(name, |entry| entry.public_name()))
            }
            (Value::Struct(fields), Type::Struct(ty)) => {
                self.fields_to_json(fields, ty, Map::new())?
            }
            (Value::InstancedStruct(Some(it)), _) => {
                let named = Map::from_iter([(STRUCT_KEY.to_owned(), json!(it.ty.path))]);
                self.fields_to_json(&it.fields, &it.ty, named)?
            }
            (Value::List(items), Type::Array(ty) | Type::FixedArray(ty, _) | Type::Set(ty)) => {
                items.iter().map(|item| self.to_json(item, ty)).collect::<Result<_>>()?
            }
            (Value::Map(entries), Type::Map(key, value)) => {
                self.map_to_json(entries, key, value)?
            }
            // The engine too reads a reference to a destroyed object as empty.
            (Value::Object(Some(object)), _) => json!(self.path_of(*object).ok()),
            (Value::Soft(path), _) if !path.is_empty() => json!(path),
            (
                Value::Object(None)
                | Value::InstancedStruct(None)
                | Value::Soft(_)
                | Value::Handle(_),
                _,
            ) => Json::Null,
            (Value::Unknown(Unknown::Default), _) => json!({ UNKNOWN_KEY: "default" }),
            (Value::Unknown(Unknown::Undecoded), _) => json!({ UNKNOWN_KEY: "undecoded" }),
            _ => {
                return Err(Error::new(code::INTERNAL_ERROR, format!("{value:?} is not a {ty:?}")));
            }
        })
    }

    fn fields_to_json(
        &self,
        fields: &Fields,
        ty: &StructType,
        mut into: Map<String, Json>,
    ) -> Result<Json> {
        for field in &ty.fields {
            let Some(value) = fields.get(&field.name) else { continue };
            into.insert(field_key(ty, field), self.to_json(value, &field.ty)?);
        }
        Ok(into.into())
    }

    fn map_to_json(
        &self,
        entries: &[(Value, Value)],
        key_type: &Type,
        value_type: &Type,
    ) -> Result<Json> {
        let pairs = (entries.iter()).map(|(key, value)| {
            Ok((self.to_json(key, key_type)?, self.to_json(value, value_type)?))
        });
        if !is_object_key(key_type) {
            return pairs
                .map(|pair| pair.map(|(key, value)| json!({ "key": key, "value": value })))
                .collect();
        }
        let as_text = |key: Json| key.as_str().map_or_else(|| key.to_string(), str::to_owned);
        pairs.map(|pair| pair.map(|(key, value)| (as_text(key), value))).collect()
    }
}

pub(super) fn field_key(ty: &StructType, field: &Property) -> String {
    let lower_case = (ty.path.strip_prefix("/Script/CoreUObject."))
        .is_some_and(|name| LOWER_CASE_STRUCTS.iter().any(|prefix| name.starts_with(prefix)));
    let name = field.public_name();
    if lower_case { name.to_ascii_lowercase() } else { name.to_string() }
}

/// JSON has no number for the last three.
pub(super) fn float_to_json(number: f64, ty: &Type) -> Json {
    match number {
        // The shortest decimal that is the same `float`: 0.1, not 0.10000000149.
        _ if number.is_finite() && *ty == Type::Float => {
            json!((number as f32).to_string().parse().unwrap_or(number))
        }
        _ if number.is_finite() => json!(number),
        f64::INFINITY => json!("Infinity"),
        f64::NEG_INFINITY => json!("-Infinity"),
        _ => json!("NaN"),
    }
}
