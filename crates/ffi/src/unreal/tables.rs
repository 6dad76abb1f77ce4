use std::sync::Arc;

use gantry_engine::{
    Editor, Error, Fields, Name, Object, Reflection, Result, StringEntry, StructType, TableKind,
    Tables, code,
};

use super::Unreal;
use crate::abi::Op;
use crate::bindings::{DataTableFunctionLibrary, KismetStringTableLibrary as Strings};

impl Unreal {
    /// The library answers for an unknown table as for an empty one.
    fn string_table_id(&self, table: Object) -> Result<Name> {
        let id = Name::from(self.path_of(table)?);
        if Strings::IsRegisteredTableId(self, id.clone())? {
            return Ok(id);
        }
        Err(Error::new(code::ENGINE_FAILED, format!("the string table {id} is not registered")))
    }

    fn string_entry(&self, id: &Name, key: &str) -> Result<Option<StringEntry>> {
        if !Strings::IsRegisteredTableEntry(self, id.clone(), key.into())? {
            return Ok(None);
        }
        let mut metadata = Vec::new();
        for name in Strings::GetMetaDataIdsFromStringTableEntry(self, id.clone(), key.into())? {
            let text = Strings::GetTableEntryMetaData(self, id.clone(), key.into(), name.clone())?;
            metadata.push((name, text));
        }
        let source = Strings::GetTableEntrySourceString(self, id.clone(), key.into())?;
        Ok(Some(StringEntry { source, metadata }))
    }
}

impl Tables for Unreal {
    fn row_type(&self, table: Object) -> Result<Option<Arc<StructType>>> {
        match Editor::table_kind(self, table)? {
            TableKind::String => Ok(Some(StringEntry::row_type())),
            _ => self.types.row_struct(self, table)?.map(|it| self.describe_struct(it)).transpose(),
        }
    }

    fn row_names(&self, table: Object) -> Result<Vec<String>> {
        match Editor::table_kind(self, table)? {
            TableKind::Data => {
                let names = DataTableFunctionLibrary::GetDataTableRowNames(self, table)?;
                Ok(names.iter().map(Name::to_string).collect())
            }
            TableKind::Curve => Ok(self.shim.on(Op::CurveNames, table)?.texts),
            TableKind::String => {
                Strings::GetKeysFromStringTable(self, self.string_table_id(table)?)
            }
        }
    }

    fn row(&self, table: Object, name: &str) -> Result<Option<Fields>> {
        if Editor::table_kind(self, table)? == TableKind::String {
            let entry = self.string_entry(&self.string_table_id(table)?, name)?;
            return Ok(entry.map(StringEntry::into_row));
        }
        self.types.read_row(self, table, name)
    }

    fn struct_defaults(&self, structure: Object) -> Result<Fields> {
        self.types.read_new(structure)
    }
}
