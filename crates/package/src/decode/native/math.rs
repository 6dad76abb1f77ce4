//! Vectors, shapes, colours and times.

use super::layout::Encoding::{Inline, Real, Struct};
use super::layout::Part::{Field, Tagged, Versioned};
use super::layout::{BOOL, Encoding, F32, F64, I32, I64, Layout, U8, U32, U64};
use crate::version;

/// Fields that share an encoding.
macro_rules! all {
    ($encoding:expr; $($name:ident)*) => {
        &[$(Field(stringify!($name), $encoding)),*]
    };
}

/// A transform as other native structs embed it. As a property, it is tagged.
pub(super) const TRANSFORM: Encoding = Inline(
    "Transform",
    &[
        Field("Rotation", Struct("Quat")),
        Field("Translation", Struct("Vector")),
        Field("Scale3D", Struct("Vector")),
    ],
);

pub(super) fn layout(name: &str) -> Option<Layout> {
    macro_rules! bounds {
        ($corner:literal, $valid:literal) => {
            &[Field("Min", Struct($corner)), Field("Max", Struct($corner)), Field($valid, BOOL)]
        };
    }
    Some(match name {
        "Vector" => all!(Real; X Y Z),
        "Vector_NetQuantize"
        | "Vector_NetQuantize10"
        | "Vector_NetQuantize100"
        | "Vector_NetQuantizeNormal" => {
            &[Versioned(version::LARGE_WORLD_COORDINATES, &[Tagged], all!(F32; X Y Z))]
        }
        "Vector3f" => all!(F32; X Y Z),
        "Vector3d" => all!(F64; X Y Z),
        "Vector2D" => all!(Real; X Y),
        "Vector2f" | "DeprecateSlateVector2D" => all!(F32; X Y),
        "Vector4" | "Quat" | "Plane" => all!(Real; X Y Z W),
        "Vector4f" | "Quat4f" | "Plane4f" => all!(F32; X Y Z W),
        "Vector4d" | "Quat4d" | "Plane4d" => all!(F64; X Y Z W),
        "Rotator" => all!(Real; Pitch Yaw Roll),
        "Rotator3f" => all!(F32; Pitch Yaw Roll),
        "Rotator3d" => all!(F64; Pitch Yaw Roll),
        "IntPoint" | "Int32Point" | "IntVector2" | "Int32Vector2" => all!(I32; X Y),
        "IntVector" | "Int32Vector" => all!(I32; X Y Z),
        "IntVector4" | "Int32Vector4" => all!(I32; X Y Z W),
        "UintPoint" | "Uint32Point" | "UintVector2" | "Uint32Vector2" => all!(U32; X Y),
        "UintVector" | "Uint32Vector" => all!(U32; X Y Z),
        "UintVector4" | "Uint32Vector4" => all!(U32; X Y Z W),
        "Int64Point" | "Int64Vector2" => all!(I64; X Y),
        "Int64Vector" => all!(I64; X Y Z),
        "Int64Vector4" => all!(I64; X Y Z W),
        "Uint64Point" | "Uint64Vector2" => all!(U64; X Y),
        "Uint64Vector" => all!(U64; X Y Z),
        "Uint64Vector4" => all!(U64; X Y Z W),
        "Color" => all!(U8; B G R A),
        "LinearColor" => all!(F32; R G B A),
        "Box" => bounds!("Vector", "IsValid"),
        "Box3f" => bounds!("Vector3f", "IsValid"),
        "Box3d" => bounds!("Vector3d", "IsValid"),
        "Box2D" => bounds!("Vector2D", "bIsValid"),
        "Box2f" => bounds!("Vector2f", "bIsValid"),
        "Sphere" => &[Field("Center", Struct("Vector")), Field("W", Real)],
        "Sphere3f" => &[Field("Center", Struct("Vector3f")), Field("W", F32)],
        "Sphere3d" => &[Field("Center", Struct("Vector3d")), Field("W", F64)],
        "TwoVectors" => all!(Struct("Vector"); v1 v2),
        "Matrix" => all!(Struct("Plane"); XPlane YPlane ZPlane WPlane),
        "Matrix44f" => all!(Struct("Plane4f"); XPlane YPlane ZPlane WPlane),
        "Matrix44d" => all!(Struct("Plane4d"); XPlane YPlane ZPlane WPlane),
        "Transform3f" => &[
            Field("Rotation", Struct("Quat4f")),
            Field("Translation", Struct("Vector3f")),
            Field("Scale3D", Struct("Vector3f")),
        ],
        "DateTime" | "Timespan" => all!(I64; Ticks),
        "FrameNumber" => all!(I32; Value),
        _ => return None,
    })
}
