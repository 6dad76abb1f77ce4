//! The entries of an enum made in the editor.

use std::collections::HashMap;

use crate::{Name, Package, Result, Text, Value};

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
        self.payload(export, "enum entries", |input| {
            input.list(|input| {
                let (name, value) = (input.name()?, input.i64()?);
                let short = name.rsplit_once("::").map_or(name.as_str(), |(_, short)| short);
                Ok(EnumEntry { display_name: shown.remove(short).cloned(), name, value })
            })
        })
    }
}
