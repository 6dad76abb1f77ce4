//! The engine's `FText`.

use crate::Name;

/// Localizable text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text {
    /// The text in its source language, with format arguments filled in.
    ///
    /// It is empty for an entry of a string table, whose text is in the table's own package.
    pub display: String,
    /// How translations find it.
    pub identity: TextIdentity,
}

/// What identifies a [`Text`] for localization.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum TextIdentity {
    /// Empty, or the same in every culture.
    #[default]
    Invariant,
    /// Translated by namespace and key.
    Localized { namespace: String, key: String },
    /// An entry of the string table with this id, which is an asset's path or a registered name.
    StringTable { table: Name, key: String },
    /// Made from a format, a number, a date or other text, and shown here without a culture.
    Generated,
}
