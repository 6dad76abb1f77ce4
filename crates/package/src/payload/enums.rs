//! The entries of an enum made in the editor.

use std::collections::HashMap;

use super::field_exports::next_field;
use crate::{Name, Package, Result, Text, Value, version};

/// One enumerator.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EnumEntry {
    /// The name that values are saved with, such as `E_Mood::NewEnumerator0`.
    pub name: Name,
    /// Its number.
    pub value: i64,
    /// What the editor shows. The closing `_MAX` entry has nothing.
    pub display_name: Option<Text>,
}

impl Package {
    /// The entries of a `UserDefinedEnum` export, the closing `_MAX` included.
    pub fn enum_entries(&self, export: usize) -> Result<Vec<EnumEntry>> {
        let properties = self.properties(export)?;
        let shown = properties.get("DisplayNameMap").map_or(&[][..], Value::entries);
        let mut shown: HashMap<_, _> = (shown.iter())
            .filter_map(|entry| match entry {
                (Value::Name(name), Value::Text(text)) => Some((name.as_str(), &**text)),
                _ => None,
            })
            .collect();
        // Before 4.15 the display names are a list in the entries' order.
        let mut listed = properties.get("DisplayNames").map_or(&[][..], Value::items).iter();
        self.payload(export, "enum entries", |input| {
            next_field(input)?;
            let mut positions = 0..;
            input.list(|input| {
                let (name, position) = (input.name()?, positions.next().unwrap_or_default());
                let value = if input.has(version::WIDE_ENUM_VALUES) {
                    input.i64()?
                } else if input.has(version::ENUM_VALUES) {
                    input.u8()?.into()
                } else {
                    position
                };
                let short = name.rsplit_once("::").map_or(name.as_str(), |(_, short)| short);
                let display_name =
                    shown.remove(short).or_else(|| listed.next().and_then(Value::as_text));
                Ok(EnumEntry { display_name: display_name.cloned(), name, value })
            })
        })
    }
}
