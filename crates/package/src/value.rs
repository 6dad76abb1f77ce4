//! The values of properties.

use crate::{Guid, Name, ObjectRef, Properties, Text};

/// A decoded value. Its exact type is in the [`PropertyType`](crate::PropertyType) beside it.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// A boolean.
    Bool(bool),
    /// Any integer but a `uint64`.
    Int(i64),
    /// A `uint64`.
    UInt(u64),
    /// A `float`.
    Float(f32),
    /// A `double`.
    Double(f64),
    /// An `FName`.
    Name(Name),
    /// A string.
    Str(String),
    /// An `FText`.
    Text(Box<Text>),
    /// An enumerator's name as saved, often with its enum ahead: `EComponentMobility::Movable`.
    Enum(Name),
    /// A hard, weak, class or interface reference.
    Object(ObjectRef),
    /// The path of a soft reference, `SoftObjectPath` or `SoftClassPath`; empty if null.
    SoftObject(Name),
    /// The struct `Guid`, or a lazy reference.
    Guid(Guid),
    /// A reference to a property.
    FieldPath {
        /// The property's name, then those of the properties that contain it.
        path: Vec<Name>,
        /// The class or struct that declares it.
        owner: ObjectRef,
    },
    /// The bindings of a delegate: at most one, unless it is multicast.
    Delegates(Vec<Delegate>),
    /// A struct's fields.
    Struct(Properties),
    /// An `InstancedStruct`.
    Instanced {
        /// The struct that it holds, or null.
        struct_type: ObjectRef,
        /// The value of that struct; with no fields when there is none.
        value: Box<Value>,
    },
    /// An array of plain bytes.
    Bytes(Vec<u8>),
    /// Any other array.
    Array(Vec<Value>),
    /// A set, as changes to the archetype's.
    Set {
        /// The elements that are added.
        items: Vec<Value>,
        /// The archetype's elements that are taken out.
        removed: Box<[Value]>,
    },
    /// A map, as changes to the archetype's.
    Map {
        /// The keys and values that are added or changed.
        entries: Vec<(Value, Value)>,
        /// The archetype's keys that are taken out.
        removed: Box<[Value]>,
    },
    /// A `TOptional`.
    Optional(Option<Box<Value>>),
    /// A value that was skipped by its recorded size.
    Undecoded(Undecoded),
}

/// A function bound to a delegate.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Delegate {
    /// The object that is called.
    pub object: ObjectRef,
    /// The function's name.
    pub function: Name,
}

/// A value that could not be decoded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Undecoded {
    /// Where it starts in the file.
    pub offset: usize,
    /// Its size in bytes.
    pub size: usize,
    /// Why it was skipped.
    pub reason: &'static str,
}

impl Value {
    /// The value of a boolean.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The value of an integer that fits.
    pub fn as_i64(&self) -> Option<i64> {
        match *self {
            Self::Int(value) => Some(value),
            Self::UInt(value) => value.try_into().ok(),
            _ => None,
        }
    }

    /// The value of any number.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value as f64),
            Self::UInt(value) => Some(value as f64),
            Self::Float(value) => Some(value.into()),
            Self::Double(value) => Some(value),
            _ => None,
        }
    }

    /// The characters of a string, name, text, enumerator or soft path.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) => Some(text),
            Self::Name(name) | Self::Enum(name) | Self::SoftObject(name) => Some(name),
            Self::Text(text) => Some(&text.display),
            _ => None,
        }
    }

    pub(crate) fn as_text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The target of a hard reference.
    pub fn as_object(&self) -> Option<ObjectRef> {
        if let Self::Object(object) = self { Some(*object) } else { None }
    }

    /// The value of a GUID.
    pub fn as_guid(&self) -> Option<Guid> {
        if let Self::Guid(guid) = self { Some(*guid) } else { None }
    }

    /// The fields of a struct or an instanced struct.
    pub fn as_struct(&self) -> Option<&Properties> {
        match self {
            Self::Struct(fields) => Some(fields),
            Self::Instanced { value, .. } => value.as_struct(),
            _ => None,
        }
    }

    /// One field of a struct. Case is ignored.
    pub fn get(&self, field: &str) -> Option<&Value> {
        self.as_struct()?.get(field)
    }

    /// The elements of an array or set; none for any other value.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::Array(items) | Self::Set { items, .. } => items,
            _ => &[],
        }
    }

    /// The entries of a map; none for any other value.
    pub fn entries(&self) -> &[(Value, Value)] {
        if let Self::Map { entries, .. } = self { entries } else { &[] }
    }

    /// This value, or the first one inside it, that was skipped.
    pub fn first_undecoded(&self) -> Option<&Undecoded> {
        match self {
            Self::Undecoded(undecoded) => Some(undecoded),
            Self::Struct(fields) => fields.first_undecoded(),
            Self::Instanced { value, .. } | Self::Optional(Some(value)) => value.first_undecoded(),
            Self::Array(items) => items.iter().find_map(Self::first_undecoded),
            Self::Set { items, removed } => {
                items.iter().chain(removed).find_map(Self::first_undecoded)
            }
            Self::Map { entries, removed } => {
                let values = entries.iter().flat_map(|(key, value)| [key, value]);
                values.chain(removed).find_map(Self::first_undecoded)
            }
            _ => None,
        }
    }
}
