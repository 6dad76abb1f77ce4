//! Reads a project package by package, on any thread.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

use gantry_engine::{Contents, Editor, Name, PackageReader, ProjectView, Result};

use super::loose::destination;
use super::{Headless, Mode};
use crate::project::{ProjectFiles, Watch, package_files};
use crate::schema::Schema;

/// Neighbours share parents and types, so what they load is kept for this many packages.
const PACKAGES_KEPT: usize = 32;

/// The project with this folder or .uproject. It is neither indexed nor watched, so it costs
/// nothing between searches and is never out of date.
pub struct DiskView(pub PathBuf);

struct Reader {
    host: Headless,
    kept: Cell<usize>,
}

impl ProjectView for DiskView {
    fn reader(&self) -> Result<Box<dyn PackageReader>> {
        let files = ProjectFiles { watch: Watch::new(Vec::new()), ..ProjectFiles::open(&self.0)? };
        let host = Headless::new(Arc::new(files), Schema::engine(), Mode::ReadOnly);
        Ok(Box::new(Reader { host, kept: Cell::new(0) }))
    }
}

impl PackageReader for Reader {
    fn editor(&self) -> &Editor {
        &self.host
    }

    fn packages(&self) -> Vec<Name> {
        let mounts = &self.host.files.mounts;
        let files = mounts.folders().flat_map(|folder| package_files(folder, usize::MAX));
        files.filter_map(|file| mounts.package_name(&file)).collect()
    }

    fn read(&self, package: &str, is_wanted: &dyn Fn(&[u8]) -> bool) -> Result<Option<Contents>> {
        let store = &mut self.host.session.borrow_mut().store;
        let wanted = store.read_package(package)?.filter(|(_, file)| is_wanted(file.bytes()));
        let Some((name, file)) = wanted else { return Ok(None) };
        if self.kept.replace(self.kept.get() % PACKAGES_KEPT + 1) == PACKAGES_KEPT {
            store.unload(|package| !package.starts_with("/Script/"));
        }
        let package = store.loaded(&name).unwrap_or_else(|| store.adopt(name, file));
        let exports = 0..package.exports.len();
        let destinations = exports.filter_map(|it| destination(&package.file, it, &package.name));
        let redirects_to = destinations.collect();
        Ok(Some(Contents { objects: package.exports.clone(), redirects_to }))
    }
}
