//! The default values that a schema gives.

use gantry_engine::{Fields, Name, Object, StructType, Text, Type, Value};
use serde_json::Value as Json;

use super::Schema;
use crate::value::{UNKNOWN, zero};

impl Schema {
    /// None if `json` does not fit `ty`. A reference is the name of a component.
    pub(crate) fn literal(
        &self,
        json: &Json,
        ty: &Type,
        component: &dyn Fn(&str) -> Option<Object>,
    ) -> Option<Value> {
        Some(match (json, ty) {
            (Json::String(text), _) if text == "?" => UNKNOWN,
            (Json::Null, _) => self.initial(ty),
            (Json::Bool(it), Type::Bool) => Value::Bool(*it),
            (Json::Number(it), Type::Int(_)) => Value::Int(it.as_i128()?),
            (Json::Number(it), Type::Float) => Value::Float((it.as_f64()? as f32).into()),
            (Json::Number(it), Type::Double) => Value::Float(it.as_f64()?),
            (Json::String(it), Type::Name) => Value::Name(it.as_str().into()),
            (Json::String(it), Type::String) => Value::String(it.clone()),
            (Json::String(it), Type::Text) => {
                Value::Text(Text { display: it.clone(), identity: None })
            }
            (Json::String(it), Type::Object(_)) => Value::Object(component(it)),
            (Json::String(it), Type::Enum(ty)) => {
                Value::Enum(ty.entries.iter().find(|entry| entry.name == **it)?.name.clone())
            }
            (Json::Array(items), Type::Struct(ty)) if items.len() == ty.fields.len() => {
                let fields = ty.fields.iter().zip(items).map(|(field, json)| {
                    Some((field.name.clone(), self.literal(json, &field.ty, component)?))
                });
                Value::Struct(Fields(fields.collect::<Option<_>>()?))
            }
            _ => return None,
        })
    }

    /// A new value of a native struct.
    pub(crate) fn initial_struct(&self, ty: &StructType) -> Value {
        let native = self.structs.get(&Name::from(ty.name()));
        let Some(native) = native.filter(|it| it.ty.path == ty.path && it.ty.complete) else {
            return UNKNOWN;
        };
        let fields = native.ty.fields.iter().map(|field| {
            let json = native.defaults.get(field.name.as_str()).unwrap_or(&Json::Null);
            (field.name.clone(), self.literal(json, &field.ty, &|_| None).unwrap_or(UNKNOWN))
        });
        Value::Struct(Fields(fields.collect()))
    }

    fn initial(&self, ty: &Type) -> Value {
        zero(ty, &mut |ty| self.initial_struct(ty))
    }
}
