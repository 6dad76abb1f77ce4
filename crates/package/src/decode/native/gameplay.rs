//! Tags, pin types, navigation, per-platform values and procedural content.

use super::layout::Encoding::{Array, Enum, Inline, Map, Struct, WideBool};
use super::layout::Part::{Custom, Field, Flagged, Skip, Tagged, Versioned};
use super::layout::{Encoding, F32, GUID, I32, I64, Layout, NAME, OBJECT, STRING, field};
use super::math::TRANSFORM;
use super::sequencer::FRAME_RATE;
use crate::decode::Decoder;
use crate::error::Parse;
use crate::{Kind, Property, Value, version};

const TAG: Encoding = Inline("GameplayTag", &[Field("TagName", NAME)]);

const EFFECT_VERSION: Encoding = Enum(
    "EGameplayEffectVersion",
    &[
        "EGameplayEffectVersion::Monolithic",
        "EGameplayEffectVersion::Modular53",
        "EGameplayEffectVersion::AbilitiesComponent53",
    ],
);

const PIN_CONTAINER: Encoding = Enum(
    "EPinContainerType",
    &[
        "EPinContainerType::None",
        "EPinContainerType::Array",
        "EPinContainerType::Set",
        "EPinContainerType::Map",
    ],
);

const PIN_TERMINAL: Encoding = Inline(
    "EdGraphTerminalType",
    &[
        Field("TerminalCategory", NAME),
        Field("TerminalSubCategory", NAME),
        Field("TerminalSubCategoryObject", OBJECT),
        Field("bTerminalIsConst", WideBool),
        Field("bTerminalIsWeakPointer", WideBool),
        Versioned(
            version::PIN_OBJECT_WRAPPER,
            &[Field("bTerminalIsUObjectWrapper", WideBool)],
            &[],
        ),
    ],
);

const MEMBER_REFERENCE: Encoding = Inline(
    "SimpleMemberReference",
    &[Field("MemberParent", OBJECT), Field("MemberName", NAME), Field("MemberGuid", GUID)],
);

pub(super) fn layout(name: &str) -> Option<Layout> {
    /// Whether it is cooked, a default, and its overrides.
    macro_rules! overridden {
        ($map:literal, $key:expr, $value:expr) => {
            &[Skip(4), Field("Default", $value), Field($map, Map(&$key, &$value))]
        };
    }
    Some(match name {
        "GameplayTagContainer" => &[Field("GameplayTags", Array(&TAG))],
        "GameplayEffectVersion" => &[Field("CurrentVersion", EFFECT_VERSION)],
        "EdGraphPinType" => &[
            Field("PinCategory", NAME),
            Field("PinSubCategory", NAME),
            Field("PinSubCategoryObject", OBJECT),
            Custom(pin_container),
            Field("bIsReference", WideBool),
            Field("bIsWeakPointer", WideBool),
            Field("PinSubCategoryMemberReference", MEMBER_REFERENCE),
            Field("bIsConst", WideBool),
            Versioned(version::PIN_OBJECT_WRAPPER, &[Field("bIsUObjectWrapper", WideBool)], &[]),
            Versioned(
                version::PIN_SINGLE_PRECISION,
                &[Field("bSerializeAsSinglePrecisionFloat", WideBool)],
                &[],
            ),
        ],
        "NavAgentSelector" => &[Custom(nav_agents)],
        "PerPlatformBool" => overridden!("PerPlatform", NAME, WideBool),
        "PerPlatformInt" => overridden!("PerPlatform", NAME, I32),
        "PerPlatformFloat" => overridden!("PerPlatform", NAME, F32),
        "PerPlatformFrameRate" => overridden!("PerPlatform", NAME, FRAME_RATE),
        "PerQualityLevelInt" => overridden!("PerQuality", I32, I32),
        "PerQualityLevelFloat" => overridden!("PerQuality", I32, F32),
        "UniqueNetIdRepl" => &[Custom(net_id)],
        "Spline" => &[Custom(spline)],
        "WorldConditionQueryDefinition" => &[Tagged, Flagged(&[Tagged], &[])],
        "PCGDataPtrWrapper" => &[Field("Data", OBJECT)],
        "PCGPoint" => &[Versioned(version::PCG_POINT_MASK, &[Custom(pcg_point)], &[Tagged])],
        _ => return None,
    })
}

fn pin_container(input: &mut Decoder<'_>, fields: &mut Vec<Property>) -> Parse<()> {
    const MAP: u8 = 3;
    let is_map = { **input }.u8()? == MAP;
    input.push_field("ContainerType", PIN_CONTAINER, fields)?;
    if is_map { input.push_field("PinValueType", PIN_TERMINAL, fields) } else { Ok(()) }
}

fn nav_agents(input: &mut Decoder<'_>, fields: &mut Vec<Property>) -> Parse<()> {
    let bits = input.u32()?;
    fields.extend((0..16).map(|agent| Property {
        name: format!("bSupportsAgent{agent}").into(),
        ..field("", Kind::Bool, Value::Bool(bits & 1 << agent != 0))
    }));
    Ok(())
}

fn net_id(input: &mut Decoder<'_>, fields: &mut Vec<Property>) -> Parse<()> {
    if input.size()? == 0 {
        return Ok(());
    }
    input.parts(&[Field("Type", NAME), Field("Contents", STRING)], fields)
}

/// By default the engine keeps a spline's points in the tagged `SplineCurves`, and this is empty.
fn spline(input: &mut Decoder<'_>, _: &mut Vec<Property>) -> Parse<()> {
    let implementation = input.u8()?;
    input.require(implementation == 0, "its kind of spline is not known")
}

fn pcg_point(input: &mut Decoder<'_>, fields: &mut Vec<Property>) -> Parse<()> {
    const OPTIONAL: [(&str, Encoding); 7] = [
        ("Density", F32),
        ("BoundsMin", Struct("Vector")),
        ("BoundsMax", Struct("Vector")),
        ("Color", Struct("Vector4")),
        ("Steepness", F32),
        ("Seed", I32),
        ("MetadataEntry", I64),
    ];
    let present = input.u8()?;
    input.push_field("Transform", TRANSFORM, fields)?;
    let mut saved = OPTIONAL.into_iter().enumerate().filter(|(bit, _)| present & 1 << bit != 0);
    saved.try_for_each(|(_, (name, encoding))| input.push_field(name, encoding, fields))
}
