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

    /// The major and minor version of the engine that the package is for.
    ///
    /// Source builds record none, so theirs is inferred if a custom version matches a release's.
    pub fn release(&self) -> Option<(u16, u16)> {
        const FORTNITE_MAIN_IN_UE5: [i32; 9] = [59, 80, 83, 111, 134, 170, 207, 225, 268];
        let EngineVersion { major, minor, .. } = self.compatible_with;
        if major != 0 {
            return Some((major, minor));
        }
        let saved = self.custom(Subsystem::FortniteMain.key())?;
        (0..).zip(FORTNITE_MAIN_IN_UE5).find_map(|(minor, it)| (it == saved).then_some((5, minor)))
    }

    #[inline]
    pub(crate) fn has(&self, change: Change) -> bool {
        match change {
            Change::Legacy(version) => self.legacy <= version,
            Change::Ue4(version) => self.ue4 >= version,
            Change::Ue5(version) => self.ue5 >= version,
            Change::Custom(subsystem, version) => self.custom(subsystem.key()) >= Some(version),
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
    Legacy(i32),
    Ue4(i32),
    Ue5(i32),
    Custom(Subsystem, i32),
}

use Change::{Custom, Legacy, Ue4, Ue5};

pub(crate) const OLDEST_LEGACY: i32 = -2;
pub(crate) const NEWEST_LEGACY: i32 = -9;
pub(crate) const OLDEST_UE4: i32 = 214;
pub(crate) const NEWEST_UE4: i32 = 522;
pub(crate) const NEWEST_UE5: i32 = 1018;

macro_rules! subsystems {
    ($($name:ident = $key:expr,)*) => {
        /// A part of the engine whose custom version decides some layout.
        #[derive(Debug, Clone, Copy)]
        pub(crate) enum Subsystem {
            $($name,)*
        }

        const KEYS: &[Guid] = &[$(Guid($key),)*];
    };
}

subsystems! {
    AnimPhys = [0x29E5_75DD, 0xE0A3_4627, 0x9D10_D276, 0x232C_DCEA],
    Blueprints = [0xB0D8_32E4, 0x1F89_4F0D, 0xACCF_7EB7, 0x36FD_4AA2],
    Core = [0x375E_C13C, 0x06E4_48FB, 0xB500_84F0, 0x262A_717E],
    Editor = [0xE4B0_68ED, 0xF494_42E9, 0xA231_DA0B, 0x2E46_BB41],
    FortniteMain = [0x601D_1886, 0xAC64_4F84, 0xAA16_D3DE, 0x0DEA_C7D6],
    FortniteRelease = [0xE708_6368, 0x6B23_4C58, 0x8439_1B70, 0x1626_5E91],
    Framework = [0xCFFC_743F, 0x43B0_4480, 0x9391_14DF, 0x171D_2073],
    InstancedStruct = [0xE21E_1CAA, 0xAF47_425E, 0x89BF_6AD4, 0x4C44_A8BB],
    Niagara = [0xFCF5_7AFA, 0x5076_4283, 0xB9A9_E658, 0xFFA0_2D32],
    PropertyBag = [0x134A_157E, 0xD5E2_49A3, 0x8D4E_843C, 0x98FE_9E31],
    Release = [0x9C54_D522, 0xA826_4FBE, 0x9421_0746, 0x61B4_82D0],
    Sequencer = [0x7B5A_E74C, 0xD270_4C10, 0xA958_5798, 0x0B21_2A5A],
    Ue5Main = [0x697D_D581, 0xE64F_41AB, 0xAA4A_51EC, 0xBEB7_B628],
    Ue5Release = [0xD89B_5E42, 0x24BD_4D46, 0x8412_ACA8, 0xDF64_1779],
}

impl Subsystem {
    pub(crate) fn key(self) -> Guid {
        KEYS[self as usize]
    }
}

/// Each subsystem's version, looked up once because decoding asks for every pin and text.
#[derive(Debug)]
pub(crate) struct SubsystemVersions([Option<i32>; KEYS.len()]);

impl SubsystemVersions {
    pub(crate) fn of(versions: &Versions) -> Self {
        Self(std::array::from_fn(|index| versions.custom(KEYS[index])))
    }

    #[inline]
    pub(crate) fn get(&self, subsystem: Subsystem) -> Option<i32> {
        self.0[subsystem as usize]
    }
}

pub(crate) const CUSTOM_VERSION_GUIDS: Change = Legacy(-3);
pub(crate) const NO_UE3_VERSION: Change = Legacy(-4);
pub(crate) const UE3_VERSION_AGAIN: Change = Legacy(-5);
pub(crate) const UNNAMED_CUSTOM_VERSIONS: Change = Legacy(-6);
pub(crate) const NO_TEXTURE_ALLOCATIONS: Change = Legacy(-7);
pub(crate) const UE5_VERSION: Change = Legacy(-8);

pub(crate) const TEXT_KEYS: Change = Ue4(226);
pub(crate) const ARRAY_ELEMENT_KINDS: Change = Ue4(282);
pub(crate) const NATIVE_PIN_TYPE: Change = Ue4(324);
pub(crate) const ENGINE_VERSION: Change = Ue4(336);
pub(crate) const PIN_MEMBER_REFERENCE: Change = Ue4(355);
pub(crate) const CLASS_INTERFACES_LAST: Change = Ue4(361);
pub(crate) const EXPORT_LOADED_FOR_GAME: Change = Ue4(365);
pub(crate) const TEXT_HISTORY: Change = Ue4(368);
pub(crate) const SOFT_PACKAGES: Change = Ue4(384);
pub(crate) const TAG_STRUCT_GUID: Change = Ue4(441);
pub(crate) const COMPATIBLE_ENGINE_VERSION: Change = Ue4(444);
pub(crate) const PIN_CONST: Change = Ue4(456);
pub(crate) const GATHERABLE_TEXT: Change = Ue4(459);
pub(crate) const ENUM_VALUES: Change = Ue4(463);
pub(crate) const SOFT_PACKAGES_WITHOUT_OBJECTS: Change = Ue4(484);
pub(crate) const EXPORT_IS_ASSET: Change = Ue4(485);
pub(crate) const TEXT_ARGUMENT_NAME_STRINGS: Change = Ue4(488);
pub(crate) const ARRAY_INNER_TAG: Change = Ue4(500);
pub(crate) const TAG_PROPERTY_GUID: Change = Ue4(503);
pub(crate) const NAME_HASHES: Change = Ue4(504);
pub(crate) const PRELOAD_DEPENDENCIES: Change = Ue4(507);
pub(crate) const EXPORT_TEMPLATE: Change = Ue4(508);
pub(crate) const SET_AND_MAP_ELEMENT_KINDS: Change = Ue4(509);
pub(crate) const SEARCHABLE_NAMES: Change = Ue4(510);
pub(crate) const WIDE_EXPORT_SIZES: Change = Ue4(511);
pub(crate) const SOFT_PATH_NAMES: Change = Ue4(514);
pub(crate) const LOCALIZATION_ID: Change = Ue4(516);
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

pub(crate) const SMART_NAME_NO_ID: Change = Custom(Subsystem::AnimPhys, 5);
pub(crate) const SMART_NAME_NO_GUID: Change = Custom(Subsystem::AnimPhys, 10);
pub(crate) const PINS_IN_NODES: Change = Custom(Subsystem::Blueprints, 4);
pub(crate) const PIN_SETS_AND_MAPS: Change = Custom(Subsystem::Blueprints, 6);
pub(crate) const WIDE_ENUM_VALUES: Change = Custom(Subsystem::Core, 2);
pub(crate) const FIELDS_IN_STRUCTS: Change = Custom(Subsystem::Core, 4);
pub(crate) const PACKAGE_METADATA: Change = Custom(Subsystem::Editor, 3);
pub(crate) const TEXT_TYPED_ARGUMENTS: Change = Custom(Subsystem::Editor, 5);
pub(crate) const TEXT_ALWAYS_SIGN: Change = Custom(Subsystem::Editor, 21);
pub(crate) const TEXT_INVARIANT_STRING: Change = Custom(Subsystem::Editor, 32);
pub(crate) const PIN_CONTAINER_BYTE: Change = Custom(Subsystem::Framework, 26);
pub(crate) const CHILDREN_IN_ARRAY: Change = Custom(Subsystem::Framework, 29);
pub(crate) const PIN_NAMES: Change = Custom(Subsystem::Framework, 31);
pub(crate) const USER_STRUCT_DEFAULTS: Change = Custom(Subsystem::Framework, 32);
pub(crate) const CURVE_TABLE_MODE: Change = Custom(Subsystem::FortniteMain, 23);
pub(crate) const FIELD_PATH_OWNER_MAIN: Change = Custom(Subsystem::FortniteMain, 33);
pub(crate) const CHANNEL_SHOW_CURVE: Change = Custom(Subsystem::FortniteMain, 53);
pub(crate) const MATERIAL_INPUT_LINEAR_COLOR: Change = Custom(Subsystem::FortniteMain, 171);
pub(crate) const TEXT_DEVELOPER_NOTES: Change = Custom(Subsystem::FortniteMain, 260);
pub(crate) const NANITE_OVERRIDE_TAGGED: Change = Custom(Subsystem::FortniteRelease, 11);
pub(crate) const PCG_POINT_MASK: Change = Custom(Subsystem::FortniteRelease, 13);
pub(crate) const INSTANCED_STRUCT_NO_HEADER: Change = Custom(Subsystem::InstancedStruct, 0);
pub(crate) const NIAGARA_GENERATED_FUNCTIONS: Change = Custom(Subsystem::Niagara, 55);
pub(crate) const NIAGARA_TYPE_REGISTRY: Change = Custom(Subsystem::Niagara, 64);
pub(crate) const NIAGARA_VARIADIC_PARAMETERS: Change = Custom(Subsystem::Niagara, 77);
pub(crate) const NIAGARA_USAGE_MASK: Change = Custom(Subsystem::Niagara, 91);
pub(crate) const BAG_CONTAINERS: Change = Custom(Subsystem::PropertyBag, 1);
pub(crate) const BAG_NESTED_CONTAINERS: Change = Custom(Subsystem::PropertyBag, 2);
pub(crate) const BAG_META_CLASS: Change = Custom(Subsystem::PropertyBag, 3);
pub(crate) const BAG_PROPERTY_FLAGS: Change = Custom(Subsystem::PropertyBag, 4);
pub(crate) const BAG_KEY_TYPES: Change = Custom(Subsystem::PropertyBag, 5);
pub(crate) const LEVEL_ACTORS_UNOWNED: Change = Custom(Subsystem::Release, 3);
pub(crate) const REPLICATION_CONDITION: Change = Custom(Subsystem::Release, 21);
pub(crate) const FIELD_PATH_OWNER_RELEASE: Change = Custom(Subsystem::Release, 30);
pub(crate) const PIN_OBJECT_WRAPPER: Change = Custom(Subsystem::Release, 32);
pub(crate) const NATIVE_CHANNELS: Change = Custom(Subsystem::Sequencer, 12);
pub(crate) const PIN_SOURCE_INDEX: Change = Custom(Subsystem::Ue5Main, 50);
pub(crate) const TEXT_WIDE_ARGUMENTS: Change = Custom(Subsystem::Ue5Release, 12);
pub(crate) const PIN_SINGLE_PRECISION: Change = Custom(Subsystem::Ue5Release, 36);
pub(crate) const RAW_TRACK_BULK: Change = Custom(Subsystem::Ue5Release, 39);
