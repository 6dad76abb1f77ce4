//! One version of a package.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use anyhow::{Result, anyhow};
use gantry_engine::code;
use gantry_headless::Headless;
use gantry_tools::outline::Outline;

pub(super) struct Side<'a> {
    /// Where its bytes are. Git names such files as it likes.
    pub(super) file: &'a Path,
    /// Where it belongs.
    pub(super) path: &'a Path,
}

impl<'a> Side<'a> {
    pub(super) fn new(file: &'a Path, path: &'a Path) -> Self {
        Self { file, path }
    }

    /// What comes before a file is added, or after it is deleted.
    pub(super) fn is_absent(&self) -> bool {
        ["/dev/null", "nul"].iter().any(|name| self.file.as_os_str().eq_ignore_ascii_case(name))
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        if self.is_absent() {
            return Ok(Vec::new());
        }
        std::fs::read(self.file).map_err(|cause| anyhow!("the file cannot be read: {cause}"))
    }

    pub(super) fn outline(&self, bytes: Vec<u8>, project: Option<&Path>) -> Result<Outline> {
        let opened = Headless::open_loose(bytes, self.path, project);
        let (host, package) = opened.map_err(|error| match error.code {
            code::PACKAGE_UNREADABLE => anyhow!(error.detail),
            _ => error.into(),
        })?;
        let thread = tokio::runtime::Builder::new_current_thread().build()?;
        Ok(thread.block_on(Outline::read(&host, &package))?)
    }
}

/// Tells apart two files that cannot be read.
pub(super) fn digest(bytes: &[u8]) -> String {
    let mut state = DefaultHasher::new();
    state.write(bytes);
    format!("({} bytes #{:08x})", bytes.len(), state.finish() as u32)
}
