//! What a package says, as both searches see it.

use gantry_engine::{Editor, Object};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sieve::Sieve;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Area {
    Names,
    Properties,
    Pins,
    Comments,
    Tables,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Function,
    Variable,
    Event,
    Class,
    Tag,
    Asset,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Use {
    Definition,
    Override,
    Call,
    Get,
    Set,
    Bind,
    Unbind,
    Broadcast,
    Cast,
    Spawn,
    ParentClass,
    Implements,
    Instance,
    MemberAccess,
    VariableType,
    PinValue,
    PropertyValue,
    TableCell,
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    /// It may hold tags and paths in the engine's text form.
    Text,
    Tag,
    Path,
    /// What it can be, and the class that it is reached through, if that is known.
    Member(&'static [Kind], Option<Object>),
}

#[derive(Clone, Copy)]
pub(super) struct Mention<'a> {
    pub text: &'a str,
    pub subject: Subject,
    pub how: Use,
    /// None for what a person does not see as text.
    pub area: Option<Area>,
}

pub(super) trait Query: Send + Sync + 'static {
    type Finding: PartialEq + Send;

    /// A file that passes none of these holds nothing that `judge` accepts.
    fn sieves(&self) -> Vec<Sieve>;

    fn judge(&self, editor: &Editor, mention: Mention) -> Option<Self::Finding>;
}
