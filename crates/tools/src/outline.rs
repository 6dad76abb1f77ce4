//! A package as named sections and values, and how two of those differ.
//!
//! `read` makes an [`Outline`] through the engine, leaving out what `noise` lists. `compare` and
//! `lines` present outlines without it.

mod compare;
mod item;
mod lines;
mod members;
pub(crate) mod noise;
mod read;
mod spell;

use gantry_engine::Blob;

use item::Entries;
pub use lines::{Line, Sign};
pub(crate) use spell::TEMPLATE_SUFFIX;

/// The default one is that of a file that does not exist.
#[derive(Debug, Default)]
pub struct Outline {
    sections: Vec<Section>,
}

/// An object, or a part of one that has a name of its own: a row, a variable, a graph.
#[derive(Debug, Default, Hash, PartialEq, Eq)]
struct Section {
    /// Pairs it with its other version. It stays the same when an actor is given another label.
    key: String,
    title: String,
    /// Where it is in a level or a widget tree. If this differs, it has moved.
    place: String,
    values: Entries,
    code: Vec<String>,
    /// What the code is written from, for the changes that code does not show.
    nodes: Vec<Section>,
    /// Sorted by key, unless their order means something.
    children: Vec<Section>,
    undecoded: Option<Blob>,
}

impl Section {
    fn new(key: impl Into<String>, title: impl Into<String>) -> Self {
        Self { key: key.into(), title: title.into(), ..Self::default() }
    }
}
