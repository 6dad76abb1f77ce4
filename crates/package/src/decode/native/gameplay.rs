//! Tags, pin types, navigation, per-platform values and procedural content.

use super::layout::Encoding::{Array, Enum, Inline, Map, PinName, Struct, WideBool};
use super::layout::Part::{Custom, Field, Flagged, Skip, Tagged, Versioned};
use super::layout::{Encoding, F32, GUID, I32, I64, Layout, NAME, OBJECT, STRING, field};
use super::math::TRANSFORM;
use super::sequencer::FRAME_RATE;
use crate::decode::{Decoder, PinContainer};
use crate::error::Parse;
use crate::{Kind, Property, PropertyType, Value, version};

const TAG: Encoding = Inline("GameplayTag", &[Field("TagName", NAME)]);

const EFFECT_VERSION: Encoding = Enum(
    "EGameplayEffectVersion",
    &[
        "EGameplayEffectVersion::Monolithic",
        "EGameplayEffectVersion::Modular53",
        "EGameplayEffectVersion::AbilitiesComponent53",
    ],
);

const PIN_TERMINAL: Encoding = Inline(
    "EdGraphTerminalType",
    &[
        Field("TerminalCategory", PinName),
        Field("TerminalSubCategory", PinName),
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
        "EdGraphPinType" => &[Versioned(
            version::NATIVE_PIN_TYPE,
            &[
                Field("PinCategory", PinName),
                Field("PinSubCategory", PinName),
                Field("PinSubCategoryObject", OBJECT),
                Custom(pin_container),
                Field("bIsReference", WideBool),
                Field("bIsWeakPointer", WideBool),
                Versioned(
                    version::PIN_MEMBER_REFERENCE,
                    &[Field("PinSubCategoryMemberReference", MEMBER_REFERENCE)],
                    &[],
                ),
                Versioned(version::PIN_CONST, &[Field("bIsConst", WideBool)], &[]),
                Versioned(
                    version::PIN_OBJECT_WRAPPER,
                    &[Field("bIsUObjectWrapper", WideBool)],
                    &[],
                ),
                Versioned(
                    version::PIN_SINGLE_PRECISION,
                    &[Field("bSerializeAsSinglePrecisionFloat", WideBool)],
                    &[],
                ),
            ],
            &[Tagged],
        )],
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
    let mut value_type = Vec::new();
    let container = input
        .pin_container(|input| input.push_field("PinValueType", PIN_TERMINAL, &mut value_type))?;
    let ty = PropertyType::named(Kind::Enum, "EPinContainerType");
    let name = match container {
        PinContainer::None => "EPinContainerType::None",
        PinContainer::Array => "EPinContainerType::Array",
        PinContainer::Set => "EPinContainerType::Set",
        PinContainer::Map(()) => "EPinContainerType::Map",
    };
    fields.push(field("ContainerType", ty, Value::Enum(name.into())));
    fields.append(&mut value_type);
    Ok(())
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
