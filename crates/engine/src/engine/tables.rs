use std::sync::Arc;

use crate::bindings::{CurveTable, DataTable, StringTable};
use crate::{
    Editor, Error, Fields, Name, Object, Property, PropertyFlags, Result, StructType, Type, Value,
};

/// The rows of data tables, curve tables and string tables, which are not properties. A curve
/// table's row is a curve, and a string table's is a [`StringEntry`].
pub trait Tables {
    /// None for a data table that has no row struct. A host that reads files adds to a native struct
    /// the fields that any row saved.
    fn row_type(&self, table: Object) -> Result<Option<Arc<StructType>>>;

    /// In the table's own order.
    fn row_names(&self, table: Object) -> Result<Vec<String>>;

    /// Every field of [`Tables::row_type`], or None if there is no such row. Only a string table
    /// minds the case of `name`.
    fn row(&self, table: Object, name: &str) -> Result<Option<Fields>>;

    /// What a new value of a struct holds, as a new row does.
    fn struct_defaults(&self, structure: Object) -> Result<Fields>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TableKind {
    Data,
    Curve,
    String,
}

impl Editor {
    /// Fails with `not_a_table`.
    pub fn table_kind(&self, table: Object) -> Result<TableKind> {
        for (class, kind) in [
            (DataTable::CLASS, TableKind::Data),
            (CurveTable::CLASS, TableKind::Curve),
            (StringTable::CLASS, TableKind::String),
        ] {
            if class.has_instance(self, table)? {
                return Ok(kind);
            }
        }
        Err(Error::new("not_a_table", format!("{} is not a table", self.path_of(table)?)))
    }
}

/// A row of a string table.
pub struct StringEntry {
    pub source: String,
    pub metadata: Vec<(Name, String)>,
}

impl StringEntry {
    const SOURCE: Name = Name::from_static("SourceString");
    const METADATA: Name = Name::from_static("Metadata");

    /// The engine has no such struct.
    pub fn row_type() -> Arc<StructType> {
        let flags = PropertyFlags { editable: true, ..PropertyFlags::default() };
        let field = |name, ty| Property { name, display_name: None, ty, flags };
        let metadata = Type::Map(Type::Name.into(), Type::String.into());
        let fields = vec![field(Self::SOURCE, Type::String), field(Self::METADATA, metadata)];
        Arc::new(StructType { path: "StringTableEntry".into(), fields, complete: true })
    }

    pub fn into_row(self) -> Fields {
        let metadata =
            self.metadata.into_iter().map(|(id, text)| (Value::Name(id), Value::String(text)));
        Fields(vec![
            (Self::SOURCE, Value::String(self.source)),
            (Self::METADATA, Value::Map(metadata.collect())),
        ])
    }
}
