//! Reads and writes somewhere inside one value.

use gantry_engine::{
    Error, Fields, Instance, Place, Property, Result, Step, StructType, Type, Value, code,
};

use crate::store::Store;
use crate::value::all_fields;

pub(crate) fn read(store: &mut Store, at: &Place) -> Result<Value> {
    let property = property(store, at)?;
    let mut value = store.value(at.object, &property.name, &property.ty)?;
    for step in &at.steps {
        value = match (value, step) {
            (unknown @ Value::Unknown(_), _) => return Ok(unknown),
            (
                Value::Struct(mut fields)
                | Value::InstancedStruct(Some(Instance { mut fields, .. })),
                Step::Field(name),
            ) => fields.take(name).unwrap_or(crate::value::UNKNOWN),
            (Value::List(mut items), Step::Index(index)) if *index < items.len() => {
                items.swap_remove(*index)
            }
            (Value::List(items), Step::Index(index)) => {
                return Err(Error::index_out_of_range(*index, items.len()));
            }
            (Value::Map(mut entries), Step::Key(key)) => {
                let index = position(&entries, key).ok_or_else(Error::key_not_found)?;
                entries.swap_remove(index).1
            }
            _ => return Err(no_such_part(step)),
        };
    }
    Ok(value)
}

pub(super) fn property(store: &mut Store, at: &Place) -> Result<Property> {
    let properties = store.properties(at.object)?;
    properties.field(&at.property).cloned().ok_or_else(|| {
        let (owner, name) = (properties.name(), &at.property);
        match properties.complete {
            true => {
                Error::new(code::PROPERTY_NOT_FOUND, format!("{owner} has no property `{name}`"))
            }
            false => Error::needs_editor(format!("`{name}` of {owner} is unknown from disk")),
        }
    })
}

/// Writes `value` at `steps` inside `target`.
pub(super) fn write(
    store: &Store,
    target: &mut Value,
    ty: &Type,
    steps: &[Step],
    value: &Value,
) -> Result<()> {
    let Some((step, rest)) = steps.split_first() else {
        return assign(store, target, ty, value);
    };
    match (ty, step, &mut *target) {
        (Type::Struct(ty), Step::Field(name), _) => {
            edit_struct(target, ty, |fields| write_field(store, fields, ty, name, rest, value))
        }
        (_, Step::Field(name), Value::InstancedStruct(Some(Instance { ty, fields }))) => {
            write_field(store, fields, ty, name, rest, value)
        }
        (Type::FixedArray(_, len), _, Value::Unknown(_)) => {
            *target = Value::List(vec![target.clone(); *len]);
            write(store, target, ty, steps, value)
        }
        (Type::Array(ty) | Type::FixedArray(ty, _), Step::Index(index), Value::List(items)) => {
            let out_of_range = Error::index_out_of_range(*index, items.len());
            write(store, items.get_mut(*index).ok_or(out_of_range)?, ty, rest, value)
        }
        (Type::Map(key_type, ty), Step::Key(key), Value::Map(entries)) => {
            let key = new_value(store, key_type, key)?;
            match position(entries, &key) {
                Some(index) => write(store, &mut entries[index].1, ty, rest, value),
                None if rest.is_empty() => {
                    new_value(store, ty, value).map(|new| entries.push((key, new)))
                }
                None => Err(Error::key_not_found()),
            }
        }
        (.., Value::Unknown(_)) => Err(Error::needs_editor(
            "what it holds is unknown from disk, so it can only be set whole",
        )),
        _ => Err(no_such_part(step)),
    }
}

fn assign(store: &Store, target: &mut Value, ty: &Type, value: &Value) -> Result<()> {
    let new = |ty: &Type, value: &Value| new_value(store, ty, value);
    *target = match (ty, value) {
        (Type::Struct(ty), Value::Struct(given)) => {
            return edit_struct(target, ty, |fields| {
                given
                    .0
                    .iter()
                    .try_for_each(|(name, value)| write_field(store, fields, ty, name, &[], value))
            });
        }
        (_, Value::InstancedStruct(Some(Instance { ty, fields }))) => {
            let payload = new(&Type::Struct(ty.clone()), &Value::Struct(fields.clone()))?;
            Value::InstancedStruct(Some(Instance {
                fields: all_fields(payload, ty),
                ty: ty.clone(),
            }))
        }
        (Type::Array(ty) | Type::FixedArray(ty, _) | Type::Set(ty), Value::List(items)) => {
            Value::List(items.iter().map(|item| new(ty, item)).collect::<Result<_>>()?)
        }
        (Type::Map(key_type, ty), Value::Map(entries)) => {
            let entries =
                entries.iter().map(|(key, value)| Ok((new(key_type, key)?, new(ty, value)?)));
            Value::Map(entries.collect::<Result<_>>()?)
        }
        (Type::Opaque(name), _) if value != target && !matches!(target, Value::Unknown(_)) => {
            return Err(Error::needs_editor(format!("only the engine can parse a {name}")));
        }
        _ => value.clone(),
    };
    Ok(())
}

/// `value`, with defaults for the fields that it leaves out.
fn new_value(store: &Store, ty: &Type, value: &Value) -> Result<Value> {
    let mut new = store.zero(ty);
    assign(store, &mut new, ty, value).map(|()| new)
}

fn edit_struct(
    target: &mut Value,
    ty: &StructType,
    edit: impl FnOnce(&mut Fields) -> Result<()>,
) -> Result<()> {
    let mut fields = all_fields(std::mem::replace(target, Value::Bool(false)), ty);
    let outcome = edit(&mut fields);
    *target = Value::Struct(fields);
    outcome
}

fn write_field(
    store: &Store,
    fields: &mut Fields,
    ty: &StructType,
    name: &gantry_engine::Name,
    steps: &[Step],
    value: &Value,
) -> Result<()> {
    let held = fields.0.iter_mut().find(|(field, _)| field == name).zip(ty.field(name));
    let ((_, target), field) = held.ok_or_else(|| no_such_part(&Step::Field(name.clone())))?;
    write(store, target, &field.ty, steps, value)
}

fn position(entries: &[(Value, Value)], key: &Value) -> Option<usize> {
    let wanted = key.key_identity();
    entries.iter().position(|(key, _)| key.key_identity() == wanted)
}

fn no_such_part(step: &Step) -> Error {
    Error::new(code::PROPERTY_NOT_FOUND, format!("the value has no part {step:?}"))
}
