//! The project's files, for searches that must not load assets into the editor.

use crate::{Editor, Name, Object, Result};

/// Unlike an [`Editor`], it may be used on any thread. It shows what was last saved.
pub trait ProjectView: Send + Sync {
    /// A private, read-only engine for the calling thread.
    fn reader(&self) -> Result<Box<dyn PackageReader>>;
}

pub trait PackageReader {
    fn editor(&self) -> &Editor;

    /// Those of the project and its plugins, external actors included, in no particular order.
    fn packages(&self) -> Vec<Name>;

    /// Its objects. None for a redirector, and unless `is_wanted` accepts the package's bytes,
    /// which leave out its bulk data. To bound its memory, this may free the objects of earlier calls.
    fn read(&self, package: &str, is_wanted: &dyn Fn(&[u8]) -> bool)
    -> Result<Option<Vec<Object>>>;

    /// Each package that a rename left behind, with a path that it leads to.
    fn redirectors(&self) -> Vec<(Name, String)>;
}
