//! Material inputs and fonts.

use super::layout::Encoding::{PinName, Struct, WideBool};
use super::layout::Part::{Base, Field, Flagged, Skip, Tagged, Versioned};
use super::layout::{F32, I32, Layout, OBJECT, SOFT_PATH, U8, U32};
use crate::version;

const INPUT: Layout = &[
    Field("Expression", OBJECT),
    Field("OutputIndex", I32),
    Field("InputName", PinName),
    Field("Mask", I32),
    Field("MaskR", I32),
    Field("MaskG", I32),
    Field("MaskB", I32),
    Field("MaskA", I32),
];

pub(super) fn layout(name: &str) -> Option<Layout> {
    macro_rules! input {
        ($constant:expr) => {
            &[Base(INPUT), Field("UseConstant", WideBool), Field("Constant", $constant)]
        };
    }
    Some(match name {
        "ExpressionInput" | "MaterialAttributesInput" => INPUT,
        "ScalarMaterialInput" => input!(F32),
        "Vector2MaterialInput" => input!(Struct("Vector2f")),
        "VectorMaterialInput" => input!(Struct("Vector3f")),
        "ShadingModelMaterialInput" | "StrataMaterialInput" | "SubstrateMaterialInput" => {
            input!(U32)
        }
        "ColorMaterialInput" => &[Versioned(
            version::MATERIAL_INPUT_LINEAR_COLOR,
            input!(Struct("LinearColor")),
            input!(Struct("Color")),
        )],
        "MaterialOverrideNanite" => &[Versioned(
            version::NANITE_OVERRIDE_TAGGED,
            &[Flagged(&[Field("OverrideMaterial", OBJECT)], &[]), Tagged],
            &[
                Field("OverrideMaterialRef", SOFT_PATH),
                Field("bEnableOverride", WideBool),
                Field("OverrideMaterial", OBJECT),
            ],
        )],
        // The first word says whether it is cooked.
        "FontData" => &[Skip(4), Tagged],
        "FontCharacter" => &[
            Field("StartU", I32),
            Field("StartV", I32),
            Field("USize", I32),
            Field("VSize", I32),
            Field("TextureIndex", U8),
            Field("VerticalOffset", I32),
        ],
        _ => return None,
    })
}
