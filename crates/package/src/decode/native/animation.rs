//! Curves, animation tracks, skeletal mesh sampling and cloth.

use super::layout::Encoding::{Array, Bulk, Enum, Inline, Struct};
use super::layout::Part::{Custom, Field, Skip, Tagged, Versioned};
use super::layout::{Encoding, F32, I32, Layout, NAME, SOFT_PATH, STRING, field};
use crate::decode::Decoder;
use crate::error::Parse;
use crate::{Kind, Property, PropertyType, Value, version};

pub(super) const INTERPOLATION: Encoding =
    Enum("ERichCurveInterpMode", &["RCIM_Linear", "RCIM_Constant", "RCIM_Cubic", "RCIM_None"]);

pub(super) const TANGENT_MODE: Encoding = Enum(
    "ERichCurveTangentMode",
    &["RCTM_Auto", "RCTM_User", "RCTM_Break", "RCTM_None", "RCTM_SmartAuto"],
);

pub(super) const WEIGHT_MODE: Encoding = Enum(
    "ERichCurveTangentWeightMode",
    &["RCTWM_WeightedNone", "RCTWM_WeightedArrive", "RCTWM_WeightedLeave", "RCTWM_WeightedBoth"],
);

const SAMPLER: Encoding = Inline(
    "WeightedRandomSampler",
    &[Field("Prob", Array(&F32)), Field("Alias", Array(&I32)), Field("TotalWeight", F32)],
);

const TETHER: Encoding =
    Inline("Tether", &[Field("Start", I32), Field("End", I32), Field("Length", F32)]);

pub(super) fn layout(name: &str) -> Option<Layout> {
    Some(match name {
        "RichCurveKey" => &[
            Field("InterpMode", INTERPOLATION),
            Field("TangentMode", TANGENT_MODE),
            Field("TangentWeightMode", WEIGHT_MODE),
            Field("Time", F32),
            Field("Value", F32),
            Field("ArriveTangent", F32),
            Field("ArriveTangentWeight", F32),
            Field("LeaveTangent", F32),
            Field("LeaveTangentWeight", F32),
        ],
        "SimpleCurveKey" => &[Field("Time", F32), Field("Value", F32)],
        "NameCurveKey" => &[Field("Time", F32), Field("Value", NAME)],
        "StringCurveKey" => &[Field("Time", F32), Field("Value", STRING)],
        // Only undo saves the handles.
        "KeyHandleMap" | "MovieSceneKeyHandleMap" => &[],
        "SmartName" => &[
            Field("DisplayName", NAME),
            Versioned(version::SMART_NAME_NO_ID, &[], &[Skip(2)]),
            Versioned(version::SMART_NAME_NO_GUID, &[], &[Skip(16)]),
        ],
        "RawAnimSequenceTrack" => &[Versioned(
            version::RAW_TRACK_BULK,
            &[
                Field("PosKeys", Bulk(&Struct("Vector3f"))),
                Field("RotKeys", Bulk(&Struct("Quat4f"))),
                Field("ScaleKeys", Bulk(&Struct("Vector3f"))),
            ],
            &[Tagged],
        )],
        "AnimationAttributeIdentifier" => &[
            Field("Name", NAME),
            Field("BoneName", NAME),
            Field("BoneIndex", I32),
            Field("ScriptStructPath", SOFT_PATH),
        ],
        "AttributeCurve" => &[
            Field("Keys", Array(&Inline("AttributeKey", &[Field("Time", F32)]))),
            Field("ScriptStructPath", SOFT_PATH),
            Custom(attribute_values),
        ],
        "SkeletalMeshSamplingLODBuiltData" => &[Field("AreaWeightedTriangleSampler", SAMPLER)],
        "SkeletalMeshSamplingRegionBuiltData" => &[
            Field("TriangleIndices", Array(&I32)),
            Field("BoneIndices", Array(&I32)),
            Field("AreaWeightedSampler", SAMPLER),
            Field("Vertices", Array(&I32)),
        ],
        "ClothLODDataCommon" => &[Tagged, Custom(cloth_transitions)],
        "ClothTetherData" => &[Tagged, Field("Tethers", Array(&Array(&TETHER)))],
        _ => return None,
    })
}

/// A value for each key, of the struct that the path names.
fn attribute_values(input: &mut Decoder<'_>, fields: &mut Vec<Property>) -> Parse<()> {
    let [.., keys, path] = &fields[..] else { return Ok(()) };
    let Some((_, name)) = path.value.as_str().and_then(|path| path.rsplit_once('.')) else {
        return Ok(());
    };
    let values = input.repeat(keys.value.items().len(), |input| input.struct_value(Some(name)))?;
    let element = PropertyType::named(Kind::Struct, name.to_owned());
    let ty = PropertyType::container(Kind::Array, [element]);
    fields.push(field("Values", ty, Value::Array(values)));
    Ok(())
}

/// Skinning data for changing level of detail, which is derived and not reflected.
fn cloth_transitions(input: &mut Decoder<'_>, _: &mut Vec<Property>) -> Parse<()> {
    const VERTEX_SIZE: usize = 64;
    input.skip_array(VERTEX_SIZE)?;
    input.skip_array(VERTEX_SIZE)
}
