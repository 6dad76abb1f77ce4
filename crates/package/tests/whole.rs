//! Finds packages and decodes everything in them. The benchmark uses this too.

use std::path::{Path, PathBuf};

use gantry_package::{ObjectRef, Package, Properties, Result, Row};

pub(crate) fn packages_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    entries
        .map(|entry| entry.expect("the folder can be read").into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "uasset" || it == "umap"))
        .collect()
}

/// Decodes an export's properties and what follows them, and says whether nothing was skipped.
pub(crate) fn decode_export(package: &Package, index: usize) -> Result<bool> {
    let is_whole = |fields: &Properties| fields.first_undecoded().is_none();
    let are_whole = |rows: Vec<Row>| rows.iter().all(|row| is_whole(&row.fields));
    let properties = package.properties(index)?;
    let payload_is_whole = match package.header().class_name(ObjectRef::Export(index)).unwrap() {
        "DataTable" => are_whole(package.table_rows(index)?),
        "CurveTable" => are_whole(package.curve_rows(index)?),
        "UserDefinedStruct" => is_whole(&package.user_struct(index)?.defaults),
        "UserDefinedEnum" => package.enum_entries(index).map(|_| true)?,
        "StringTable" => package.string_table(index).map(|_| true)?,
        "Level" => package.level_actors(index).map(|_| true)?,
        "Function" | "DelegateFunction" => package.function_definition(index).map(|_| true)?,
        class if class.ends_with("GeneratedClass") => {
            package.class_definition(index).map(|_| true)?
        }
        _ if properties.get("NodeGuid").is_some() => package.pins(index).map(|_| true)?,
        _ => true,
    };
    Ok(payload_is_whole && is_whole(&properties))
}
