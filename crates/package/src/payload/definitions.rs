//! Classes, functions and structs that Blueprints and the editor generate.

use std::collections::HashMap;

use super::field_exports::{members, next_field};
use super::fields::{Field, field};
use crate::decode::Decoder;
use crate::error::Parse;
use crate::{Kind, Name, ObjectRef, Package, Properties, PropertyType, Result, version};

/// What classes, functions and structs have in common.
#[derive(Debug, Clone, PartialEq)]
pub struct StructDefinition {
    /// The parent class or struct, or the function that is overridden.
    pub super_struct: ObjectRef,
    /// The functions of a class.
    pub children: Vec<ObjectRef>,
    /// The fields that it declares itself, in order.
    pub fields: Vec<Field>,
}

/// A class generated from a Blueprint.
#[derive(Debug, Clone, PartialEq)]
pub struct ClassDefinition {
    /// Its parent, functions and variables.
    pub base: StructDefinition,
    /// Its `EClassFlags`.
    pub flags: u32,
    /// The class that its instances' outers must be of.
    pub within: ObjectRef,
    /// The config file that it reads, such as `Engine`.
    pub config_name: Name,
    /// The Blueprint.
    pub generated_by: ObjectRef,
    /// The interfaces that it adds to its parent's.
    pub interfaces: Vec<Interface>,
    /// The class default object.
    pub default_object: ObjectRef,
}

/// An interface that a class implements.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interface {
    /// The interface's class.
    pub class: ObjectRef,
    /// Whether a Blueprint implements it, and not C++.
    pub implemented_in_blueprint: bool,
}

/// A compiled function or delegate signature.
#[derive(Debug, Clone, PartialEq)]
pub struct FunctionDefinition {
    /// The function that it overrides, and its parameters and locals.
    pub base: StructDefinition,
    /// Its `EFunctionFlags`.
    pub flags: u32,
}

/// A struct made in the editor.
#[derive(Debug, Clone, PartialEq)]
pub struct UserStruct {
    /// Its members.
    pub base: StructDefinition,
    /// The members' default values. There are none if it was saved with errors or before 4.19.
    pub defaults: Properties,
}

impl Package {
    /// The parent and fields of any class, function or struct export.
    pub fn struct_definition(&self, export: usize) -> Result<StructDefinition> {
        self.definition(export, |_, base| Ok(base))
    }

    /// The definition of a `BlueprintGeneratedClass` export, or of a subclass of it.
    pub fn class_definition(&self, export: usize) -> Result<ClassDefinition> {
        self.definition(export, |input, base| {
            input.skip_array(12)?; // The functions again, by name.
            let (flags, within, config_name) = (input.u32()?, input.object()?, input.name()?);
            let generated_by = input.object()?;
            let interfaces = input.list(|input| {
                let (class, _pointer_offset) = (input.object()?, input.i32()?);
                Ok(Interface { class, implemented_in_blueprint: input.bool()? })
            })?;
            let _unused_and_cooked = (input.bool()?, input.keyword()?, input.bool()?);
            let default_object = input.object()?;
            Ok(ClassDefinition {
                base,
                flags,
                within,
                config_name,
                generated_by,
                interfaces,
                default_object,
            })
        })
    }

    /// The definition of a `Function` or `DelegateFunction` export.
    pub fn function_definition(&self, export: usize) -> Result<FunctionDefinition> {
        self.definition(export, |input, base| Ok(FunctionDefinition { base, flags: input.u32()? }))
    }

    /// The definition of a `UserDefinedStruct` export.
    pub fn user_struct(&self, export: usize) -> Result<UserStruct> {
        self.definition(export, |input, base| {
            let _struct_flags = input.u32()?;
            let has_defaults = input.has(version::USER_STRUCT_DEFAULTS) && input.remaining() > 0;
            let defaults = has_defaults.then(|| input.tagged_properties()).transpose()?;
            Ok(UserStruct { base, defaults: defaults.unwrap_or_default() })
        })
    }

    fn definition<'a, T>(
        &'a self,
        export: usize,
        rest: impl FnOnce(&mut Decoder<'a>, StructDefinition) -> Parse<T>,
    ) -> Result<T> {
        self.require(version::CLASS_INTERFACES_LAST)?;
        self.payload(export, "field definitions", |input| {
            next_field(input)?;
            let super_struct = input.object()?;
            let (children, fields) = if input.has(version::FIELDS_IN_STRUCTS) {
                (input.list(Decoder::object)?, input.list(field)?)
            } else {
                members(input, export)?
            };
            let _loaded_bytecode_size = input.u32()?;
            input.skip_array(1)?;
            rest(input, StructDefinition { super_struct, children, fields })
        })
    }

    /// The type of the container that a class or struct of this package declares by this name.
    pub(crate) fn declared_container(&self, name: &str) -> Option<&PropertyType> {
        self.declared_containers.get_or_init(|| self.find_declared_containers()).get(name)
    }

    /// This decodes no values, so it cannot come back to [`Self::declared_container`].
    fn find_declared_containers(&self) -> HashMap<Name, PropertyType> {
        let header = &self.header;
        let declares_fields = |&index: &usize| {
            let class = header.class_name(ObjectRef::Export(index)).unwrap_or_default();
            class.ends_with("GeneratedClass") || class == "UserDefinedStruct"
        };
        (0..header.exports().len())
            .filter(declares_fields)
            .filter_map(|index| self.struct_definition(index).ok())
            .flat_map(|definition| definition.fields)
            .filter(|field| matches!(field.ty.kind, Kind::Array | Kind::Map | Kind::Set))
            .map(|field| (field.name, field.ty.to_property_type(header)))
            .collect()
    }
}
