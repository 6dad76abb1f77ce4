//! A value with every leaf spelled, so that it can be compared without its engine.

use crate::graphs::spelling::is_zero;

/// A value that takes more characters is written part by part.
const MAX_INLINE: usize = 100;

pub(super) type Entries = Vec<(String, Item)>;

#[derive(Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Leaf(String),
    /// A field that is left out has its default.
    Struct(Entries),
    Map(Entries),
    List(Vec<Item>),
}

impl Item {
    pub(super) fn inline(&self) -> String {
        match self {
            Self::Leaf(text) => text.clone(),
            Self::Struct(entries) | Self::Map(entries) => {
                let entries = entries.iter().map(|(key, it)| format!("{key}: {}", it.inline()));
                format!("{{{}}}", Vec::from_iter(entries).join(", "))
            }
            Self::List(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(Self::inline)).join(", "))
            }
        }
    }

    /// Each part that fits on a line, with its path.
    pub(super) fn flatten(&self, path: &str, visit: &mut impl FnMut(&str, String)) {
        let inline = self.inline();
        match self {
            Self::Struct(entries) | Self::Map(entries) if inline.len() > MAX_INLINE => {
                entries.iter().for_each(|(key, it)| it.flatten(&self.path_to(path, key), visit));
            }
            Self::List(items) if inline.len() > MAX_INLINE => {
                for (index, item) in items.iter().enumerate() {
                    item.without_zeros().flatten(&format!("{path}[{index}]"), visit);
                }
            }
            _ => visit(path, inline),
        }
    }

    pub(super) fn path_to(&self, path: &str, key: &str) -> String {
        if matches!(self, Self::Map(_)) {
            format!("{path}[{key}]")
        } else {
            format!("{path}.{key}")
        }
    }

    /// An element is saved with all its fields, and most of them say nothing.
    pub(super) fn without_zeros(&self) -> Self {
        let Self::Struct(fields) = self else { return self.clone() };
        let fields = fields.iter().map(|(name, field)| (name.clone(), field.without_zeros()));
        Self::Struct(fields.filter(|(_, field)| !field.is_zero()).collect())
    }

    /// Whether it holds nothing, not even a number or a flag.
    pub(super) fn is_blank(&self) -> bool {
        match self {
            Self::Leaf(text) => ["None", "\"\""].contains(&text.as_str()),
            Self::Struct(fields) => fields.iter().all(|(_, field)| field.is_blank()),
            _ => self.is_zero(),
        }
    }

    pub(super) fn is_zero(&self) -> bool {
        match self {
            Self::Leaf(text) => is_zero(text),
            Self::Struct(entries) | Self::Map(entries) => entries.is_empty(),
            Self::List(items) => items.is_empty(),
        }
    }
}
