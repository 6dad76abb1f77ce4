//! The summary at the start of a package: its versions and where its tables are.

use crate::cursor::{Cursor, ENDS_EARLY};
use crate::error::{Fault, Parse};
use crate::version::{self, EngineVersion, Versions};
use crate::{Error, Guid, Result};

/// The first and the last four bytes of a package.
pub(crate) const MAGIC: [u8; 4] = 0x9E2A_83C1_u32.to_le_bytes();

const COOKED: u32 = 0x200;
const UNVERSIONED_PROPERTIES: u32 = 0x2000;
const FILTER_EDITOR_ONLY: u32 = 0x8000_0000;

/// Far more than any engine registers; it bounds the cost of looking one up.
const MAX_CUSTOM_VERSIONS: usize = 1024;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Table {
    pub(crate) count: usize,
    pub(crate) offset: usize,
}

impl Table {
    fn read(input: &mut Cursor<'_>) -> Parse<Self> {
        Ok(Self { count: input.size()?, offset: input.size()? })
    }

    /// A cursor on the first row, if the file has room for every row.
    pub(crate) fn open(self, file: &[u8], row_size: usize) -> Parse<Cursor<'_>> {
        let input = Cursor::at(file, if self.count == 0 { 0 } else { self.offset })?;
        input.fits(self.count, row_size)?;
        Ok(input)
    }

    pub(crate) fn rows<'a, T>(
        self,
        file: &'a [u8],
        row_size: usize,
        mut row: impl FnMut(&mut Cursor<'a>) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        let mut input = self.open(file, row_size)?;
        let mut rows = Vec::with_capacity(self.count);
        for _ in 0..self.count {
            rows.push(row(&mut input)?);
        }
        Ok(rows)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Summary {
    pub(crate) versions: Versions,
    pub(crate) header_size: usize,
    pub(crate) package_name: String,
    pub(crate) flags: u32,
    pub(crate) names: Table,
    pub(crate) soft_paths: Table,
    pub(crate) exports: Table,
    pub(crate) imports: Table,
    pub(crate) soft_packages: Table,
    pub(crate) metadata_offset: usize,
    pub(crate) registry_offset: usize,
    pub(crate) bulk_data_offset: Option<u64>,
}

impl Summary {
    /// Reads the summary from `start`, the first bytes of a file of `size` bytes.
    pub(crate) fn read(start: &[u8], size: u64) -> Result<Self> {
        check_magic(start, size)?;
        let explain = |fault: Fault| match fault.problem {
            ENDS_EARLY if start.len() as u64 == size && !start[4..].ends_with(&MAGIC) => {
                Error::Truncated { size }
            }
            _ => fault.within("summary"),
        };
        let input = &mut Cursor::new(start);
        let mut summary = Self::default();
        summary.read_file_versions(input).map_err(explain)?;
        check_versions(&summary.versions)?;
        summary.read_identity(input).map_err(explain)?;
        if summary.flags & (COOKED | UNVERSIONED_PROPERTIES | FILTER_EDITOR_ONLY) != 0 {
            return Err(Error::Cooked);
        }
        summary.read_tables(input).map_err(explain)?;
        Ok(summary)
    }

    fn read_file_versions(&mut self, input: &mut Cursor<'_>) -> Parse<()> {
        let versions = &mut self.versions;
        input.skip(MAGIC.len())?;
        versions.legacy = input.i32()?;
        if !versions.has(version::NO_UE3_VERSION) || versions.has(version::UE3_VERSION_AGAIN) {
            let _ue3 = input.i32()?;
        }
        versions.ue4 = input.i32()?;
        if versions.has(version::UE5_VERSION) {
            versions.ue5 = input.i32()?;
        }
        versions.licensee = input.i32()?;
        Ok(())
    }

    fn read_identity(&mut self, input: &mut Cursor<'_>) -> Parse<()> {
        let has_hash = self.versions.has(version::SAVED_HASH);
        if has_hash {
            input.skip(20)?;
            self.header_size = input.size()?;
        }
        let count = input.size()?;
        input.require(count <= MAX_CUSTOM_VERSIONS, "there are too many custom versions")?;
        self.versions.custom.reserve(count);
        for _ in 0..count {
            let custom = custom_version(input, &self.versions)?;
            self.versions.custom.push(custom);
        }
        if !has_hash {
            self.header_size = input.size()?;
        }
        self.package_name = input.string()?;
        self.flags = input.u32()?;
        Ok(())
    }

    fn read_tables(&mut self, input: &mut Cursor<'_>) -> Parse<()> {
        let has = |change| self.versions.has(change);
        self.names = Table::read(input)?;
        if has(version::SOFT_PATH_TABLE) {
            self.soft_paths = Table::read(input)?;
        }
        if has(version::LOCALIZATION_ID) {
            input.skip_string()?;
        }
        if has(version::GATHERABLE_TEXT) {
            input.skip(8)?;
        }
        self.exports = Table::read(input)?;
        self.imports = Table::read(input)?;
        if has(version::VERSE_CELLS) {
            input.skip(16)?;
        }
        if has(version::METADATA_IN_HEADER) {
            self.metadata_offset = input.size()?;
        }
        let _depends_offset = input.i32()?;
        if has(version::SOFT_PACKAGES) {
            self.soft_packages = Table::read(input)?;
        }
        if has(version::SEARCHABLE_NAMES) {
            input.skip(4)?;
        }
        let _thumbnails_offset = input.i32()?;
        if has(version::IMPORT_TYPE_HIERARCHIES) {
            input.skip(8)?;
        }
        if !has(version::SAVED_HASH) {
            let _guid = input.guid()?;
        }
        if has(version::PACKAGE_OWNER) {
            let _persistent_guid = input.guid()?;
            if !has(version::IMPORT_PACKAGE_NAME) {
                let _owner_guid = input.guid()?;
            }
        }
        input.skip_array(8)?; // Generations.
        let saved_by = if has(version::ENGINE_VERSION) {
            engine_version(input)?
        } else {
            EngineVersion { major: 4, changelist: input.u32()?, ..EngineVersion::default() }
        };
        let compatible_with = if has(version::COMPATIBLE_ENGINE_VERSION) {
            engine_version(input)?
        } else {
            saved_by.clone()
        };
        let _compression_flags = input.u32()?;
        let compressed_chunks = input.i32()?;
        input.require(compressed_chunks == 0, "it lists compressed chunks")?;
        let _source = input.u32()?;
        for _package_to_cook in 0..input.count(4)? {
            input.skip_string()?;
        }
        if !has(version::NO_TEXTURE_ALLOCATIONS) {
            let allocations = input.i32()?;
            input.require(allocations == 0, "it lists texture allocations")?;
        }
        (self.versions.saved_by, self.versions.compatible_with) = (saved_by, compatible_with);
        self.registry_offset = input.size()?;
        self.bulk_data_offset = Some(input.u64()?).filter(|&at| at >= self.header_size as u64);
        Ok(())
    }
}

fn custom_version(input: &mut Cursor<'_>, versions: &Versions) -> Parse<(Guid, i32)> {
    if !versions.has(version::CUSTOM_VERSION_GUIDS) {
        return Ok((Guid([0, 0, 0, input.u32()?]), input.i32()?));
    }
    let custom = (input.guid()?, input.i32()?);
    if !versions.has(version::UNNAMED_CUSTOM_VERSIONS) {
        input.skip_string()?;
    }
    Ok(custom)
}

fn engine_version(input: &mut Cursor<'_>) -> Parse<EngineVersion> {
    const LICENSEE_BIT: u32 = 1 << 31;
    Ok(EngineVersion {
        major: input.u16()?,
        minor: input.u16()?,
        patch: input.u16()?,
        changelist: input.u32()? & !LICENSEE_BIT,
        branch: input.string()?,
    })
}

fn check_magic(start: &[u8], size: u64) -> Result<()> {
    match start {
        [] => Err(Error::Empty),
        _ if start.starts_with(&MAGIC) => Ok(()),
        _ if MAGIC.starts_with(start) => Err(Error::Truncated { size }),
        // Only cooking for a console swaps the byte order.
        [0x9E, 0x2A, 0x83, 0xC1, ..] => Err(Error::Cooked),
        _ => {
            let text = start.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(start);
            let is_pointer = text.starts_with(b"version https://git-lfs");
            Err(if is_pointer { Error::LfsPointer } else { Error::NotAPackage })
        }
    }
}

fn check_versions(&Versions { legacy, ue4, ue5, .. }: &Versions) -> Result<()> {
    if legacy < version::NEWEST_LEGACY {
        Err(Error::TooNew { version: legacy })
    } else if legacy > version::OLDEST_LEGACY {
        Err(Error::TooOld { version: legacy })
    } else if ue4 == 0 && ue5 == 0 {
        Err(Error::Cooked)
    } else if ue5 > version::NEWEST_UE5 {
        Err(Error::TooNew { version: ue5 })
    } else if ue4 > version::NEWEST_UE4 {
        Err(Error::TooNew { version: ue4 })
    } else if ue4 < version::OLDEST_UE4 {
        Err(Error::TooOld { version: ue4 })
    } else {
        Ok(())
    }
}
