//! Shared strings.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::sync::Arc;

/// An `FName` with its number suffix, or a path. It derefs to `str` and is cheap to clone.
///
/// A name keeps its package's whole name table alive, so copy the text into a long-lived index.
/// Comparison is by exact text, although the engine ignores case.
#[derive(Clone)]
pub struct Name(Storage);

#[derive(Clone)]
enum Storage {
    Static(&'static str),
    Shared(Arc<String>, Range<u32>),
}

impl Name {
    /// The engine's name for nothing.
    pub const NONE: Self = Self::fixed("None");

    pub(crate) const fn fixed(text: &'static str) -> Self {
        Self(Storage::Static(text))
    }

    pub(crate) fn within(table: &Arc<String>, range: Range<u32>) -> Self {
        Self(Storage::Shared(Arc::clone(table), range))
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Storage::Static(text) => text,
            Storage::Shared(table, range) => &table[range.start as usize..range.end as usize],
        }
    }

    /// Whether this is `None`.
    pub fn is_none(&self) -> bool {
        self.as_str().eq_ignore_ascii_case("None")
    }

    pub(crate) fn unless_none(self) -> Option<Self> {
        (!self.is_none()).then_some(self)
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        let end = text.floor_char_boundary(u32::MAX as usize) as u32;
        Self(Storage::Shared(Arc::new(text), 0..end))
    }
}

impl From<&'static str> for Name {
    fn from(text: &'static str) -> Self {
        Self::fixed(text)
    }
}

impl Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Name {}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
