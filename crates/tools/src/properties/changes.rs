//! How a value differs from its archetype's.

use gantry_engine::{Editor, Fields, Object, Place, Type, Unknown, Value};

pub(super) const UNSAVED: Value = Value::Unknown(Unknown::Default);

/// What the object at `place` has changed of the `value` there. Of a struct that is the changed
/// fields, but a vector, colour or other core struct stays whole.
pub(crate) fn change(editor: &Editor, place: &Place, value: Value, ty: &Type) -> Option<Value> {
    let archetype = editor.archetype_of(place.object).ok().flatten();
    let base = archetype.and_then(|object| editor.read(&Place { object, ..place.clone() }).ok());
    narrow(editor, place.object, value, base.as_ref(), ty)
}

fn narrow(
    editor: &Editor,
    owner: Object,
    value: Value,
    base: Option<&Value>,
    ty: &Type,
) -> Option<Value> {
    if is_inherited(editor, owner, &value, base.unwrap_or(&UNSAVED)) {
        return None;
    }
    match (value, ty) {
        (Value::Struct(fields), Type::Struct(ty))
            if !ty.path.starts_with("/Script/CoreUObject.") =>
        {
            let changed = fields.0.into_iter().filter_map(|(name, value)| {
                let base = base.and_then(|base| field(base, &name));
                let value = narrow(editor, owner, value, base, &ty.field(&name)?.ty)?;
                Some((name, value))
            });
            Some(Value::Struct(Fields(changed.collect())))
        }
        (value, _) => Some(value),
    }
}

/// Whether `owner` has `value` only because its archetype has `base`.
pub(super) fn is_inherited(editor: &Editor, owner: Object, value: &Value, base: &Value) -> bool {
    let same = |value: &Value, base: &Value| is_inherited(editor, owner, value, base);
    let same_fields = |fields: &Fields, base: Option<&Fields>| {
        let base = |name: &str| base.and_then(|base| base.get(name)).unwrap_or(&UNSAVED);
        fields.0.iter().all(|(name, value)| same(value, base(name)))
    };
    match (value, base) {
        // Only what differs is saved.
        (Value::Unknown(Unknown::Default), _) => true,
        (Value::Unknown(Unknown::Undecoded), _) => false,
        (Value::Struct(fields), Value::Struct(base)) => same_fields(fields, Some(base)),
        (Value::Struct(fields), _) => !fields.0.is_empty() && same_fields(fields, None),
        (Value::InstancedStruct(Some(it)), Value::InstancedStruct(Some(base))) => {
            it.ty.path == base.ty.path && same_fields(&it.fields, Some(&base.fields))
        }
        (Value::List(items), Value::List(base)) => {
            items.len() == base.len() && items.iter().zip(base).all(|(it, base)| same(it, base))
        }
        (Value::Map(entries), Value::Map(base)) => {
            entries.len() == base.len()
                && entries
                    .iter()
                    .zip(base)
                    .all(|(it, base)| same(&it.0, &base.0) && same(&it.1, &base.1))
        }
        // Each instance has its own copies of its archetype's sub-objects.
        (Value::Object(Some(it)), Value::Object(Some(base))) if it != base => {
            editor.outer_of(owner).ok().flatten().is_some_and(|outer| is_inside(editor, *it, outer))
                && editor.archetype_of(*it) == Ok(Some(*base))
        }
        (Value::Text(it), Value::Text(base)) => it.display == base.display,
        (Value::Float(it), Value::Float(base)) => it == base || it.is_nan() && base.is_nan(),
        (Value::Handle(_), _) => true,
        _ => value == base,
    }
}

pub(super) fn is_inside(editor: &Editor, object: Object, owner: Object) -> bool {
    let outer = |object: &Object| editor.outer_of(*object).ok().flatten();
    std::iter::successors(outer(&object), outer).any(|outer| outer == owner)
}

fn field<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    if let Value::Struct(fields) = value { fields.get(name) } else { None }
}
