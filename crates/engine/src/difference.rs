//! Compares what a write asks for with what a property holds.

use std::collections::HashMap;

use crate::{Fields, Type, Value};

impl Value {
    /// The least that must be written to make `current` hold this value. None if it does already.
    ///
    /// Leaving equal fields alone keeps whatever the engine holds in them that values do not show.
    pub fn difference_from(&self, current: &Value) -> Option<Value> {
        let (Self::Struct(asked), Self::Struct(held)) = (self, current) else {
            return (self != current || self.spellings() != current.spellings())
                .then(|| self.clone());
        };
        let differing = asked.0.iter().filter_map(|(name, value)| {
            let value = held
                .get(name)
                .map_or_else(|| Some(value.clone()), |held| value.difference_from(held));
            Some((name.clone(), value?))
        });
        let fields = Fields(differing.collect());
        (!fields.0.is_empty()).then_some(Self::Struct(fields))
    }

    /// Names compare without their case, but the editor keeps it.
    fn spellings(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.walk(&mut |value| {
            if let Self::Name(name) = value {
                names.push(name.as_str());
            }
        });
        names
    }

    /// What writing this value over `current` should leave: fields left out keep their values.
    #[must_use]
    pub fn over(self, current: Value) -> Value {
        match (self, current) {
            (Self::Struct(given), Self::Struct(held)) => Self::Struct(given.over(held)),
            (given, _) => given,
        }
    }

    /// Whether this value, read back, is what was `asked`, which may leave fields out.
    pub fn satisfies(&self, asked: &Value, ty: &Type) -> bool {
        let fields = |held: &Fields, asked: &Fields, ty: &crate::StructType| {
            asked.0.iter().all(|(name, asked)| {
                held.get(name)
                    .zip(ty.field(name))
                    .is_some_and(|(held, field)| held.satisfies(asked, &field.ty))
            })
        };
        match (self, asked, ty) {
            (Self::Struct(held), Self::Struct(asked), Type::Struct(ty)) => fields(held, asked, ty),
            (Self::InstancedStruct(Some(held)), Self::InstancedStruct(Some(asked)), _) => {
                held.ty.path == asked.ty.path && fields(&held.fields, &asked.fields, &held.ty)
            }
            (Self::List(held), Self::List(asked), Type::Array(ty) | Type::FixedArray(ty, _)) => {
                held.len() == asked.len()
                    && held.iter().zip(asked).all(|(held, asked)| held.satisfies(asked, ty))
            }
            (Self::List(held), Self::List(asked), Type::Set(ty)) => {
                unordered(held, asked, |item| item, |held, asked| held.satisfies(asked, ty))
            }
            (Self::Map(held), Self::Map(asked), Type::Map(key, value)) => unordered(
                held,
                asked,
                |entry| &entry.0,
                |held, asked| held.0.satisfies(&asked.0, key) && held.1.satisfies(&asked.1, value),
            ),
            (Self::Text(held), Self::Text(asked), _) => held.display == asked.display,
            (Self::Soft(held), Self::Soft(asked), _) => held.eq_ignore_ascii_case(asked),
            (Self::Float(held), Self::Float(asked), _) => {
                held == asked || held.is_nan() && asked.is_nan()
            }
            _ => self == asked,
        }
    }
}

impl Fields {
    pub(crate) fn over(mut self, held: Fields) -> Fields {
        let overlay = |(name, held): (crate::Name, Value)| match self.take(&name) {
            Some(given) => (name, given.over(held)),
            None => (name, held),
        };
        let mut fields: Vec<_> = held.0.into_iter().map(overlay).collect();
        fields.extend(self.0);
        Fields(fields)
    }
}

fn unordered<T>(
    held: &[T],
    asked: &[T],
    key: fn(&T) -> &Value,
    fits: impl Fn(&T, &T) -> bool,
) -> bool {
    let by_key: HashMap<String, &T> =
        held.iter().map(|item| (key(item).key_identity(), item)).collect();
    let is_held = |asked: &T| match by_key.get(&key(asked).key_identity()) {
        Some(held) => fits(held, asked),
        // A key that is a partly given struct has another identity than the whole one.
        None => held.iter().any(|held| fits(held, asked)),
    };
    held.len() == asked.len() && asked.iter().all(is_held)
}
