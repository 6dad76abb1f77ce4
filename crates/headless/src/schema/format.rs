//! A schema file, as written.

use indexmap::IndexMap;
use serde::Deserialize;

pub(crate) type Defaults = IndexMap<String, serde_json::Value>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Module {
    pub(super) enums: IndexMap<String, Vec<String>>,
    pub(super) structs: IndexMap<String, Declaration>,
    pub(super) classes: IndexMap<String, Declaration>,
    pub(super) subclasses: IndexMap<String, Vec<String>>,
    pub(super) assets: IndexMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Declaration {
    pub(super) parent: Option<String>,
    pub(super) implements: Vec<String>,
    #[serde(rename = "abstract")]
    pub(super) is_abstract: bool,
    pub(super) complete: bool,
    pub(super) edit: IndexMap<String, String>,
    pub(super) other: IndexMap<String, String>,
    pub(super) non_transactional: Vec<String>,
    pub(super) defaults: Defaults,
    pub(super) components: IndexMap<String, Component>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Component {
    pub(crate) class: String,
    #[serde(default)]
    pub(crate) defaults: Defaults,
}
