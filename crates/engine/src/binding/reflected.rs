//! The Rust types that bindings are written in.

use crate::{Error, Handle, Name, Object, Result, Rotator, Text, Unknown, Value, Vector, code};

/// A Rust type that stands for an engine type.
pub trait Reflected: Sized {
    const SHAPE: Shape;

    fn into_value(self) -> Value;

    fn from_value(value: Value) -> Result<Self>;
}

/// As much of an engine type as a binding commits to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Bool,
    Int,
    Float,
    Name,
    String,
    Text,
    /// Any hard reference.
    Object,
    Soft,
    /// By name: `Vector`.
    Struct(&'static str),
    /// A struct with no reflected fields.
    Opaque,
    /// An array or a set.
    List(&'static Shape),
    Map(&'static Shape, &'static Shape),
    /// Left as a [`Value`].
    Any,
}

/// A soft reference: an object path, or empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SoftPath(pub String);

/// The error for a value that is not of the declared type.
pub fn mismatch<T: Reflected>(found: &Value) -> Error {
    match found {
        Value::Unknown(Unknown::Default) => {
            Error::needs_editor("the value is a native default, which is not on disk")
        }
        Value::Unknown(Unknown::Undecoded) => {
            Error::needs_editor("the value is saved in a form that Gantry cannot decode")
        }
        _ => {
            let detail = format!("expected {:?}, but this engine gave {found:?}", T::SHAPE);
            Error::new(code::MISSING_ENGINE_SYMBOL, detail)
        }
    }
}

macro_rules! reflect {
    ($($ty:ty as $shape:ident: |$this:ident| $into:expr, $pattern:pat => $from:expr;)*) => {$(
        impl Reflected for $ty {
            const SHAPE: Shape = Shape::$shape;

            fn into_value(self) -> Value {
                let $this = self;
                $into
            }

            fn from_value(value: Value) -> Result<Self> {
                match value {
                    $pattern => $from,
                    #[allow(unreachable_patterns)]
                    other => Err(mismatch::<Self>(&other)),
                }
            }
        }
    )*};
}

reflect! {
    bool as Bool: |it| Value::Bool(it), Value::Bool(it) => Ok(it);
    i32 as Int: |it| Value::Int(it.into()), Value::Int(it) => narrow(it);
    i64 as Int: |it| Value::Int(it.into()), Value::Int(it) => narrow(it);
    f64 as Float: |it| Value::Float(it), Value::Float(it) => Ok(it);
    Name as Name: |it| Value::Name(it), Value::Name(it) => Ok(it);
    String as String: |it| Value::String(it), Value::String(it) => Ok(it);
    Text as Text: |it| Value::Text(it), Value::Text(it) => Ok(it);
    SoftPath as Soft: |it| Value::Soft(it.0), Value::Soft(it) => Ok(SoftPath(it));
    Handle as Opaque: |it| Value::Handle(it), Value::Handle(it) => Ok(it);
    Option<Object> as Object: |it| Value::Object(it), Value::Object(it) => Ok(it);
    Object as Object: |it| Value::Object(Some(it)), Value::Object(it) =>
        it.ok_or_else(|| Error::new(code::ENGINE_FAILED, "the engine gave no object"));
    Value as Any: |it| it, it => Ok(it);
}

fn narrow<T: Reflected + TryFrom<i128>>(wide: i128) -> Result<T> {
    T::try_from(wide).map_err(|_| mismatch::<T>(&Value::Int(wide)))
}

impl<T: Reflected> Reflected for Vec<T> {
    const SHAPE: Shape = Shape::List(&T::SHAPE);

    fn into_value(self) -> Value {
        Value::List(self.into_iter().map(T::into_value).collect())
    }

    fn from_value(value: Value) -> Result<Self> {
        match value {
            Value::List(items) => items.into_iter().map(T::from_value).collect(),
            other => Err(mismatch::<Self>(&other)),
        }
    }
}

impl<K: Reflected + Ord, V: Reflected> Reflected for std::collections::BTreeMap<K, V> {
    const SHAPE: Shape = Shape::Map(&K::SHAPE, &V::SHAPE);

    fn into_value(self) -> Value {
        Value::Map(self.into_iter().map(|(k, v)| (k.into_value(), v.into_value())).collect())
    }

    fn from_value(value: Value) -> Result<Self> {
        let Value::Map(entries) = value else { return Err(mismatch::<Self>(&value)) };
        entries.into_iter().map(|(k, v)| Ok((K::from_value(k)?, V::from_value(v)?))).collect()
    }
}

/// Implements [`Reflected`] for a struct, given the engine's name for each field.
#[doc(hidden)]
#[macro_export]
macro_rules! reflect_struct {
    ($structure:ident { $($field:ident = $name:ident),* }) => {
        impl $crate::binding::Reflected for $structure {
            const SHAPE: $crate::binding::Shape =
                $crate::binding::Shape::Struct(stringify!($structure));

            fn into_value(self) -> $crate::Value {
                $crate::Value::Struct($crate::Fields(vec![$((
                    $crate::Name::from_static(stringify!($name)),
                    $crate::binding::Reflected::into_value(self.$field),
                )),*]))
            }

            fn from_value(value: $crate::Value) -> $crate::Result<Self> {
                let mut fields = $crate::binding::fields_of::<Self>(value)?;
                let owner = stringify!($structure);
                Ok(Self { $($field: $crate::binding::take(&mut fields, owner, stringify!($name))?),* })
            }
        }
    };
}

reflect_struct!(Vector { x = X, y = Y, z = Z });
reflect_struct!(Rotator { pitch = Pitch, yaw = Yaw, roll = Roll });
