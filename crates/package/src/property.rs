//! Saved properties and their types.

use std::ops::Deref;

use crate::{Name, Undecoded, Value};

macro_rules! kinds {
    ($($kind:ident = $class:literal $(| $alias:literal)*,)*) => {
        /// The class of a property.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Kind {
            $(#[doc = concat!("`", $class, "`")] $kind,)*
            /// A class of property that this crate does not know.
            Unknown,
        }

        impl Kind {
            /// The kind that the engine names so, such as `IntProperty`.
            pub fn from_class_name(name: &str) -> Self {
                match name {
                    $($class $(| $alias)* => Self::$kind,)*
                    _ => Self::Unknown,
                }
            }

            /// The engine's name for the kind, such as `IntProperty`.
            pub fn class_name(self) -> &'static str {
                match self {
                    $(Self::$kind => $class,)*
                    Self::Unknown => "Property",
                }
            }
        }
    };
}

kinds! {
    Bool = "BoolProperty",
    Byte = "ByteProperty",
    Int8 = "Int8Property",
    Int16 = "Int16Property",
    Int = "IntProperty",
    Int64 = "Int64Property",
    UInt16 = "UInt16Property",
    UInt32 = "UInt32Property",
    UInt64 = "UInt64Property",
    Float = "FloatProperty",
    Double = "DoubleProperty",
    Name = "NameProperty",
    Str = "StrProperty",
    Utf8Str = "Utf8StrProperty" | "AnsiStrProperty",
    Text = "TextProperty",
    Enum = "EnumProperty",
    Object = "ObjectProperty" | "ObjectPtrProperty",
    Class = "ClassProperty" | "ClassPtrProperty",
    WeakObject = "WeakObjectProperty",
    LazyObject = "LazyObjectProperty",
    SoftObject = "SoftObjectProperty" | "AssetObjectProperty",
    SoftClass = "SoftClassProperty" | "AssetClassProperty",
    Interface = "InterfaceProperty",
    FieldPath = "FieldPathProperty",
    Delegate = "DelegateProperty",
    MulticastDelegate = "MulticastInlineDelegateProperty" | "MulticastDelegateProperty",
    SparseDelegate = "MulticastSparseDelegateProperty",
    Struct = "StructProperty",
    Array = "ArrayProperty",
    Set = "SetProperty",
    Map = "MapProperty",
    Optional = "OptionalProperty",
}

/// A property's type, as far as its tag tells it.
#[derive(Debug, Clone, PartialEq)]
pub struct PropertyType {
    /// The class of the property.
    pub kind: Kind,
    /// The short name of the struct or enum. Before 5.4, containers do not always record it.
    pub name: Option<Name>,
    /// The package of the struct or enum, such as `/Script/CoreUObject`. Recorded from 5.4.
    pub package: Option<Name>,
    /// The element of an array, set or optional; the key and then the value of a map.
    pub inner: Box<[PropertyType]>,
}

impl From<Kind> for PropertyType {
    fn from(kind: Kind) -> Self {
        Self { kind, name: None, package: None, inner: Box::default() }
    }
}

impl PropertyType {
    pub(crate) fn named(kind: Kind, name: impl Into<Name>) -> Self {
        Self { name: Some(name.into()), ..kind.into() }
    }

    pub(crate) fn container(kind: Kind, inner: impl Into<Box<[Self]>>) -> Self {
        Self { inner: inner.into(), ..kind.into() }
    }
}

/// One saved property of an object or struct.
#[derive(Debug, Clone, PartialEq)]
pub struct Property {
    /// The property's name.
    pub name: Name,
    /// Which element of a fixed-size array this is; otherwise 0.
    pub index: u32,
    /// Its type.
    pub ty: PropertyType,
    /// Its value.
    pub value: Value,
}

/// The saved properties of an object or struct, in saved order. It derefs to a slice.
///
/// A package saves only what differs from the archetype: an absent property has its default.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Properties(pub Vec<Property>);

impl Properties {
    /// The first property with this name. Case is ignored, as in the engine.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.0.iter().find(|property| property.name.eq_ignore_ascii_case(name))
    }

    /// The value of the first property with this name. Case is ignored, as in the engine.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.property(name).map(|property| &property.value)
    }

    /// The first value, at any depth, that was skipped.
    pub fn first_undecoded(&self) -> Option<&Undecoded> {
        self.0.iter().find_map(|property| property.value.first_undecoded())
    }
}

impl Deref for Properties {
    type Target = [Property];

    fn deref(&self) -> &[Property] {
        &self.0
    }
}

impl IntoIterator for Properties {
    type Item = Property;
    type IntoIter = std::vec::IntoIter<Property>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Properties {
    type Item = &'a Property;
    type IntoIter = std::slice::Iter<'a, Property>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
