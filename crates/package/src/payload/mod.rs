//! The data that some classes save after an export's properties.

mod definitions;
mod enums;
mod field_exports;
mod fields;
mod level;
mod metadata;
mod pin_exports;
mod pins;
mod raw;
mod tables;

pub use definitions::{
    ClassDefinition, FunctionDefinition, Interface, StructDefinition, UserStruct,
};
pub use enums::EnumEntry;
pub use fields::{Field, FieldType};
pub use metadata::{Metadata, Tags};
pub use pins::{Container, MemberReference, Pin, PinDirection, PinRef, PinType, TerminalType};
pub use tables::{Row, StringTable, StringTableEntry};

use crate::decode::Decoder;
use crate::error::Parse;
use crate::version::Change;
use crate::{Error, Package, Result};

impl Package {
    /// Refuses a package from before `change` as too old.
    fn require(&self, change: Change) -> Result<()> {
        let versions = self.header.versions();
        if versions.has(change) { Ok(()) } else { Err(Error::TooOld { version: versions.ue4 }) }
    }

    fn payload<'a, T>(
        &'a self,
        export: usize,
        section: &'static str,
        read: impl FnOnce(&mut Decoder<'a>) -> Parse<T>,
    ) -> Result<T> {
        self.decode(export, section, |input, export| {
            input.skip_object(export)?;
            read(input)
        })
    }
}
