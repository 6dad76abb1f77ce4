//! Descriptions of the engine's reflected types.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{Name, Object, ObjectPath};

/// The type of a property. Classes are named by path.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Bool,
    Int(IntType),
    Float,
    Double,
    Name,
    String,
    Text,
    Enum(Arc<EnumType>),
    Struct(Arc<StructType>),
    /// An `FInstancedStruct`: its value says which struct it holds.
    InstancedStruct,
    Array(Arc<Type>),
    /// A C array, such as `int32 Values[4]`.
    FixedArray(Arc<Type>, usize),
    Set(Arc<Type>),
    Map(Arc<Type>, Arc<Type>),
    /// A hard, weak or lazy reference to an instance of the class.
    Object(Name),
    /// A reference to the class or one of its subclasses.
    Class(Name),
    /// A reference to an object that implements the interface.
    Interface(Name),
    /// Also `FSoftObjectPath`.
    SoftObject(Name),
    /// Also `FSoftClassPath`.
    SoftClass(Name),
    /// A type that is read and written in the engine's text form, such as a delegate or a struct
    /// with no reflected fields. Holds the type's name.
    Opaque(Name),
}

/// The width and sign of an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntType {
    pub bits: u8,
    pub signed: bool,
}

impl IntType {
    pub const U8: Self = Self { bits: 8, signed: false };
    pub const I32: Self = Self { bits: 32, signed: true };
    pub const I64: Self = Self { bits: 64, signed: true };

    pub fn range(self) -> RangeInclusive<i128> {
        let count = 1_i128 << self.bits;
        if self.signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }
}

/// A member of a class or struct, or a parameter of a function.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// As stored. Values and places use this name.
    pub name: Name,
    /// Only for the members of a user struct, whose stored names carry a GUID.
    pub display_name: Option<Name>,
    pub ty: Type,
    pub flags: PropertyFlags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PropertyFlags {
    /// A person can change it in a details panel.
    pub editable: bool,
    /// It is not saved.
    pub transient: bool,
    /// Undo does not restore it.
    pub non_transactional: bool,
}

impl Property {
    /// The name that clients see.
    pub fn public_name(&self) -> &Name {
        self.display_name.as_ref().unwrap_or(&self.name)
    }
}

/// The properties of a struct or of an object, inherited ones included.
#[derive(Clone, Debug, PartialEq)]
pub struct StructType {
    pub path: Name,
    pub fields: Vec<Property>,
    /// False when a host knows only the fields that were saved.
    pub complete: bool,
}

impl StructType {
    /// The field that holds a picture's pixels.
    pub const PIXELS: &str = "Pixels";

    /// Whether it has `int32 Width`, `int32 Height` and `TArray<FColor> Pixels`.
    pub fn is_picture(&self) -> bool {
        let type_of = |name| self.field(name).map(|field| &field.ty);
        let is_color =
            |ty: &Type| matches!(ty, Type::Struct(it) if it.path == "/Script/CoreUObject.Color");
        matches!(type_of(Self::PIXELS), Some(Type::Array(element)) if is_color(element))
            && ["Width", "Height"].map(type_of) == [Some(&Type::Int(IntType::I32)); 2]
    }

    pub fn name(&self) -> &str {
        ObjectPath::leaf_of(&self.path)
    }

    /// Finds a field by its stored or its display name.
    pub fn field(&self, name: &str) -> Option<&Property> {
        let stored = self.fields.iter().find(|field| field.name == name);
        stored.or_else(|| self.fields.iter().find(|field| field.public_name() == name))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnumType {
    pub path: Name,
    /// Without the `_MAX` entry that the engine adds.
    pub entries: Vec<EnumEntry>,
    /// False when a host knows only the entries that were saved.
    pub complete: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnumEntry {
    /// As stored, without the `EType::` prefix.
    pub name: Name,
    /// Only for the entries of a user enum, which are stored as `NewEnumerator0` and so on.
    pub display_name: Option<Name>,
    /// Packages save names, so a host that reads them may not know the number.
    pub value: Option<i64>,
}

impl EnumEntry {
    /// The name that clients see.
    pub fn public_name(&self) -> &Name {
        self.display_name.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClassType {
    /// None for `Object`, and for a class of which the host knows only the name.
    pub parent: Option<Object>,
    /// Abstract or deprecated: the engine makes no instances of it.
    pub is_abstract: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FunctionType {
    /// In order. The return value is the output named `ReturnValue`.
    pub parameters: Vec<Parameter>,
    pub is_static: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub property: Property,
    /// A mutable reference is both an input and an output.
    pub is_input: bool,
    pub is_output: bool,
}
