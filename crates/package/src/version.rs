//! File, custom and engine versions, and the ones at which a layout changed.

use std::fmt;

use crate::Guid;

/// The versions that a package was saved with.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Versions {
    /// The version of the summary's own layout; negative, and lower is later.
    pub legacy: i32,
    /// The UE4 object version.
    pub ue4: i32,
    /// The UE5 object version, or 0 for a package saved by UE4.
    pub ue5: i32,
    /// A licensee's own object version.
    pub licensee: i32,
    /// The version of each engine subsystem and plugin that wrote to the package.
    pub custom: Vec<(Guid, i32)>,
    /// The engine that saved the package. Source builds record 0.0.0.
    pub saved_by: EngineVersion,
    /// The earliest engine that can load the package.
    pub compatible_with: EngineVersion,
}

impl Versions {
    /// The custom version with this key, if the package records it.
    pub fn custom(&self, key: Guid) -> Option<i32> {
        self.custom.iter().find(|(known, _)| *known == key).map(|&(_, version)| version)
    }

    #[inline]
    pub(crate) fn has(&self, change: Change) -> bool {
        match change {
            Change::Ue4(version) => self.ue4 >= version,
            Change::Ue5(version) => self.ue5 >= version,
            Change::Custom(key, version) => self.custom(key) >= Some(version),
        }
    }
}

/// An engine release. It displays as the engine does: `5.5.4-40574608+++UE5+Release-5.5`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct EngineVersion {
    pub major: u16,
    pub minor: u16,
    pub patch: u16,
    pub changelist: u32,
    pub branch: String,
}

impl fmt::Display for EngineVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { major, minor, patch, changelist, branch } = self;
        write!(f, "{major}.{minor}.{patch}-{changelist}+{branch}")
    }
}

/// The first version that has some change of layout.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Change {
    Ue4(i32),
    Ue5(i32),
    Custom(Guid, i32),
}

use Change::{Custom, Ue4, Ue5};

pub(crate) const OLDEST_LEGACY: i32 = -7;
pub(crate) const NEWEST_LEGACY: i32 = -9;
pub(crate) const OLDEST_UE4: i32 = 516;
pub(crate) const NEWEST_UE4: i32 = 522;
pub(crate) const NEWEST_UE5: i32 = 1018;

pub(crate) const FORTNITE_MAIN: Guid = Guid([0x601D_1886, 0xAC64_4F84, 0xAA16_D3DE, 0x0DEA_C7D6]);

pub(crate) const PACKAGE_OWNER: Change = Ue4(518);
pub(crate) const IMPORT_PACKAGE_NAME: Change = Ue4(520);
pub(crate) const REGISTRY_DEPENDENCY_FLAGS: Change = Ue4(521);
pub(crate) const OPTIONAL_RESOURCES: Change = Ue5(1003);
pub(crate) const LARGE_WORLD_COORDINATES: Change = Ue5(1004);
pub(crate) const NO_EXPORT_PACKAGE_GUID: Change = Ue5(1005);
pub(crate) const EXPORT_IS_INHERITED: Change = Ue5(1006);
pub(crate) const TOP_LEVEL_ASSET_PATHS: Change = Ue5(1007);
pub(crate) const SOFT_PATH_TABLE: Change = Ue5(1008);
pub(crate) const EXPORT_PROPERTY_OFFSETS: Change = Ue5(1010);
pub(crate) const TAG_EXTENSIONS: Change = Ue5(1011);
pub(crate) const TAG_TYPE_TREE: Change = Ue5(1012);
pub(crate) const METADATA_IN_HEADER: Change = Ue5(1014);
pub(crate) const VERSE_CELLS: Change = Ue5(1015);
pub(crate) const SAVED_HASH: Change = Ue5(1016);
pub(crate) const IMPORT_TYPE_HIERARCHIES: Change = Ue5(1018);

pub(crate) const TEXT_DEVELOPER_NOTES: Change = Custom(FORTNITE_MAIN, 260);
