//! Sequencer's channels, ranges and bindings.

use super::animation::{INTERPOLATION, TANGENT_MODE, WEIGHT_MODE};
use super::layout::Encoding::{Array, Bulk, Enum, Inline, Map, Struct, WideBool};
use super::layout::Part::{Base, Custom, Field, Flagged, Skip, Tagged, Versioned};
use super::layout::{BYTES, Encoding, F32, F64, GUID, I32, Layout, NAME, OBJECT};
use super::layout::{SOFT_PATH, STRING, U8, U32};
use crate::decode::Decoder;
use crate::error::Parse;
use crate::{Property, version};

pub(super) const FRAME_RATE: Encoding =
    Inline("FrameRate", &[Field("Numerator", I32), Field("Denominator", I32)]);

const EXTRAPOLATION: Encoding = Enum(
    "ERichCurveExtrapolation",
    &[
        "RCCE_Cycle",
        "RCCE_CycleWithOffset",
        "RCCE_Oscillate",
        "RCCE_Linear",
        "RCCE_Constant",
        "RCCE_None",
    ],
);

const BOUND_TYPE: Encoding = Enum(
    "ERangeBoundTypes",
    &["ERangeBoundTypes::Exclusive", "ERangeBoundTypes::Inclusive", "ERangeBoundTypes::Open"],
);

const BOUND: Encoding = Inline(
    "FrameNumberRangeBound",
    &[Field("Type", BOUND_TYPE), Field("Value", Struct("FrameNumber"))],
);

const TANGENT: Layout = &[
    Field("ArriveTangent", F32),
    Field("LeaveTangent", F32),
    Field("ArriveTangentWeight", F32),
    Field("LeaveTangentWeight", F32),
    Field("TangentWeightMode", WEIGHT_MODE),
];

const MODES: Layout = &[Field("InterpMode", INTERPOLATION), Field("TangentMode", TANGENT_MODE)];

/// What follows a key's value inside a channel, which saves its keys as they lie in memory.
const PADDED_KEY: Layout = &[
    Field("Tangent", Inline("MovieSceneTangentData", &[Base(TANGENT), Skip(3)])),
    Base(MODES),
    Skip(2),
];

const PACKED_KEY: Layout =
    &[Field("Tangent", Inline("MovieSceneTangentData", TANGENT)), Base(MODES), Skip(1)];

const EARLY_TANGENT: Layout = &[
    Field("ArriveTangent", F32),
    Field("LeaveTangent", F32),
    Field("TangentWeightMode", WEIGHT_MODE),
    Field("ArriveTangentWeight", F32),
    Field("LeaveTangentWeight", F32),
];

/// What follows a key's value while channels were still tagged.
const EARLY_KEY: Layout =
    &[Base(MODES), Field("Tangent", Inline("MovieSceneTangentData", EARLY_TANGENT))];

const LEGACY_REFERENCE: Encoding = Inline(
    "LevelSequenceLegacyObjectReference",
    &[Field("ObjectId", GUID), Field("ObjectPath", STRING)],
);

pub(super) fn layout(name: &str) -> Option<Layout> {
    macro_rules! channel {
        ($key:literal, $number:expr) => {
            &[
                Field("PreInfinityExtrap", EXTRAPOLATION),
                Field("PostInfinityExtrap", EXTRAPOLATION),
                Field("Times", Bulk(&Struct("FrameNumber"))),
                Field("Values", Bulk(&Inline($key, &[Field("Value", $number), Base(PADDED_KEY)]))),
                Field("DefaultValue", $number),
                Field("bHasDefaultValue", WideBool),
                Field("TickResolution", FRAME_RATE),
                Versioned(version::CHANNEL_SHOW_CURVE, &[Field("bShowCurve", WideBool)], &[]),
            ]
        };
    }
    Some(match name {
        "MovieSceneFloatChannel" => channel!("MovieSceneFloatValue", F32),
        "MovieSceneDoubleChannel" => channel!("MovieSceneDoubleValue", F64),
        "MovieSceneFloatValue" => {
            &[Field("Value", F32), Versioned(version::NATIVE_CHANNELS, PACKED_KEY, EARLY_KEY)]
        }
        "MovieSceneDoubleValue" => &[Field("Value", F64), Base(PACKED_KEY)],
        "MovieSceneFrameRange" => &[Field("LowerBound", BOUND), Field("UpperBound", BOUND)],
        "MovieSceneSequenceID" | "MovieSceneTrackIdentifier" => &[Field("Value", U32)],
        "MovieSceneSegmentIdentifier" => &[Field("IdentifierIndex", I32)],
        "MovieSceneEvaluationKey" => &[
            Field("SequenceID", Struct("MovieSceneSequenceID")),
            Field("TrackIdentifier", Struct("MovieSceneTrackIdentifier")),
            Field("SectionIndex", U32),
        ],
        "MovieSceneSegment" => &[
            Field("Range", Struct("MovieSceneFrameRange")),
            Field("ID", Struct("MovieSceneSegmentIdentifier")),
            Field("bAllowEmpty", WideBool),
            Field("Impls", Array(&Struct("SectionEvaluationData"))),
        ],
        "MovieSceneEventParameters" => {
            &[Field("StructType", SOFT_PATH), Field("StructBytes", BYTES)]
        }
        "MovieSceneEvalTemplatePtr"
        | "MovieSceneTrackImplementationPtr"
        | "MovieSceneSequenceInstanceDataPtr" => &[Field("TypeName", STRING), Custom(if_typed)],
        "UniversalObjectLocatorFragment" => &[Field("FragmentType", NAME), Custom(if_typed)],
        "MovieSceneTimeWarpVariant" => {
            &[Flagged(&[Field("PlayRate", F64)], &[Field("Type", U8), Custom(time_warp)])]
        }
        "LevelSequenceObjectReferenceMap" => &[Field("Map", Map(&GUID, &LEGACY_REFERENCE))],
        _ => return None,
    })
}

/// The tagged fields of the type that was just named, unless it was none.
fn if_typed(input: &mut Decoder<'_>, fields: &mut Vec<Property>) -> Parse<()> {
    match fields.last().and_then(|field| field.value.as_str()) {
        Some("" | "None") => Ok(()),
        _ => input.parts(&[Tagged], fields),
    }
}

fn time_warp(input: &mut Decoder<'_>, fields: &mut Vec<Property>) -> Parse<()> {
    match fields.last().and_then(|field| field.value.as_i64()) {
        Some(0) => input.push_field("PlayRate", F64, fields),
        Some(1) => input.push_field("Custom", OBJECT, fields),
        _ => input.parts(&[Tagged], fields),
    }
}
