//! A package whose exports are decoded on demand.

use std::path::Path;

use crate::decode::{self, Decoder};
use crate::{Error, Header, Name, Properties, Result};

/// A package in memory. Each call decodes afresh, and nothing is cached.
#[derive(Debug)]
pub struct Package {
    pub(crate) header: Header,
    pub(crate) soft_paths: Vec<Name>,
}

impl Package {
    /// Reads a file's header and exports, and not the bulk data after them.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(Header::open_with_exports(path.as_ref())?)
    }

    /// Reads a package that is in memory.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::new(Header::from_bytes(bytes)?)
    }

    fn new(header: Header) -> Result<Self> {
        let soft_paths = (header.summary.soft_paths)
            .rows(&header.bytes, 12, |input| decode::inline_soft_path(&header, input))
            .map_err(|fault| fault.within("soft object paths"))?;
        Ok(Self { header, soft_paths })
    }

    /// The package's versions and tables.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Decodes the saved properties of the export at this index.
    ///
    /// A value that cannot be decoded becomes [`Value::Undecoded`](crate::Value::Undecoded). Only
    /// a broken list of tags is an error, and it leaves the other exports readable.
    pub fn properties(&self, export: usize) -> Result<Properties> {
        let export = self.header.exports().get(export).ok_or(Error::NoSuchExport(export))?;
        Decoder::for_export(self, export)
            .and_then(|mut decoder| decoder.object_properties(export))
            .map_err(|fault| fault.within("export data"))
    }
}
