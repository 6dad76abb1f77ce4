//! Data tables, curve tables and string tables.

use std::collections::HashMap;

use super::Tags;
use crate::decode::Decoder;
use crate::error::Parse;
use crate::{Name, Package, Properties, Result, version};

/// A row of a data table or curve table.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// The row's name.
    pub name: Name,
    /// The fields of the row's struct; for a curve table, of a `SimpleCurve` or `RichCurve`.
    pub fields: Properties,
}

/// The contents of a `StringTable` asset.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StringTable {
    /// The localization namespace of every entry.
    pub namespace: String,
    /// The entries, in saved order.
    pub entries: Vec<StringTableEntry>,
}

/// One entry of a [`StringTable`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StringTableEntry {
    /// What texts refer to it by.
    pub key: String,
    /// Its text in the source language.
    pub source: String,
    /// Its metadata, such as `Comment`.
    pub metadata: Tags,
}

impl Package {
    /// The rows of a `DataTable` export. Its `RowStruct` property gives their type.
    pub fn table_rows(&self, export: usize) -> Result<Vec<Row>> {
        self.payload(export, "table rows", |input| input.list(row))
    }

    /// The rows of a `CurveTable` export.
    pub fn curve_rows(&self, export: usize) -> Result<Vec<Row>> {
        self.payload(export, "curve rows", |input| {
            let count = input.count(16)?;
            if input.has(version::CURVE_TABLE_MODE) {
                let _simple_or_rich = input.u8()?;
            }
            input.repeat(count, row)
        })
    }

    /// The contents of a `StringTable` export.
    pub fn string_table(&self, export: usize) -> Result<StringTable> {
        let read = |has_notes| {
            self.payload(export, "string table", |input| string_table(input, has_notes))
        };
        // Text gained developer notes in 5.8, and these entries may have. The size decides.
        let may_have_notes = self.header.versions().has(version::TEXT_DEVELOPER_NOTES);
        read(false).or_else(|error| if may_have_notes { read(true) } else { Err(error) })
    }
}

fn row(input: &mut Decoder<'_>) -> Parse<Row> {
    Ok(Row { name: input.name()?, fields: input.tagged_properties()? })
}

fn string_table(input: &mut Decoder<'_>, has_notes: bool) -> Parse<StringTable> {
    let namespace = input.string()?;
    let mut entries = input.list(|input| {
        let (key, source) = (input.string()?, input.string()?);
        if has_notes {
            input.skip_string()?;
        }
        Ok(StringTableEntry { key, source, metadata: Tags::default() })
    })?;
    let metadata = input.list(|input| Ok((input.string()?, Tags::read(input)?)))?;
    input.require(input.remaining() == 0, "bytes are left over after the entries")?;
    let mut metadata: HashMap<_, _> = metadata.into_iter().collect();
    for entry in &mut entries {
        entry.metadata = metadata.remove(&entry.key).unwrap_or_default();
    }
    Ok(StringTable { namespace, entries })
}
