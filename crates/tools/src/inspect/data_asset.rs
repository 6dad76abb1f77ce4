//! Data assets, and any other asset by its properties.

use gantry_engine::{Editor, Name, Result};
use gantry_runtime::tool;
use schemars::JsonSchema;
use serde::Serialize;

use super::common::{NamedValue, properties_except};
use super::{Fact, Identity, Report, View};

#[derive(Serialize, JsonSchema)]
pub(super) struct DataAssetFacts {
    #[serde(flatten)]
    identity: Identity,
    parent_class: Fact<Name>,
    /// False if there may be more properties, left at defaults that are not on disk.
    complete: bool,
    properties: Fact<Vec<NamedValue>>,
}

/// Gives the editable properties of a data asset, or of any other asset. With the editor closed,
/// those of a native class that were left at their defaults are not listed.
#[tool(read, paged)]
pub(super) fn inspect_data_asset(
    editor: &Editor,
    /// The asset, such as /Game/Data/DA_Sword.
    path: String,
) -> Result<Report<DataAssetFacts>> {
    let asset = View::open_any_of(editor, &path, &[], "wrong_asset_type")?;
    let parent_class = match editor.describe_class(editor.class_of(asset.object)?)?.parent {
        Some(parent) => editor.name_of(parent).into(),
        None => Fact::unavailable("the parent of a native class is not on disk"),
    };
    let complete = editor.properties_of(asset.object)?.complete;
    let properties = properties_except(&asset, &[]);
    Ok(Report(DataAssetFacts { identity: asset.identity(), parent_class, complete, properties }))
}
